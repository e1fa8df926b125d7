import io

import pytest
from rich.console import Console

from quizgen.embedded.figure import Figure, Series
from quizgen.terminal.text import show

XS = tuple(k / 10 for k in range(41))
HILL = Series("line", XS, tuple(-((x - 1) ** 2) for x in XS), "posterior")


def drawn(*series, width=60, encoding="ascii", **labels):
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    show(Console(file=file, width=width), f"![Alt]({Figure(series, **labels).to_uri()})")
    file.seek(0)
    lines = file.read().splitlines()
    assert lines[0] == "[Figure: Alt]"
    assert max(map(len, lines)) <= width
    return lines[1:]


def line_with(lines, text):
    return next(line for line in lines if text in line)


@pytest.mark.parametrize("encoding", ["utf-8", "cp437", "cp1252"])
@pytest.mark.parametrize("width", [60, 120])
def test_a_mark_sits_on_the_curve_above_its_tick(width, encoding):
    lines = drawn(HILL, Series("mark", (1,), (), "top"), width=width, encoding=encoding)
    assert lines[0].split()[0] == "0"
    assert lines[0].index("A") == lines[-2].index(" 1 ") + 1
    assert "A top" in lines[-1]


def test_curves_are_told_apart_without_colour():
    flat = Series("line", XS, (-4.0,) * len(XS), "prior")
    assert ".. prior   ** posterior" in drawn(flat, HILL)[-1]


@pytest.mark.parametrize("xs", [(0,), (0, 1)], ids=["one-point", "flat"])
def test_a_curve_without_extent_is_drawn(xs):
    assert any("*" in line for line in drawn(Series("line", xs, (1,) * len(xs))))


def test_a_point_lies_level_with_its_tick_and_above_its_tick():
    lines = drawn(Series("scatter", (0, 3, 8), (0, 50, 70)))
    assert line_with(lines, "50 +").index("o") == lines[-1].index("3")


def test_distributions_share_a_scale_and_a_likelihood_has_its_own():
    heights = (0.5, 0.5), (0.25, 0.75), (0.002, 0.001)
    lines = drawn(*(Series("bars", (1, 2), ys) for ys in heights))
    assert [line.count("#") for line in lines] == [20, 20, 10, 30, 30, 15]


def test_a_box_among_other_layers_stands_upright_with_its_outlier():
    box, level = Series("box", (1,), (0, 2, 3, 4, 5, 8)), Series("level", (), (7,))
    lines = drawn(box, level, groups=("A",))
    above_its_name = lines[-1].index("A")
    assert line_with(lines, "8 +").strip("8 +") == "*" == line_with(lines, "8 +")[above_its_name]
    assert "*" not in line_with(lines, "6 +")
    assert line_with(lines, "3 +").count("*") > line_with(lines, "5 +").count("*") > 1


def test_a_box_plot_can_be_read_from_its_axis():
    lines = drawn(Series("box", (1,), (0, 2, 3, 4, 5, 8)), groups=("A",))
    box, ticks = lines[0], lines[3]
    assert [box.index(sign) for sign in "=Mo"] == [ticks.index(digit) for digit in "238"]
