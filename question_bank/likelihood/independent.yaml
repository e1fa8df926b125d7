title: Independent, then identically distributed
topic: joint-distributions
level: intermediate
prerequisites: [likelihood/chain-rule, poisson/joint]
draw:
  hours: integer(2, 4)
  count: integer(2, 5)
  wait: uniform(0.5, 2.5, 0.5)
  waits: sample([0.2, 0.4, 0.5, 0.8, 1, 1.2, 1.5, 2], integer(3, 4))
variables: {theta: positive}
steps:
  mass: (hours*theta)^count * exp(-hours*theta)/count!
  density: theta*exp(-wait*theta)
  mixed: hours^count/count! * theta^(count + 1) * exp(-(hours + wait)*theta)
  densities: theta*exp(-waits*theta)
  iid: theta^length(waits) * exp(-sum(waits)*theta)
identities:
  - mixed = mass*density
  - iid = prod(densities)
constraints:
  - hours > 0 and wait > 0 and all(waits > 0) and count >= 0 and count = floor(count)
symbols:
  mixed: L(\theta)
  iid: L(\theta)
mistakes:
  added-probabilities:
    replace: {mixed: mass + density, iid: sum(densities)}
    says: You added the observations' terms. For independent observations they multiply.
  wrong-scale:
    replace: {mixed: log(mixed), iid: log(iid)}
    says: That is the log-likelihood. The question asks for the likelihood itself.
  dropped-factorial:
    replace: {mixed: hours^count * theta^(count + 1) * exp(-(hours + wait)*theta)}
texts:
  setting:
    - {events: Buses pass a stop, one: bus, many: buses}
    - {events: Calls reach a night line, one: call, many: calls}
    - {events: Whales pass a headland, one: whale, many: whales}
question: |
  <<setting.events>> at random, at a rate of $\theta$ an hour. The number in $t$ hours is Poisson
  with mean $t\theta$, and a wait of $w$ hours for the next one has density
  $\theta e^{-\theta w}$. All the observations below are independent.

  - Observer A counts <<count>> <<setting.many>> in <<hours>> hours. On another day, A times one
    wait: $w = <<wait>>$.
  - Observer B times <<length(waits)>> waits: $w = <<waits>>$.
parts:
  mixed:
    ask: Write the likelihood $L(\theta)$ for observer A's two observations. Keep every factor.
    answer: mixed
    labels: [L_A]
    variables: [theta]
    exposes: [added-probabilities, wrong-scale]
    hints:
      - Give each observation its own probability or density, as a function of $\theta$.
      - Independence lets you multiply them, though they come from different distributions.
      - The count has mean $<<hours*theta>>$, so its probability is $<<mass>>$.
  iid:
    ask: Write the likelihood $L(\theta)$ for observer B's waits, which are iid. Keep every factor.
    answer: iid
    labels: [L_B]
    variables: [theta]
    follows: [mixed]
    exposes: [added-probabilities, wrong-scale]
    hints:
      - Every wait has the same density, and the waits are independent.
      - Multiply one factor for each wait. The first is $<<densities[1]>>$.
solution: |
  Independent observations give one factor each. A's come from different distributions, a
  Poisson with mean $<<hours*theta>>$ and an exponential:

  $$L(\theta) = <<mass>> \times <<density>> = <<mixed>>$$

  B's all come from one density, so the powers and the exponents collect:

  $$L(\theta) = \prod_i \theta e^{-\theta w_i} = \theta^n \exp(-\theta\sum w_i) = <<iid>>$$

  It is independence that gives the product. Being identically distributed only makes it tidy.
examples:
  - given: {hours: 2, count: 3, wait: 1, waits: "[1, 2]"}
    keys: {mixed: 4*theta^4*exp(-3*theta)/3, iid: theta^2*exp(-3*theta)}
