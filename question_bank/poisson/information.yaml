title: The information matrix
topic: fitting-glms
level: advanced
prerequisites: [poisson/score]
model: poisson-loglinear
omit: [log-base-10]
draw:
  n: integer(3, 4)
  X: columns(ones(n), vector(n, integer(0, 2)))
  beta: log(pick([1, 2], [1, 3], [2, 2], [3, 2], [4, 1/2], [4, 3/2], [8, 1/2], [12, 1/2]))
  y: each(integer(max(0, ceil(mu[i]) - 3), ceil(mu[i]) + 3), i, 1, n)
require:
  - max(v) = 2 and min(v) < 2
steps:
  weights: mu
  u: column(X, 1)
  v: column(X, 2)
  information: "[sum(weights*u*u), sum(weights*u*v), sum(weights*v*v)]"
identities:
  - u @ diag(mu) @ v = information[2]
symbols:
  weights: w
  information: I
mistakes:
  unweighted-information:
    replace: {weights: ones(n)}
  flipped-sign:
    replace: {information: -information}
    says: Those are the second derivatives. The information is minus the second derivative.
tables:
  data:
    $i$: each(i, i, 1, n)
    $x_{i<<j - 1>>}$: X
    $y_i$: y
  work:
    $i$: each(i, i, 1, n)
    $\mu_i$: mu
    $\mu_i x_{i0}^2$: mu*u*u
    $\mu_i x_{i0}x_{i1}$: mu*u*v
    $\mu_i x_{i1}^2$: mu*v*v
question: |
  Independent counts $y_i$ follow a Poisson regression with means $\mu_i = \exp(x_i^T\beta)$ and
  log-likelihood $\ell(\beta)$. Each row of the table gives $x_i$ and $y_i$.

  <<data>>

  Take $\beta = <<beta>>$. The information $I$ is minus the matrix of second derivatives of
  $\ell$. Its first row and column belong to $\beta_0$, and its second to $\beta_1$.
parts:
  information:
    ask: Find the entries $I_{11}$, $I_{12}$ and $I_{22}$ at this $\beta$.
    answer: information
    labels: ['I_{11}', 'I_{12}', 'I_{22}']
    exposes: [unweighted-information, flipped-sign]
hints:
  - Differentiate the score $X^T(y - \mu)$ once more. Only $\mu$ depends on $\beta$.
  - The result is $I = X^T W X$, where $W$ is diagonal and holds the means.
  - Each entry is a sum over the rows, such as $I_{12} = \sum \mu_i x_{i0}x_{i1}$.
solution: |
  Differentiating the score gives $I = X^T W X$, where $W$ is diagonal and holds the means. So
  each entry is a sum over the rows, weighted by $\mu_i = \exp(x_i^T\beta)$.

  <<work>>

  The last three columns add up to $(I_{11}, I_{12}, I_{22}) = <<result(information)>>$. The
  counts $y_i$ play no part.
examples:
  - given: {X: "[[1,0],[1,1]]", beta: "[log(3), log(2)]", y: "[2,4]"}
    keys: {information: "[9, 6, 6]"}
