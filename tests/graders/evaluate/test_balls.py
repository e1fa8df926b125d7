import pytest
from flint import arb, ctx

from graders import Imprecise, check
from graders.evaluate import HIGHEST, LOWEST, Balls, Budget
from graders.evaluate.quantity import is_zero
from graders.syntax import Scope, parse


def test_a_ball_is_zero_only_when_narrow_at_a_second_precision():
    assert is_zero(arb(0, 1e-80), HIGHEST)
    for radius, precision in [(1e-80, LOWEST), (1e-60, HIGHEST)]:
        with pytest.raises(Imprecise):
            is_zero(arb(0, radius), precision)


def test_the_precision_of_flint_is_left_as_it_was():
    before = ctx.prec
    assert check("0", "sin(pi)")
    assert ctx.prec == before


def test_a_subclass_sees_every_operation():
    seen = []

    class Watching(Balls):
        def scalar(self, op, args):
            seen.append(op)
            return super().scalar(op, args)

    Watching(Budget(1000), LOWEST).evaluate(parse("sum(exp([1, 2])) * log(3)", Scope({})), {})
    assert seen == ["exp", "exp", "+", "log", "*"]


def test_a_subclass_that_rounds_does_not_round_inside_a_search():
    class ToOnePlace(Balls):
        def scalar(self, op, args):
            return arb(round(float(super().scalar(op, args)), 1))

    tree = parse("argmax(1 - (x - 2.34)^2/100, x, 0, 9)", Scope({}, author=True))
    assert float(ToOnePlace(Budget(10**5), LOWEST).evaluate(tree, {})) == 2.3
