# Independent Poisson counts y with means exp(X @ beta).
inputs: [X, beta, y]
steps:
  eta: X @ beta
  mu: exp(eta)
  log_factorial: log(y!)
  contributions: y*eta - mu - log_factorial
  probabilities: exp(contributions)
  loglik: sum(contributions)
  likelihood: exp(loglik)
  # beta with its intercept, if it has one, set to zero.
  slopes: if(all(column(X, 1) = 1), each(if(j = 1, 0, beta[j]), j, 1, length(beta)), beta)
  # Adding this to every eta maximises the likelihood. Plots take it in, so that they show a peak.
  best_shift: log(max(1/2, sum(y))/sum(mu))
  # Whether exact forms are short enough to show. Real data get decimals.
  by_hand: if(length(y) <= 6, all(8*mu = floor(8*mu) and mu <= 50 and y <= 12), 0)
identities:
  - eta = log(mu)
  - probabilities = exp(-mu) * mu^y / y!
  - likelihood = prod(probabilities)
constraints:
  - y >= 0 and y = floor(y)
  - mu > 0
  - contributions < 0
  - 0 < probabilities < 1
  - loglik < 0
symbols:
  contributions: \ell_i
  loglik: \ell
  likelihood: L
  log_factorial: \log(y!)
  probabilities: p_i
captions:
  eta: The linear predictors $\eta_i = x_i^T\beta$
  mu: The means $\mu_i$
  contributions: The contributions $\ell_i = \log P(Y_i = y_i)$
  loglik: The log-likelihood $\ell$
mistakes:
  eta-for-mean:
    replace: {mu: eta}
  dropped-factorial:
    replace: {log_factorial: 0}
  factorial-sign:
    replace: {log_factorial: -log_factorial}
  dropped-mean:
    replace: {contributions: y*eta - log_factorial}
  dropped-intercept:
    replace: {eta: X @ slopes}
  added-probabilities:
    replace: {loglik: log(sum(probabilities))}
  multiplied-logs:
    replace: {loglik: prod(contributions)}
  log-base-10:
    replace:
      - contributions: contributions/log(10)
      - contributions: (y*eta - log_factorial)/log(10) - mu
  wrong-scale:
    replace:
      - {loglik: exp(loglik)}
      - {likelihood: loglik}
      - {contributions: exp(contributions)}
      - {probabilities: contributions}
