title: One Newton step
topic: fitting-glms
level: advanced
prerequisites: [poisson/information]
model: poisson-loglinear
omit: [log-base-10]
draw:
  n: pick(2, 3, 3)
  X: columns(ones(n), each(if(i < 3, i - 1, integer(0, 2)), i, 1, n))
  beta: log(pick([2, 2], [3, 2], [4, 1/2], [4, 3/2], [4, 2], [8, 1/2], [12, 1/2]))
  y: each(max(0, ceil(mu[i]) + pick(-1, 1)*integer(1, min(3, ceil(mu[i]/3)))), i, 1, n)
require:
  - all(score != 0) and all(0 < abs(move) <= 3/2) and all(abs(updated) > 0.05)
  # Anyone might write a score of 1 and -1, so a slip in it could not be told from a guess.
  - max(abs(score)) > 1
steps:
  score: transpose(X) @ (y - mu)
  information: transpose(X) @ (mu*X)
  move: solve(information, score)
  updated: beta + move
identities:
  - information @ move = score
symbols:
  score: U
  information: I
  move: I^{-1}U
  updated: \beta_{\text{new}}
captions:
  score: The score $U$
  information: The information matrix $I$
  move: The step $I^{-1}U$
mistakes:
  flipped-sign:
    replace:
      - score: transpose(X) @ (mu - y)
      - updated: beta - move
    says: >-
      A sign is reversed, which leads downhill. The score has $y - \mu$, and the step $I^{-1}U$
      is added.
  unweighted-information:
    replace: {information: transpose(X) @ X}
tables:
  data:
    $i$: each(i, i, 1, n)
    $x_{i<<j - 1>>}$: X
    $y_i$: y
question: |
  Independent counts $y_i$ follow a Poisson regression with means $\mu_i = \exp(x_i^T\beta)$ and
  log-likelihood $\ell(\beta)$. Each row of the table gives $x_i$ and $y_i$.

  <<data>>

  The search for the maximum of $\ell$ has reached $\beta = <<beta>>$. Logs are natural.
parts:
  score:
    ask: Find the score $U$, the gradient of $\ell$ at this $\beta$.
    answer: score
    labels: [\nabla\ell, ∇ℓ]
    exposes: [flipped-sign]
    hints:
      - The score weights each row's residual by its covariates.
      - It is $U = X^T(y - \mu)$, and here the means are $<<mu>>$.
  updated:
    ask: Take one step of Newton's method from this $\beta$, and give the new coefficients.
    answer: updated
    labels: [\beta, '\beta^{(1)}']
    points: 2
    follows: [score]
    exposes: [flipped-sign, unweighted-information]
    hints:
      - Newton's method needs the slope and the curvature, which are the score and the information.
      - The information is $I = X^T W X$, where $W$ is diagonal and holds the means.
      - Here $I = <<information>>$. Solve $I\delta = U$, and add $\delta$ to $\beta$.
solution: |
  The means are $\mu = <<mu>>$. With $W$ the diagonal matrix that holds them,

  $$U = X^T(y - \mu) = <<score>>$$
  $$I = X^T W X = <<information>>$$

  Solving $I\delta = U$ gives the step $\delta = <<move>>$. Add it to $\beta$:

  $$\beta + I^{-1}U = <<result(updated)>>$$
examples:
  - given: {X: "[[1,0],[1,1]]", beta: "[log(3), log(2)]", y: "[2,4]"}
    keys: {score: "[-3, -2]", updated: "[log(3) - 1/3, log(2)]"}
