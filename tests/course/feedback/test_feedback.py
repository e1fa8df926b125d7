"""What feedback shows and holds back, and where pages with keys may not go."""

import pickle
import re
from base64 import b64decode
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from quizgen.course.feedback import feedback_of, feedback_page, feedback_text, write_feedback
from quizgen.course.feedback.withholding import withheld_note
from quizgen.course.grading import grade
from quizgen.course.report import class_report, report_page

SHARED = """
title: The same for all
steps: {key: 4321 + 1000, twice: 2*key}
mistakes: {less: {says: You subtracted., replace: {key: 4321 - 1000}}}
question: Add.
parts:
  sum: {ask: The sum, answer: key}
  twice: {ask: Twice it, answer: twice}
solution: Adding gives it.
"""
GIVEAWAYS = ("5321", "10642", "You subtracted", "Adding gives")


def hand_in(course, *students):
    rows = [[id, "shared", *a] for id in students for a in (("sum", 5321), ("twice", 6642))]
    course.grade(course.table([["student", "question", "part", "answer"], *rows]))


def pages(course, **options):
    with course.open() as quiz:
        page = write_feedback(quiz, Path("out"), **options)[0].read_text("utf-8")
        return page.partition("<body>")[2], feedback_text(quiz, "s001", **options)


def test_nothing_gives_away_a_key_until_all_who_share_it_have_handed_in(course):
    course.write("bank/shared.yaml", SHARED)
    course.issue(questions="questions: [shared]")
    hand_in(course, "s001", "s002")
    for page in (*pages(course), *pages(course, solutions=False)):
        assert "1 of 2" in page and "left out for now" in page
        assert not any(text in page for text in GIVEAWAYS)
    with course.open() as quiz:
        assert re.search("left out of 2 pages.*hand in: s003\\. ", withheld_note(quiz))
    hand_in(course, "s003")
    for page in pages(course):
        assert all(text in page for text in GIVEAWAYS) and "left out" not in page
    with course.open() as quiz:
        assert withheld_note(quiz) == ""


@pytest.mark.parametrize(
    "command",
    [
        "report quiz",
        "feedback quiz",
        "print quiz --format html",
        "pool poisson/total --format moodle",
    ],
)
def test_no_command_writes_keys_into_a_handout(command, issued, cli):
    issued.hand_in("s001")
    result = cli(*command.split(), "--out", "quiz/handout/keys")
    assert result.exit_code == 1 and "handout" in result.output
    assert sorted(path.name for path in Path("quiz/handout").iterdir()) == [
        "index.html",
        "pack.json",
    ]


CHAIN = """
title: A chain
draw: {a: "integer(5000, 9000)"}
steps: {one: a + 700, two: 2*one, three: 3*two}
mistakes: {less: {says: You subtracted., replace: {one: a - 700}}}
question: Take <<a>>, which is in the file.
data: {values.csv: {a: "[a, a]"}}
parts:
  one: {ask: One, answer: one}
  two: {ask: Two, answer: two, follows: [one]}
  three: {ask: Three, answer: three, follows: [two]}
  why: {ask: Why, rubric: [Names the sum], model_answer: They add.}
"""


def test_a_mistake_is_told_once_and_a_total_under_review_is_not_final(course):
    course.write("bank/chain.yaml", CHAIN)
    course.issue(questions="questions: [{template: chain, title: none}]", roster="login\ns001")
    a = course.values("s001")["a"]
    answers = {"one": a - 700, "two": 2 * (a - 700), "three": 6 * (a - 700), "why": "*No* idea"}
    rows = [["s001", "chain", *answer] for answer in answers.items()]
    course.grade(course.table([["student", "question", "part", "answer"], *rows]))
    page, text = pages(course)
    for shown in (page, text):
        assert shown.count("You subtracted.") == shown.count("not charged twice") == 1
        assert shown.count("carries on the mistake in 1(a)") == 2
        assert "Question 1" in shown and "A chain" not in shown
        assert "by as much as 1, once a person has looked at 1(d)" in shown
        assert "They add." in shown and "Names the sum" in shown
    assert "**2 of 4** so far" in text and "*No* idea" in page
    assert re.findall('class="marked (.*?)"', page) == ["wrong", "partly", "partly", "pending"]
    [data] = re.findall('base64,([^"]*)" download="values.csv"', page)
    assert b64decode(data).split() == [b"a", b"%d" % a, b"%d" % a]
    with course.open() as quiz:
        feedback = pickle.loads(pickle.dumps(feedback_of(quiz, "s001")))
    assert page in feedback_page(feedback)


def test_parts_keep_their_verdicts_when_a_whole_question_is_overridden(issued, cli):
    issued.hand_in("s001", double="1")
    cli(
        "override", "quiz", "s001", "--question", "add", "--points", "5", "--reason", "Good working"
    )
    for shown in pages(issued):
        assert shown.count("Good working") == 1 and "Partly right" not in shown
        assert shown.count("Correct.") == 2 and "5 of 6" in shown and "9 of 10" in shown
    with issued.open() as quiz:
        outcomes = [each.words for part in class_report(quiz).parts for each in part.outcomes]
    assert outcomes == ["right", "other wrong answer", "right"]


def test_marks_from_paper_claim_nothing_about_the_answers(issued, cli):
    cli("marks", "quiz", issued.table([["student", "1a", "1b", "2a"], ["s001", 0, 3, ""]]))
    cli("marks", "quiz", issued.table([["student", "1", "2"], ["s002", 3, 4]], "whole.csv"))
    with issued.open() as quiz:
        first, second = (feedback_of(quiz, id) for id in ("s001", "s002"))
        report = class_report(quiz)
    verdicts = [part.verdict for question in first.questions for part in question.parts]
    assert verdicts == ["No credit.", "Partly right.", "Not marked yet."] and not first.is_final
    assert second.questions[0].points == "3 of 6"
    assert not any(part.verdict for part in second.questions[0].parts)
    assert "No answer" not in feedback_page(first) + feedback_page(second)
    hardest = [(part.place.label, part.credit_text) for part in report.hardest]
    assert hardest == [("1(a)", "0%"), ("1", "50%"), ("1(b)", "75%")]
    assert "What to reteach" not in report_page(report)


def test_no_page_has_a_name_that_windows_reserves(course):
    course.issue(roster="login\naux\n")
    course.hand_in("aux")
    with course.open() as quiz:
        [path] = write_feedback(quiz, Path("out"))
    assert path.name.startswith("_aux-")


@pytest.mark.parametrize(
    ("options", "is_held"),
    [("", True), ("--zip back.zip", True), ("--no-solutions", False), ("--student s001", False)],
)
def test_work_that_comes_after_written_keys_is_held_until_reopened(issued, cli, options, is_held):
    issued.hand_in("s001", "first.txt", value="1")
    assert cli("feedback", "quiz", *options.split()).exit_code == 0
    assert issued.fates("first.txt") == ["duplicate"]
    issued.hand_in("s001")
    issued.hand_in("s002", "other.txt")
    assert issued.points() == {"s001": 6 if is_held else 10, "s002": 10}
    cli("override", "quiz", "s001", "--reopen")
    issued.grade("answers.txt")
    assert issued.points()["s001"] == 10


def test_work_from_before_the_written_keys_is_graded_after_them(course, cli):
    course.issue("due: 2020-03-02 12:00\ntimezone: UTC")
    course.hand_in("s001", value="1")
    cli("feedback", "quiz")
    for stamp, fate in (("2099-03-01", "held"), ("2020-03-01", "graded")):
        name = f"Quiz 2_s001_attempt_{stamp}-12-00-00_answers.txt"
        assert course.fates(course.zip({name: course.text("s001")})) == [fate]


def test_a_link_in_the_question_downloads_the_students_own_data(course):
    course.write(
        course.bank / "counts.yaml",
        "title: Counts\ndraw: {y: 'rpois(5, 40)'}\ndata: {counts.csv: [y]}\n"
        "question: Add up [the counts](counts.csv).\nparts: {total: {ask: Sum, answer: sum(y)}}",
    )
    course.issue(questions="questions: [counts]")
    with course.open() as quiz:
        total = quiz.paper("s001").items[0].problem.part("total").key
        grade(quiz, [course.table([["student", "counts.total"], ["s001", total]])])
        [path] = write_feedback(quiz, Path("out"))
    link = BeautifulSoup(path.read_text("utf-8"), "html.parser").find("a", string="the counts")
    heading, *counts = b64decode(link["href"].partition(",")[2]).decode().split()
    assert (heading, sum(map(int, counts))) == ("y", int(total))
