title: One observation's contribution
topic: poisson-likelihood
model: poisson-loglinear
omit: [added-probabilities, multiplied-logs]
draw:
  y: integer(2, 9)
  eta: pick(log(integer(2, 12)), log(integer(3, 19)/2), uniform(-1, 2.5, 0.1))
question: |
  A count $Y$ is Poisson with mean $\mu = \exp(\eta)$, where $\eta = <<eta>>$. You observe $y = <<y>>$.
parts:
  contribution:
    ask: The contribution $\ell_i = \log P(Y = y)$
    answer: contributions
    exposes: [eta-for-mean, dropped-factorial, factorial-sign, dropped-mean, log-base-10]
solution: |
  $$\ell_i = y\eta - \exp(\eta) - \log(y!) = <<working(y*eta - mu - log(y!))>> = <<result(contributions)>>$$
