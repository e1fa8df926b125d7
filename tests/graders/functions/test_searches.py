"""uniroot and argmax, judged by calculus or by a dense grid in NumPy."""

import math

import numpy as np
import pytest

from graders.evaluate import Balls, Budget, NoSolution, with_enough_precision
from graders.exact import Algebra
from graders.syntax import Scope, parse


def found(text, exact=False, **data):
    def work(precision):
        maths = Algebra(Budget(10**6)) if exact else Balls(Budget(10**6), precision)
        names = {name: maths.from_floats(values) for name, values in data.items()}
        tree = parse(text, Scope(dict.fromkeys(data), author=True))
        return maths.to_float(maths.evaluate(tree, names))

    return with_enough_precision(work)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param("argmax(exp(-x^2) + 2*exp(-(100*x - 731)^2), x, -99, 99)", 7.31, id="spike"),
        pytest.param(
            "argmax(dgamma(x, 2, 40)/9 + dgamma(x, 901, 524), x, 0, 100)", 900 / 524, id="mixture"
        ),
        pytest.param("argmax(x^7000*(1 - x)^13000, x, 0, 1)", 0.35, id="below-floats"),
        pytest.param("argmax(exp(900 - (x - pi)^2) + 1, x, 0, 9)", math.pi, id="above-floats"),
        pytest.param("argmax(3*log(x) - 7000*x, x, 0, 10^4)", 3 / 7000, id="near-an-end"),
        pytest.param("argmax(3*log(x) - 7*x, x, 0, 10^15)", 3 / 7, id="huge-range"),
        pytest.param("argmax(-(x - 3)^2, x, -10^15, 10^15)", 3, id="huge-parabola"),
        pytest.param("argmax(cos(x) + 9, x, -1, 2.3)", 0, id="at-zero"),
        pytest.param("argmax(dunif(7.3, 0, x)*dunif(2, 0, x), x, 0, 50)", 7.3, id="jump"),
        pytest.param("argmax(-abs(x^2 - 2), x, 0, 9)", math.sqrt(2), id="kink"),
        pytest.param("argmax(5 - (x - 3.1)^4, x, 0, 10)", 3.1, id="flat-top"),
        pytest.param("argmax(cos(x), x, 0, 1)", 0, id="level-at-the-end"),
        pytest.param("argmax(-3*log(x) - x, x, 0, 1)", 0, id="no-value-at-the-end"),
        pytest.param("argmax(x*(1 - x)*x/x, x, 1, -1)", 0.5, id="hole"),
        pytest.param("uniroot(x^9000 - 0.3^9000, x, 0, 0.5)", 0.3, id="root-below-floats"),
        pytest.param("uniroot((x - 1)*exp(-x^2), x, -50, 60)", 1, id="fading-ends"),
        pytest.param("uniroot((x - 1)^3, x, -5, 6)", 1, id="triple-root"),
        pytest.param("uniroot(floor(x) - 2.5, x, 0, 7)", 3, id="root-at-a-jump"),
        pytest.param("uniroot(round(log(x), 3) - 1.0005, x, 1, 9)", math.exp(1.0005), id="stairs"),
    ],
)
def test_a_search_finds_the_one_answer(text, expected, exact):
    assert found(text, exact) == pytest.approx(expected, rel=1e-10, abs=0)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("argmax(-log(1 + (x - 3)^2) - log(1 + (x + 4)^2), x, -20, 30)", "equally high"),
        ("argmax(-sum(abs([1, 2, 2.01, 7] - x)), x, -1000, 1000)", "equally high"),
        ("argmax(round(3*log(x) - x, 2), x, 0, 20)", "equally high"),
        ("argmax(sin(1000*x) + x/9, x, 0, 10)", "too many peaks"),
        ("argmax(x - x, x, 0, 1)", "equally high"),
        ("argmax(-log(x - 9), x, 0, 20)", "has no value"),
        ("uniroot(x^3 - 3.2*x^2 + 3.41*x - 1.21, x, -100, 200)", "another root"),
        ("uniroot((x - 9)*(x^2 - 4*x + 3.9999), x, -100, 200)", "another root"),
        ("uniroot(x - exp(2*(x - 1)), x, 0, 1)", "another root"),
        ("uniroot(exp(x)/(x^2 - 2), x, 0, 100)", "pole"),
        ("uniroot(tan(x), x, 1, 2)", "pole"),
        ("uniroot(x^2 - 1, x, -2, 2)", "sign is the same"),
    ],
)
def test_a_search_without_one_answer_is_refused(text, says):
    with pytest.raises(NoSolution, match=says):
        found(text)


@pytest.mark.parametrize("rows", [4, 7, 60])
def test_the_highest_peak_of_a_cauchy_likelihood_is_found(rows):
    rng, grid = np.random.default_rng(rows), np.linspace(-20, 20, 8001)
    for _ in range(3):
        z = rng.uniform(1, 5, rows).round(1)
        y = (z * rng.choice(rng.uniform(-15, 15, 3), rows) + rng.normal(size=rows)).round(2)
        best = grid[np.log1p((y - np.outer(grid, z)) ** 2).sum(axis=1).argmin()]
        text = "argmax(-sum(log(1 + (y - b*z)^2)), b, -1000, 1000)"
        assert found(text, y=y, z=z) == pytest.approx(best, abs=0.005)
