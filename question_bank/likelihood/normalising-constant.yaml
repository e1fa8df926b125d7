title: A normalising constant
topic: joint-distributions
level: intermediate
prerequisites: [likelihood/density-or-probability]
model: polynomial-density
draw:
  a: integer(1, 4)
  b: pick(1, 3, 5)
  j: integer(1, 2)
  k: integer(1, 2)
  w: integer(1, 3)
  h: integer(1, 3)
  cut: pick(1/2, integer(1, max(1, ceil(w) - 1)))
variables: {x: "(0, <<w>>)", y: "(0, <<h>>)"}
require:
  - a != 3 or b != 3
  - cut < w and total != 1
steps:
  strip: h*a*cut^(j + 1)/(j + 1) + cut*y_area
  probability: constant*strip
identities:
  - integrate(integrate(joint, y, 0, h), x, 0, cut) = probability
constraints:
  - 0 < cut <= w
captions:
  total: The integral of $f(x, y)/c$ over the whole rectangle
mistakes:
  unnormalised:
    replace: {constant: 1}
    says: You took $c = 1$. A density must integrate to 1, so divide by the whole integral.
  inverted-ratio:
    replace: {constant: total}
    says: You took $c$ to be the integral itself. It is 1 divided by the integral.
question: |
  $X$ and $Y$ have the joint density

  $$f(x, y) = c\,(<<g>>)$$

  for $0 < x < <<w>>$ and $0 < y < <<h>>$. It is zero elsewhere.
parts:
  constant:
    ask: Find the constant $c$.
    answer: constant
    exposes: [unnormalised, inverted-ratio]
    hints:
      - What must a density integrate to?
      - Leave $c$ outside, and integrate over $y$ first, with $x$ held fixed.
      - The inner integral is $\int_0^{<<h>>} (<<g>>)\,dy = <<a*h*x^j + y_area>>$.
  probability:
    ask: Find $P(X < <<cut>>)$, as a number.
    answer: probability
    labels: [P]
    follows: [constant]
    exposes: [unnormalised, inverted-ratio]
    hints:
      - A probability is the integral of the density over part of the rectangle.
      - Let $y$ run over its whole range, and $x$ from 0 to <<cut>>. Remember the factor $c$.
solution: |
  Integrate over $y$ with $x$ held fixed, and then over $x$:

  $$\int_0^{<<h>>} (<<g>>)\,dy = <<a*h*x^j + y_area>>$$
  $$\int_0^{<<w>>} (<<a*h*x^j + y_area>>)\,dx = <<h*x_area>> + <<w*y_area>> = <<total>>$$

  The density must integrate to 1, so $c = <<constant>>$. For the probability, stop the outer
  integral at $x = <<cut>>$:

  $$P(X < <<cut>>) = c\int_0^{<<cut>>} (<<a*h*x^j + y_area>>)\,dx = <<working(probability)>>
  = <<result(probability)>>$$
examples:
  - given: {a: 1, b: 1, j: 1, k: 1, w: 2, h: 1, cut: 1}
    keys: {constant: 1/3, probability: 1/3}
