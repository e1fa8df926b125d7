import pickle
import re
import sys
import unicodedata
from html import unescape
from pathlib import Path

import cloudpickle
import pytest

from quizgen.course.assignment import open_assignment
from quizgen.course.issuing import issue
from quizgen.course.papers import papers_of
from quizgen.course.people import set_withdrawn
from quizgen.render import printing
from quizgen.render.html.fragments import to_html
from quizgen.render.worksheet import worksheet

pypdf = pytest.importorskip("pypdf", reason="PDF needs the pdf extra")

HOSTILE = '<script>alert(1)</script> ]]> } ~ #panic("x") \\ @a'
NAME = f"{HOSTILE} $x$"
TEMPLATE = f"""
title: '{NAME}'
draw:
  a: integer(1000, 9999)
question: |
  Take $a = <<a>>$. {HOSTILE}
parts:
  triple: {{ask: Find $3a$, answer: 3*a, points: 3}}
  sign:
    ask: Its sign
    options: [{{text: Positive, right: true}}, {{text: Negative}}]
solution: Thrice over.
"""


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    folder = tmp_path_factory.mktemp("print")
    (folder / "bank").mkdir()
    (folder / "bank/sums.yaml").write_text(TEMPLATE, "utf-8")
    quoted = NAME.replace('"', '""')
    roster = f'name,login\n"{quoted}",../../up\nΖωή Дмитриева,zoe\n'
    (folder / "roster.csv").write_text(roster, "utf-8")
    (folder / "quiz.yaml").write_text("title: Quiz\nquestions: [{template: sums, points: 2}]")
    issue(folder / "quiz.yaml", folder / "quiz", roster=folder / "roster.csv", bank=folder / "bank")
    return folder / "quiz"


def pages(path):
    texts = (page.extract_text() for page in pypdf.PdfReader(path).pages)
    return [unicodedata.normalize("NFKC", " ".join(text.split())) for text in texts]


def shown(path):
    if path.suffix == ".pdf":
        return " ".join(pages(path))
    text = path.read_text("utf-8")
    assert "<script" not in text.replace("\\<script", "")
    return unescape(to_html(text) if path.suffix == ".md" else text.partition("<body>")[2])


@pytest.mark.parametrize("format", ["pdf", "html", "markdown"])
def test_students_get_their_problems_and_only_markers_get_keys(quiz, cli, tmp_path, format):
    assert cli("print", quiz, "--solutions", "--format", format, "--out", tmp_path).exit_code == 0
    [keys], [solutions] = tmp_path.glob("for-markers/key*"), tmp_path.glob("for-markers/all*")
    [merged] = tmp_path.glob("for-students/all*")
    with open_assignment(quiz) as assignment:
        for paper in assignment.papers():
            [file] = tmp_path.glob(f"for-students/papers/*_{paper.student.code}.*")
            problem = paper.items[0].problem
            a = int(problem.values["a"])
            for text in (shown(file), shown(merged)):
                for wanted in (str(a), paper.student.name, paper.student.code, "1.5 points"):
                    assert wanted in text
                assert text.count(HOSTILE) >= 2
                assert not any(s in text for s in (str(3 * a), str(problem.seed), "Thrice"))
            assert str(3 * a) in shown(keys)
            assert str(3 * a) in shown(solutions)
    assert "Thrice over." in shown(solutions)


def test_each_paper_has_its_code_on_every_page_and_its_own_sheets(cli, tmp_path):
    topic = ["poisson/total", "poisson/ratio", "poisson/contribution", "poisson/contribution"]
    for ids, size, width in ((topic[2:3], "A4", 595), (topic, "letter", 612)):
        out = tmp_path / size
        cli("print", *ids, "--count", 2, "--seed", 987654, "--paper", size, "--out", out)
        expected = []
        for file in sorted(out.glob("for-students/papers/*")):
            texts = pages(file)
            assert len(texts) % 2 == 0
            assert all(file.stem[-9:] in text and "987654" not in text for text in texts)
            expected += texts
        assert pages(merged := out / "for-students/all-papers.pdf") == expected
        assert round(pypdf.PdfReader(merged).pages[0].mediabox.width) == width
        assert not list(out.rglob("*solutions*"))


def test_a_character_with_no_font_is_reported(cli, tmp_path):
    (tmp_path / "roster.csv").write_text("name,login\nZoë,zoe\nA\U0010fffdB,odd\n", "utf-8")
    (tmp_path / "quiz.yaml").write_text("title: Quiz\nquestions: [poisson/contribution]")
    issue(tmp_path / "quiz.yaml", tmp_path / "quiz", roster=tmp_path / "roster.csv")
    warning = cli("print", tmp_path / "quiz", "--out", tmp_path / "out").stderr
    assert "no installed font has \U0010fffd " in warning
    assert "(odd)" in warning
    assert "zoe" not in warning


def test_the_key_sheet_of_other_papers_is_never_replaced(cli, tmp_path):
    command = ("print", "poisson/total", "--format", "markdown", "--out", tmp_path)
    seed = cli(*command).stdout.split()[-1]
    keys = tmp_path / "for-markers/key-sheet.md"
    before = keys.read_text("utf-8")
    assert "holds other papers" in cli(*command).stderr
    assert keys.read_text("utf-8") == before
    assert cli(*command, "--seed", seed, "--count", 2).exit_code == 0
    assert keys.read_text("utf-8").startswith(before)


def test_old_solutions_are_brought_up_to_date(cli, tmp_path):
    command = ("print", "poisson/total", "--seed", 1, "--format", "markdown", "--out", tmp_path)
    cli(*command, "--solutions")
    cli(*command, "--count", 2)
    assert "Version 2" in (tmp_path / "for-markers/all-solutions.md").read_text("utf-8")


def test_refusals(quiz, cli, tmp_path):
    assert "every student gets" in cli("print", quiz, "--out", quiz / "handout/papers").stderr
    assert not (quiz / "handout/papers").exists()
    assert "for worksheets" in cli("print", quiz, "--seed", 1, "--out", tmp_path).stderr
    assert "Did you mean poisson/total" in cli("print", "poisson/totl", "--out", tmp_path).stderr
    assert "2,000" in cli("print", "poisson/total", "--count", 10**9, "--out", tmp_path).stderr


def test_without_the_extra_the_message_gives_a_safe_command(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    monkeypatch.delitem(sys.modules, "quizgen.render.paper.pdf", raising=False)
    printing._writer.cache_clear()
    result = cli("print", "poisson/total", "--out", tmp_path)
    assert result.exit_code == 1
    [command] = [line for line in result.stderr.splitlines() if "pip install" in line]
    assert "[pdf]" in command
    assert "/" in command or "\\" in command


EXAM = """
title: Kinds
draw: {x: "vector(3, integer(1000, 9999))"}
data: {values.csv: [x]}
question: Use the file.
parts:
  matrix: {ask: M, answer: "[[x[1], 2], [3, 4]]", credit: entries, tolerance: 5 sf}
  vector: {ask: V, answer: x}
  interval: {ask: I, answer: "interval(x[1], x[1] + 10)"}
  set: {ask: S, answer: "set(x)"}
  word: {ask: W, accept: [logarithm]}
  many: {ask: M, select: many, options: [{text: up, right: true}, {text: down}, {text: left}]}
  text: {ask: T, rubric: [Names the spread], model_answer: It varies.}
"""


@pytest.mark.parametrize("format", ["pdf", "html", "markdown"])
def test_an_exam_in_versions(course, cli, format):
    course.write("bank/exam.yaml", EXAM)
    settings = "versions: 2\ninstructions: No *calculators* today."
    course.issue(settings, "questions: [{template: exam, title: none}]")
    assert cli("print", "quiz", "--solutions", "--format", format, "--out", "out").exit_code == 0
    with course.open() as quiz:
        for paper in quiz.papers():
            [file] = Path("out/for-students/papers").glob(f"*_{paper.student.code}.*")
            text = shown(file)
            wanted = ["calculators", "Question 1", f"Version {paper.version}", "Tick all"]
            assert all(each in text for each in [*wanted, "at least 5 significant figures"])
            assert not re.search(
                r"Type |commas|brackets|braces|Kinds|logarithm|spread|varies", text
            )
            [name] = re.findall(r"version-\S+\.csv", text)
            data = Path("out/for-students/data", name).read_bytes().decode()
            assert data == paper.items[0].problem.files["values.csv"]
    for path in Path("out/for-markers").rglob(f"*{file.suffix}"):
        text = shown(path)
        assert "For markers" in text and "logarithm" in text
        assert text.count("Names the spread") == (1 if path.parent.name == "solutions" else 2)
    if format == "pdf":
        assert all(f"Page {k} of 2" in page for k, page in enumerate(pages(file), 1))


def test_printing_again_keeps_the_marks_and_drops_the_withdrawn(issued, cli):
    command = ("print", "quiz", "--format", "markdown", "--out", "out")
    cli(*command)
    table = Path("out/for-markers/marks.csv")
    with issued.open() as quiz:
        set_withdrawn(quiz, "s002", True)
    assert "(blank)" in cli(*command).output and b"s002" not in table.read_bytes()
    assert table.read_text("utf-8-sig").startswith("student,name,code,1a (2),1b (4),")
    filled = table.read_bytes().replace(b",,,,", b",2,4,1,", 1)
    table.write_bytes(filled)
    with issued.open() as quiz:
        set_withdrawn(quiz, "s003", True)
    assert "left as it was" in cli(*command).output and table.read_bytes() == filled
    assert sorted(p.name[:4] for p in Path("out/for-students/papers").iterdir()) == ["s001"]


def test_a_long_key_sheet_is_set_in_sections_and_loses_no_paper(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(printing, "_KEYS_IN_A_SECTION", 8)
    cli("print", "poisson/total", "--count", 5, "--seed", 1, "--out", tmp_path)
    keys = tmp_path / "for-markers/key-sheet.pdf"
    assert len(pypdf.PdfReader(keys, strict=True).pages) == 3
    assert re.findall(r"Version (\d)", shown(keys)) == list("12345")
    assert re.findall(r"Papers \d to \d", shown(keys))[1] == "Papers 3 to 4"


def test_a_worker_can_be_given_the_papers_and_sets_the_same_bytes(quiz, bank):
    with open_assignment(quiz) as assignment:
        for papers in (papers_of(assignment), worksheet([bank["poisson/total"]], seed=1)):
            job = "pdf", "a4", printing._Job("solutions", papers.codes[:1])
            here = printing._typeset(papers, *job)
            there = printing._typeset(pickle.loads(cloudpickle.dumps(papers)), *job)
            assert pickle.loads(pickle.dumps(there)) == here
            assert b"CreationDate" not in here.document
