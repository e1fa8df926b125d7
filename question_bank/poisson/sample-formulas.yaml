title: The whole sample's likelihood as a formula
topic: poisson-likelihood
level: intermediate
prerequisites: [poisson/total]
variables: {y: "count[n]", X: "real[n,p]", beta: "real[p]"}
steps:
  eta: X @ beta
  mu: exp(eta)
  factorials: y!
  probabilities: exp(-mu) * exp(y*eta) / factorials
  contributions: y*eta - mu - log(factorials)
  likelihood: prod(probabilities[i], i, 1, n)
  loglik: sum(contributions[i], i, 1, n)
identities:
  - loglik = log(likelihood)
symbols:
  X: x
  factorials: y!
  probabilities: p_i
  contributions: \ell_i
  likelihood: L
  loglik: \ell
mistakes:
  eta-for-mean:
    replace: {mu: eta}
    says: You used the linear predictor $x_i^T\beta$ where the mean $\exp(x_i^T\beta)$ belongs.
  dropped-factorial:
    replace: {factorials: 1}
  factorial-sign:
    replace:
      probabilities: exp(-mu) * exp(y*eta) * factorials
      contributions: y*eta - mu + log(factorials)
  dropped-mean:
    replace: {mu: 0}
  added-probabilities:
    replace:
      likelihood: sum(probabilities[i], i, 1, n)
      loglik: log(sum(probabilities[i], i, 1, n))
  multiplied-logs:
    replace: {loglik: "prod(contributions[i], i, 1, n)"}
  wrong-scale:
    replace:
      - likelihood: sum(contributions[i], i, 1, n)
      - loglik: prod(probabilities[i], i, 1, n)
texts:
  setting: [accidents at $n$ junctions, claims on $n$ policies, birds at $n$ sites]
question: |
  Counts $y_1, \ldots, y_n$ of <<setting>> are independent and Poisson, with the log link and
  linear predictors $x_i^T\beta$. Here $x_i$ is row $i$ of the $n \times p$ matrix $X$.

  On a keyboard, both TeX and calculator notation will do. For example,
  $\sum_{i=1}^n y_i^2$ is `\sum_{i=1}^n y_i^2` or `sum(y_i^2, i, 1, n)`. Products use `prod` in the
  same way, and $x_i^T\beta$ is `x_i^T beta`.
parts:
  likelihood:
    ask: Write the likelihood $L(\beta)$ as a product over the observations. Keep every factor.
    answer: likelihood
    variables: [y, X, beta]
    exposes: [eta-for-mean, dropped-factorial, added-probabilities]
  loglik:
    ask: Write the log-likelihood $\ell(\beta)$ as a sum over the observations. Keep every term.
    answer: loglik
    variables: [y, X, beta]
    labels: [l, log L]
    follows: [likelihood]
    exposes: [eta-for-mean, dropped-factorial, multiplied-logs]
hints:
  - Write the probability of one count first, then use independence.
  - One count has probability $e^{-\mu_i}\mu_i^{y_i}/y_i!$, where $\mu_i = \exp(x_i^T\beta)$.
solution: |
  Put $\mu_i = \exp(x_i^T\beta)$ into $e^{-\mu_i}\mu_i^{y_i}/y_i!$. The counts are independent, so
  these probabilities multiply:

  $$L(\beta) = <<likelihood>>$$

  The log turns the product into a sum, and undoes each outer exponential:

  $$\ell(\beta) = \sum_{i=1}^n [y_i x_i^T\beta - \exp(x_i^T\beta) - \log(y_i!)]$$
examples:
  - keys:
      loglik: \sum_{i=1}^n [y_i x_i^T\beta - \exp(x_i^T\beta) - \log(y_i!)]
