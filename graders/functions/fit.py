"""A fitted model, with all that R's `summary` prints of it."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

from graders.errors import NoSolution, TooHard, Undefined, WrongShape
from graders.functions.distributions import upper_tail
from graders.functions.floats import xlogy
from graders.functions.values import Data, Floats, np

_MOST_COLUMNS = 50
# As in R, a mean is kept this far inside its range.
_EDGE = 2.220446049250313e-16


def _log_factorials(counts: Floats) -> float:
    values, times = np.unique(counts, return_counts=True)
    return float(times @ [math.lgamma(value + 1) for value in values.tolist()])


class GlmFamily(NamedTuple):
    """A family with its canonical link, for which the slope of the mean is the variance."""

    link: Callable[[Floats], Floats]
    mean: Callable[[Floats], Floats]
    variance: Callable[[Floats], Floats]
    # These take y first.
    unit_deviance: Callable[[Floats, Floats], Floats]
    first_mean: Callable[[Floats, Floats], Floats]


_POISSON = GlmFamily(
    lambda mu: np.log(mu),
    lambda eta: np.maximum(np.exp(eta), _EDGE),
    lambda mu: mu,
    lambda y, mu: 2 * (xlogy(y, y / mu) - (y - mu)),
    lambda y, weights: y + 0.1,
)
GLM_FAMILIES = {
    "gaussian": GlmFamily(
        lambda mu: mu,
        lambda eta: eta,
        lambda mu: np.ones_like(mu),
        lambda y, mu: (y - mu) ** 2,
        lambda y, weights: y,
    ),
    "poisson": _POISSON,
    "quasipoisson": _POISSON,
    "binomial": GlmFamily(
        lambda mu: np.log(mu / (1 - mu)),
        lambda eta: np.clip(1 / (1 + np.exp(-eta)), _EDGE, 1 - _EDGE),
        lambda mu: mu * (1 - mu),
        lambda y, mu: 2 * (xlogy(y, y / mu) + xlogy(1 - y, (1 - y) / (1 - mu))),
        lambda y, weights: (weights * y + 0.5) / (weights + 1),
    ),
}

_MOST_ITERATIONS, _CONVERGED, _RANK_TOLERANCE = 25, 1e-8, 1e-7
# Where the data separate, the deviance settles while some predictor still moves by 1 at each step.
_STILL_MOVING = 0.5
_NOISE = 1e-9


def fit_of(
    family: str, y: Floats, X: Floats, offset: Floats, weights: Floats, is_lm: bool = False
) -> Fit:
    X = X[:, None] if X.ndim == 1 else X
    if y.ndim != 1 or X.ndim != 2 or len(X) != len(y):
        raise WrongShape("needs a response vector, and a design matrix with a row for each entry")
    if X.shape[1] > _MOST_COLUMNS:
        raise TooHard(f"fits more than {_MOST_COLUMNS} coefficients")
    if any(x.shape not in ((), y.shape) for x in (offset, weights)):
        raise WrongShape("needs an offset and weights with an entry for each row")
    if (weights < 0).any() or (family != "gaussian" and (y < 0).any()):
        raise Undefined(f"fits a {family} model with a negative response or weight")
    if family == "binomial" and (y > 1).any():
        raise Undefined("needs a binomial response from 0 to 1, with the trials as weights")
    table = np.empty((X.shape[1] + 3, len(y)))
    table[0], table[1], table[2], table[3:] = y, offset, weights, X.T
    return _remembered_fit(family, is_lm, table.tobytes(), len(y))


# Drawing and marking work a model out again with each kind of rounding, which doubles the fits.
@lru_cache(maxsize=16)
def _remembered_fit(family: str, is_lm: bool, data: bytes, rows: int) -> Fit:
    table = np.frombuffer(data).reshape(-1, rows)
    return Fit(family, table[0], table[3:].T, table[1], table[2], is_lm)


class Fit(Data):
    """A linear or generalised linear model, fitted to a response and a design matrix."""

    def __init__(
        self, family: str, y: Floats, X: Floats, offset: Floats, weights: Floats, is_lm: bool
    ) -> None:
        self.family, self.rules, self.is_lm = family, GLM_FAMILIES[family], is_lm
        self.y, self.X, self.offset, self.weights = y, X, offset, weights
        self.size, self.rows = X.size, int(np.count_nonzero(weights))
        self.df_residual = self.rows - X.shape[1]
        self.has_fixed_dispersion = family in ("poisson", "binomial")
        if self.df_residual < 0:
            raise NoSolution("fits more coefficients than there are rows")
        self.iterations = self._solve()

    def _solve(self) -> int:
        """Reweighted least squares, starting and stopping as in R. Returns the iterations taken."""
        rules, y, X, weights, size = self.rules, self.y, self.X, self.weights, self.X.shape[1]
        mu = rules.first_mean(y, weights)
        eta, self._deviance = rules.link(mu), self._deviance_at(mu)
        stacked = np.empty((len(y), size + 1), order="F")
        for iteration in range(1, _MOST_ITERATIONS + 1):
            variance = rules.variance(mu)
            self._working_weights = weights * variance
            stacked[:, :size], stacked[:, size] = X, eta - self.offset + (y - mu) / variance
            stacked *= np.sqrt(self._working_weights)[:, None]
            if not np.isfinite(stacked).all():
                break
            factor = np.asarray(np.linalg.qr(stacked, mode="r"))
            self._triangle = triangle = factor[:size, :size]
            if (abs(triangle.diagonal()) <= _RANK_TOLERANCE * np.hypot.reduce(triangle)).any():
                raise NoSolution("fits a model whose columns are not independent")
            self._solution = np.linalg.solve(triangle, factor[:size, size])
            before, last = eta, self._deviance
            eta = X @ self._solution + self.offset
            mu = rules.mean(eta)
            self._deviance = self._deviance_at(mu)
            if abs(self._deviance - last) < _CONVERGED * (abs(self._deviance) + 0.1):
                if (
                    self.family != "gaussian"
                    and abs(eta - before)[weights > 0].max() > _STILL_MOVING
                ):
                    raise NoSolution(
                        "fits a model to data that separate, so an estimate is infinite"
                    )
                return iteration
        raise NoSolution("fits a model that does not converge")

    def _deviance_at(self, mu: Floats) -> float:
        return float(self.weights @ self.rules.unit_deviance(self.y, mu))

    @cached_property
    def coefficients(self) -> Floats:
        """One that only the noise of floats keeps from zero is zero."""
        found = self._solution
        effects, link = abs(found) * abs(self.X).max(axis=0), self.family != "gaussian"
        return np.where(effects < (_NOISE if link else 1e-13 * abs(self.y).max()), 0.0, found)

    @property
    def deviance(self) -> float:
        """That of a perfect fit is zero."""
        scale = 1e-26 * self.y @ self.y if self.family == "gaussian" else _NOISE
        return self._deviance if self._deviance > scale else 0.0

    @cached_property
    def fitted(self) -> Floats:
        return self.rules.mean(self.X @ self.coefficients + self.offset)

    def residuals(self, kind: str = "") -> Floats:
        """As in R, a glm's are deviance residuals by default, and an lm's are plain."""
        raw, kind = self.y - self.fitted, kind or ("response" if self.is_lm else "deviance")
        if kind == "deviance":
            units = np.maximum(self.rules.unit_deviance(self.y, self.fitted), 0)
            return np.asarray(np.sign(raw) * np.sqrt(self.weights * units))
        variance = self.rules.variance(self.fitted)
        if kind == "pearson":
            return raw * np.sqrt(self.weights / variance)
        return raw / variance if kind == "working" else raw

    @cached_property
    def dispersion(self) -> float:
        if self.has_fixed_dispersion:
            return 1.0
        if not self.df_residual:
            raise NoSolution("estimates a dispersion with no residual degrees of freedom")
        squares = self._working_weights @ self.residuals("working") ** 2
        return float(squares) / self.df_residual if self.deviance else 0.0

    @property
    def sigma(self) -> float:
        return math.sqrt(self.dispersion)

    @cached_property
    def covariance(self) -> Floats:
        inverse = np.linalg.inv(self._triangle)
        found = inverse @ inverse.T
        sizes = np.sqrt(found.diagonal())
        return np.where(abs(found) < 1e-13 * np.outer(sizes, sizes), 0, found) * self.dispersion

    @property
    def standard_errors(self) -> Floats:
        return np.sqrt(self.covariance.diagonal())

    @property
    def statistics(self) -> Floats:
        """Each coefficient's z, or its t where the dispersion is estimated."""
        if not self.dispersion:
            raise NoSolution("tests a model that fits perfectly")
        return self.coefficients / self.standard_errors

    @property
    def p_values(self) -> list[float]:
        """Two-sided. Call this inside `with_enough_precision`, as `f_p_value` too."""
        sizes = abs(self.statistics).tolist()
        if self.has_fixed_dispersion:
            return [2 * upper_tail("norm", z, 0, 1) for z in sizes]
        return [2 * upper_tail("t", t, self.df_residual) for t in sizes]

    @property
    def f_p_value(self) -> float | None:
        return upper_tail("f", *self.f_statistic) if self.f_statistic else None

    @cached_property
    def has_intercept(self) -> bool:
        return bool((self.X == 1).all(axis=0).any())

    @property
    def df_null(self) -> int:
        return self.rows - self.has_intercept

    @cached_property
    def null_deviance(self) -> float:
        if not self.has_intercept:
            return self._deviance_at(self.rules.mean(self.offset))
        ones = np.ones((len(self.y), 1))
        return Fit(self.family, self.y, ones, self.offset, self.weights, self.is_lm)._deviance

    @property
    def r_squared(self) -> float:
        if not self.null_deviance:
            raise NoSolution("fits a response that never varies")
        return 1 - self.deviance / self.null_deviance

    @property
    def adjusted_r_squared(self) -> float:
        return 1 - self.dispersion * self.df_null / self.null_deviance

    @property
    def f_statistic(self) -> tuple[float, int, int] | None:
        """With its two degrees of freedom. A model with only an intercept has none."""
        df = self.df_null - self.df_residual
        if not df or not self.dispersion:
            return None
        return (self.null_deviance - self.deviance) / df / self.dispersion, df, self.df_residual

    @cached_property
    def log_likelihood(self) -> float:
        y, mu, w = self.y, self.fitted, self.weights
        if self.family == "gaussian":
            if not self.deviance:
                raise NoSolution("takes the likelihood of a model that fits perfectly")
            spread = self.rows * (math.log(2 * math.pi * self.deviance / self.rows) + 1)
            return float(np.log(w[w > 0]).sum() - spread) / 2
        if self.family == "poisson" and (y == np.round(y)).all():
            constant = sum(k * _log_factorials(y[w == k]) for k in np.unique(w).tolist())
            return float(w @ (xlogy(y, mu) - mu) - constant)
        if self.family == "binomial":
            trials, won = np.round(w), np.round(w * y)
            ways = _log_factorials(trials) - _log_factorials(won) - _log_factorials(trials - won)
            return ways + float(won @ np.log(mu) + (trials - won) @ np.log1p(-mu))
        raise Undefined("takes the likelihood of a quasi model, or of counts that are not whole")

    def criterion(self, penalty: float) -> float:
        """AIC or BIC. As in R, the variance of a normal model counts as a parameter."""
        parameters = len(self.coefficients) + (self.family == "gaussian")
        return penalty * parameters - 2 * self.log_likelihood

    @property
    def aic(self) -> float | None:
        return None if self.family == "quasipoisson" else self.criterion(2)

    def predict(self, rows: Floats | None, offset: Floats | None, scale: str, se: bool) -> Floats:
        """At rows of a design matrix, or else at the data. With `se`, the standard errors."""
        if offset is None:
            if rows is not None and self.offset.any() and not (se and scale == "link"):
                raise WrongShape("predicts from a model with an offset, so it needs offset= too")
            offset = self.offset if rows is None else np.zeros(())
        rows = self.X if rows is None else np.atleast_1d(rows)
        if rows.shape[-1] != len(self.coefficients):
            raise WrongShape(f"needs new rows of {len(self.coefficients)} entries, as X has")
        eta = rows @ self.coefficients + offset
        if not se:
            return self.rules.mean(eta) if scale == "response" else eta
        error: Floats = np.sqrt((rows @ self.covariance * rows).sum(axis=-1))
        return error * self.rules.variance(self.rules.mean(eta)) if scale == "response" else error
