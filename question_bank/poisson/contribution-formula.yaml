title: The contribution as a formula
topic: poisson-likelihood
level: core
prerequisites: [poisson/contribution]
model: poisson-loglinear
omit: [dropped-intercept, added-probabilities, multiplied-logs]
variables: {y: count, eta: real}
captions:
  mu: The mean $\mu$, in terms of $\eta$
texts:
  setting:
    - the number of visits that a patient makes in a year
    - the number of accidents at a junction in a month
    - the number of birds counted at a site
    - the number of mutations in a stretch of DNA
question: |
  A regression models $Y$, <<setting>>, as Poisson with the log link and linear predictor $\eta$.
  You observe $Y = y$.
parts:
  contribution:
    ask: >-
      Write the contribution $\ell_i = \log P(Y = y)$ in terms of $y$ and $\eta$. Keep every
      term.
    answer: contributions
    variables: [y, eta]
    labels: [\ell, l, l_i, log P]
    exposes: [eta-for-mean, dropped-factorial, factorial-sign]
hints:
  - Write down the Poisson mass function for a mean $\mu$, and take its log.
  - The log of $e^{-\mu}\mu^y/y!$ has three terms. Then use the link, $\log \mu = \eta$.
solution: |
  The mass function is $P(Y = y) = e^{-\mu}\mu^y/y!$, and its log is
  $y\log \mu - \mu - \log(y!)$. The link gives $\log \mu = \eta$ and $\mu = \exp(\eta)$, so

  $$\ell_i = y\eta - \exp(\eta) - \log(y!)$$

  Both $\eta$ and $\exp(\eta)$ appear: one stands for $\log \mu$, and the other for $\mu$.
examples:
  - keys: {contribution: log(exp(-exp(eta)) * exp(eta)^y / y!)}
