import pytest
from typer.testing import CliRunner

from quizgen import Bank, load_bank
from quizgen.cli import app
from quizgen.practice.history import History
from quizgen.practice.tutor import Tutor

# With a = 3 and b = 4: doubled is (6, 8), the total 14, and its square 196.
SUMS = """
title: Sums
topic: first
draw: {a: "pick(3)", b: "pick(4)", hidden: "pick(77)"}
steps:
  doubled: 2*[a, b]
  total: sum(doubled)
  square: total^2
captions: {doubled: Each value doubled, total: Their total}
mistakes:
  not-doubled:
    title: forgot to double
    says: You did not double.
    replace: {doubled: "[a, b]"}
  multiplied:
    title: multiplied
    says: You multiplied.
    replace: {total: prod(doubled)}
question: Double <<a>> and <<b>>.
parts:
  total: {ask: The total, answer: total}
  square: {ask: Its square, answer: square, points: 3, follows: [total]}
hints: [First nudge., Second nudge.]
solution: WORKING gives <<total>> and <<square>>.
plots:
  - {title: PICTURE, axis: t, between: [0, 20], series: {curve: t^2}, marks: {here: total}}
"""

DRILL = """
title: {title}
topic: {topic}
prerequisites: [{earlier}]
draw: {{x: "integer(3, 900)"}}
steps: {{answer: 2*x}}
mistakes:
  {mistake}: {{title: slipped, says: A slip., replace: {{answer: 3*x}}}}
question: Double <<x>>.
parts:
  answer: {{ask: The result, answer: answer, exposes: [{mistake}]}}
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("QUIZGEN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "200")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bank")
    (folder / "sums.yaml").write_text(SUMS)
    return folder


@pytest.fixture(scope="session")
def bank(folder):
    return load_bank(folder)


@pytest.fixture
def attempt(bank):
    return Tutor(bank, "sums").next()


@pytest.fixture
def history():
    return History()


@pytest.fixture(scope="session")
def drills():
    """Three topics of four templates, in one chain. Each topic has a mistake of its own."""
    ids = [f"{topic}/{k}" for topic in "abc" for k in range(4)]
    texts = (
        DRILL.format(title=id, topic=id[0], earlier=earlier, mistake=f"slip-{id[0]}")
        for id, earlier in zip(ids, ["", *ids], strict=False)
    )
    return Bank({id: text.encode() for id, text in zip(ids, texts, strict=True)})


@pytest.fixture
def run(folder):
    """Runs a command with some lines piped in, and gives its output."""

    def run(command, *lines, code=0):
        arguments = [*command.split(), "--bank", str(folder)]
        result = CliRunner().invoke(app, arguments, "".join(f"{line}\n" for line in lines))
        assert result.exit_code == code, result.output
        return result.output

    return run
