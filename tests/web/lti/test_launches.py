import time

import jwt
from bs4 import BeautifulSoup

from quizgen.web.lti.records import LmsCourse, Platform
from quizgen.web.lti.services import key_pair

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
ROLES = "http://purl.imsglobal.org/vocab/lis/v2/"
STAFF = "tess (LMS), with the rights of staff"


def is_signed_in(browser):
    return browser.get("/you").status_code == 200


def test_a_launch_leads_to_what_the_link_is_for(linked):
    assert "Quiz 1" in linked.launch(linked.ana()).text
    assert "bayes" in linked.launch(linked.ana(custom={"topic": "bayes"})).request.url
    assert linked.launch(linked.ana(custom={})).request.path == "/"
    assert "staff" in linked.launch(linked.teacher()).request.path
    assert "quizgen does not have" in linked.launch(linked.ana(custom={"assignment": "x"})).text
    by_address = {f"{CLAIM}target_link_uri": f"{linked.url}/lti/launch?assignment=quiz"}
    assert "quiz" in linked.launch(linked.ana(custom={}, claims=by_address)).request.path


def test_only_a_role_in_this_course_counts(linked):
    teaches_elsewhere = f"{ROLES}institution/person#Instructor", f"{ROLES}membership#Learner"
    assert linked.who(linked.ana(roles=teaches_elsewhere)) == "ana"
    assert linked.who(linked.teacher()) == STAFF
    assistant = (f"{ROLES}membership/Instructor#TeachingAssistant",)
    assert linked.who(linked.Visit("t2", "Tess", "tess", assistant)) == STAFF
    test_user = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"
    for roles in [
        (),
        (f"{ROLES}membership#Mentor",),
        (f"{ROLES}institution/person#Administrator",),
        (f"{ROLES}membership#Learner", test_user),
    ]:
        assert linked.who(linked.ben(roles=roles)) is None


def test_another_course_on_the_same_lms_gets_nothing(linked):
    theirs = {"context": "theirs"}
    assert linked.who(linked.teacher(**theirs)) is None
    assert linked.who(linked.ana(**theirs)) is None
    assert linked.who(linked.Visit("u9", "Olga Orr", "olga", **theirs)) is None
    assert linked.who(linked.teacher(claims={f"{CLAIM}deployment_id": "2"})) is None
    choosing = linked.launch(linked.teacher(choosing=True, **theirs))
    assert "Quiz 1" not in choosing.text
    code = linked.course.store.get(LmsCourse, title="Course theirs").id
    assert code in choosing.text and code in linked.text()
    with linked.open() as quiz:
        assert [student.id for student in quiz.students] == ["ana", "ben"]


def test_a_student_who_is_refused_is_not_left_as_the_one_before(linked):
    linked.launch(linked.ana(), shared := linked.browser())
    assert is_signed_in(shared)
    linked.launch(linked.Visit("u7", "Ben Brown", "bbrown"), shared)
    assert not is_signed_in(shared)


def test_unlinking_a_course_signs_its_teachers_out(linked):
    linked.launch(linked.teacher(), browser := linked.browser())
    assert is_signed_in(browser)
    linked.post("/platforms", remove=linked.course.store.get(Platform).id)
    assert not is_signed_in(browser)
    assert browser.get(linked.lms.login_url(linked.ana())).status_code == 403


def test_forged_and_expired_launches_are_refused(linked, lms):
    def refusal(visit, alter=lambda token: token):
        fields = linked.begin(visit, browser := linked.browser())
        reply = browser.post("/lti/launch", data=fields | {"id_token": alter(fields["id_token"])})
        assert reply.status_code == 403 and not is_signed_in(browser)
        return reply.text

    def signed_again(key=None, algorithm="RS256", **changes):
        def alter(token):
            claims = jwt.decode(token, options={"verify_signature": False}) | changes
            claims = {name: value for name, value in claims.items() if value is not None}
            secret = lms.signer.get_platform_private_key() if key is None else key or None
            return jwt.encode(claims, secret, algorithm, {"kid": lms.signer.get_kid()})

        return alter

    for alter in [
        signed_again(key_pair(linked.course.store)[0]),
        signed_again("", "none"),
        signed_again("s" * 32, "HS256"),
        signed_again(aud="tool-2"),
        signed_again(iss=linked.url),
        signed_again(exp=None),
        lambda token: "not a token",
    ]:
        assert "could not be verified" in refusal(linked.ana(), alter)
    assert "another window" in refusal(linked.ana(), signed_again(nonce="mine"))
    assert "another tool" in refusal(linked.ana(claims={"azp": "tool-2"}))
    assert "out of date" in refusal(linked.ana(lifetime=-120))
    assert "which course" in refusal(linked.ana(claims={f"{CLAIM}context": "ours"}))
    assert "kind of launch" in refusal(linked.ana(claims={f"{CLAIM}message_type": "Other"}))


def test_a_launch_works_once_in_the_browser_that_began_it(linked, wait):
    browser, other = linked.browser(), linked.browser()
    linked.begin(linked.ben(), other)
    assert (
        "another browser"
        in other.post("/lti/launch", data=linked.begin(linked.ana(), browser)).text
    )
    first, second, slow = (linked.begin(linked.ana(), browser) for _ in range(3))
    assert browser.post("/lti/launch", data=second).status_code == 303
    assert browser.post("/lti/launch", data=first).status_code == 303
    assert "used already" in browser.post("/lti/launch", data=first).text
    wait(601)
    assert "out of date" in browser.post("/lti/launch", data=slow).text


def test_an_lms_whose_clock_is_a_little_ahead_launches(linked, wait):
    wait(30)
    assert linked.who(linked.ana(claims={"nbf": int(time.time())})) == "ana"


def test_keys_are_fetched_only_when_the_lms_has_a_new_one(linked, lms, wait):
    lms.paths.clear()
    assert linked.who(linked.ana()) == "ana"
    lms.signer.key = "tool"
    lms.signer.set_platform_public_key(key_pair(linked.course.store)[1])
    assert linked.who(linked.ana()) is None
    assert not lms.paths
    wait(11)
    assert linked.who(linked.ana()) == "ana"
    assert lms.paths == ["/keys"]


def test_deep_linking_needs_no_cookie_and_returns_a_graded_link(linked, lms):
    def posted(reply, **fields):
        form = BeautifulSoup(reply.text, "html.parser").main.form
        fields |= {one["name"]: one["value"] for one in form.select("input")}
        return form["action"], fields

    fields = linked.begin(linked.teacher(choosing=True), linked.browser())
    choices = linked.browser().post("/lti/launch", data=fields)
    items = []
    for choice in ("assignment quiz", "topic bayes"):
        action, fields = posted(choices, choice=choice)
        action, reply = posted(linked.browser().post(action, data=fields))
        assert action == f"{lms.url}/chosen"
        items += lms.validate_deeplinking_resp(reply)
        data = lms.tool_validate_and_decode(reply["JWT"])
        assert data["https://purl.imsglobal.org/spec/lti-dl/claim/data"] == "kept"
    assert items[0]["lineItem"] == {"label": "Quiz 1", "scoreMaximum": 10}
    assert items[1]["custom"] == {"topic": "bayes"} and "lineItem" not in items[1]
    assert "Quiz 1" in linked.launch(linked.ana(custom=items[0]["custom"])).text
    assert linked.launch(linked.ana(choosing=True)).status_code == 403
    assert linked.browser().post("/lti/choose", data={"ticket": "made up"}).status_code == 403
