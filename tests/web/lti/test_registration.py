import re

from quizgen.web.lti.records import Platform

TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"


def test_an_invitation_registers_its_lms_once(site, lms):
    invitation = site.invite(f" {lms.url}/course/view.php?id=3 ")
    assert "quizgen is registered" in site.register(invitation).text
    assert lms.tool["initiate_login_uri"] == f"{site.url}/lti/login"
    assert f"Issuer {lms.url}, client ID tool-1" in site.text()
    lms.paths.clear()
    assert site.register(invitation).status_code == 403
    assert not lms.paths


def test_nothing_is_fetched_without_an_invitation_for_that_lms(site, lms, wait):
    cancelled, old = site.invite(), site.invite()
    site.post("/invite", cancel=cancelled.rpartition("/")[2])
    for invitation in (f"{site.url}/lti/register/guess", cancelled, site.invite(site.url)):
        assert site.register(invitation).status_code == 403
    wait(8 * 86400)
    assert "out of date" in site.register(old).text
    assert (lms.paths, site.course.store.find(Platform)) == ([], [])


def test_a_failed_registration_says_why_and_keeps_the_invitation(site, lms):
    invitation = site.invite()
    for fault, said in [
        ({"issuer": site.url}, "claims to be another LMS"),
        ({"registration_endpoint": f"{lms.url}/gone"}, "refused the registration (404"),
        ({"registration_endpoint": f"{lms.url}/moved"}, "answered with a redirect"),
    ]:
        lms.configuration = fault
        assert said in site.register(invitation).text
    lms.configuration = {}
    assert site.register(invitation).status_code == 200


def test_canvas_is_asked_for_its_placements_and_identifiers(site, lms):
    about = {"product_family_code": "canvas"}
    lms.configuration = {"https://purl.imsglobal.org/spec/lti-platform-configuration": about}
    site.register(site.invite())
    asked, by_hand = lms.tool[TOOL], site.browser().get("/lti/canvas.json").json
    assert "assignment_selection" in asked["messages"][0]["placements"]
    assert asked["https://canvas.instructure.com/lti/privacy_level"] == "public"
    assert asked["custom_parameters"] == by_hand["custom_fields"]
    assert lms.tool["scope"].split() == by_hand["scopes"]


def test_an_lms_set_up_by_hand_launches(site, lms):
    site.issue()
    urls = {f"{name}_url": f"{lms.url}/{name}" for name in ("auth", "token", "keys")}
    fields = {"issuer": f"{lms.url} ", "client_id": "tool-1"} | urls
    refused = site.post("/platforms", **fields | {"keys_url": "/keys"})
    assert "not an address that starts with https://" in refused.text
    site.post("/platforms", **fields)
    site.launch(site.teacher())
    site.approve()
    assert site.who(site.ana()) == "ana"


def test_only_staff_set_things_up(linked):
    linked.launch(linked.ana(), student := linked.browser())
    token = re.search('name="csrf" value="(.+?)"', student.get("/you").text)[1]
    assert student.get("/lti").status_code == 403
    for path in ("invite", "platforms", "courses/x", "people", "people/undo", "retry"):
        assert linked.browser().post(f"/lti/{path}").status_code == 401
        assert "for staff" in student.post(f"/lti/{path}", data={"csrf": token}).text
