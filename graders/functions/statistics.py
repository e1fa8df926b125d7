"""The records of R's summaries, solvers and fits. Most are defined by other functions."""

from collections.abc import Callable
from functools import cmp_to_key, partial
from itertools import accumulate
from operator import attrgetter

from graders.errors import WrongShape
from graders.functions import floats
from graders.functions.arrays import size_of
from graders.functions.fit import GLM_FAMILIES, Fit, fit_of
from graders.functions.record import Function
from graders.functions.values import Floats, Maths, Nested, S, flatten, np, shape_of

_Rule = Callable[..., object]
_FAMILIES = tuple(GLM_FAMILIES)
_RESIDUALS = ("deviance", "pearson", "working", "response")
_SCALES = ("link", "response")


def _sample(value: S) -> S:
    """The value, as a list or in floats, once it is known to be a vector."""
    if len(shape_of(value)) != 1:
        raise WrongShape("needs a vector of values")
    return value


def _sort(maths: Maths[S], value: Nested[S], decreasing: Nested[S]) -> Nested[S]:
    def order(a: S, b: S) -> int:
        return -maths.whole(maths.scalar("<", [a, b]))

    entries = flatten(_sample(value))
    return [*sorted(entries, key=cmp_to_key(order), reverse=bool(maths.whole(decreasing)))]


def _ranked(maths: Maths[S], value: Nested[S], ranks: Nested[S]) -> Nested[S]:
    entries = flatten(_sort(maths, value, maths.constant(0)))
    found: list[Nested[S]] = []
    for rank in map(maths.whole, flatten(ranks)):
        if not 1 <= rank <= len(entries):
            raise WrongShape("takes a quantile at a probability outside 0 to 1")
        found.append(entries[rank - 1])
    return found if isinstance(ranks, list) else found[0]


def _cumsum(maths: Maths[S], value: Nested[S]) -> Nested[S]:
    return [*accumulate(flatten(_sample(value)), lambda a, b: maths.scalar("+", [a, b]))]


def _rep(maths: Maths[S], value: Nested[S], times: Nested[S], each: Nested[S]) -> Nested[S]:
    entries = [x for x in flatten(value) for _ in range(size_of(maths, each))]
    if not isinstance(times, list):
        maths.budget.spend(len(entries) * size_of(maths, times) // 8)
        return [*entries * maths.whole(times)]
    if len(times) != len(entries):
        raise WrongShape("needs one number of times, or one for each entry")
    return [x for x, n in zip(entries, times, strict=True) for _ in range(size_of(maths, n))]


def _joined(maths: Maths[S], *values: Nested[S]) -> Nested[S]:
    entries = [x for value in values for x in flatten(value)]
    maths.budget.spend(len(entries) // 8)
    return [*entries]


def _ifelse(maths: Maths[S], test: Nested[S], yes: Nested[S], no: Nested[S]) -> Nested[S]:
    if not isinstance(test, list):
        return yes if maths.whole(maths.scalar("!=", [test, maths.constant(0)])) else no
    sides = [side if isinstance(side, list) else [side] * len(test) for side in (yes, no)]
    if any(len(side) != len(test) for side in sides):
        raise WrongShape("combines vectors of different lengths")
    return list(map(partial(_ifelse, maths), test, *sides))


def _word(words: tuple[str, ...], position: "Floats | None") -> str:
    return "" if position is None else words[int(position)]


_statistical = partial(Function, acts_on="array", statistical=True)
_numerical = partial(_statistical, approximate=True)
_of_fit = partial(_numerical, signature="object")


def _defined(name: str, signature: str, definition: str) -> Function:
    return _statistical(name, signature=signature, definition=definition)


def _of_vectors(name: str, signature: str, rule: _Rule, on_floats: _Rule | None = None) -> Function:
    return _statistical(name, signature=signature, on_arrays=rule, on_floats=on_floats)


# Only definitions use these.
STATISTICAL_OPERATORS = (
    _of_vectors("ranked", "x, ranks", _ranked, lambda x, at: floats.take(np.sort(_sample(x)), at)),
    _of_vectors("observed", "x", lambda _, x: _sample(x), _sample),
    _defined("centred", "x", "observed(x) - mean(x)"),
    _defined("at_rank", "x, h", "between(ranked(x, floor(h)), ranked(x, ceil(h)), h - floor(h))"),
    Function("between", signature="a, b, t", definition="a + t*(b - a)", statistical=True),
)

STATISTICAL_FUNCTIONS = (
    _defined("cov", "x, y", "sum(centred(x)*centred(y))/(length(x) - 1)"),
    _defined("var", "x", "sum(centred(x)^2)/(length(x) - 1)"),
    _defined("sd", "x", "sqrt(var(x))"),
    _defined("cor", "x, y", "cov(x, y)/sqrt(var(x)*var(y))"),
    _defined("median", "x", "quantile(x, 1/2)"),
    _defined("quantile", "x, probs=NULL", "at_rank(x, 1 + (length(x) - 1)*probs)"),
    _defined("IQR", "x", "quantile(x, 3/4) - quantile(x, 1/4)"),
    # Tukey's hinges, which R's box plots draw.
    _defined(
        "fivenum",
        "x",
        "at_rank(x, [1, floor((length(x) + 3)/2)/2, (length(x) + 1)/2,"
        " length(x) + 1 - floor((length(x) + 3)/2)/2, length(x)])",
    ),
    _of_vectors(
        "sort",
        "x, decreasing=FALSE",
        _sort,
        lambda x, down: np.sort(_sample(x))[:: -1 if down else 1],
    ),
    _of_vectors("cumsum", "x", _cumsum, lambda x: _sample(x).cumsum()),
    _of_vectors("rep", "x, times=1, each=1", _rep),
    _defined("seq", "from, to, by=1", "each(from + by*k, k, 0, floor((to - from)/by))"),
    _of_vectors("append", "x, values", _joined, floats.joined),
    _of_vectors("ifelse", "test, yes, no", _ifelse, lambda *xs: np.where(*floats.aligned(xs))),
    _defined("pmin", "x, y", "ifelse(y < x, y, x)"),
    _defined("pmax", "x, y", "ifelse(y > x, y, x)"),
    _numerical("uniroot", signature="f, x, lower, upper"),
    _numerical("argmax", signature="f, x, lower, upper"),
    _numerical(
        "glm",
        signature="y, X, family=gaussian, offset=0, weights=1",
        words={"family": _FAMILIES},
        on_floats=lambda y, X, family, *rest: fit_of(_word(_FAMILIES, family), y, X, *rest),
    ),
    _numerical(
        "lm",
        signature="y, X, offset=0, weights=1",
        on_floats=partial(fit_of, "gaussian", is_lm=True),
    ),
    _of_fit("coef", "coefficients", on_floats=attrgetter("coefficients")),
    _of_fit("vcov", on_floats=attrgetter("covariance")),
    _of_fit("fitted", on_floats=attrgetter("fitted")),
    _of_fit(
        "residuals",
        "resid",
        signature="object, type=NULL",
        words={"type": _RESIDUALS},
        on_floats=lambda fit, kind: fit.residuals(_word(_RESIDUALS, kind)),
    ),
    _of_fit("deviance", on_floats=attrgetter("deviance")),
    _of_fit("df.residual", on_floats=attrgetter("df_residual")),
    _of_fit("logLik", on_floats=attrgetter("log_likelihood")),
    _of_fit("AIC", signature="object, k=2", on_floats=Fit.criterion),
    _of_fit("BIC", on_floats=lambda fit: fit.criterion(np.log(fit.rows))),
    _of_fit(
        "predict",
        signature="object, newdata=NULL, type=link, se.fit=FALSE, offset=NULL",
        words={"type": _SCALES},
        on_floats=lambda fit, rows, scale, se, offset: fit.predict(
            rows, offset, _word(_SCALES, scale), bool(se)
        ),
    ),
)

# Calling one of these is an error that says so, and never a product of its letters.
_OTHER_FAMILIES = "lnorm geom hyper weibull cauchy logis multinom signrank wilcox tukey"
_OTHER_FUNCTIONS = """
    t.test chisq.test prop.test binom.test fisher.test wilcox.test cor.test anova aov confint optim
    optimize optimise nlm nls loess glm.nb model.matrix factor table tapply sapply lapply apply cut
    rank order rev unique which which.max which.min scale mad range signif cumprod weighted.mean
    crossprod outer chol eigen nrow ncol hatvalues rstandard rstudent cooks.distance digamma
    trigamma ecdf
"""
NOT_AVAILABLE = frozenset(
    [
        *(prefix + family for prefix in "dpqr" for family in _OTHER_FAMILIES.split()),
        *_OTHER_FUNCTIONS.split(),
    ]
) - {"plogis", "qlogis"}
