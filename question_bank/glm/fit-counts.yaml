title: Fitting a Poisson regression
topic: data-analysis
level: intermediate
prerequisites: [poisson/rate-ratio, likelihood/wald-interval]
draw:
  n: integer(110, 140)
  warmth: uniform(0.03, 0.08, 0.001)
  effect: uniform(0.25, 1.2, 0.01)
  # This spreads the standard error, so that a classmate's interval seldom has the right width.
  usual: 17/uniform(1, 3.4, 0.01)^2
  temperature: round(runif(n, 12, 28), 1)
  native: rbinom(n, 1, 1/(1 + exp(effect)))
  bees: rpois(n, usual*exp(warmth*(temperature - 20) + effect*native))
require:
  # The four decimals that statsmodels prints then give each coefficient three figures.
  - abs(b[1]) > 0.1 and b[2] > 0.02 and 1.2 < ratio < 3.3
  # With like totals in the two groups, R's profile interval is within 0.004 of the Wald one.
  - abs(1/sum(bees*native) - 1/sum(bees*(1 - native))) < 0.0012 and se < 0.125
  # A narrower interval would need a third decimal place, in which those two differ.
  - se*ratio > 0.1
steps:
  X: columns(ones(n), temperature, native)
  fit: glm(bees, X, family=poisson)
  b: coef(fit)
  se: sqrt(diag(vcov(fit)))[3]
  ratio: exp(b[3])
  z: qnorm(0.975)
  lower: exp(log(ratio) - z*se)
  upper: exp(log(ratio) + z*se)
constraints:
  - ratio > 0
symbols:
  b: \hat\beta
  se: \text{se}
captions:
  se: The standard error of the coefficient of native
  z: The normal quantile for a 95% interval
mistakes:
  straight-line:
    replace: {fit: "lm(bees, X)"}
  logged-counts:
    title: fitted a line to log counts
    says: >-
      You fitted a straight line to the logs of the counts. Poisson regression models the log of
      the mean, which is not the mean of the logs. Give `glm` the counts as they are.
    replace:
      - fit: lm(log(bees + 1), X)
      - fit: lm(log(bees + 0.5), X)
      - fit: lm(log(pmax(bees, 1)), X, weights=(bees > 0))
  wrong-scale:
    replace:
      - {ratio: "b[3]", lower: "b[3] - z*se", upper: "b[3] + z*se"}
    says: That is on the log scale, as the coefficients are. Exponentiate to get a rate ratio.
  one-tail-for-two:
    replace: {z: qnorm(0.95)}
data:
  bees.csv: [temperature, native, bees]
question: |
  A survey counted the `bees` that came to each of <<n>> flower beds in ten minutes. The file
  [bees.csv](bees.csv) also has the `temperature` in °C, and `native`, which is 1 for a bed of
  native plants and 0 for any other. Fit a Poisson regression of bees on temperature and native,
  with the log link.
parts:
  coefficients:
    ask: "Give the coefficients: the intercept, temperature, then native."
    answer: b
    entry_labels: [[intercept], [temperature], [native]]
    credit: entries
    exposes: [straight-line, logged-counts]
    hints:
      - The response is a count, so tell your software to use the Poisson family.
      - In R, that is `glm(bees ~ temperature + native, family = poisson, data = d)`.
  ratio:
    ask: Find the rate ratio for native beds against the others, at the same temperature.
    answer: ratio
    labels: [RR, IRR]
    follows: [coefficients]
    exposes: [wrong-scale]
    hints:
      - A coefficient adds to the log of the mean. What does that do to the mean?
      - Exponentiate the coefficient of native.
  interval:
    ask: Find a 95% confidence interval for that rate ratio. A Wald or a profile interval will do.
    answer: interval(lower, upper)
    tolerance: 0.01
    follows: [coefficients, ratio]
    exposes: [wrong-scale, one-tail-for-two]
    hints:
      - Find the interval for the coefficient first.
      - Take the coefficient plus and minus 1.96 standard errors, and exponentiate both ends.
solution: |
  <<summary(fit)>>

  At the same temperature, a native bed has $\exp(<<decimal(b[3])>>) \approx <<decimal(ratio)>>$
  times the mean count of another bed. The Wald interval for the coefficient is
  $<<decimal(b[3])>> \pm 1.96 \times <<decimal(se)>>$. Exponentiate its ends to get
  $<<decimal(lower)>>$ to $<<decimal(upper)>>$. In R:

  ```r
  d <- read.csv("bees.csv")
  fit <- glm(bees ~ temperature + native, family = poisson, data = d)
  coef(fit)
  exp(coef(fit)["native"])
  exp(confint.default(fit)["native", ])
  ```

  R's plain `confint` gives the profile interval, which is nearly the same here. In Python:

  ```python
  import numpy as np
  import pandas as pd
  import statsmodels.api as sm
  import statsmodels.formula.api as smf
  d = pd.read_csv("bees.csv")
  fit = smf.glm("bees ~ temperature + native", d,
                family=sm.families.Poisson()).fit()
  print(fit.params)
  print(np.exp(fit.params["native"]))
  print(np.exp(fit.conf_int().loc["native"]))
  ```
