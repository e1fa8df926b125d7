from typing import NamedTuple

import pytest

from tests.course.conftest import course, issued  # noqa: F401


class Row(NamedTuple):
    last: str
    first: str
    login: str
    number: str
    # What the column "Quiz 2" holds.
    grade: str = ""


def canvas(rows, maximum, separator=",", mark="."):
    quote = '"' if separator == "," else ""
    lines = [
        "Student|ID|SIS User ID|SIS Login ID|Section|Quiz 1 (11)|Quiz 2 (12)|Current Score",
        "||||||Manual Posting|",
        f"    Points Possible|||||10{mark}00|{maximum}{mark}00|(read only)",
        *(
            f"{quote}{r.last}, {r.first}{quote}|{90000 + int(r.number)}|{r.number}|{r.login}|A"
            f"|7{mark}50|{r.grade.replace('.', mark)}|75{mark}00"
            for r in rows
        ),
        f"{quote}Student, Test{quote}|3||{'ab' * 20}|A|||",
    ]
    return "".join(line.replace("|", separator) + "\n" for line in lines)


def moodle(rows, maximum):
    header = (
        '"First name","Last name","ID number",Institution,"Email address",'
        '"Assignment: Quiz 1 (Real)","Assignment: Quiz 2 (Real)","Assignment: Quiz 2 (Percentage)",'
        '"Course total (Real)","Last downloaded from this course"\n'
    )
    return header + "".join(
        f"{r.first},{r.last},{r.number},,{r.login}@example.edu,7.50,{r.grade or '-'},-,7.50,17\n"
        for r in rows
    )


def brightspace(rows, maximum):
    header = (
        "OrgDefinedId,Username,Last Name,First Name,Quiz 1 Points Grade <Numeric MaxPoints:10>,"
        f"Quiz 2 Points Grade <Numeric MaxPoints:{maximum} Weight:5>,End-of-Line Indicator\r\n"
    )
    lines = (f"#{r.number},#{r.login},{r.last},{r.first},7.5,{r.grade},#\r\n" for r in rows)
    return header + "".join(lines)


def blackboard(rows, maximum):
    header = ["Last Name", "First Name", "Username", "Student ID", "Last Access"]
    header += ["Total [Total Pts: up to 30 Score] |10", "Quiz 1 [Total Pts: 10 Score] |11"]
    header += [f"Quiz 2 [Total Pts: {maximum:,} Score] |12"]
    lines = [header, *([*r[:4], "2026-09-20 10:00:30", "7.50", "7.50", r.grade] for r in rows)]
    return "".join("\t".join(f'"{cell}"' for cell in line) + "\n" for line in lines)


GRADEBOOKS = {
    "canvas": lambda *args: canvas(*args).encode(),
    "canvas-semicolon": lambda *args: canvas(*args, ";", ",").encode("utf-8-sig"),
    "moodle": lambda *args: moodle(*args).encode(),
    "brightspace": lambda *args: brightspace(*args).encode("utf-8-sig"),
    "blackboard": lambda *args: ("\ufeff" + blackboard(*args)).encode("utf-16-le"),
}


@pytest.fixture
def gradebook(course):  # noqa: F811
    """Writes an LMS's export, from rows of last name, first name, login, number and grade."""

    def write(lms, rows, maximum=10):
        return course.write(f"{lms}.txt", GRADEBOOKS[lms]([Row(*row) for row in rows], maximum))

    return write
