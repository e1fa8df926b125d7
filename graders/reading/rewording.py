"""What else some text may have been meant as. Copying from a PDF, for one, flattens the powers."""

import re
from decimal import Decimal
from itertools import islice, permutations

from graders.reading.arrays import fitted_terms

_MOST_ORDERS = 120
# e-4 for e^-4, 2e4 for 2e^4, 2e^-4 for 2e-4, (x+1)2, 3·5 for 3.5, 2e+1 for 2e + 1, and 2x10^3.
_MEANT = (
    (r"(?<![A-Za-z])(e|10)(-[0-9]+|-[A-Za-zα-ω]+)", r" \1^(\2)"),
    (r"(?<=[0-9])e\+?([0-9]+)", r" e^\1"),
    (r"(?<=[0-9]) ?[eE] ?\^? ?[({]?([-+]?) ?([0-9]{1,3})[)}]?$", r"e\1\2"),
    (r"\)([0-9])", r")^\1"),
    (r"(?<=[0-9])·(?=[0-9])", "."),
    (r"(?<=[0-9])e([-+])", r" e \1"),
    (r"(?<=[0-9]) ?x ?(?=10\^)", "*"),
)
# Such as root(3, 27) in another system's order, or 2.500 with a point for thousands.
_SELDOM_MEANT = (
    (r"(root|log)\(([^(),]+),([^(),]+)\)", r"\1(\3, \2)"),
    (r"(?<![\w.])([3-9]) ?√ ?([\d.]+|\([^()]+\))", r"root(\2, \1)"),
    (r"sqrt\(([^(),]+),([^(),]+)\)", r"root(\1, \2)"),
    (r"sqrt\^([3-9])\(([^()]+)\)", r"root(\2, \1)"),
    (r"^(-?)(\d+) ?\((\d+/\d+)\)$", r"\1(\2 + \3)"),
    (r"^(.+) \((-?[\d.]+)\)$", r"\1 = \2"),
    (r"^(-?[\d.]+) \((.+)\)$", r"\2 = \1"),
    (r"(?<![\d.,])([1-9]\d{0,2})[.,≈](\d{3})(?![\d.]|,\d)", r"\1\2"),
    (r"(\.\d+)!$", r"\1"),
    # 10 to 20%, 15 ± 5% and 1 to 2 × 10^-3, where the scale is meant for both numbers.
    (r"(?<=\d)( ?(?:to|and|-|±|\+/-|\\pm) ?-?[\d.]+ ?(\\?%|[*x] ?10\^\S+$))", r"\2\1"),
    # 0-4 in a set, for each whole number between.
    (r"(?<![^\s,{])(\d+) ?- ?(\d+)(?![^\s,}\\])", r"\1:\2"),
)
_CALCULATOR = re.compile(r"(?<![\w.])\d\.\d{2,}[eE][-+]?\d{1,2}(?![\d.])")
_POWER_OVER = re.compile(r"\^(?!-?1 ?/)(-?[\d.]+|[^\W\d]\w*) ?/")


def with_conventions(text: str) -> str:
    """Spells out what is never worth a question: a calculator's 1.23e-5, and x^2/5."""
    text = _CALCULATOR.sub(lambda number: f"{Decimal(number[0]):f}", text)
    return _POWER_OVER.sub(r"^(\1)/", text)


def rewordings(text: str, rare: bool = False) -> list[str]:
    """Other texts that a student may have meant by this clean text.

    The `rare` ones are not worth asking everyone about, so are offered only if they prove right.

    >>> rewordings("(x+1)2")
    ['(x+1)^2']
    """
    if rare and (terms := fitted_terms(text)):
        # Programs list a model's terms in different orders.
        intercept, *slopes = (value for _, value in terms)
        orders = islice(permutations(slopes), 1, _MOST_ORDERS)
        return [", ".join((intercept, *order)) for order in orders]
    rewrites = _MEANT + _SELDOM_MEANT if rare else _MEANT
    others = dict.fromkeys(re.sub(pattern, meant, text) for pattern, meant in rewrites)
    return [other for other in others if other != text]
