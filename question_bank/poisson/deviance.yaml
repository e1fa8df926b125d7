title: The deviance
topic: comparing-fits
level: advanced
prerequisites: [likelihood/ratio-test]
draw:
  n: integer(3, 4)
  mu: sample([1, 1.5, 2, 3, 4, 5, 6], n)
  y: each(integer(max(0, ceil(mu[i]) - 4), ceil(mu[i]) + 3), i, 1, n)
require:
  - deviance > 1 and sum(y != mu and y > 0) >= 2
  # Otherwise dropping the residuals and dropping the zero rows would give the same answer.
  - sum((y - mu)*(y > 0)) != 0
steps:
  log_terms: xlogy(y, y/mu)
  gaps: log_terms - (y - mu)
  deviance: 2*sum(gaps)
identities:
  - deviance = 2*(sum(xlogy(y, y) - y) - sum(y*log(mu) - mu))
constraints:
  - mu > 0 and y >= 0 and y = floor(y)
symbols:
  log_terms: y\log(y/\mu)
  deviance: D
captions:
  gaps: The terms $y_i\log(y_i/\mu_i) - (y_i - \mu_i)$
mistakes:
  missing-factor-two:
    replace: {deviance: sum(gaps)}
    says: You did not double. The deviance is twice the gap between the two log-likelihoods.
  log-base-10:
    replace: {log_terms: log_terms/log(10)}
  dropped-residuals:
    title: left out −(y − μ)
    says: >-
      You left out the terms $-(y_i - \mu_i)$. They cancel only when the means add up to the same
      total as the counts.
    replace: {gaps: log_terms}
  dropped-zero-row:
    title: left out a row with y = 0
    says: >-
      You left out a whole row because its count is zero. Only $y_i\log(y_i/\mu_i)$ vanishes
      there, and the row still adds $2\mu_i$ to the deviance.
    replace: {gaps: gaps*(y > 0)}
texts:
  setting: [moths in light traps, late trains on different lines, cracks in concrete beams]
tables:
  data:
    $i$: each(i, i, 1, n)
    Count $y_i$: y
    Mean $\mu_i$: mu
  work:
    $i$: each(i, i, 1, n)
    $y_i\log(y_i/\mu_i)$: working(log_terms)
    $y_i - \mu_i$: y - mu
    Difference: decimal(gaps)
question: |
  A Poisson model gives these means for independent counts of <<setting>>.

  <<data>>

  The saturated model sets each mean equal to its count. Logs are natural, and $0\log 0 = 0$.
parts:
  deviance:
    ask: Find the deviance $D$ of the model in the table. Round only at the end.
    answer: deviance
    exposes: [missing-factor-two, log-base-10, dropped-residuals, dropped-zero-row]
hints:
  - The deviance is the likelihood-ratio statistic against the saturated model.
  - Subtract the two log-likelihoods row by row. The factorials cancel.
  - That leaves $D = 2\sum [y_i\log(y_i/\mu_i) - (y_i - \mu_i)]$.
solution: |
  The deviance is twice the saturated model's log-likelihood less twice this model's. The
  factorials cancel, which leaves

  $$D = 2\sum [y_i\log(y_i/\mu_i) - (y_i - \mu_i)]$$

  <<work>>

  Add the last column, and double it:

  $$D = <<result(deviance)>>$$

  No row's difference is negative, since no mean fits a count better than the count itself.
examples:
  - given: {mu: "[3, 6]", y: "[2, 4]"}
    keys: {deviance: 6 - 2*log(729/64)}
