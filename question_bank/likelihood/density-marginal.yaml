title: A marginal density
topic: joint-distributions
level: intermediate
prerequisites: [likelihood/table-marginal, likelihood/normalising-constant]
model: polynomial-density
draw:
  a: integer(1, 4)
  b: pick(1, 3, 5)
  j: integer(1, 2)
  k: integer(1, 2)
  w: integer(1, 3)
  h: integer(1, 3)
variables: {x: "(0, <<w>>)", y: "(0, <<h>>)"}
require:
  - a != 3 or b != 3
mistakes:
  wrong-variable:
    replace:
      - marginal_x: marginal_y
      - marginal_x: constant*x_area + constant*b*w*x^k
    says: You integrated over $x$, the variable to keep. For $f_X(x)$, integrate over $y$.
question: |
  $X$ and $Y$ have the joint density

  $$f(x, y) = <<joint>>$$

  for $0 < x < <<w>>$ and $0 < y < <<h>>$. It is zero elsewhere.
parts:
  marginal:
    ask: Find the marginal density $f_X(x)$, for $0 < x < <<w>>$.
    answer: marginal_x
    variables: [x, y]
    labels: [f]
    exposes: [wrong-variable]
hints:
  - A marginal density keeps one variable. Which one has to go?
  - Integrate $f(x, y)$ over $y$, from 0 to <<h>>, and treat $x$ as a constant.
  - An antiderivative of $<<g>>$ in $y$ is $<<a*x^j*y + b*y^(k + 1)/(k + 1)>>$.
solution: |
  Integrate $y$ out over its whole range, with $x$ held fixed:

  $$f_X(x) = \int_0^{<<h>>} f(x, y)\,dy
  = <<constant>>\left[<<a*x^j*y + b*y^(k + 1)/(k + 1)>>\right]_0^{<<h>>}
  = <<marginal_x>>$$

  As a check, no $y$ is left, and this integrates to 1 over $0 < x < <<w>>$.
examples:
  - given: {a: 1, b: 1, j: 1, k: 1, w: 2, h: 1}
    keys: {marginal: (2*x + 1)/6}
