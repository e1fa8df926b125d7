import json
from collections import Counter
from datetime import UTC, datetime, timedelta
from fractions import Fraction

import pytest

from quizgen.course.feedback import solutions_to_withhold
from quizgen.course.marks import set_extension
from quizgen.course.people import set_due, set_excused, set_extra_time, set_withdrawn
from quizgen.course.review import override
from quizgen.errors import QuizgenError

DUE = "due: 2020-03-02 23:59\ntimezone: UTC\nlate: 10% per day\n"
SECTIONS = "login,section\ns001,Lab 1\ns002,Lab 2\ns003,Lab 1 and Lab 2\ns004,Lab 10\n"


def uploaded(course, student, day):
    name = f"Quiz 2_{student}_attempt_2020-{day}-12-00-00_answers.txt"
    return course.grade(course.zip({name: course.text(student)}))


def test_an_extension_ends(course, cli):
    course.issue(DUE)
    for student in ("s001", "s002", "s003"):
        said = cli("override", "quiz", student, "--due", "2020-03-05").stdout
    assert "due 2020-03-05 23:59 UTC. After that it loses 10% per day." in said
    for student, day in (("s001", "03-05"), ("s002", "03-07"), ("s003", "04-30")):
        uploaded(course, student, day)
    assert course.points() == {"s001": 10, "s002": 8, "s003": 0}
    assert "10 -> 7" in cli("override", "quiz", "s001", "--due", "none").stdout


def test_a_fixed_lateness_says_what_it_forgave_and_gives_way_to_an_extension(course, cli):
    course.issue(DUE)
    assert "--due" in cli("override", "quiz", "s001", "--late", "0", "--reason", "Ill").stdout
    assert "was 59 days late" in " ".join(uploaded(course, "s001", "04-30").notes)
    assert course.points() == {"s001": 10}
    cli("override", "quiz", "s001", "--due", "2020-03-05")
    assert course.points() == {"s001": 0}


def test_an_lms_lengthens_the_instructors_extension_but_never_ends_it(course):
    course.issue(DUE)
    with course.open() as quiz:
        student = quiz.student("s001")
        set_due(quiz, student, "2020-03-05 12:00")
        for day, expected in ((None, 5), (4, 5), (9, 9)):
            set_extension(quiz, student, day and datetime(2020, 3, day, 12))
            assert quiz.terms(student).due == datetime(2020, 3, expected, 12, tzinfo=UTC)
        with pytest.raises(QuizgenError, match="before the class's due time"):
            set_due(quiz, student, "2020-03-01")


@pytest.mark.parametrize(
    ("limit", "extra", "minutes"),
    [("80", "25%", 100), ("1 hour 30 minutes", "15 min", 105), ("1:20", "+1h", 140)],
)
def test_extra_time(course, limit, extra, minutes):
    course.issue(f"time_limit: {limit}\nopens: 2020-03-01\ntimezone: UTC")
    with course.open() as quiz:
        terms = set_extra_time(quiz, "s001", extra)
        assert terms.time_limit == timedelta(minutes=minutes) > quiz.terms("s002").time_limit
        assert terms.opens == datetime(2020, 3, 1, tzinfo=UTC)
        assert set_extra_time(quiz, "s001", None) == quiz.terms("s002")
        with pytest.raises(QuizgenError, match="such as 25% or 15 minutes"):
            set_extra_time(quiz, "s001", "1.5")


@pytest.mark.parametrize(
    "setting", ["time_limit: soon", "time_limit: 0", "opens: 2020-03-03", "versions: 27"]
)
def test_a_bad_setting_is_named_by_its_line(course, setting):
    with pytest.raises(QuizgenError, match=r"quiz\.yaml:5: "):
        course.issue(DUE + setting)


def test_a_withdrawn_student_is_in_no_output_until_reinstated(issued, cli):
    issued.hand_in("s001", sum="1 +")
    cli("override", "quiz", "s001", "--withdraw")
    cli("override", "quiz", "s002", "--withdraw")
    issued.issue()
    graded = issued.hand_in("s003")
    assert (graded.students, graded.missing, graded.awaiting_review) == (1, (), 0)
    records = json.loads(cli("export", "quiz", "--format", "json", "--missing", "zero").stdout)
    assert [record["student"] for record in records] == ["s003"]
    cli("override", "quiz", "s001", "--reinstate")
    assert issued.points() == {"s001": 8, "s003": 10}


def test_review_of_one_section(course, cli):
    course.issue(roster=SECTIONS)
    for student in ("s001", "s002", "s003", "s004"):
        course.hand_in(student, value="1 +")
    cli("review", "quiz", "--section", "lab 1", "--all", "full")
    assert course.points() == {"s001": 10, "s002": 6, "s003": 10, "s004": 6}
    course.issue(roster=SECTIONS.replace("Lab 10", "Lab 1"))
    with course.open() as quiz:
        assert [student.id for student in quiz.in_section("Lab 1")] == ["s001", "s003", "s004"]
        with pytest.raises(QuizgenError, match="Choose from: Lab 1, Lab 2"):
            quiz.in_section("Lab")


def test_versions_are_even_and_stay_as_they_were_dealt(course):
    def roster(size):
        return "login,section\n" + "".join(f"s{k:03},{'XYZ'[k % 3]}\n" for k in range(size))

    def dealt():
        with course.open() as quiz:
            return {p.student: (p.version, *(i.variant for i in p.items)) for p in quiz.papers()}

    course.issue("versions: 3", roster=roster(9))
    first = dealt()
    # Dealt in turn, every student of a section would have one version.
    assert len({(student.sections, paper) for student, paper in first.items()}) > 6
    course.issue("versions: 3", roster=roster(11))
    assert first.items() <= dealt().items()
    assert sorted(Counter(dealt().values()).values()) == [3, 4, 4]
    questions = "questions: [{template: add, points: 6}, {id: frac, template: seventh}, coin]"
    course.issue("versions: 3", questions, roster(11))
    assert len(set(dealt().values())) == len({paper[3] for paper in dealt().values()}) == 3
    with pytest.raises(QuizgenError, match="cannot change"):
        course.issue("versions: 2", questions, roster(11))


@pytest.mark.parametrize("leave", [set_withdrawn, set_excused])
def test_a_classmate_who_will_not_sit_holds_back_no_solution(course, leave):
    course.issue("versions: 2")
    course.hand_in("s001")
    with course.open() as quiz:
        assert ("s001", "add") in solutions_to_withhold(quiz)
        leave(quiz, "s003", True)
        assert not solutions_to_withhold(quiz)


def test_titles(course):
    course.issue("titles: none", "questions: [add, {template: coin, title: Warm-up}]")
    with course.open() as quiz:
        assert [item.title for item in quiz.paper("s001").items] == ["", "Warm-up"]


def test_a_whole_question_is_overridden_once_and_its_parts_keep_their_verdicts(issued):
    issued.hand_in("s001", double="7")
    with issued.open() as quiz:
        marks = override(quiz, "s001", Fraction(3), reason="Good method", question="1")
        assert (marks.points, marks.points_of("add")) == (7, 3)
        assert marks.questions["add"].reason == "Good method"
        assert [(part.credit, part.decided) for part in marks.parts] == [(1, ""), (0, ""), (1, "")]
        assert quiz.marks_of("s001") == marks
        with pytest.raises(QuizgenError, match="one mark for the whole"):
            override(quiz, "s001", Fraction(1), reason="x", question="add", part="b")
