"""Drives launches in Chromium, inside the LMS's page."""

import json
import shutil
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest

api = pytest.importorskip("playwright.sync_api", reason="the browser tests need playwright")


@contextmanager
def chromium(profile, **preferences):
    """The preferences are those that Chromium's own settings page writes."""
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if not (program := next(found, None)):
        pytest.skip("the browser tests need chromium on PATH")
    (profile / "Default").mkdir(parents=True)
    (profile / "Default/Preferences").write_text(json.dumps({"profile": preferences}), "utf-8")
    with (
        api.sync_playwright() as tool,
        tool.chromium.launch_persistent_context(profile, executable_path=program) as context,
    ):
        context.set_default_timeout(20_000)
        yield context.pages[0]


def framed(page, lms, address):
    page.goto(f"{lms.url}/frame?{urlencode({'src': address})}")
    return page.frame_locator("iframe")


def test_with_third_party_cookies_blocked_and_with_none_kept_in_a_frame(linked, lms, tmp_path):
    with chromium(tmp_path / "profile", cookie_controls_mode=1) as page:
        query = {"openid_configuration": f"{lms.url}/configuration", "registration_token": "leave"}
        page.add_init_script("addEventListener('message', (event) => (window.told = event.data))")
        framed(page, lms, f"{linked.invite()}?{urlencode(query)}")
        page.wait_for_function("window.told?.subject === 'org.imsglobal.lti.close'")

        frame = framed(page, lms, lms.login_url(linked.teacher(choosing=True)))
        frame.get_by_role("button", name="Quiz 1").click()
        frame.get_by_text("Added to the course").wait_for()

        ana = linked.ana(custom=lms.items[0]["custom"])
        frame = framed(page, lms, lms.login_url(ana))
        frame.get_by_role("link", name="Ana Álvarez").click()
        assert "signed in as ana" in frame.locator("main form").inner_text()

        # Some browsers drop even a partitioned cookie in a frame.
        inner = linked.app.wsgi_app

        def without_cookies_in_frames(environ, start_response):
            if environ.get("HTTP_SEC_FETCH_DEST") == "iframe":
                environ.pop("HTTP_COOKIE", None)
            return inner(environ, start_response)

        linked.app.wsgi_app = without_cookies_in_frames
        frame = framed(page, lms, lms.login_url(linked.ben()))
        with page.context.expect_page() as opened:
            frame.get_by_role("link", name="Open in a new window").click()
        opened.value.get_by_role("link", name="Ben Brown").wait_for()
        assert "Quiz 1" in opened.value.locator("main").inner_text()

        page.goto(linked.url + linked.staff_link)
        page.goto(f"{linked.url}/lti")
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("button", name="Unlink").click()
        assert "Course ours" in linked.text()
        page.once("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Unlink").click()
        page.get_by_text("No course is linked yet").wait_for()
