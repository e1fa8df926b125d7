import pytest


@pytest.mark.parametrize("heading", ["1.1", "Q1 (1)", "Response 1-1"])
def test_two_numbers_are_not_run_together_into_another_question(course, heading):
    course.issue(questions="questions: [{template: coin, repeat: 11}]", roster="s001\n")
    course.grade(course.table([["student", heading, "Aufgabe 2"], ["s001", "77", "88"]]))
    with course.open() as quiz:
        parts = quiz.marks_of("s001").parts
    assert parts[1].answer == "88"
    assert parts[10].answer != "77"


@pytest.mark.parametrize("part", ["first", "group", "time", "code"])
def test_a_part_that_is_called_as_another_column_is_never_a_silent_zero(course, part):
    course.edit("bank/add.yaml", "  double: {ask", f"  {part}: {{ask")
    course.issue()
    course.grade(course.table([["student", "sum", part], ["s001", "1", "77"]]))
    mark = course.parts("s001")[part]
    assert (mark.answer, bool(mark.review)) == (f"{part}: 77", True)


def test_files_pasted_into_a_form_with_no_heading_that_we_know(timed):
    rows = [[f"2030-09-2{k} 10:00", timed.text(f"s00{k}")] for k in (1, 2)]
    timed.grade(timed.table([["Tidsstämpel", "Klistra in filen"], *rows]))
    assert timed.points() == {"s001": 10, "s002": 9}


def test_a_student_s_column_may_stand_where_a_form_has_its_row_numbers(timed):
    row = ["s001", "2030-09-20 10:00", "2030-09-22 10:00", *timed.right("s001").values()]
    timed.grade(timed.table([["student", "Began", "Ended", "sum", "double", "value"], row]))
    assert timed.points() == {"s001": 9}


def test_a_row_s_number_names_nobody_but_a_paper_s_code_must_agree(course):
    course.issue(roster="id\n1\n2\n")
    with course.open() as quiz:
        code = quiz.student("2").code
    rows = [["1", "2", code, "77"], ["2", "1", code, "77"], ["1", "9", "", "77"]]
    fates = course.fates(course.table([["ID", "student", "code", "sum"], *rows]))
    assert fates == ["graded", "not the uploader's", "unknown student"]


def test_a_row_for_each_question(issued):
    total, double, value = issued.right("s001").values()
    rows = [["s001", "add", total, double], ["s001", "2", value, ""]]
    issued.grade(issued.table([["student", "question", "a", "b"], *rows]))
    assert issued.points() == {"s001": 10}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("student,sum,add sum\ns001,1,2", "are for the same part"),
        ("Section,sum\nA,1", "No column names the students"),
    ],
)
def test_a_table_that_cannot_be_read_names_the_cause(issued, table, cause):
    assert cause in issued.grade(issued.write("t.csv", table)).outcomes[0].detail


def test_a_row_that_spills_past_the_header_is_reviewed(issued):
    issued.grade(issued.write("t.csv", "student,sum,double\ns001,77,5,88"))
    assert "more cells than the header" in issued.parts("s001")["sum"].review
