title: A conditional density
topic: joint-distributions
level: intermediate
prerequisites: [likelihood/table-conditional, likelihood/density-marginal]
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
steps:
  conditional: g/(x_area + b*w*y^k)
identities:
  - conditional = joint/marginal_y
symbols:
  conditional: f(x \mid y)
mistakes:
  wrong-variable:
    replace:
      - marginal_y: marginal_x
      - marginal_y: constant*a*h*y^j + constant*y_area
    says: You integrated over $y$, the variable to keep. For $f_Y(y)$, integrate over $x$.
  unnormalised:
    replace: {conditional: joint}
    says: That is the joint density. Divide it by $f_Y(y)$, so that it integrates to 1 over $x$.
  swapped-conditional:
    replace: {conditional: g/(a*h*x^j + y_area)}
    says: You found $f(y \mid x)$. Divide by the marginal of the variable that is given, $Y$.
  assumed-independence:
    replace: {conditional: marginal_x}
    says: That is the marginal $f_X(x)$. It is the conditional only if $X$ and $Y$ are independent.
question: |
  $X$ and $Y$ have the joint density

  $$f(x, y) = <<joint>>$$

  for $0 < x < <<w>>$ and $0 < y < <<h>>$. It is zero elsewhere.
parts:
  marginal:
    ask: Find the marginal density $f_Y(y)$, for $0 < y < <<h>>$.
    answer: marginal_y
    variables: [x, y]
    labels: [f]
    exposes: [wrong-variable]
    hints:
      - A marginal density keeps one variable. Which one has to go?
      - Integrate $f(x, y)$ over $x$, from 0 to <<w>>, and treat $y$ as a constant.
      - An antiderivative of $<<g>>$ in $x$ is $<<a*x^(j + 1)/(j + 1) + b*x*y^k>>$.
  conditional:
    ask: Find the conditional density $f(x \mid y)$ of $X$ given $Y = y$, inside the rectangle.
    answer: conditional
    variables: [x, y]
    labels: [f, 'f_{X|Y}']
    follows: [marginal]
    exposes: [unnormalised, swapped-conditional, assumed-independence]
    hints:
      - Fixing $y$ takes a slice of the joint density. The slice must then integrate to 1.
      - Divide by the marginal of what is given, so $f(x \mid y) = f(x, y)/f_Y(y)$.
solution: |
  First integrate $x$ out, with $y$ held fixed:

  $$f_Y(y) = <<constant>>\left[<<a*x^(j + 1)/(j + 1) + b*x*y^k>>\right]_0^{<<w>>}
  = <<constant>> \cdot <<x_area + b*w*y^k>>$$

  Divide the joint density by this. The factor $<<constant>>$ cancels:

  $$f(x \mid y) = \frac{f(x, y)}{f_Y(y)} = <<conditional>>$$

  It changes with $y$, so $X$ and $Y$ are dependent.
examples:
  - given: {a: 1, b: 1, j: 1, k: 1, w: 2, h: 1}
    keys: {marginal: 2*(1 + y)/3, conditional: (x + y)/(2 + 2*y)}
