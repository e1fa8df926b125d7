"""Answers that are sent back whatever the key, since they leave the work undone or unclear."""

import re
from collections.abc import Collection

from graders.compare.domains import Variables
from graders.errors import ReadError
from graders.syntax.tokens import WORK_IT_OUT
from graders.syntax.tree import Node, Num, free_names, is_call

_R_FAMILIES = "norm|lnorm|t|chisq|f|n?binom|multinom|pois|exp|gamma|beta|unif|geom|hyper|weibull"
# As R, SciPy, a spreadsheet and a graphing calculator spell them.
_DISTRIBUTION_FUNCTION = re.compile(
    rf"(?<![\w.])([dpq](?:{_R_FAMILIES})|[\w.]{{0,40}}?(?:pmf|pdf|cdf|\.ppf|\.sf|\.logsf)"
    r"|[a-z.]{1,12}(?:dist|\.inv)(?:\.rt|\.2t)?|invnorm|norms?inv|poisson|pois) ?\(",
    re.IGNORECASE,
)
_ARGUMENTS = r"\((?:[^()]|\([^()]*\))*\)"
# Some names are those of functions or variables too, unless they have two arguments or a capital.
_FAMILY = (
    r"(?i:normal|poisson|pois|po|bin|bernoulli|bern|exponential|unif|uniform|geom|geometric|negbin)"
    r"|Exp|(?:(?i:beta|be|gamma|ga)|B|N|U|NB|Binomial)(?= *\(.*,)"
)
_DISTRIBUTION = re.compile(
    rf"(?:.{{0,40}}(?:[=≈]|\\sim) *|an? )?\\?(?:{_FAMILY}) *{_ARGUMENTS}"
    r"(?: distribution| density| *=.*)?"
)
_BOUND = re.compile(r"(?:[\w(>|) -]{1,20}?)?(?:<=?|≤|\\leq?|less than) ?[\d.]+(?:[eE]-\d+)?[ *]*")
_NEGATION = re.compile(r"(?i)\b(?:not|outside|except|excluding)\b|n't\b")
MORE_DIGITS_FROM_SOFTWARE = "Print the value itself with more digits, as in 3.14e-20."


def explain_unreadable(text: str, kind: str, allowed: Collection[str]) -> None:
    """Raises a clearer error than the parser's for Beta(4, 4), dpois(8, 6.5) or <2e-16."""
    refuse_named_distribution(text, kind)
    for found in _DISTRIBUTION_FUNCTION.finditer(text):
        if found[1].lower() not in allowed:
            advice = f"This part allows {', '.join(allowed)}." if allowed else WORK_IT_OUT
            problem = f"{found[1]} is not allowed in this answer."
            raise ReadError(problem, text, found.start(), advice)
    if kind == "number" and _BOUND.fullmatch(text):
        raise ReadError("This is a bound, and not a value.", advice=MORE_DIGITS_FROM_SOFTWARE)


def refuse_negation(text: str, kind: str) -> None:
    """An interval or a set may have any label, so `x not in {1, 2}` would be read as {1, 2}."""
    if kind in ("interval", "set") and (found := _NEGATION.search(text)):
        advice = f"Give the {kind} itself."
        raise ReadError("This says which values are left out.", text, found.start(), advice)


def may_name_distribution(side: Node, text: str, variables: Variables) -> bool:
    """Whether it is one call of beta or exp that leaves out the variable of a density."""
    if not is_call(side, "beta", "exp"):
        return False
    used = free_names(side)
    unused = any(not domain.whole for name, domain in variables.domains.items() if name not in used)
    return (unused or not variables.domains) and (not used or "Beta" in text)


def refuse_named_distribution(text: str, kind: str) -> None:
    """For an answer such as Beta(4, 4), where a density or its parameters are wanted."""
    advice = {
        "formula": "Write out its density or mass function as a formula.",
        "vector": "Give its parameters alone, in the order asked.",
    }
    if kind in advice and _DISTRIBUTION.fullmatch(text):
        raise ReadError("This is the name of a distribution.", advice=advice[kind])


def is_zero_log_zero(node: Node) -> bool:
    """Whether this is written as 0*log(0) or 0*log(0/3), as in a deviance."""
    if not is_call(node, "*") or not any(map(_starts_with_zero, node.args)):
        return False
    return any(is_call(factor, "log") and _starts_with_zero(factor.args[0]) for factor in node.args)


def _starts_with_zero(node: Node) -> bool:
    if is_call(node, "/", "*", "neg"):
        return _starts_with_zero(node.args[0])
    return type(node) is Num and not node.value
