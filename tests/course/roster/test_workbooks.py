"""A spreadsheet takes -(3-1)^2 for 4, and we for -4."""

from pathlib import Path

import openpyxl

from quizgen.course.roster.tables import read_table


def reviews(course, student):
    """Each answer, and what a spreadsheet turned it into if that sends it to review."""
    parts = course.parts(student).values()
    return [(part.answer, part.review and part.review.split()[-4]) for part in parts]


def test_ods(issued, ods):
    row = (
        '<table:table-row table:number-rows-repeated="3"><table:table-cell/></table:table-row>'
        "<table:table-row>"
        '<table:table-cell office:value-type="string"><text:p>s002</text:p></table:table-cell>'
        '<table:table-cell table:number-columns-repeated="2" office:value-type="float" '
        'office:value="4"/>'
        '<table:table-cell table:formula="of:=-(3-1)^2" office:value-type="float" '
        'office:value="4"/>'
        "</table:table-row>"
    )
    right = issued.right("s001")
    issued.grade(issued.write("a.ods", ods([["student", *right], [4101, *right.values()]], row)))
    assert issued.points()["s001"] == 10
    assert reviews(issued, "s002") == [("4", ""), ("4", ""), ("-(3-1)^2", "formula")]


def test_xls(issued):
    """The sample was saved by LibreOffice 7.4, with the formulas -(3-1)^2 and nonsense(2)."""
    issued.grade(Path(__file__).with_name("answers.xls"))
    assert reviews(issued, "s001") == [("4", "formula"), ("the date 2030-01-02", "date"), ("5", "")]
    assert reviews(issued, "s002") == [("4", ""), ("#NAME?", "formula"), ("1/7", "")]


def test_a_gradebook_may_follow_a_sheet_of_notes(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Exported in autumn"])
    book.create_sheet().append(["Email address", "Quiz 2 (Real)"])
    book.save(tmp_path / "grades.xlsx")
    assert read_table(tmp_path / "grades.xlsx").header == ["Email address", "Quiz 2 (Real)"]
