"""review, override, and the feedback that must agree with them."""

import sys
from fractions import Fraction
from pathlib import Path

import pytest

from quizgen.course import review
from quizgen.course.feedback import feedback_text


def override(cli, student, *options):
    return cli("override", "quiz", student, *options, "--reason", "Seen on paper")


def feedback(course, student):
    with course.open() as quiz:
        return feedback_text(quiz, student)


@pytest.fixture
def unreadable(issued):
    for student in ("s001", "s002", "s003"):
        issued.hand_in(student, value="about (7")
    return issued


def test_without_a_terminal_review_lists_and_decides_only_when_told(unreadable, cli):
    assert "frac value, 3 answers: could not be read" in cli("review", "quiz").output
    cli("review", "quiz", "--student", "4102", "--all", "full")
    assert (
        "Awaiting review: 2" in cli("review", "quiz", "--question", "add", "--all", "full").output
    )
    assert "Nothing awaits" in cli("review", "quiz", "--all", "zero").output
    assert unreadable.points() == {"s001": 6, "s002": 10, "s003": 6}


def test_review_in_a_terminal(unreadable, cli, monkeypatch):
    monkeypatch.setattr(sys.modules["quizgen.cli.course.review"], "is_interactive", lambda: True)
    typed = f"o\n9\n1,5\n=((\n={unreadable.right('s002')['value']}\nq\n"
    output = cli("review", "quiz", input=typed).output
    assert "9 is above the maximum of 4." in output
    assert "Awaiting review: 1 answer." in output
    assert unreadable.points() == {"s001": Fraction(15, 2), "s002": 10, "s003": 6}
    assert "Your instructor read this as" in feedback(unreadable, "s002")


def test_a_score_out_of_the_maximum_is_that_many_points(unreadable, cli, monkeypatch):
    monkeypatch.setattr(sys.modules["quizgen.cli.course.review"], "is_interactive", lambda: True)
    cli("review", "quiz", input="o\n3/4\nq\n")
    override(cli, "s002", "--points", "8/10")
    override(cli, "s003", "--question", "frac", "--points", "1/4")
    assert unreadable.points() == {"s001": 6 + 3, "s002": 8, "s003": 6 + 1}


def test_a_decision_is_for_one_answer_only(unreadable, cli):
    cli("review", "quiz", "--all", "full")
    assert unreadable.hand_in("s001", value="about (8").awaiting_review == 1
    assert unreadable.points()["s001"] == 6
    cli("override", "quiz", "s002", "--question", "frac", "--clear")
    assert unreadable.parts("s002")["value"].review


def test_an_answer_that_is_right_in_its_other_reading_goes_to_review(course):
    course.edit("bank/seventh.yaml", "answer: k + 1/7", "answer: 2*exp(-4)")
    course.issue()
    assert course.hand_in("s001", value="2e-4").awaiting_review == 1


def test_overrides_of_a_part_a_question_and_a_total(issued, cli):
    issued.hand_in("s001", sum="1")
    assert (
        "8 -> 9.5" in override(cli, "s001", "--question=add", "--part=sum", "--points=1.5").output
    )
    override(cli, "s002", "--question", "add", "--points", "3")
    override(cli, "s003", "--points", "7/3")
    assert issued.points() == {"s001": Fraction(19, 2), "s002": 3, "s003": Fraction(7, 3)}
    assert "override still stands" in issued.hand_in("s002").notes[0]
    assert issued.points()["s002"] == 7
    cli("override", "quiz", "s002", "--question", "add", "--clear")
    cli("override", "quiz", "s003", "--clear")
    assert issued.points() == {"s001": Fraction(19, 2), "s002": 10}


def test_a_total_of_zero_stands_and_ends_review(unreadable, cli):
    override(cli, "s001", "--points", "0")
    assert unreadable.points()["s001"] == 0
    with unreadable.open() as quiz:
        assert quiz.awaiting_review() == len(review.awaiting_review(quiz)[0].cases) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--points 11 --reason x", "above the maximum of 10"),
        ("--points 3 --question add --part sum --reason x", "above the maximum of 2"),
        ("--points 3/5 --reason x", "can be read in two ways"),
        ("--points 1", "--reason"),
        ("--points 1 --question ad --reason x", "Did you mean add"),
        ("--points 1 --part sum --reason x", "--question"),
        ("--late 0 --reason x", "no late policy"),
        ("--clear", "no override"),
    ],
)
def test_bad_overrides_change_nothing(issued, cli, options, message):
    assert message in cli("override", "quiz", "s001", *options.split()).output
    assert issued.points() == {}


def test_lateness_applies_to_decisions_but_not_overrides_and_can_be_waived(course, cli):
    course.issue("due: 2026-09-21\nlate: 25% per day")
    course.grade(course.zip({"müllerjürgen_LATE_1_2_a.txt": course.text("s001", value="(")}))
    cli("review", "quiz", "--all", "full")
    assert course.points() == {"s001": Fraction(15, 2)}
    assert "1 day late, which loses 25%" in feedback(course, "s001")
    override(cli, "s001", "--question", "add", "--points", "6")
    assert course.points() == {"s001": 9}
    override(cli, "s001", "--late", "2")
    assert course.points() == {"s001": 8}
    override(cli, "s001", "--late", "0")
    assert course.points() == {"s001": 10}


def test_feedback_names_mistakes_and_agrees_with_the_recorded_mark(issued, cli):
    v = issued.values("s001")
    issued.hand_in("s001", sum=str(v["a"] - v["b"]), value="<script>`x`</script>")
    cli("feedback", "quiz")
    [page] = [path.read_text("utf-8") for path in Path("quiz/feedback").iterdir()]
    for text in ("4 of 10", "You subtracted.", "Adding gives", "Awaiting review", "&lt;script&gt;"):
        assert text in page
    assert "<script>" not in page
    override(cli, "s001", "--question", "add", "--part", "sum", "--points", "2")
    text = feedback(issued, "s001")
    assert "**6 of 10**" in text and "**Accepted.** 2 of 2" in text and "Seen on paper" in text
    assert "You subtracted." not in text
    plain = cli("feedback", "quiz", "--student", "s001", "--no-solutions").output
    assert "The key" not in plain and "Adding" not in plain
    assert cli("feedback", "quiz", "--out", "quiz/handout/marks").exit_code == 1


def test_a_date_that_the_instructor_has_read_needs_no_second_look(issued):
    issued.grade(issued.table([["student", "sum"], ["s001", "2-Jan"]]))
    with issued.open() as quiz:
        [group] = review.awaiting_review(quiz)
        assert review.read_as(quiz, group.cases[0], "1/2").status == "incorrect"
        assert quiz.awaiting_review() == 0


def test_a_question_s_tolerance_leaves_its_formulas_exact(course):
    formula = """title: A line
draw: {k: "integer(2, 9)"}
variables: {x: real}
question: Take $k = <<k>>$.
parts:
  line: {ask: Give $kx$, answer: k*x, variables: x}
  slope: {ask: Its slope, answer: k}"""
    course.write("bank/line.yaml", formula)
    course.issue(questions="questions: [{template: line, tolerance: 5%}]")
    near = course.values("s001")["k"] * 1.01
    course.grade(course.table([["student", "line", "slope"], ["s001", f"{near}x", near]]))
    assert [part.points for part in course.parts("s001").values()] == [0, 1]


def test_the_second_of_two_markers_is_told_and_replaces_nothing(unreadable):
    with unreadable.open() as first, unreadable.open() as second:
        [group] = review.awaiting_review(second)
        assert review.decide(first, group.cases[:1], Fraction(1)) == []
        unreadable.hand_in("s002", "newer.txt", value="(((")
        with pytest.raises(review.AlreadySettled):
            review.read_as(second, group.cases[0], "1")
        decided, replaced = review.decide(second, group.cases, Fraction(1, 2))
    assert "decided by another marker, with 4 of 4" in decided
    assert "a newer answer" in replaced
    assert unreadable.points() == {"s001": 10, "s002": 6, "s003": 8}


@pytest.mark.parametrize(
    ("meanwhile", "told"),
    [
        ("--points 5", "another marker has set their total to 5"),
        ("--question add --points 5", "another marker has given the question 5"),
    ],
)
def test_a_decision_gives_way_to_an_override_that_was_made_meanwhile(issued, cli, meanwhile, told):
    issued.hand_in("s001", sum="((")
    with issued.open() as quiz:
        [group] = review.awaiting_review(quiz)
        cli("override", "quiz", "s001", *meanwhile.split(), "--reason", "Seen")
        before = issued.points()
        assert told in review.decide(quiz, group.cases, Fraction(1))[0]
    assert issued.points() == before
