"""First-year coursework, generated from a seed and labelled by mpmath.

Each family gives a reference, right ways to write it and wrong ways. All are in the plain syntax
that every peer reads, so that accuracy measures the mathematics and not the notation.
"""

import random
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import mpmath

Family = tuple[str, list[str], dict[str, str]]


class Case(NamedTuple):
    reference: str
    answer: str
    variables: dict[str, str]
    right: bool


def _numbers(a: int, b: int, c: int) -> list[tuple[str, list[str]]]:
    return [
        (
            f"{a}*log({b}) - {c} - log(factorial({a}))",
            [f"log({b}^{a}/factorial({a})) - {c}", f"{a}*log({b}) - {c}"],
        ),
        (
            f"{b}^{a}*exp(-{c})/factorial({a})",
            [f"exp({a}*log({b}) - {c})/factorial({a})", f"{b}^{a}*exp(-{c})"],
        ),
        (f"{a}*log({b}) - {c}", [f"log({b**a}) - {c}", f"{b}*log({a}) + {c}"]),
        (f"{a + b}/{a + b + c}", [f"1 - {c}/({a} + {b} + {c})", f"{a + b}/{c}"]),
        (f"{a * b}*exp(-{c})", [f"{a}*{b}/exp({c})", f"{a + b + 1}*exp(-{c})"]),
        (f"sqrt({a * a * b})/{c}", [f"{a}*sqrt({b})/{c}", f"{b}*sqrt({a})/{c + 1}"]),
    ]


def _formulas(a: int, b: int, c: int) -> list[Family]:
    x, counts = {"x": "real"}, {"y": "count", "mu": "positive"}
    return [
        (
            f"({a}*x + {b})*(x - {c})",
            [f"{a}*x^2 + {b - a * c}*x - {b * c}", f"{a}*x^2 - {b * c}"],
            x,
        ),
        (
            f"exp({a}*x)*({a * b}*x + {a * c + b})",
            [f"{a}*exp({a}*x)*({b}*x + {c}) + {b}*exp({a}*x)", f"{a * b}*exp({a}*x) + {c}"],
            x,
        ),
        (
            f"{a * c}*sin({2 * b}*x)",
            [f"{2 * a * c}*sin({b}*x)*cos({b}*x)", f"{2 * a * c}*sin({b}*x)"],
            x,
        ),
        (
            f"y*log({a}*mu) - {b + c}*mu - log(factorial(y))",
            [
                f"y*log({a}) + y*log(mu) - log(factorial(y)) - mu*({b} + {c})",
                f"y*log({a}*mu) - {b + c}*mu",
            ],
            counts,
        ),
        (
            f"y*({a} + {b}*eta) - {c}*exp(eta)",
            [f"{a}*y + {b}*y*eta - exp(eta + log({c}))", f"y*({a} + {b}*eta) - {c}*eta"],
            {"y": "count", "eta": "real"},
        ),
        (
            f"{a}/p - {b * c}/(1 - p)",
            [f"({a} - {a + b * c}*p)/(p*(1 - p))", f"{a}/p + {b * c}/(1 - p)"],
            {"p": "probability"},
        ),
        (
            f"({a}*mu)^y*exp(-{b * c}*mu)/factorial(y)",
            [
                f"exp(y*log({a}*mu) - {b * c}*mu)/factorial(y)",
                f"{a}*mu^y*exp(-{b * c}*mu)/factorial(y)",
            ],
            counts,
        ),
        (
            f"{a}*x/sqrt({b}*x^2 + {c})",
            [f"{a}*x*({b}*x^2 + {c})^(-1/2)", f"{a}/sqrt({b} + {c}/x^2)"],
            x,
        ),
    ]


def value_of(text: str, **values: Any) -> Any:
    """Python's own reading of this module's text, in mpmath's arithmetic."""
    code = re.sub(r"(?<![\w.])[\d.]+(e[-+]?\d+)?", r"mpf('\g<0>')", text).replace("^", "**")
    return eval(code, vars(mpmath).copy(), values)


def _number_case(rng: random.Random, a: int, b: int, c: int) -> Case:
    reference, answers = rng.choice(_numbers(a, b, c))
    answer = rng.choice(answers)
    margin = mpmath.mpf(10) ** -40
    if rng.random() < 0.5:
        answer, margin = mpmath.nstr(value_of(answer), rng.randint(4, 7)), mpmath.mpf("0.005")
    key = value_of(reference)
    return Case(reference, answer, {}, abs(value_of(answer) - key) <= margin * abs(key))


def _formula_case(rng: random.Random, a: int, b: int, c: int) -> Case:
    reference, answers, variables = rng.choice(_formulas(a, b, c))
    answer = rng.choice(answers).replace("+ -", "- ")
    points = [{name: sample(domain, rng) for name, domain in variables.items()} for _ in range(30)]
    exactly = ({name: mpmath.mpf(value) for name, value in point.items()} for point in points)
    right = all(
        mpmath.almosteq(value_of(reference, **at), value_of(answer, **at), 1e-40, 0)
        for at in exactly
    )
    return Case(reference, answer, variables, right)


def sample(domain: str, rng: random.Random) -> float:
    if domain == "count":
        return rng.randint(0, 9)
    return rng.uniform(
        *{"real": (-3, 3), "positive": (0.1, 5), "probability": (0.05, 0.95)}[domain]
    )


def _distinct(make: Callable[..., Case], count: int, rng: random.Random) -> Iterator[Case]:
    seen: set[str] = set()
    while len(seen) < 2 * count:
        with mpmath.workdps(80):
            case = make(rng, rng.randint(2, 9), rng.randint(2, 12), rng.randint(2, 30))
        if case.reference != case.answer and seen.isdisjoint(case[:2]):
            seen.update(case[:2])
            yield case


def coursework(seed: int, count: int) -> dict[str, list[Case]]:
    """`count` cases of each kind. No reference or answer occurs twice."""
    rng = random.Random(seed)
    return {
        "numbers": list(_distinct(_number_case, count, rng)),
        "formulas": list(_distinct(_formula_case, count, rng)),
    }
