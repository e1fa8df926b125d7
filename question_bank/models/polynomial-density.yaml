# A density proportional to a x^j + b y^k, for 0 < x < w and 0 < y < h.
# The integrals are written out, so that drawing a problem does not wait for SymPy.
inputs: [a, b, j, k, w, h, x, y]
steps:
  g: a*x^j + b*y^k
  # The integrals of each term over its own variable.
  x_area: a*w^(j + 1)/(j + 1)
  y_area: b*h^(k + 1)/(k + 1)
  total: h*x_area + w*y_area
  constant: 1/total
  joint: constant*g
  marginal_x: constant*a*h*x^j + constant*y_area
  marginal_y: constant*x_area + constant*b*w*y^k
identities:
  - integrate(integrate(joint, x, 0, w), y, 0, h) = 1
  - integrate(joint, y, 0, h) = marginal_x
  - integrate(joint, x, 0, w) = marginal_y
constraints:
  - min(a, b, j, k, w, h) > 0
  - constant > 0
symbols:
  constant: c
  joint: f(x, y)
  marginal_x: f_X(x)
  marginal_y: f_Y(y)
