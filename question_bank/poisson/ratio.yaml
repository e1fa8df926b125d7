title: A likelihood ratio
topic: comparing-fits
level: core
prerequisites: [poisson/total]
model: poisson-loglinear
instances:
  a: {beta: beta_a}
  b: {beta: beta_b}
draw:
  n: integer(2, 3)
  X: columns(ones(n), each(if(i < 3, i - 1, integer(0, 1)), i, 1, n))
  beta_a: log(pick([1, 2], [1, 3], [2, 1], [2, 2], [2, 3], [3, 1], [3, 2], [4, 1/2], [6, 1/2]))
  beta_b: log(pick([1, 4], [2, 1/2], [2, 2], [2, 3], [3, 1], [3, 2], [4, 1], [4, 1/2], [4, 2]))
  y: vector(n, integer(0, 5))
require:
  - max(y) >= 2
  - 1/10 < abs(difference) < 5
steps:
  difference: b.loglik - a.loglik
  ratio: exp(difference)
  by_hand: a.by_hand and b.by_hand
  # A story is told only of data that it fits.
  story: >-
    if(length(beta_a) = 2 and by_hand, all(column(X, 1) = 1 and column(X, 2)^2 = column(X, 2)), 0)
identities:
  # A slip in the factorials shifts both log-likelihoods alike, and is charged once.
  - b.loglik = a.loglik + sum(b.contributions - a.contributions)
symbols:
  difference: \log R
  ratio: R
captions:
  a.eta: The linear predictors $\eta_i$ under $\beta_a$
  b.eta: The linear predictors $\eta_i$ under $\beta_b$
  a.mu: The means $\mu_i$ under $\beta_a$
  b.mu: The means $\mu_i$ under $\beta_b$
  a.contributions: The contributions $\ell_i$ under $\beta_a$
  b.contributions: The contributions $\ell_i$ under $\beta_b$
  a.loglik: The log-likelihood $\ell(\beta_a)$
  b.loglik: The log-likelihood $\ell(\beta_b)$
  difference: The difference $\ell(\beta_b) - \ell(\beta_a)$
mistakes:
  inverted-ratio:
    replace: {difference: -difference}
    says: You compared them the wrong way round. The question sets $\beta_b$ against $\beta_a$.
  ratio-of-logs:
    replace:
      - difference: b.loglik / a.loglik
      - ratio: b.loglik / a.loglik
  wrong-scale:
    replace:
      - ratio: difference
      - difference: exp(difference)
      - {a.loglik: exp(a.loglik), b.loglik: exp(b.loglik)}
texts:
  setting:
    - when: story
      text: >-
        A council counts the accidents $y_i$ at <<n>> junctions. In each row $x_i$, the 1 is for
        the intercept, and $x_{i1}$ is 1 for a junction with lights.
    - when: story
      text: >-
        A shop counts its returns $y_i$ on <<n>> days. In each row $x_i$, the 1 is for the
        intercept, and $x_{i1}$ is 1 for a day at the weekend.
    - when: story
      text: >-
        A grower counts the aphids $y_i$ on <<n>> plants. In each row $x_i$, the 1 is for the
        intercept, and $x_{i1}$ is 1 for a plant under glass.
    - when: not story
      text: Each row of the table gives the covariates $x_i$ and the count $y_i$ of one observation.
  work:
    - when: by_hand
      text: |
        <<exact_rows>>

        Add each column of contributions, and subtract:

        $$\ell(\beta_a) = <<result(a.loglik)>>$$
        $$\ell(\beta_b) = <<result(b.loglik)>>$$
        $$\ell(\beta_b) - \ell(\beta_a) = <<result(difference)>>$$

        Undo the log to get $L(\beta_b)/L(\beta_a) = <<result(ratio)>>$.
    - when: not by_hand
      text: |
        <<decimal_rows>>

        Add each column of contributions, and subtract:

        $$\ell(\beta_b) - \ell(\beta_a) \approx <<working(difference, 8)>>
        \approx <<decimal(difference, 5)>>$$

        Undo the log to get $L(\beta_b)/L(\beta_a) \approx <<decimal(ratio)>>$.
  reading:
    - {when: difference > 0, text: 'That is above 1, so the data favour $\beta_b$.'}
    - {when: difference < 0, text: 'That is below 1, so the data favour $\beta_a$.'}
    - {when: difference = 0, text: The data support both equally.}
tables:
  data:
    $i$: each(i, i, 1, n)
    $x_{i<<j - 1>>}$: X
    $y_i$: y
  exact_rows:
    $y_i$: y
    $\mu_i$ at $\beta_a$: a.mu
    $\ell_i$ at $\beta_a$: a.contributions
    $\mu_i$ at $\beta_b$: b.mu
    $\ell_i$ at $\beta_b$: b.contributions
  decimal_rows:
    $y_i$: y
    $\mu_i$ at $\beta_a$: decimal(a.mu, 5)
    $\ell_i$ at $\beta_a$: decimal(a.contributions, 5)
    $\mu_i$ at $\beta_b$: decimal(b.mu, 5)
    $\ell_i$ at $\beta_b$: decimal(b.contributions, 5)
question: |
  <<setting>>

  <<data>>

  The counts are independent and Poisson, with means $\mu_i = \exp(x_i^T\beta)$. Write $L$ for
  the likelihood and $\ell$ for its natural log. Two candidates for $\beta$ are

  $$\beta_a = <<beta_a>>, \qquad \beta_b = <<beta_b>>$$
parts:
  loglik_a:
    ask: Find $\ell(\beta_a)$, with every term kept.
    answer: a.loglik
    labels: [l, \ell_a, l_a, log L]
    exposes: [eta-for-mean, dropped-factorial]
    hints:
      - Find the means under $\beta_a$ first, one row at a time.
      - Then add $y_i\log \mu_i - \mu_i - \log(y_i!)$ over the rows.
      - Under $\beta_a$, the first row has mean $<<a.mu[1]>>$.
  loglik_b:
    ask: Find $\ell(\beta_b)$, with every term kept.
    answer: b.loglik
    labels: [l, \ell_b, l_b, log L]
    follows: [loglik_a]
    exposes: [eta-for-mean, dropped-factorial]
    hints:
      - Find the means under $\beta_b$ first, one row at a time.
      - Then add $y_i\log \mu_i - \mu_i - \log(y_i!)$ over the rows.
      - Under $\beta_b$, the first row has mean $<<b.mu[1]>>$.
  difference:
    ask: Find the log of the likelihood ratio, $\log[L(\beta_b)/L(\beta_a)]$.
    answer: difference
    labels: [\ell(\beta_b) - \ell(\beta_a), '\log[L(\beta_b)/L(\beta_a)]', \log(L(\beta_b)/L(\beta_a)), log LR]
    follows: [loglik_a, loglik_b]
    exposes: [inverted-ratio, ratio-of-logs, wrong-scale]
    hints:
      - What does a log turn a ratio into?
      - The log of the ratio is $\ell(\beta_b) - \ell(\beta_a)$.
  ratio:
    ask: Find the likelihood ratio $L(\beta_b)/L(\beta_a)$.
    answer: ratio
    labels: [LR, L(\beta_b)/L(\beta_a)]
    follows: [difference]
    exposes: [inverted-ratio, ratio-of-logs, wrong-scale]
    hints:
      - Work on the log scale, and leave the exponential until last.
      - The ratio is $\exp(\ell(\beta_b) - \ell(\beta_a))$.
solution: |
  For each candidate, find the means $\mu_i = \exp(x_i^T\beta)$ and the contributions
  $\ell_i = y_i\log \mu_i - \mu_i - \log(y_i!)$.

  <<work>> <<reading>> The terms $\log(y_i!)$ are the same for both, and cancel in the difference.
plots:
  - title: The log-likelihood along the line through the two candidates
    axis: share of the way from βa to βb
    between: [-1/2, 3/2]
    set: {beta_a: beta_a + t*(beta_b - beta_a)}
    series: {log-likelihood: a.loglik}
    marks: {βa: 0, βb: 1}
examples:
  - given: {X: "[[1,0],[1,1]]", y: "[1,3]", beta_a: "[0, log(2)]", beta_b: "[log(2), 0]"}
    keys:
      loglik_a: log(4/3) - 3
      loglik_b: log(8/3) - 4
      difference: log(2) - 1
      ratio: 2/e
