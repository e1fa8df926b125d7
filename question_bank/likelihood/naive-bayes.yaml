title: Naive Bayes likelihoods
topic: joint-distributions
level: intermediate
prerequisites: [likelihood/independent]
draw:
  # For each feature, the chance that it is present in each of the two classes.
  first: vector(3, uniform(0.5, 0.9, 0.1))
  second: vector(3, uniform(0.1, 0.4, 0.1))
  x: shuffle([1, 0, integer(0, 1)])
  share: uniform(0.1, 0.4, 0.05)
require:
  - likelihoods[1] != likelihoods[2]
steps:
  first_factors: x*first + (1 - x)*(1 - first)
  second_factors: x*second + (1 - x)*(1 - second)
  likelihoods: "[prod(first_factors), prod(second_factors)]"
  weights: "[share, 1 - share]*[prod(first_factors), prod(second_factors)]"
constraints:
  - 0 < first < 1 and 0 < second < 1 and x^2 = x and 0 < share < 1
symbols:
  likelihoods: P(x \mid \text{class})
captions:
  first_factors: The probability of each observed $x_j$ in the first class
  second_factors: The probability of each observed $x_j$ in the second class
mistakes:
  added-probabilities:
    replace: {likelihoods: "[sum(first_factors), sum(second_factors)]"}
    says: You added over the features. They are independent within a class, so they multiply.
  swapped-conditional:
    replace:
      - likelihoods: weights/sum(weights)
      - likelihoods: likelihoods/sum(likelihoods)
    says: >-
      You found probabilities of the classes given the features. The likelihood runs the other
      way, and need not sum to 1 over the classes.
texts:
  setting:
    - item: email
      one: spam
      two: genuine
      f1: has a link
      f2: says "free"
      f3: has no greeting
    - item: patient
      one: flu
      two: cold
      f1: has a fever
      f2: has aches
      f3: fell ill suddenly
    - item: payment
      one: fraud
      two: honest
      f1: is made abroad
      f2: is made at night
      f3: is to a new shop
tables:
  data:
    Feature $j$: [<<setting.f1>>, <<setting.f2>>, <<setting.f3>>]
    $P(x_j = 1)$ if <<setting.one>>: first
    $P(x_j = 1)$ if <<setting.two>>: second
    Observed $x_j$: x
question: |
  A naive Bayes classifier labels each <<setting.item>> as "<<setting.one>>" or
  "<<setting.two>>", and <<100*share>>% of cases are "<<setting.one>>". It treats three features
  as independent given the class. The last column describes a new <<setting.item>>, with 1 for
  yes and 0 for no.

  <<data>>
parts:
  likelihoods:
    ask: >-
      Find each class's likelihood $P(x_1, x_2, x_3 \mid \text{class})$, first for
      "<<setting.one>>" and then for "<<setting.two>>".
    answer: likelihoods
    labels: [L, P]
    exposes: [added-probabilities, swapped-conditional]
hints:
  - Take one class at a time. How probable is each of the three answers in that class?
  - A "no" has probability 1 minus the table's entry. Independent features multiply.
solution: |
  Within a class, use the table's entry for a yes and 1 minus it for a no, then multiply:

  - <<setting.one>>: $<<working(prod(first_factors))>> = <<likelihoods[1]>>$
  - <<setting.two>>: $<<working(prod(second_factors))>> = <<likelihoods[2]>>$

  These are probabilities of the features, so they need not sum to 1. The <<100*share>>% is a
  prior. It would be needed for the probability of a class, but is no part of a likelihood.
examples:
  - given: {first: "[0.8, 0.5, 0.9]", second: "[0.1, 0.2, 0.3]", x: "[1, 0, 1]"}
    keys: {likelihoods: "[0.36, 0.024]"}
