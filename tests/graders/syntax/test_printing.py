import pytest

from graders import check
from graders.syntax import Scope, parse, to_tex, to_text, to_unicode
from graders.syntax.printing import to_reading


@pytest.mark.parametrize("text", ["2e-4", "1.5E+03", "1.36e-391", "2e50", "3.66%", "1e-1%"])
def test_a_reading_has_the_value_that_was_typed(text):
    node = parse(text, Scope({}))
    for printed in (to_reading([node]), to_unicode(node), to_text(node)):
        assert check(text, printed, tolerance="exact")


@pytest.mark.parametrize(
    ("text", "tex"),
    [
        ("1e-9%", r"1\times 10^{-9}\%"),
        ("y_bar", r"\bar{y}"),
        ("x <= 1", r"x \le 1"),
        ("integrate(x^2, x, 0, inf)", r"\int_{0}^{\infty} x^{2} \, dx"),
        ("diff(x^2, x)", r"\frac{d}{dx}(x^{2})"),
    ],
)
def test_tex(text, tex):
    scope = Scope({"x": (), "y_bar": ()}, author=True)
    assert to_tex(parse(text, scope)) == tex
