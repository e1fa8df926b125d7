"""The pages' scripts, in Chromium."""

import re

import pytest

from quizgen.course.online import mark_saved_answers

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=20_000)
SUM, DOUBLE = "[name='add.sum']", "[name='add.double']"


@pytest.fixture
def tab(browser, site, on_loopback):
    """Opens a tab as s001, at the link with this text. No script may fail, nor break the policy."""
    address, faults = on_loopback(site.app), []

    def open_tab(link="The quiz"):
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(address + site.link("s001"))
        page.get_by_role("link", name=link).click()
        page.wait_for_load_state()
        return page

    with browser.new_context(viewport={"width": 360, "height": 640}) as context:
        yield open_tab
    assert not faults


def type_and_save(page, field, text):
    page.fill(field, text)
    page.press(field, "Enter")
    expect(page.locator("#status")).to_have_text("All saved")


def test_typing_is_read_and_saved_and_survives_a_dropped_connection(site, tab):
    right, page = site.issue().right("s001"), tab()
    page.fill(SUM, "1/7")
    expect(page.locator(".reading mfrac")).to_be_visible()
    expect(page.locator("#status")).to_have_text("All saved")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.route("**/save", lambda route: route.abort())
    page.fill(SUM, right["add.sum"])
    page.get_by_role("button", name="Hand in").click()
    expect(page.locator("#status")).to_contain_text("Not saved")
    page.reload()
    expect(page.locator(SUM)).to_have_value(right["add.sum"])
    page.unroute("**/save")
    expect(page.locator("#status")).to_have_text("All saved")
    page.fill(DOUBLE, right["add.double"])
    page.get_by_role("button", name="Hand in").click()
    expect(page.get_by_text("Handed in on")).to_be_visible()
    assert site.points() == {"s001": 6}


def test_a_second_tab_asks_before_it_overwrites(site, tab):
    site.issue()
    first, second = tab(), tab()
    type_and_save(first, SUM, "111")
    second.fill(SUM, "222")
    second.get_by_role("button", name="Keep the other").click()
    expect(second.locator(SUM)).to_have_value("111")
    type_and_save(second, SUM, "333")
    first.fill(SUM, "444")
    expect(first.locator("#status")).to_have_text("An answer is not saved")
    assert site.quiz("s001").value("add.sum") == "333"
    first.get_by_role("button", name="Use the one").click()
    expect(first.locator("#status")).to_have_text("All saved")
    assert site.quiz("s001").value("add.sum") == "444"


def test_checking_a_question_shows_the_mistake_and_locks_what_is_right(site, tab):
    right, page = site.issue("feedback: immediate").right("s001"), tab()
    type_and_save(page, SUM, site.subtracted)
    expect(page.locator(".verdict").first).to_be_empty()
    page.get_by_role("button", name="Check question 1").click()
    expect(page.locator(".verdict").first).to_contain_text("You subtracted.")
    page.fill(SUM, right["add.sum"])
    page.get_by_role("button", name="Check question 1").click()
    expect(page.locator(SUM)).not_to_be_editable()
    assert site.points() == {"s001": 2}


def test_when_time_runs_out_the_page_turns_into_feedback(site, tab, wait):
    right, page = site.issue("time_limit: 10 minutes").right("s001"), tab()
    expect(page.locator("#timer")).to_have_text(re.compile(r"(9:\d\d|10:00) left"))
    type_and_save(page, SUM, right["add.sum"])
    wait(600)
    page.evaluate("endsAt -= 600000")
    expect(page.get_by_text("2 of 10")).to_be_visible()


def test_ticked_boxes_are_saved(site, tab):
    site.issue(questions="questions: [kinds]")
    page = tab()
    for option in ("Sure", "Mean", "Variance"):
        page.get_by_label(option).check()
    expect(page.locator("#status")).to_have_text("All saved")
    with site.open() as quiz:
        mark_saved_answers(quiz)
    assert site.points() == {"s001": 2}


def test_without_script_ticked_boxes_can_be_cleared(site, browser, on_loopback):
    address = on_loopback(site.issue(questions="questions: [kinds]").app)
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(address + site.link("s001"))
        page.goto(f"{address}/assignments/quiz")
        for is_ticked in (True, False):
            for option in ("Mean", "Variance"):
                page.get_by_label(option).set_checked(is_ticked)
            with page.expect_navigation():
                page.get_by_role("button", name="Hand in").click()
            assert site.points() == {"s001": 1 if is_ticked else 0}
    assert not site.quiz("s001").soup.select("input[checked]")


def test_practice_by_keyboard(site, tab):
    site.issue()
    page = tab("Practice")
    page.get_by_role("button", name="Start practising").press("Enter")
    expect(page.locator("#line")).to_be_focused()
    page.wait_for_load_state()
    page.keyboard.type("22/7")
    expect(page.locator("#line-reading")).to_contain_text("3.143")
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("Incorrect.")
    expect(page.locator("#line")).to_be_focused()
    page.get_by_role("button", name="Solution").press("Enter")
    expect(page.get_by_role("button", name="Next problem")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("Problem 2")
