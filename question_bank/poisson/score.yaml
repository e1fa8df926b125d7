title: The score
topic: fitting-glms
level: advanced
prerequisites: [poisson/total]
model: poisson-loglinear
omit: [log-base-10]
draw:
  n: integer(3, 4)
  X: columns(ones(n), vector(n, integer(0, 2)))
  beta: log(pick([1, 2], [1, 3], [2, 2], [3, 2], [4, 1/2], [4, 3/2], [8, 1/2], [12, 1/2]))
  y: each(integer(max(0, ceil(mu[i]) - 3), ceil(mu[i]) + 3), i, 1, n)
require:
  - max(mu) > min(mu) and all(score != 0)
steps:
  residuals: y - mu
  score: transpose(X) @ residuals
symbols:
  residuals: y - \mu
  score: U
captions:
  residuals: The residuals $y_i - \mu_i$
mistakes:
  flipped-sign:
    replace: {residuals: mu - y}
    says: You used $\mu - y$. The gradient of $\ell$ has observed minus expected.
tables:
  data:
    $i$: each(i, i, 1, n)
    $x_{i<<j - 1>>}$: X
    $y_i$: y
  work:
    $i$: each(i, i, 1, n)
    $\mu_i$: mu
    $y_i - \mu_i$: residuals
  sums:
    $j$: each(j - 1, j, 1, length(beta))
    $\sum_i x_{ij}(y_i - \mu_i)$: working(score)
    $U_j$: result(score)
question: |
  Independent counts $y_i$ follow a Poisson regression with means $\mu_i = \exp(x_i^T\beta)$ and
  log-likelihood $\ell(\beta)$. Each row of the table gives $x_i$ and $y_i$.

  <<data>>

  Take $\beta = <<beta>>$. Logs are natural.
parts:
  means:
    ask: Find the means $\mu_i$, in the order of the rows.
    answer: mu
    labels: [\mu_i]
    exposes: [eta-for-mean]
    hints:
      - For each row, find $x_i^T\beta$ and take its exponential.
      - The first row has $x_1^T\beta = <<eta[1]>>$.
  score:
    ask: Find the score $U$, the gradient of $\ell$ at this $\beta$, in the order of $\beta$.
    answer: score
    labels: [\nabla\ell, ∇ℓ]
    points: 2
    follows: [means]
    exposes: [eta-for-mean, flipped-sign]
    hints:
      - Differentiate $y_i\eta_i - \exp(\eta_i)$ by $\eta_i$, then use $\eta_i = x_i^T\beta$.
      - The result is $U = X^T(y - \mu)$. Each entry weights the residuals by one column of $X$.
      - The first row's residual is $<<working(residuals[1])>>$.
solution: |
  With $\eta_i = x_i^T\beta$, the derivative of $y_i\eta_i - \exp(\eta_i)$ by $\beta_j$ is
  $x_{ij}(y_i - \mu_i)$, so $U = X^T(y - \mu)$. Find the residuals first.

  <<work>>

  Then weight them by each column of $X$.

  <<sums>>

  Where $U_j$ is positive, a small rise in $\beta_j$ raises $\ell$. At the maximum, $U = 0$.
examples:
  - given: {X: "[[1,0],[1,1]]", beta: "[log(3), log(2)]", y: "[2,4]"}
    keys: {score: "[-3, -2]"}
