"""A student's assignment, through a client with a cookie jar and no script."""

import csv
import re

import pytest

from quizgen.course import online
from quizgen.course.online import mark_is_released
from quizgen.course.people import set_due, set_extra_time
from quizgen.database import StoreError
from quizgen.web.background import mark_paused_sittings
from tests.web.conftest import in_days

VERDICT = re.compile("Correct|Incorrect|You subtracted|key:|solution|Adding gives|of 10")


def test_a_posted_form_is_in_the_export(site, cli):
    site.issue(f"due: {in_days(2)}")
    page = site.quiz("s001")
    assert len(page.soup.select("form")) == 1
    assert "Handed in" in page.post(site.right("s001") | {"frac.value": "5"}).text
    assert cli("export", site.folder / "quiz", "--out", site.home / "marks.csv").exit_code == 0
    with (site.home / "marks.csv").open(encoding="utf-8-sig") as file:
        row = next(row for row in csv.DictReader(file) if row["student"] == "s001")
    assert float(row["points"]) == 6


def test_one_form_can_be_posted_again_and_a_reload_shows_it(site):
    page = site.issue().quiz("s001")
    page.post({"add.sum": "1", "frac.value": '"><b>'})
    page.post({"add.sum": site.right("s001")["add.sum"]})
    again = site.quiz("s001")
    assert again.value("frac.value") == '"><b>' and not again.soup.select("form b")
    assert site.points() == {"s001": 2}


def test_before_the_due_time_right_and_wrong_answers_get_the_same_replies(site):
    site.issue(f"due: {in_days(2)}")
    page, right, replies = site.quiz("s001"), site.right("s001")["add.sum"], []
    for answer in (right, site.subtracted):
        saved = page.save({"add.sum": answer}, do="0")
        pages = [page.post({"add.sum": answer}, do=button) for button in ("hand in", "1", "finish")]
        pages.append(page.visitor.post("/assignments/quiz/finish", page.hidden()))
        texts = [saved.json["fields"]["add.sum"]["reading"], *(each.text for each in pages)]
        texts += [site.enter("s001").text, page.save({}, do="1").text]
        assert not VERDICT.search(" ".join(texts))
        replies.append([re.sub(r"\d\d:\d\d", "", text.replace(answer, "N")) for text in texts])
    assert replies[0] == replies[1]
    with site.open() as quiz:
        assert not mark_is_released(quiz, quiz.student("s001"))


def test_an_unreadable_or_ambiguous_answer_is_raised_beside_its_field(site):
    page = site.issue().quiz("s001").post({"add.sum": "2*(3", "frac.value": "27^1/3"})
    assert "never closed" in page.soup.select_one("[data-field='add.sum'] .reading").text
    assert "27^(1/3)" in page.soup.select_one("[data-field='frac.value'] .reading").text


def test_nothing_shows_or_is_taken_before_it_opens(site, wait):
    home = site.issue(f"opens: {in_days(1)}", "questions: [add, kinds]").enter("s001")
    assert "Not open yet" in home.text and not home.soup.select("main a")
    visitor, token = home.visitor, home.follow("Müller").hidden()
    assert "Take" not in visitor.get("/assignments/quiz").text
    assert visitor.get("/assignments/quiz/files/2/counts.csv").status == 404
    assert visitor.post("/assignments/quiz", token | {"add.sum": "1"}).status == 403
    assert visitor.post("/assignments/quiz/save", token | {"add.sum": "1"}).status == 410
    wait(86400 + 60)
    assert "Take" in visitor.get("/assignments/quiz").text and site.points() == {}


def test_a_saved_answer_counts_when_time_runs_out_and_keys_wait_for_the_due_time(site, wait):
    page = site.issue(f"due: {in_days(1)}\ntime_limit: 10 minutes").quiz("s001")
    right = site.right("s001")
    assert 595 < page.save({"add.sum": right["add.sum"]}).json["ends"] <= 600
    wait(601)
    assert page.save(right).status_code == 410 and page.post(right).status == 403
    mark_paused_sittings(site.course)
    assert site.points() == {"s001": 2}
    feedback = site.quiz("s001").text
    assert "2 of 10" in feedback and right["add.double"] not in feedback
    with site.open() as quiz:
        set_extra_time(quiz, "s001", "50%")
    assert page.post(right).status == 200 and site.points() == {"s001": 10}


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/assignments/quiz/about", {}),
        ("/assignments/quiz", {"Sec-Fetch-Site": "cross-site"}),
        ("/assignments/quiz", {"Sec-Purpose": "prefetch"}),
    ],
)
def test_only_the_student_starts_the_clock(site, path, headers):
    visitor = site.issue("time_limit: 10").enter("s001").visitor
    assert "Take" not in visitor.get(path, headers=headers).text
    assert "Not started" in visitor.get("/").text


def test_after_the_due_time_only_an_extension_lets_a_student_answer(site):
    site.issue(f"due: {in_days(-1)}")
    assert "has closed" in site.quiz("s001").text
    with site.open() as quiz:
        set_due(quiz, "s001", in_days(1))
    assert not VERDICT.search(site.quiz("s001").post(site.right("s001")).text)
    assert site.points() == {"s001": 10}


def test_late_work_loses_its_share_and_solutions_wait_until_the_student_finishes(site):
    page = site.issue(f"due: {in_days(-1.5)}\nlate: 10% per day").quiz("s001")
    assert "loses 20%" in page.text
    confirm = page.post(site.right("s001"), do="finish")
    assert "Adding gives" not in site.quiz("s001").text
    feedback = confirm.post().text
    assert "8 of 10" in feedback and "Adding gives" in feedback
    assert page.post({"add.sum": "1"}).status == 403 and site.points() == {"s001": 8}


def test_no_key_shows_while_a_classmate_with_the_same_problem_can_answer_late(site):
    site.issue(f"due: {in_days(-1)}\nlate: 10%\nversions: 1", roster="login\ns001\ns002\n")
    classmate = site.quiz("s002").post({"add.sum": "1"})
    assert "Adding gives" not in site.quiz("s001").post(site.right("s001"), do="finish").post().text
    classmate.post(do="finish").post()
    assert "Adding gives" in site.quiz("s001").text


def test_a_stale_tab_keeps_what_it_did_not_touch_and_asks_before_it_overwrites(site):
    stale, fresh = site.issue().quiz("s001"), site.quiz("s001")
    fresh.post({"add.sum": "111", "add.double": "222"})
    reply = stale.post({"add.sum": "333", "add.double": "", "frac.value": "444"})
    assert reply.status == 409 and "since saved 111" in reply.text
    assert reply.value("add.sum") == "333"
    now = site.quiz("s001")
    assert [now.value(f) for f in ("add.sum", "add.double", "frac.value")] == ["111", "222", "444"]
    assert reply.post({"add.sum": "333"}).value("add.sum") == "333"


def test_an_answer_that_is_too_long_is_refused_and_left_in_its_field(site):
    reply = site.issue().quiz("s001").post({"add.sum": "1" * 2001, "add.double": "2"})
    assert reply.status == 409 and "2,000 characters" in reply.text
    assert reply.value("add.sum") == "1" * 2001 and site.quiz("s001").value("add.double") == "2"


def test_a_full_disk_acknowledges_nothing_and_loses_nothing(site):
    page = site.issue(questions="questions: [kinds]").quiz("s001")
    assert page.save({"kinds.model": "Poisson"}).status_code == 200
    store = site.course.assignment("quiz").store
    store._run("PRAGMA max_page_count = 1")  # SQLite now reports a full disk if the file grows.
    essay = "word " * 1500
    long = {"kinds.why": essay, "kinds.roots": "1," * 900, "kinds.range": "2," * 900}
    assert page.save(long).status_code == 503
    reply = page.post(long)
    assert reply.status == 503 and reply.soup.textarea.text == essay
    store._run("PRAGMA max_page_count = 100000")
    assert reply.post(long).status == 200 and site.points() == {"s001": 1}


def test_a_store_that_cannot_be_written_shows_no_question_early(site, monkeypatch):
    def full(*_):
        raise StoreError("The disk is full.")

    account = site.issue(f"opens: {in_days(1)}").enter("s001").visitor.get("/you")
    monkeypatch.setattr(online, "save", full)
    reply = account.visitor.post("/assignments/quiz", account.hidden() | {"add.sum": "1"})
    assert reply.status == 503 and "The sum" not in reply.text


def test_immediate_feedback_names_the_mistake_and_counts_attempts(site):
    page = site.issue("feedback: immediate\nattempts: 2").quiz("s001")
    right = site.right("s001")
    assert "attempt left" not in page.post({"add.sum": "2*("}).text
    reply = page.post({"add.sum": site.subtracted}).text
    assert "You subtracted." in reply and "1 attempt left" in reply
    assert "1 attempt left" in page.post({"add.sum": site.subtracted}).text
    assert "No attempts left" in page.post({"add.sum": "7"}).text
    reply = page.post(right)
    assert "takes no more answers" in reply.text and reply.value("add.sum") == "7"
    assert site.points() == {"s001": 8}


def test_with_immediate_feedback_saving_and_reloading_tell_nothing(site, wait):
    page = site.issue("feedback: immediate").quiz("s001")
    right = site.right("s001")
    page.post({"frac.value": "5"})
    assert "Correct" not in page.save(right).text + page.post(right, do="save").text
    wait(3600)
    mark_paused_sittings(site.course)
    site.enter("staff").follow("The quiz")
    assert "Correct" not in site.quiz("s001").text and site.points() == {"s001": 0}
    checked = page.save({}, do="2").json["fields"]
    assert checked.keys() == {"frac.value"} and checked["frac.value"]["locked"]
    assert site.points() == {"s001": 4}


def test_every_kind_of_answer_and_a_data_file(site):
    page = site.issue(questions="questions: [kinds]").quiz("s001")
    with site.open() as quiz:
        problem = quiz.paper("s001").items[0].problem
    k = int(problem.values["k"])

    def letters(*texts):
        labels = [label for label in page.soup.select("label") if label.text.split()[-1] in texts]
        return [label.input["value"] for label in labels]

    answers = {"range": f"{k} ± 1", "roots": "{-1, 1}", "model": "poisson", "why": "One.\r\nTwo."}
    answers |= {"one": letters("Sure"), "many": letters("Mean", "Variance")}
    reply = page.post({f"kinds.{part}": text for part, text in answers.items()})
    assert len(reply.soup.select("input[checked]")) == 3
    assert reply.soup.textarea.text == "One.\nTwo." and site.points() == {"s001": 5}
    assert len(reply.post().soup.select("input[checked]")) == 3
    assert reply.follow("the counts").html == problem.files["counts.csv"]
    assert reply.soup.img["alt"] == "The counts"
