import shutil
from pathlib import Path

import pytest

from graders import ReadError
from quizgen import QuizgenError
from quizgen.course.answer_file import read_answer_files
from quizgen.course.handout.pack import read_pack

FILE = "quiz-2-s001-answers.txt"


def take(cli, typed, *more, pack="quiz/handout", student="s001"):
    return cli("take", pack, "--student", student, *more, input=typed)


def test_a_student_needs_only_the_handout(issued, cli):
    right = issued.right("s001")
    shutil.make_archive("handout", "zip", "quiz", "handout")
    typed = f"({right['sum']}\n{right['sum']}\n\n{right['value']}\n"
    output = take(cli, typed, pack="handout.zip", student="#4101").output
    assert "This bracket is never closed" in output
    assert f"Read as: {right['sum']}" in output
    assert "[add] double: blank" in output
    issued.grade("quiz-2-4101-answers.txt")
    assert issued.points() == {"s001": 6}


def test_a_second_sitting_goes_on_from_the_file(issued, cli):
    right = issued.right("s001")
    take(cli, f"{right['sum']}\n:quit\n", pack="quiz/handout/pack.json")
    issued.edit(FILE, "value:", f"value: {right['value']}")
    assert "Every part has an answer" in take(cli, f"\n{right['double']}\n").output
    issued.grade(FILE)
    assert issued.points() == {"s001": 10}


def test_a_pipe_may_have_a_byte_order_mark_or_bytes_that_are_no_text(issued, cli):
    assert "[add] double: unreadable" in take(cli, b"\xef\xbb\xbf12\n\xff\n").output
    assert "sum: 12\n" in Path(FILE).read_text("utf-8")


def test_with_no_input_it_shows_the_problems_and_writes_a_blank_file(issued, cli):
    result = take(cli, "")
    assert result.exit_code == 0
    assert str(issued.values("s001")["k"]) in result.output
    assert "double (4 points)" in result.output
    [file] = read_answer_files(Path(FILE).read_text())
    assert file.answers == {"add": {"sum": "", "double": ""}, "frac": {"value": ""}}


@pytest.mark.parametrize("content", ["My essay", "OTHER", "STRAY", "NO PART"])
def test_it_never_writes_over_what_it_cannot_keep(issued, cli, content):
    own = issued.text("s001")
    files = {"OTHER": issued.text("s002"), "STRAY": own + "\nmy working", "NO PART": own + "z: 1"}
    content = files.get(content, content)
    issued.write("mine.txt", content)
    assert take(cli, "1\n", "--out", "mine.txt").exit_code == 1
    assert Path("mine.txt").read_text() == content


def test_unknown_students_and_bad_packs(issued, cli):
    assert 'no problems for "s009"' in take(cli, "", student="s009").output
    assert "--student" in cli("take", "quiz/handout").output
    assert "not a quizgen handout" in take(cli, "", pack="quiz.yaml").output
    issued.edit("quiz/handout/pack.json", '"version":2', '"version":3')
    assert "newer quizgen" in take(cli, "").output


def test_a_list_of_the_wrong_length_is_caught_and_a_decimal_comma_is_honoured(course):
    course.issue("decimal: comma", questions="questions: [poisson/total]")
    parts = {part.id: part for part in read_pack(Path("quiz")).parts}
    means = parts["means"]
    with pytest.raises(ReadError):
        means.rules.read("; ".join("1" * 9))
    assert means.rules.read("; ".join("0" * means.rules.shape[0])).sides
    assert parts["loglik"].rules.read("-3,307").text == "-3.307"


HEAD = "quizgen answers 1\nassignment: Quiz 2 (0123456789ab)\nstudent: s1\n\n[q]\n"


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(HEAD + "a: [1, 2]\nb: 3 + 4\n", id="clean"),
        pytest.param("Dear Prof,\n\n" + HEAD + "a:[1, 2]\n  b :  3  + 4\n\nThanks", id="letter"),
        pytest.param((HEAD + "a: [1, 2]\nb: 3 + 4").replace("\n", "\r\n"), id="windows"),
        pytest.param(HEAD + "a:\n[1, 2]\nb: 3\n+ 4\n", id="wrapped"),
        pytest.param(HEAD + "a: [1, 2]\n# note\nb:\nb: 3 + 4\n", id="line-copied"),
        pytest.param(HEAD.partition("\n")[2] + "a: [1, 2]\nb: 3 + 4", id="first-line-lost"),
        pytest.param(HEAD.replace("student", "Student") + "a: [1, 2]\nb：3\xa0+ 4", id="typed"),
    ],
)
def test_answer_files_as_editors_leave_them(text):
    [file] = read_answer_files(text)
    assert (file.assignment, file.title, file.student) == ("0123456789ab", "Quiz 2", "s1")
    assert file.answers == {"q": {"a": "[1, 2]", "b": "3 + 4"}}


def test_a_newer_answer_file_is_refused():
    with pytest.raises(QuizgenError, match="newer quizgen"):
        read_answer_files(HEAD.replace("answers 1", "answers 2"))
