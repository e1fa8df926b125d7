"""Each mark is 10, less a point for each day begun after 04:59 UTC on 22 September 2030."""

from datetime import datetime

import openpyxl
import pytest

PARTS = ["sum", "double", "value"]


def form(course, headings, *rows):
    """Each row is what stands before the right answers of s001, s002 and so on."""
    answers = (course.right(f"s00{k}").values() for k in range(1, len(rows) + 1))
    body = [[*row, *right] for row, right in zip(rows, answers, strict=True)]
    return course.table([[*headings, *PARTS], *body])


@pytest.mark.parametrize(
    ("headings", "times"),
    [
        (["Carimbo de data/hora"], ["2030/09/24 9:57:33 AM GMT-3"]),
        (["タイムスタンプ"], ["2030/09/24 9:57:33 午後 GMT+9"]),
        (["Aikaleima"], ["24.9.2030 klo 14.03.00"]),
        (["Zeit"], ["Dienstag, 24. September 2030 um 13:39:50 Mitteleuropäische Sommerzeit"]),
        (["Zeit"], ["24. September 2030 um 13:39:50 Mitteleuropa\u0308ische Sommerzeit"]),
        (["Begonnen", "Beendet"], ["20. September 2030 14:00", "24. September 2030 14:03"]),
        (["Date", "Time"], ["9/24/2030", "2:03 PM"]),
        (["Due", "Received"], ["2030-09-21 23:59", "2030-09-24 14:03"]),
        (["Completion time", "Last modified time"], ["9/20/30 14:00", "9/24/30 14:03"]),
        (["Sent"], ["47750.6"]),
        (["Sent"], ["1916488980"]),
    ],
)
def test_the_time_is_found_by_its_contents(timed, headings, times):
    timed.grade(form(timed, [*headings, "Konto"], [*times, "s001@example.edu"]))
    assert timed.points() == {"s001": 7}


def test_microsoft_forms_in_french_and_with_no_accounts(course):
    course.issue("due: 2030-09-21\nlate: 10% per day", roster="id,email\n2,a@x.edu\n1,b@x.edu\n")
    book, start, end = openpyxl.Workbook(), datetime(2030, 9, 20), datetime(2030, 9, 22, 9)
    book.active.append(["ID", "Heure de début", "Heure de fin", "E-mail", "Et le vôtre ?", *PARTS])
    book.active.append([1, start, end, "anonyme", "a@x.edu", *course.right("2").values()])
    book.active.append([2, start, start, "anonyme", "b@x.edu", *course.right("1").values()])
    book.save("form.xlsx")
    course.grade("form.xlsx")
    assert course.points() == {"2": 9, "1": 10}


def test_a_form_with_no_heading_that_we_know(timed):
    timed.grade(form(timed, ["Tidsstämpel", "Vem är du?"], ["2030-09-24 10.00.00", "s001"]))
    assert timed.points() == {"s001": 7}


def test_a_form_s_own_question_names_the_student(timed):
    timed.grade(form(timed, ["Email", "Your email"], ["anonymous", "s001@example.edu"]))
    assert timed.points() == {"s001": 10}


def test_other_rows_settle_the_order_of_day_and_month(timed):
    rows = [["10/09/2030 10:00", "s001"], ["23/09/2030 10:00", "s002"]]
    timed.grade(form(timed, ["Sent", "student"], *rows))
    assert timed.points() == {"s001": 10, "s002": 8}


@pytest.mark.parametrize(
    ("heading", "time", "advice"),
    [
        ("Timestamp", "09/10/2030 10:00", "--day-first"),
        ("Timestamp", "30/09/24 10:00", "the year may come first"),
        ("Timestamp", "2030/09/22 8:00:00 AM IST", "time zone"),
        ("Timestamp", "last night", "is not a time"),
        ("Sent", "Sep 24 14:03", "is not a time"),
        ("Sent", "20300924T140300Z", "is not a time"),
        ("Timestamp", "", "no time"),
        ("Datum", "24.09.2030", 'head that column "Timestamp"'),
    ],
)
def test_a_row_is_held_only_if_its_mark_depends_on_its_time(timed, heading, time, advice):
    second = "03/04/2030" if heading == "Datum" else "03/04/2030 10:00"
    path = form(timed, [heading, "student"], [time, "s001"], [second, "s002"])
    result = timed.grade(path)
    assert (advice in result.outcomes[0].detail, timed.points()) == (True, {"s002": 10})
    assert [student.id for student in result.held] == ["s001"]
    assert timed.grade(path, accept=["untimed"]).held == ()
    assert timed.points() == {"s001": 10, "s002": 10}


def test_lateness_that_the_instructor_set_needs_no_time(timed, cli):
    cli("override", "quiz", "s001", "--late", "2", "--reason", "x")
    timed.grade(form(timed, ["Timestamp", "student"], ["last night", "s001"]))
    assert timed.points() == {"s001": 8}


def test_nothing_is_held_where_lateness_costs_nothing(issued):
    issued.grade(form(issued, ["Timestamp", "student"], ["last night", "s001"]))
    assert issued.points() == {"s001": 10}


def test_a_typed_table_may_time_only_those_who_were_late(timed):
    rows = [["", "s001"], ["2030-09-22 10:00", "s002"], ["", "s003"]]
    timed.grade(form(timed, ["Submitted", "student"], *rows))
    assert timed.points() == {"s001": 10, "s002": 9, "s003": 10}
