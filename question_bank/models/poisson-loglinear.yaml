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
  eta: The linear predictors $\eta_i$
  mu: The means $\mu_i$
  contributions: The contributions $\ell_i$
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
    replace:
      eta: eta - beta[1]*column(X, 1)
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
