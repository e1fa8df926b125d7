import numpy as np
import pytest
from scipy import stats

from quizgen.bank import Bank
from quizgen.embedded.figure import round_axis
from quizgen.errors import FileError
from quizgen.problems.materials.series import box_of, histogram_of
from tests.figures import figures_in

TEMPLATE = """
title: T
draw:
  g: vector(30, integer(1, 3))
  x: vector(30, uniform(0, 10, 0.0001))
  rate: uniform(1, 3, 0.0001)
steps: {y: 2*x + g, loglik: 30*log(rate) - rate*sum(x)/10}
levels: {g: [clay, loam, sand_2]}
figures: {f: %s}
question: <<f>>
parts: {p: {ask: A, answer: mean(x)}}
"""


def drawn(figure, seed=1):
    problem = Bank({"t": (TEMPLATE % figure).encode()})["t"].draw(seed)
    g, x = (np.array(problem.values[name][1:-1].split(","), float) for name in "gx")
    return problem, figures_in(problem.question)[0], g, x


def test_a_scatter_plot_has_each_row_in_its_group():
    _, figure, g, x = drawn("{layers: {scatter: y, x: x, by: g}}")
    assert [series.label for series in figure.series] == ["clay", "loam", r"sand\_2"]
    for code, series in enumerate(figure.series, 1):
        assert series.x == pytest.approx(np.sort(x[g == code]), abs=0.006)
        assert series.y == pytest.approx(2 * np.sort(x[g == code]) + code, abs=0.006)


def test_the_text_holds_no_more_than_the_picture_shows():
    problem, figure, _, x = drawn("{layers: [{histogram: x}, {mark: mean(x)}]}")
    assert figure.series[1].x == (round(x.mean(), 2),) != (x.mean(),)
    assert problem.question.startswith("![Histogram of x](")


@pytest.mark.parametrize(
    ("layer", "function"),
    [
        ("loglik, over: rate", lambda t, x: 30 * np.log(t) - t * x.sum() / 10),
        ("exp(-200*(t - 1.3)^2)", lambda t, x: stats.norm.pdf(t, 1.3, 0.05) * 0.05 * 2.5066),
        ("abs(t - 2)", lambda t, x: abs(t - 2)),
        ("t^2 + sum(t)", lambda t, x: t**2 + t),
        ("log(t - 2)", lambda t, x: np.log(t - 2)),
    ],
    ids=["a-drawn-value", "narrow", "kinked", "not-for-a-column", "partly-undefined"],
)
def test_a_curve_follows_its_function(layer, function):
    _, figure, _, x = drawn(f"{{layers: {{curve: {layer}, between: [0.5, 4]}}}}")
    [line] = figure.series
    expected = function(np.array(line.x), x)
    assert line.y == pytest.approx(expected, abs=np.ptp(expected) / 100)


def test_box_plots_and_histograms_are_those_of_r():
    # From boxplot.stats(x) and hist(x, plot = FALSE) in R 4.2.
    x = [1, 2, 2, 4, 5, 7, 8, 10, 11, 30]
    assert box_of(x) == (1, 2, 6, 10, 11, 30)
    assert box_of(x[:7]) == (1, 2, 4, 6, 8)
    bins = histogram_of(x, [], density=False)
    assert (bins.x, bins.y) == ((0, 5, 10, 15, 20, 25, 30), (5, 3, 1, 0, 0, 1))
    assert histogram_of(x, [0, 10, 30], density=True).y == (0.08, 0.01)


def test_an_axis_covers_its_values_with_a_few_different_ticks():
    rng = np.random.default_rng(0)
    for _ in range(500):
        scale = 10.0 ** rng.integers(-30, 30)
        values = (scale * (rng.normal(size=rng.integers(1, 4)) + rng.choice([0, 1e5]))).tolist()
        axis = round_axis(values)
        slack = (axis.high - axis.low) / 10**5
        assert axis.low - slack <= min(values) <= max(values) <= axis.high + slack
        assert 2 <= len({text for _, text in axis.ticks}) == len(axis.ticks) <= 9


@pytest.mark.parametrize(
    ("layers", "message"),
    [
        ("{scatter: y, box: y}", "exactly one of"),
        ("{histogram: y, by: g}", '"by" does not go with "histogram"'),
        ("{curve: t}", "needs .between"),
        ("{scatter: y, x: '[1, 2]'}", "30 heights for 2 positions"),
        ("{histogram: x, breaks: '[0, 1]'}", "outside its breaks"),
        ("{bars: 10^400}", "too large"),
        ("[{box: y, by: g}, {scatter: y, x: x}]", "both groups and numbers"),
        ("{scatter: nothing}", "nothing"),
    ],
)
def test_a_faulty_figure_is_reported_at_its_line(layers, message):
    with pytest.raises(FileError, match=f"t.yaml:9: .*{message}"):
        drawn(f"{{layers: {layers}}}")
