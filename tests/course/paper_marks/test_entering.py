"""The quiz has 1a for 2 points, 1b for 4 and 2 for 4. Expected totals are added by hand."""

import csv
import io
import json
from fractions import Fraction

import pytest
from openpyxl import Workbook

from quizgen.course.paper_marks import blank_table, enter_marks
from quizgen.course.review import awaiting_review, decide, override
from quizgen.errors import QuizgenError


def enter(course, *tables):
    paths = [course.write(f"marker{k}.csv", table) for k, table in enumerate(tables, 1)]
    with course.open() as quiz:
        return enter_marks(quiz, paths)


def test_the_blank_table_filled_in_reaches_the_export(issued, cli):
    with issued.open() as quiz:
        header, *rows = csv.reader(io.StringIO(blank_table(quiz).decode("utf-8-sig")))
    assert header == ["student", "name", "code", "1a (2)", "1b (4)", "2 (4)", "total"]
    rows[0][3:], rows[1][3:], rows[2][6] = [2, 3.5, 0, 5.5], [1, 4, 4, ""], 0
    said = cli("marks", "quiz", issued.table([header, *rows])).stdout
    assert "Recorded marks for 2 students." in said and "No mark yet: s003." in said
    records = json.loads(cli("export", "quiz", "--format", "json").stdout)
    assert [(r["student"], r["points"], r["status"]) for r in records] == [
        ("s001", 5.5, "graded"),
        ("s002", 9, "graded"),
    ]


@pytest.mark.parametrize(
    "table",
    [
        "student,1a,1b,2\ns001,1.5,4,3",
        "Midterm marks\n\nEmail;Q1(a);Q1(b);Q2;Total\nS001@example.edu;1,5;4;3;8,5\n;;;;\n",
        "Student ID\t1a /2\t1b [max 4]\tQuestion 2 (4 pts)\tNotes\n4101\t1½\t4\t3/4\tneat",
        "student,1,2\ns001,5.5,3",
        "student,1.a,1.b,Q1 total,2,Sum\nMax,2,4,6,4,10\ns001,1.5,4,5.5,3,8.5\nMean,1,,,,",
        "student,add sum,add double,frac\ns001,1.5,4,3\ns002,absent,,\ns003,,,",
        'name,1a,1b,2\n"Müller, Jürgen",1.5,4,3',
        "Candidate,1a,1b,2\ns001,1.5,4,3",
        "Section,Konto,1a,1b,2\nA,s001@example.edu,1.5,4,3",
    ],
)
def test_tables_as_markers_keep_them(issued, table):
    enter(issued, table)
    assert issued.points() == {"s001": Fraction(17, 2)}


def test_a_workbook_with_a_sheet_for_each_marker_and_paper_codes(issued):
    book = Workbook()
    with issued.open() as quiz:
        code = quiz.student("s002").code
        for rows in ([["code", "1a", "1b"], [code.lower(), 2, 0.5]], [["code", 2], [code, 4]]):
            sheet = book.create_sheet()
            for row in rows:
                sheet.append(row)
        book.save("marks.xlsx")
        enter_marks(quiz, ["marks.xlsx"])
    assert issued.points() == {"s002": Fraction(13, 2)}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("s002,2.5,4,4,", "marker1.csv:3: s002, 1a: 2.5 is above the maximum of 2."),
        ("s002,-1,4,4,", '"-1" is not a number of points from 0 to 2.'),
        ("s002,1/2,4,4,", "can be read in two ways"),
        ("s002,2,4,4,9", "s002: the total is 9, but the marks add up to 10."),
        ("s002,,,,9", "only a total"),
        ("s020,2,4,4,", '"s020" is not on the roster.'),
        ("s001,2,3,4,", "s001, 1b: 3 here, but 4 at marker1.csv:2."),
        ("s002,1,5,4,4,9.5", "more cells than the header"),
    ],
)
def test_one_fault_records_nothing(issued, row, message):
    with pytest.raises(QuizgenError) as raised:
        enter(issued, f"student,1a,1b,2,total\ns001,2,4,4,10\n{row}")
    assert message in str(raised.value) and "Mend 1 fault" in str(raised.value)
    assert issued.points() == {}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("student,1a,1c\ns001,1,1", 'has no part "c"'),
        ("student,1a,3\ns001,1,1", 'The column "3" is for no question'),
        ("student,1.1,1.2\ns001,1,1", 'The column "1.1" names no part'),
        (
            "student,1a (5)\ns001,1\ns002,1",
            "is worth 2 on the paper.\nNothing was recorded. Mend 1",
        ),
        ("student,1a,1b,1\ns001,1,1,3", "1 is 3, but its parts add up to 2."),
        ("student,name,1a\ns001,María Álvarez,1", "names both s001"),
        ("student,code,1a\ns001,BB2BBB,1", "No paper of this assignment has the code"),
        ("student,total\ns001,7", "no column of points"),
        ("student,1a\ns001,", "no marks"),
    ],
)
def test_a_table_that_does_not_fit_the_paper(issued, table, message):
    with pytest.raises(QuizgenError) as raised:
        enter(issued, table)
    assert message in str(raised.value)


def test_an_empty_cell_waits_for_the_next_marker_or_for_review(issued):
    entered = enter(issued, "student,1a,1b,2,total\ns001,2,4,,6\ns002,1,-,,1")
    assert [student.id for student in entered.incomplete] == ["s001", "s002"]
    enter(issued, "student,1a,1b,2\ns001,,,3\ns002,,,4")
    with issued.open() as quiz:
        [group] = awaiting_review(quiz)
        assert (group.label, [case.student.id for case in group.cases]) == ("1(b)", ["s002"])
        decide(quiz, group.cases, Fraction(1, 2))
        assert quiz.awaiting_review() == 0 and [s.id for s in quiz.missing()] == ["s003"]
    assert issued.points() == {"s001": 9, "s002": 7}


def test_corrections_replace_marks_and_are_listed(issued):
    enter(issued, "student,1a,1b,2\ns001,2,4,1\ns002,1,1,1\ns003,0,0,0")
    entered = enter(issued, "student,1,2\ns001,,3\ns002,5,1\ns003,absent,")
    changes = [(c.student.id, c.label, c.before, c.after) for c in entered.corrections]
    assert changes[0] == ("s001", "2(a)", 1, 3)
    assert issued.points() == {"s001": 9, "s002": 6}
    assert enter(issued, "student,1,2\ns002,5,1").unchanged == 1


def test_clearing_a_part_leaves_the_whole_question_s_mark_beside_it(issued):
    enter(issued, "student,1,2\ns001,5,1")
    enter(issued, "student,1,1a\ns001,5,clear")
    assert issued.points() == {"s001": 6}


def test_paper_marks_outlast_overrides_and_keep_their_share(issued, cli):
    enter(issued, "student,1a,1b,2\ns001,2,2,1")
    with issued.open() as quiz:
        assert override(quiz, "s001", Fraction(5), reason="Appeal", question="1").points == 6
        assert override(quiz, "s001", None, reason="", question="1").points == 5
    issued.edit("quiz.yaml", "points: 4", "points: 8")
    cli("regrade", "quiz", "--apply")
    assert issued.points() == {"s001": 6}


def test_paper_marks_join_typed_answers(issued):
    issued.hand_in("s001", value="")
    enter(issued, "student,2\ns001,2.5")
    assert issued.points() == {"s001": Fraction(17, 2)}


def test_marks_given_to_grade_by_mistake_hold_nobody_afterwards(issued):
    table = "student,1a,1b,2\ns001,2,4,4\ns002,1,4,0"
    assert issued.fates(issued.write("m.csv", table)) == ["held", "held"]
    enter(issued, table)
    with issued.open() as quiz:
        assert quiz.held() == {}


def test_a_student_who_was_handed_another_version(course):
    course.issue("versions: 2")
    enter(course, "student,version,1,2\ns001,b,6,4")
    assert course.values("s001") == course.values("s002") != course.values("s003")
    with pytest.raises(QuizgenError, match="has marks for version B, not A"):
        enter(course, "student,version,1,2\ns001,A,6,4")


@pytest.mark.parametrize("who", ["s020,Max Sample", "s020,Min", ",N. Sample"])
def test_an_unknown_student_is_not_taken_for_a_row_of_maximums(issued, who):
    table = f"student,name,1,2\ns001,,6,4\n{who},5,4\n,Class average,5.5,4\nMax points,,6,4"
    with pytest.raises(QuizgenError, match=r"(?s)csv:3: .*Mend 1 fault"):
        enter(issued, table)


def test_parts_may_be_called_as_the_blank_tables_own_columns_are(course, write_bank):
    parts = ", ".join(f"{id}: {{ask: A, answer: '2'}}" for id in ("name", "code", "version"))
    write_bank({"words": f"title: T\nquestion: Q\nparts: {{{parts}}}"})
    course.issue("versions: 2", "questions: [words]")
    with course.open() as quiz:
        header, first, *_ = blank_table(quiz).decode("utf-8-sig").splitlines()
    enter(course, f"{header}\n{first.removesuffix(',,,,')},1,0,1,2")
    assert course.points() == {"s001": 2}
