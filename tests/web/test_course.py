"""A course's folder, as assignments come and go."""

import shutil
import sys

import pytest


def test_a_damaged_assignment_does_not_stop_the_others(site):
    (site.issue().folder / "broken").mkdir()
    (site.folder / "broken" / "assignment.sqlite").write_text("not a database")
    assert site.quiz("s001").status == 200 and "broken" not in site.enter("s001").text
    assert "broken" in site.enter("staff").text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot delete a file that is served")
def test_an_assignment_that_is_deleted_and_issued_afresh_is_served_afresh(site):
    site.issue().quiz("s001").post({"add.sum": "1"})
    shutil.rmtree(site.folder / "quiz")
    page = site.issue(questions="questions: [coin]").quiz("s001")
    assert "A coin" in page.text and "Handed in" not in page.text
