"""Who may reach what."""

import logging
import re

import pytest

from quizgen.course.people import set_withdrawn
from quizgen.web import access, limits, links
from quizgen.web.app import create_app
from quizgen.web.course import Course
from tests.web.conftest import Visitor


def addresses(app):
    """Every address of the application that is not marked public, with each of its methods."""
    for rule in app.url_map.iter_rules():
        if getattr(app.view_functions[rule.endpoint], "access", "") != "public":
            path = re.sub(r"<(int:)?[^>]+>", lambda m: "1" if m[1] else "quiz", rule.rule)
            yield from ((method, path) for method in rule.methods & {"GET", "POST"})


def test_an_address_alone_opens_nothing(site):
    client = site.issue().visitor().client
    statuses = {
        client.open(path, method=method).status_code for method, path in addresses(site.app)
    }
    assert statuses == {401}


def test_a_student_reaches_no_staff_page(site):
    page = site.issue().quiz("s001")
    data, client = page.hidden() | {"student": "s002"}, page.visitor.client
    staff = [(method, path) for method, path in addresses(site.app) if path.startswith("/staff")]
    statuses = {client.open(f"{p}?student=s002", method=m, data=data).status_code for m, p in staff}
    assert len(staff) > 8 and statuses == {403}


def test_no_field_or_query_names_another_student(site):
    site.issue().quiz("s002").post({"add.sum": "424242"})
    page = site.enter("s001").visitor.get("/assignments/quiz?student=s002")
    assert "424242" not in page.html + page.post({"add.sum": "1"}, student="s002").html
    assert site.quiz("s002").value("add.sum") == "424242"


@pytest.mark.parametrize(
    "path", ["/assignments/..", "/assets/app.py", "/assets/..%2Fapp.py", "/quiz/assignment.sqlite"]
)
def test_no_address_leads_to_a_file(site, path):
    assert site.issue().enter("s001").visitor.get(path).status == 404


def test_a_post_needs_the_persons_own_token_and_this_origin(site):
    page, other = site.issue().quiz("s001"), site.quiz("s002")
    for token in ("", "é", other.hidden()["csrf"]):
        assert page.post({"add.sum": "1"}, csrf=token).status == 403
    for origin in ("https://other.example", "http://localhost:81", "null"):
        data = page.hidden() | {"add.sum": "1"}
        assert page.visitor.post(page.path, data, headers={"Origin": origin}).status == 403
    assert site.points() == {}


def test_an_altered_link_or_cookie_signs_nobody_in(site):
    link = site.issue().link("s001")
    for altered in (link[:-1], link.replace("/1-", "/2-"), link + "é", "/in/99-x"):
        assert site.visitor().get(altered).status == 403
    name, value = site.visitor().client.get(link).headers["Set-Cookie"].split(";")[0].split("=")
    for cookie, status in ((value, 200), (f"2{value[1:]}", 401), (link[4:], 401)):
        visitor = site.visitor()
        visitor.client.set_cookie(name, cookie)
        assert visitor.get("/").status == status


def test_a_sign_in_ends_by_signing_out_by_age_and_by_revoking(site, wait):
    assert site.issue().enter("s001").follow("Müller").post().status == 401
    old, visitor = site.link("s001"), site.enter("s001").visitor
    links.revoke(site.course, "s001@example.edu")
    assert visitor.get("/").status == 401 and visitor.get(old).status == 403
    assert visitor.get(site.link("s001")).status == 200
    wait(access.SIGN_IN_SECONDS + 1)
    assert visitor.get("/").status == 401


def test_a_withdrawn_student_does_not_get_in(site):
    page = site.issue().quiz("s001")
    with site.open() as quiz:
        set_withdrawn(quiz, "s001", True)
    assert page.post({"add.sum": "1"}).status == 404
    assert "The quiz" not in page.visitor.get("/").text


def test_pages_load_nothing_from_elsewhere_and_are_not_kept_or_framed(site):
    page = site.issue().quiz("s001")
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'self'" in policy
    assert page.headers["Cache-Control"] == "no-store"
    assert page.headers["Referrer-Policy"] == "same-origin"
    assert not re.search(r"(src|href)=\"(\w+:|//)", page.html)


def test_a_fault_is_logged_without_the_link(site, caplog, monkeypatch):
    link = site.issue().link("s001")
    monkeypatch.setattr(access, "sign_in", lambda *_: 1 / 0)
    with caplog.at_level(logging.DEBUG):
        page = site.visitor().get(link)
    assert page.status == 500 and "Zero" not in page.html
    assert "ZeroDivisionError" in caplog.text and link[-20:] not in caplog.text


def test_requests_have_limits_of_size_and_of_each_persons_rate(site, monkeypatch):
    monkeypatch.setattr(limits, "PER_PERSON", (5, 0.001))
    site.issue().app = create_app(site.course)
    page = site.quiz("s001")
    assert page.post({"add.sum": "1" * limits.MAX_REQUEST_BYTES}).status == 413
    assert [page.visitor.get("/you").status for _ in range(5)][-1] == 429
    assert site.quiz("s002").status == 200


def test_behind_https_under_a_path_cookies_are_secure_and_addresses_keep_the_path(site):
    with Course(site.issue().folder, "https://quiz.example/stats") as course:
        client = create_app(course).test_client()
        reply = client.get(f"/stats{site.link('s001')}", base_url="https://quiz.example")
        assert "Secure" in reply.headers["Set-Cookie"] and reply.location == "/stats/"
        assert '"/stats/assignments/quiz"' in client.get("/", base_url="https://quiz.example").text


def test_practice_on_ones_own_computer_is_closed_to_other_sites(bank):
    visitor = Visitor(create_app(None, bank))
    assert visitor.get("/", headers={"Host": "rebound.example:8000"}).status == 403
    token = visitor.get("/").hidden()
    assert visitor.post("/practice/start", {}).status == 403
    foreign = {"Origin": "http://localhost:9"}
    assert visitor.post("/practice/start", token, headers=foreign).status == 403
    assert visitor.get("/staff/mastery").status == 404
