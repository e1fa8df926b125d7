# A starter that already works: change it a line at a time, and run `quizgen lint` as you go.
# The file's path in its folder is the template's id.
title: A binomial log-likelihood
level: core

# Random values, drawn in order. A value that starts with [ needs quotes.
draw:
  n: integer(5, 20)
  k: integer(1, n - 1)
  p: uniform(0.1, 0.9, 0.05)

# A draw that fails one of these is thrown away.
require:
  - p != 0.5

# The working, as named steps in the language that students type.
steps:
  ways: binomial(n, k)
  loglik: log(ways) + k*log(p) + (n - k)*log(1 - p)

# Another route to a step. Lint checks it on every draw.
identities:
  - loglik = log(ways * p^k * (1 - p)^(n - k))

# A mistake replaces a step. Every wrong answer downstream follows by itself.
mistakes:
  dropped-coefficient:
    title: left out the binomial coefficient
    says: The successes can fall in $\binom{n}{k}$ ways, and the likelihood counts them all.
    replace: {ways: 1}

# Markdown, with TeX between $ signs and values between << and >>.
question: |
  In $n = <<n>>$ independent trials, each with success probability $p$, you see
  $k = <<k>>$ successes.

parts:
  loglik:
    ask: The log-likelihood $\ell(p)$ at $p = <<p>>$
    answer: loglik
    points: 2
    # Draws that would let these mistakes pass as right are thrown away.
    exposes: [dropped-coefficient]

hints:
  - Write down $P(K = k)$ for a binomial count, then take its log.

# working(...) puts the values into a step. result(...) gives its exact and decimal value.
solution: |
  There are $\binom{<<n>>}{<<k>>} = <<ways>>$ ways to place the successes, so
  $$\ell(p) = <<working(loglik)>> \approx <<decimal(loglik)>>.$$

# A case worked by hand, which lint checks.
examples:
  - given: {n: 5, k: 2, p: 0.2}
    keys: {loglik: log(0.2048)}
