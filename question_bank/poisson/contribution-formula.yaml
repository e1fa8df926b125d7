title: The contribution as a formula
topic: poisson-likelihood
model: poisson-loglinear
omit: [added-probabilities, multiplied-logs]
variables: {y: count, eta: real}
question: |
  A count $Y$ is Poisson with mean $\exp(\eta)$.
parts:
  contribution:
    ask: Write $\log P(Y = y)$ in terms of $y$ and $\eta$.
    answer: contributions
    variables: [y, eta]
    exposes: [eta-for-mean, dropped-factorial, factorial-sign]
solution: |
  $$\ell_i = <<contributions>>$$
