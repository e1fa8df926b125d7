title: Exponential waiting times
draw:
  n: integer(3, 5)
  t: vector(n, integer(1, 9))
  lambda: pick(1/4, 1/3, 1/2, 2)
steps:
  rate: lambda
  loglik: sum(log(rate) - rate*t)
mistakes:
  mean-for-rate:
    replace: {rate: 1/lambda}
    says: You treated $\lambda$ as the mean. It is the rate, so the mean is $1/\lambda$.
question: |
  Waiting times $t = <<t>>$ are independent, with density $f(t) = \lambda e^{-\lambda t}$.
parts:
  loglik:
    ask: The log-likelihood $\ell(\lambda)$ at $\lambda = <<lambda>>$
    answer: loglik
    exposes: [mean-for-rate]
hints:
  - Take the log of each density, then add.
solution: |
  $$\ell = n\log\lambda - \lambda\sum t_i = <<working(n*log(rate) - rate*sum(t))>> = <<result(loglik)>>$$
examples:
  - given: {t: "[1, 2, 3]", lambda: 2}
    keys: {loglik: 3*log(2) - 12}
