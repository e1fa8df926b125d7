import io
import os
import subprocess
import sys

import pytest
from rich.console import Console

from quizgen.terminal.text import make_console, show


def shown(markdown: str, width: int, encoding: str = "utf-8", indent: int = 0) -> list[str]:
    output = io.BytesIO()
    stream = io.TextIOWrapper(output, encoding)
    show(Console(file=stream, width=width, color_system=None), markdown, indent=indent)
    return output.getvalue().decode(encoding).splitlines()


@pytest.mark.parametrize(
    ("markdown", "width", "expected"),
    [
        pytest.param(
            "We know $a + b = c$.", 14, ["We know", "a + b = c."], id="formula-kept-whole"
        ),
        pytest.param("# A\nb\nc\n\nd", 20, ["A", "", "b c", "", "d"], id="blocks"),
        pytest.param("So $$x$$ holds", 20, ["So", "", "    x", "", "holds"], id="display"),
        pytest.param(
            "9. aaa bbb ccc\n10. d\n    - e",
            14,
            [" 9. aaa bbb", "    ccc", "10. d", "    • e"],
            id="lists",
        ),
        pytest.param(
            "$$f(a + b) = (c + d) + (e + f) = 1000$$",
            26,
            ["    f(a + b) = (c + d)", "      + (e + f) = 1000"],
            id="break-outside-brackets",
        ),
        pytest.param(
            r"$$X = \begin{bmatrix}1&0\\1&-1\\1&2\end{bmatrix}.$$",
            30,
            ["        ⎡ 1   0 ⎤", "    X = ⎢ 1  −1 ⎥.", "        ⎣ 1   2 ⎦"],
            id="matrix",
        ),
        pytest.param(
            r"$$\begin{aligned}f(x)&=a\\&=-b\end{aligned}$$",
            30,
            ["    f(x) = a", "         = −b"],
            id="aligned",
        ),
        pytest.param(
            "| a | $y_i$ |\n|-|-|\n| one | 5 |\n| two | -10 |",
            30,
            ["  a      yᵢ", "  ─────────", "  one     5", "  two   -10"],
            id="table",
        ),
    ],
)
def test_layout(markdown: str, width: int, expected: list[str]) -> None:
    assert shown(markdown, width) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "cp437", "ascii"])
@pytest.mark.parametrize("width", [30, 60, 120])
def test_everything_fits_and_nothing_is_lost(width: int, encoding: str) -> None:
    numbers = [str(number) for number in range(1000, 1020)]
    cells, total = " | ".join(numbers), "+".join(numbers)
    markdown = (
        f"| β | {cells} |\n{'|-' * 21}|\n| y | {cells} |\n\n$${total}$$ ${total}$ {'x' * 150}"
    )
    lines = shown(markdown, width, encoding, indent=2)
    assert all(len(line) <= width and line == line.rstrip() for line in lines)
    assert all("\n".join(lines).count(number) == 4 for number in numbers)


def test_emphasis_is_styled() -> None:
    output = io.StringIO()
    show(Console(file=output, force_terminal=True, color_system="standard"), "a **b** *c*")
    assert output.getvalue() == "a \x1b[1mb\x1b[0m \x1b[3mc\x1b[0m\n"


@pytest.mark.parametrize(("encoding", "name"), [("cp1252", "Zoë"), ("ascii", "Zoe")])
def test_console_spells_out_what_it_cannot_encode(
    encoding: str, name: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    output = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(output, encoding, newline="\n"))
    make_console().print("[red]Zoë :smile: η ≤ 1")
    assert output.getvalue().decode(encoding) == f"[red]{name} :smile: eta <= 1\n"


def test_a_pipe_follows_columns_and_loads_nothing_heavy() -> None:
    script = (
        "import sys; from quizgen.terminal.text import *;"
        "show(make_console(), '**aaaaaa** bbbbbb');"
        "assert not {'pygments', 'rich.markdown', 'typst'} & set(sys.modules)"
    )
    environment = {**os.environ, "COLUMNS": "10", "FORCE_COLOR": ""}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed == "aaaaaa\nbbbbbb\n"
