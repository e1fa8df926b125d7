# Independent Poisson counts y with known means mu, on the scale of probabilities.
inputs: [mu, y]
steps:
  decay: exp(-mu)
  powers: mu^y
  factorials: y!
  probabilities: decay*powers/factorials
  likelihood: prod(probabilities)
identities:
  - log(likelihood) = sum(y*log(mu) - mu - log(y!))
constraints:
  - y >= 0 and y = floor(y)
  - mu > 0
  - 0 < probabilities < 1
symbols:
  probabilities: P(Y = y)
  likelihood: L
mistakes:
  dropped-factorial:
    replace: {probabilities: decay*powers}
    says: You left out the factorial. Each probability is divided by $y!$.
  dropped-mean:
    replace: {probabilities: powers/factorials}
    says: You left out the factor $e^{-\mu}$, which makes the probabilities sum to 1.
  added-probabilities:
    replace: {likelihood: sum(probabilities)}
  wrong-scale:
    replace:
      - {likelihood: log(likelihood)}
      - {probabilities: log(probabilities), likelihood: sum(probabilities)}
    says: You gave a log. The question asks for the probability itself.
