topics:
  poisson-likelihood:
    title: The Poisson likelihood
mistakes:
  eta-for-mean:
    title: used η for exp(η)
    says: You used the linear predictor $\eta$ where the mean $\exp(\eta)$ belongs.
  dropped-factorial:
    title: left out log(y!)
    says: You left out the factorial. $\log(y!)$ cancels in a ratio, but it is part of the likelihood itself.
  factorial-sign:
    title: added log(y!)
    says: You added $\log(y!)$. The factorial is in the denominator, so its log is subtracted.
  dropped-mean:
    title: left out the term −μ
    says: You left out the factor $e^{-\mu}$, which is the term $-\mu$ on the log scale.
  dropped-intercept:
    title: left the intercept out of η
    says: You left the intercept $\beta_0$ out of the linear predictor.
  added-probabilities:
    title: added independent probabilities
    says: You added the probabilities. Independent probabilities multiply; only their logarithms add.
  multiplied-logs:
    title: multiplied the log contributions
    says: You multiplied the contributions. They are logarithms, so they add.
  log-base-10:
    title: took logs to base 10
    says: You took logs to base 10. Here $\log$ is always the natural log, the ln key on a calculator.
  wrong-scale:
    title: confused a quantity with its log
    says: You are on the wrong scale. Check whether the question asks for the quantity or for its logarithm.
  inverted-ratio:
    title: turned the ratio upside down
    says: Your ratio is upside down. Check which value belongs in the numerator.
  ratio-of-logs:
    title: divided the logs
    says: You divided the logarithms. The log of a ratio is the difference of the logs.
  likelihood-as-posterior:
    title: treated the likelihood as a posterior
    says: You treated the likelihood as a distribution over the parameter. That takes a prior as well.
