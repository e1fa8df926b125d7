title: Total log-likelihood
topic: poisson-likelihood
prerequisites: [poisson/contribution]
model: poisson-loglinear
draw:
  n: integer(2, 4)
  X: columns(ones(n), vector(n, integer(0, 2)))
  beta: "[log(integer(2, 4)), log(pick(1/2, 2, 3))]"
  y: vector(n, integer(0, 5))
require:
  - max(mu) <= 12 and max(y) >= 2
  - max(mu) > min(mu)
tables:
  data:
    $i$: each(i, i, 1, n)
    $x_{i<<j - 1>>}$: X
    $y_i$: y
  steps:
    $i$: each(i, i, 1, n)
    $\eta_i$: eta
    $\mu_i$: mu
    $y_i\eta_i - \mu_i - \log(y_i!)$: working(y*eta - mu - log(y!))
    $\ell_i$: contributions
question: |
  Counts $y_i$ are independent and Poisson, with means $\mu_i = \exp(\eta_i)$ and linear
  predictors $\eta_i = x_i^T\beta$. Each row of the table gives $x_i$ and $y_i$.

  <<data>>

  Take $\beta = <<beta>>$. All logs are natural.
parts:
  means:
    ask: The means $\mu_i$
    answer: mu
    exposes: [eta-for-mean]
  contributions:
    ask: The contributions $\ell_i = \log P(Y_i = y_i)$
    answer: contributions
    follows: [means]
    exposes: [eta-for-mean, dropped-factorial]
  loglik:
    ask: The log-likelihood $\ell(\beta)$
    answer: loglik
    points: 2
    labels: [log L]
    follows: [contributions]
    exposes: [eta-for-mean, dropped-factorial, eta-for-mean + dropped-factorial, added-probabilities]
  likelihood:
    ask: The likelihood $L(\beta)$
    answer: likelihood
    follows: [loglik]
    exposes: [eta-for-mean, dropped-factorial, eta-for-mean + dropped-factorial, added-probabilities]
hints:
  - Start from $\eta_i = x_i^T\beta$.
solution: |
  $$\ell(\beta) = \sum [y_i\eta_i - \exp(\eta_i) - \log(y_i!)]$$

  <<steps>>

  The contributions add: $$\ell(\beta) = <<working(loglik)>> = <<result(loglik)>>$$
  and $L(\beta) = e^{\ell(\beta)} = <<result(likelihood)>>$.
examples:
  - given: {X: "[[1,0],[1,1]]", beta: "[log(3), log(2)]", y: "[2,0]"}
    keys: {loglik: 2*log(3) - log(2) - 9}
