title: Likelihood ratio
topic: poisson-likelihood
prerequisites: [poisson/total]
model: poisson-loglinear
instances:
  a: {beta: beta_a}
  b: {beta: beta_b}
draw:
  n: integer(2, 3)
  X: columns(ones(n), vector(n, integer(0, 1)))
  y: vector(n, integer(0, 5))
  beta_a: "[log(integer(1, 4)), log(pick(1/2, 1, 2, 3))]"
  beta_b: "[log(integer(1, 4)), log(pick(1/2, 1, 2, 3))]"
steps:
  difference: b.loglik - a.loglik
  ratio: exp(difference)
mistakes:
  inverted-ratio:
    replace: {difference: -difference}
  ratio-of-logs:
    replace:
      - difference: b.loglik / a.loglik
      - ratio: b.loglik / a.loglik
  wrong-scale:
    replace:
      - ratio: difference
      - difference: exp(difference)
question: |
  Counts $y = <<y>>$ have design $X = <<X>>$. Compare $\beta_a = <<beta_a>>$ with $\beta_b = <<beta_b>>$.
parts:
  loglik_a: {ask: $\ell(\beta_a)$, answer: a.loglik, exposes: [eta-for-mean]}
  loglik_b: {ask: $\ell(\beta_b)$, answer: b.loglik, follows: [loglik_a]}
  difference: {ask: $\ell(\beta_b) - \ell(\beta_a)$, answer: difference, follows: [loglik_a, loglik_b]}
  ratio: {ask: $L(\beta_b)/L(\beta_a)$, answer: ratio, follows: [difference], exposes: [inverted-ratio, ratio-of-logs, wrong-scale]}
solution: |
  $$\ell(\beta_b) - \ell(\beta_a) = <<working(difference)>> = <<result(difference)>>$$
