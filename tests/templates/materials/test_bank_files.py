import sys

import pytest
from PIL import Image

from quizgen import embedded, load_bank
from quizgen.bank import Bank
from quizgen.errors import FileError
from quizgen.problems.problem import Problem

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">%s</svg>'


@pytest.fixture
def bank(tmp_path):
    folder = tmp_path / "bank"
    (folder / "topic").mkdir(parents=True)
    for path in (tmp_path / "outside.png", folder / "top.png", folder / "topic" / "my plot.png"):
        Image.effect_noise((60, 60), 50).save(path)
    (folder / "topic" / "start.R").write_text("d$x\n")
    return folder


def compiled(bank, question, solution="S"):
    (bank / "topic" / "t.yaml").write_text(
        f"title: T\nquestion: '{question}'\nsolution: '{solution}'\n"
        "parts: {p: {ask: A, answer: '1'}}"
    )
    return load_bank(bank)["topic/t"]


def test_files_are_frozen_with_the_sources_and_not_with_each_problem(bank):
    template = compiled(bank, "![A](my plot.png) ![B](../top.png) [code](start.R) E[X](t)")
    frozen = Bank(template.sources)
    problem = frozen["topic/t"].draw(0)
    assert list(frozen) == ["topic/t"]
    assert [embedded.decode(uri)[1] for uri in embedded.uris_in(problem.question)] == [
        (bank / name).read_bytes() for name in ("topic/my plot.png", "top.png")
    ]
    assert problem.files == {"start.R": (bank / "topic/start.R").read_bytes().decode()}
    assert len(problem.to_json()) < 1000
    assert Problem.from_json(template, problem.to_json()).question == problem.question


@pytest.mark.parametrize(
    "question",
    ["![a](a.png) [b](b.csv)", "![a](https://example.org/a.png)", "[b](../b.csv) [c](/c.csv)"],
)
def test_a_template_that_was_stored_without_its_files_still_opens(question):
    source = f"title: T\nquestion: '{question}'\nparts: {{p: {{ask: A, answer: '1'}}}}"
    assert Bank({"t": source.encode()})["t"].draw(0).question == question


@pytest.mark.parametrize("id", ["answer", "right", "when", "why", "hints", "solution"])
def test_a_part_has_its_files_whatever_its_id(bank, id):
    part = "{ask: '![A](../top.png) [code](start.R)', answer: '1'}"
    (bank / "topic" / "t.yaml").write_text(f"title: T\nquestion: Q\nparts:\n  {id}: {part}")
    problem = load_bank(bank)["topic/t"].draw(0)
    assert "data:image/png" in problem.parts[0].prompt
    assert list(problem.files) == ["start.R"]


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("![A](../../outside.png)", "outside the bank"),
        (r"![A](..\..\outside.png)", "outside the bank"),
        ("![A](%2E%2E/%2E%2E/outside.png)", "outside the bank"),
        ("![A](OUTSIDE)", "outside the bank"),
        ("![A](my plt.png)", "Did you mean my plot.png"),
        ("![A](https://example.org/a.png)", "a file beside the template"),
        ("![](../top.png)", "needs a description"),
        ("![A](start.R)", "not a whole PNG"),
        ("[keys](t.yaml)", "cannot be handed out"),
    ],
)
def test_what_cannot_be_shown_is_a_fault(bank, question, message):
    with pytest.raises(FileError, match=f"t.yaml:2: .*{message}"):
        compiled(bank, question.replace("OUTSIDE", str(bank.parent / "outside.png")))


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege on Windows")
def test_a_symbolic_link_is_not_followed(bank):
    (bank / "topic" / "up").symlink_to(bank.parent)
    with pytest.raises(FileError, match="is a link"):
        compiled(bank, "![A](up/outside.png)")


def test_a_file_that_only_the_solution_names_is_not_handed_out(bank):
    with pytest.raises(FileError, match="not given to students"):
        compiled(bank, "Q", "[code](start.R)")


@pytest.mark.parametrize(
    "inside",
    ["<script>1</script>", '<g onload="1"/>', '<image href="a.png"/>', "<foreignObject/>"],
)
def test_an_svg_file_is_only_a_picture(bank, inside):
    (bank / "topic" / "a.svg").write_text(SVG % '<use href="#a"/>')
    assert "image/svg+xml" in compiled(bank, "![A](a.svg)").draw(0).question
    (bank / "topic" / "a.svg").write_text(SVG % inside)
    with pytest.raises(FileError, match="script or refers to another file"):
        compiled(bank, "![A](a.svg)")


def test_a_large_image_is_refused(bank):
    (bank / "topic" / "a.png").write_bytes(bytes(10**6 + 1))
    with pytest.raises(FileError, match="over 1 MB"):
        compiled(bank, "![A](a.png)")
