"""The staff's pages, the review queue among them."""

from quizgen.web.views import review
from tests.web.conftest import in_days


def test_the_class_list_shows_who_has_started_and_their_points_so_far(site):
    site.issue().quiz("s001").post(site.right("s001"))
    site.quiz("s002").save({"add.sum": site.right("s002")["add.sum"]})
    page = site.quiz("staff")
    rows = [" ".join(row.text.split()) for row in page.soup.select("tbody tr")]
    assert "Handed in" in rows[0] and "10 / 10" in rows[0]
    assert "Started" in rows[1] and "2 / 10" in rows[1] and "Not started" in rows[2]
    assert len(page.visitor.get(f"{page.path}?find=álvarez").soup.select("tbody tr")) == 1


def test_the_report_includes_answers_that_are_only_saved(site):
    site.issue().right("s001")
    site.quiz("s001").save({"add.sum": site.subtracted})
    assert "subtracted" in site.quiz("staff").follow("Report").text


def test_an_override_and_an_extension(site):
    page = site.issue(f"due: {in_days(-1)}").quiz("staff").follow("Müller")
    assert "Give a reason" in page.post(do="override", place="add.sum", value="1,5").text
    assert "above the max" in page.post(do="override", place="add.sum", value="3", reason="R").text
    page.post(do="override", place="add.sum", value="1,5", reason="Shown in class")
    page.post(do="override", place="frac.", value="4", reason="Shown in class")
    assert site.points() == {"s001": 5.5}
    assert page.post(form=1, do="due", value="some day").status == 400
    page.post(form=1, do="due", value=in_days(1))
    assert site.quiz("s001").soup.form and not site.quiz("s002").soup.form


def test_extra_time_does_not_reopen_it_for_one_who_has_seen_the_keys(site, wait):
    site.issue("time_limit: 10 minutes")
    papers = [site.quiz(id).post({"add.sum": "1"}) for id in ("s001", "s002")]
    wait(601)
    assert "Adding gives" in site.quiz("s001").text
    pages = [site.quiz("staff").follow(name) for name in ("Müller", "Álvarez")]
    seen, unseen = (page.post(form=1, do="extra", value="50%") for page in pages)
    assert "may have seen their keys" in seen.text and "their keys" not in unseen.text
    assert [paper.post({"add.sum": "2"}).status for paper in papers] == [403, 200]
    assert seen.soup.find("button", value="reopen")
    seen.post(do="reopen")
    assert papers[0].post({"add.sum": "2"}).status == 200


def test_a_restarted_clock_and_a_revoked_link(site, wait):
    paper = site.issue("time_limit: 1 minute").quiz("s001").post({"add.sum": "1"})
    wait(61)
    page = site.quiz("staff").follow("Müller")
    page.post(do="restart")
    assert site.quiz("s001").value("add.sum") == "1"
    assert site.link("s001") not in page.html or page.post(do="revoke").status == 200
    assert paper.visitor.get("/").status == 401


def test_two_markers_cannot_decide_one_answer_twice(site):
    site.issue().quiz("s001").post({"add.sum": "2*(", "add.double": "about ("})
    first, second = (
        site.enter("staff").visitor.get("/staff/assignments/quiz/review") for _ in "12"
    )
    rest = first.post(do="points", points="1")
    assert "another marker" in second.post(do="none").text and site.points() == {"s001": 1}
    done = rest.post(do="read", meant=site.right("s001")["add.double"])
    assert "No answer is waiting" in done.text and site.points() == {"s001": 5}


def test_a_decision_does_not_fall_on_a_newer_answer(site):
    paper = site.issue().quiz("s001").post({"add.sum": "2*("})
    queue = site.enter("staff").visitor.get("/staff/assignments/quiz/review")
    paper.post({"add.sum": "3*("})
    assert "newer answer" in queue.post(do="all").text and site.points() == {"s001": 0}


def test_a_preview_marks_answers_and_stores_nothing(site):
    preview = site.issue(f"opens: {in_days(1)}\ntime_limit: 5").quiz("staff").follow("Preview")
    right = site.right("s001")
    assert "Reads as" in preview.save(right).json["fields"]["add.sum"]["reading"]
    assert preview.post(right).text.count("Correct.") == 3
    with site.open() as quiz:
        assert quiz.store.sitting(quiz.student("s001")).started is None and not site.points()


def test_the_review_queue_is_in_the_order_of_the_paper_and_lets_students_through(site, monkeypatch):
    site.issue().quiz("s001").post({"frac.value": "1*(", "add.sum": "3*("})
    site.quiz("s002").post({"add.sum": "2*("})
    staff, turns = site.enter("staff").visitor, []
    monkeypatch.setattr(review, "in_turns", lambda items: turns.append(items) or items)
    page = staff.get("/staff/assignments/quiz/review")
    assert [answer.text for answer in page.soup.select(".typed")] == ["2*(", "3*(", "1*("]
    assert "1(a) · 2" in page.text and {student.id for student in turns[0]} == {"s001", "s002"}
