title: Spot the error in a derivation
topic: poisson-likelihood
level: core
prerequisites: [poisson/total]
draw:
  # Route 1 multiplies and then takes logs; route 2 takes logs and then adds.
  route: integer(1, 2)
  line: integer(1, 4)
  # 1: η for the mean. 2: no factorial. 3: probabilities added.
  planted: >-
    if(line = 1, 2, if(route = 1,
    if(line = 2, 3, if(line = 3, pick(2, 3), pick(1, 1, 2))),
    if(line = 2, 1, if(line = 3, pick(1, 2), pick(1, 3, 3)))))
steps:
  # The line from which each error shows, or 5 for never.
  eta_from: if(planted = 1, line, 5)
  bare_from: if(planted = 2, line, 5)
  added_from: if(planted = 3, line, 5)
texts:
  line1:
    - when: bare_from > 1
      text: $P(Y_i = y_i) = e^{-\mu_i}\mu_i^{y_i}/y_i!$
    - when: bare_from = 1
      text: $P(Y_i = y_i) = e^{-\mu_i}\mu_i^{y_i}$
  line2:
    - when: route = 1 and line > 2
      text: $L(\beta) = \prod_i [e^{-\mu_i}\mu_i^{y_i}/y_i!]$
    - when: route = 1 and bare_from <= 2
      text: $L(\beta) = \prod_i [e^{-\mu_i}\mu_i^{y_i}]$
    - when: route = 1 and added_from <= 2
      text: $L(\beta) = \sum_i [e^{-\mu_i}\mu_i^{y_i}/y_i!]$
    - when: route = 2 and line > 2
      text: $P(Y_i = y_i) = \exp(-\exp(\eta_i))\exp(y_i\eta_i)/y_i!$
    - when: route = 2 and eta_from <= 2
      text: $P(Y_i = y_i) = \exp(-\eta_i)\exp(y_i\eta_i)/y_i!$
    - when: route = 2 and bare_from <= 2
      text: $P(Y_i = y_i) = \exp(-\exp(\eta_i))\exp(y_i\eta_i)$
  line3:
    - when: route = 1 and line > 3
      text: $\ell(\beta) = \sum_i [y_i\log \mu_i - \mu_i - \log(y_i!)]$
    - when: route = 1 and bare_from <= 3
      text: $\ell(\beta) = \sum_i [y_i\log \mu_i - \mu_i]$
    - when: route = 1 and added_from <= 3
      text: $\ell(\beta) = \log(\sum_i [e^{-\mu_i}\mu_i^{y_i}/y_i!])$
    - when: route = 2 and line > 3
      text: $\log P(Y_i = y_i) = y_i\eta_i - \exp(\eta_i) - \log(y_i!)$
    - when: route = 2 and eta_from <= 3
      text: $\log P(Y_i = y_i) = y_i\eta_i - \eta_i - \log(y_i!)$
    - when: route = 2 and bare_from <= 3
      text: $\log P(Y_i = y_i) = y_i\eta_i - \exp(\eta_i)$
  line4:
    - when: planted = 1
      text: $\ell(\beta) = \sum_i [y_i\eta_i - \eta_i - \log(y_i!)]$
    - when: planted = 2
      text: $\ell(\beta) = \sum_i [y_i\eta_i - \exp(\eta_i)]$
    - when: planted = 3
      text: $\ell(\beta) = \log(\sum_i \exp[y_i\eta_i - \exp(\eta_i) - \log(y_i!)])$
  error:
    - when: planted = 1
      text: puts $\eta_i$ where the mean $\mu_i = \exp(\eta_i)$ belongs
    - when: planted = 2
      text: leaves out the factorial, which is part of each probability
    - when: planted = 3
      text: adds the probabilities, where independence says to multiply them
  # What a wrong choice is told, by whether the error comes before the line chosen.
  why2:
    - {when: line >= 2, text: Lines 1 and 2 are both right.}
    - {when: line < 2, text: Line 2 only carries on an error. An earlier line <<error>>.}
  why3:
    - {when: line >= 3, text: Lines 1 to 3 are all right.}
    - {when: line < 3, text: Line 3 only carries on an error. An earlier line <<error>>.}
question: |
  Counts $Y_i$ are independent and Poisson, with means $\mu_i = \exp(\eta_i)$ and
  $\eta_i = x_i^T\beta$. A student derives the full log-likelihood, with no term left out:

  1. <<line1>>
  2. <<line2>>
  3. <<line3>>
  4. <<line4>>
parts:
  line:
    ask: Which is the first line that is wrong?
    shuffle: false
    options:
      - {text: Line 1, when: line != 1, why: Line 1 is the Poisson mass function.}
      - {text: Line <<line>>, right: true, when: line = 1, why: It <<error>>.}
      - text: Line 2
        when: line != 2
        why: <<why2>>
        mistake: {dropped-factorial: bare_from < 2}
      - {text: Line <<line>>, right: true, when: line = 2, why: It <<error>>.}
      - text: Line 3
        when: line != 3
        why: <<why3>>
        mistake:
          eta-for-mean: eta_from < 3
          dropped-factorial: bare_from < 3
          added-probabilities: added_from < 3
      - {text: Line <<line>>, right: true, when: line >= 3, why: It <<error>>.}
      - text: Line 4
        when: line != 4
        why: Line 4 only carries on an error. An earlier line <<error>>.
        mistake:
          eta-for-mean: planted = 1
          dropped-factorial: planted = 2
          added-probabilities: planted = 3
      - text: No line is wrong
        why: One of the lines <<error>>.
        mistake:
          eta-for-mean: planted = 1
          dropped-factorial: planted = 2
          added-probabilities: planted = 3
hints:
  - Derive it yourself first, then compare line by line.
  - >-
    Follow three things down the page: the factor $e^{-\mu_i}$, the factorial, and how the
    observations are combined.
solution: |
  Line <<line>> is the first that is wrong: it <<error>>. The derivation should run from
  $P(Y_i = y_i) = e^{-\mu_i}\mu_i^{y_i}/y_i!$, through the product of these probabilities, to

  $$\ell(\beta) = \sum_i [y_i\eta_i - \exp(\eta_i) - \log(y_i!)]$$
