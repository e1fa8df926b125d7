"""Practice in a browser, for one person and in a course."""

import re

import pytest

from quizgen.bank import Bank, load_bank
from quizgen.course.online import sitting_of
from quizgen.course.people import set_due
from quizgen.practice.history import History
from quizgen.web.app import create_app
from tests.course.conftest import SEVENTH, SUM
from tests.web.conftest import KINDS, Visitor, in_days


@pytest.fixture
def alone(tmp_path, monkeypatch):
    monkeypatch.setenv("QUIZGEN_HOME", str(tmp_path))
    files = {"add": SUM + "hints: [Add them.]", "seventh": SEVENTH, "kinds": KINDS}
    return Visitor(create_app(None, Bank({id: text.encode() for id, text in files.items()})))


def numbers(page):
    return map(int, re.search(r"a=(\d+) and b=(\d+)", page.text).groups())


def test_a_problem_is_worked_with_no_script_on_the_terminals_history(alone):
    page = alone.get("/").post(topic="add")
    a, b = numbers(page)
    page = page.post(line=a - b)
    assert "You subtracted." in page.text and page.value("line") == str(a - b)
    page = page.post(command=":hint")
    assert "Add them." in page.text
    page = page.post(command=":calc", sum=f"{a} + {b}").post(line="ans")
    assert "Correct." in page.text
    page = alone.get("/practice/now").post(line=2 * (a + b))
    assert "Next problem" in page.text and "Problem 2" in page.post().text
    assert History().learner().problems == 1 and "persisting" in alone.get("/").text


def test_a_line_that_is_sent_twice_is_not_taken_for_the_next_part(alone):
    page = alone.get("/").post(topic="add")
    total = sum(numbers(page))
    page.post(line=total)
    assert "had moved on" in page.post(line=total).text
    assert History().problems()[0].parts["double"].answers == ()


def test_the_live_reading_is_typeset_and_says_nothing_of_the_key(alone):
    page = alone.get("/").post(topic="seventh")

    def reading(line):
        return alone.client.post("/practice/preview", data=page.hidden() | {"line": line}).json

    assert "<mfrac>" in reading("1/7")["reading"] and "0.1429" in reading("1/7")["reading"]
    assert "never closed" in reading("(1")["reading"] and "next hint" in reading(":hint")["reading"]
    assert "<b>" not in reading("<b>")["reading"]


def test_choices_are_buttons_and_data_can_be_downloaded(alone):
    page = alone.get("/").post(topic="kinds")
    assert page.follow("the counts").html.startswith("y")
    for _ in range(4):
        page = page.post(command=":skip")
    boxes = [x.input["value"] for x in page.soup.select("label.option") if "Neither" not in x.text]
    assert page.text.count("Variance") == 1 and "Correct." in page.post(line=boxes).text


def test_a_mock_exam_ends_with_its_marks(alone):
    page = alone.get("/").post(topic="seventh", exam="yes").post(line="1")
    assert "Incorrect" not in page.text and "Exam result: 0/1" in page.post(command=":quit").text


def test_each_student_has_a_history_which_staff_can_see(site):
    page = site.issue().enter("s001").follow("Practice").post(topic="poisson/probability")
    page.post(command=":solution")
    assert "Problems done: 1" in site.enter("s001").follow("Practice").text
    assert "Problems done: 0" in site.enter("s002").follow("Practice").text
    mastery = site.enter("staff").follow("Mastery").text
    assert "1 of 3 students" in mastery and "Müller" in mastery


def test_no_template_of_an_open_assignment_or_of_the_instructors_is_offered(site, wait):
    times = f"opens: {in_days(1)}\ndue: {in_days(2)}"
    overview = site.issue(times, "questions: [add, poisson/zero-count]").enter("s001")
    overview = overview.follow("Practice")
    assert overview.post(topic="add").status == 400
    begun = overview.post(topic="poisson/zero-count")
    wait(1.5 * 86400)
    assert overview.post(topic="poisson/zero-count").status == 400
    assert "A count of zero" not in begun.post(command=":solution").text
    wait(86400)
    assert overview.post(topic="poisson/zero-count").status == 200
    assert overview.post(topic="add").status == 400


def test_an_own_template_waits_for_a_classmate_who_has_the_same_key(site, wait):
    site.course.bank = load_bank(site.bank)
    site.app = create_app(site.course)
    site.issue(f"due: {in_days(-1)}", "questions: [kinds]", roster="login\ns001\ns002\n")
    with site.open() as quiz:
        set_due(quiz, "s002", in_days(1))
    site.quiz("s002").post({"kinds.model": "Poisson"})
    overview = site.enter("s001").follow("Practice")
    assert [overview.post(topic=id).status for id in ("kinds", "coin")] == [400, 200]
    wait(2 * 86400)
    assert overview.post(topic="kinds").status == 200


@pytest.mark.parametrize(("topic", "phase"), [("kinds", "closed"), ("add", "ready")])
def test_one_who_met_a_key_of_their_own_in_practice_has_seen_it(site, topic, phase):
    site.course.bank = load_bank(site.bank)
    site.app = create_app(site.course)
    site.issue(f"due: {in_days(-1)}", "questions: [kinds, add]", roster="login\ns001\n")
    assert site.enter("s001").follow("Practice").post(topic=topic).status == 200
    with site.open() as quiz:
        set_due(quiz, "s001", in_days(1))
        assert sitting_of(quiz, quiz.student("s001")).phase == phase
