from collections import Counter
from pathlib import Path

import pytest

from quizgen import QuizgenError
from quizgen.course.handout.pack import read_pack
from quizgen.course.issuing import issue


def logins(count):
    return "login\n" + "".join(f"u{k}\n" for k in range(count))


def test_late_enrolments_and_new_questions_change_nothing_issued(issued, cli):
    issued.hand_in("s001")
    before = issued.keys(cli)
    issued.edit("bank/add.yaml", "a + b", "a + b + 1")
    questions = Path("quiz.yaml").read_text().partition("\n")[2] + "  - coin\n"
    result = issued.issue(questions=questions, roster="Student ID,Login\n4101,S001\n4104,s004\n")
    after = issued.keys(cli)
    assert [student.id for student in result.added] == ["s004"]
    assert "The template add has changed" in result.notes[0]
    assert all(after[s][q] == before[s][q] for s in before for q in before[s])
    assert all(list(keys) == ["add", "frac", "coin"] for keys in after.values())
    assert after["s004"]["add"]["parts"][0]["key"] == issued.right("s004")["sum"]
    assert (issued.points(), issued.parts("s001")["next"].status) == ({"s001": 10}, "blank")
    assert len(read_pack(Path("quiz/handout")).problems_of("s004")) == 3


def test_issuing_again_remembers_the_bank(issued):
    assert len(issue("quiz.yaml", "quiz", roster=issued.write("r", "s009")).added) == 1


def test_another_assignment_is_not_issued_into_the_same_folder(issued):
    with pytest.raises(QuizgenError, match='already holds "Quiz 2"'):
        issued.issue(questions="questions: [coin]")


def test_problems_differ_while_variants_last_and_are_then_shared_evenly(course, cli):
    course.edit("bank/seventh.yaml", "100, 900", "1, 14")
    result = course.issue(questions="questions: [seventh, coin]", roster=logins(12))
    keys = course.keys(cli).values()
    assert len({paper["seventh"]["values"]["k"] for paper in keys}) == 12
    assert sorted(Counter(paper["coin"]["values"]["k"] for paper in keys).values()) == [4, 4, 4]
    assert result.notes == ("coin: 12 students share 3 problems.",)


def test_repeats_never_give_a_student_one_problem_twice(course, cli):
    questions = """questions:
      - {template: coin, repeat: 3}
      - {id: pick, one_of: [add, seventh], points: 1.5, repeat: 2}"""
    assert course.issue(questions=questions, roster=logins(12)).plan.points == 6
    for paper in course.keys(cli).values():
        assert {paper[id]["values"]["k"] for id in ("coin", "coin-2", "coin-3")} == set("123")
        assert {paper[id]["template"] for id in ("pick", "pick-2")} == {"add", "seventh"}


def test_issuing_by_count(course, cli):
    course.write("exam.yaml", "questions: [poisson/contribution]")
    assert cli("issue", "exam.yaml", "--count", 2, "--out", "quiz").exit_code == 0
    first = course.keys(cli)
    issue("exam.yaml", "quiz", count=3)
    assert list(course.keys(cli)) == ["1", "2", "3"]
    assert course.keys(cli)["2"] == first["2"]
    assert "either --roster FILE or --count" in cli("issue", "exam.yaml").output


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("questions:\n  - add\n  - ad", 'quiz.yaml:5: There is no template "ad". Did you mean add'),
        ("questions:\n  - {template: add, point: 3}", "Did you mean points"),
        ("questions:\n  - {one_of: [add, coin]}", "differ in points"),
        ("questions:\n  - {id: x, template: add}\n  - {id: x, template: coin}", "Two questions"),
        ("questions:\n  - {template: add, points: -1}", "not a number from 0"),
        ("questions:\n  - {template: add, points: 0}", "more than 0 points"),
        ("questions:\n  - {template: add, tolerance: {summ: 1%}}", "Did you mean sum"),
        ("questions:\n  - {template: add, tolerance: loose}", "not a tolerance"),
        ("due: 01/02/2026\nquestions: [add]", "quiz.yaml:3: .* the day or the month"),
        ("due: Friday\nquestions: [add]", "is not a time"),
        ("due: 2026-01-02\ntimezone: Mars/Base\nquestions: [add]", "quiz.yaml:4: .*time zone"),
        ("due: 2026-01-02\nlate: harsh\nquestions: [add]", "not a late policy"),
        ("late: 10%\nquestions: [add]", "needs a time"),
    ],
)
def test_faults_in_the_assignment_file(course, text, message):
    with pytest.raises(QuizgenError, match=message):
        course.issue(questions=text)
    assert not Path("quiz").exists()


def test_a_handout_whose_store_is_missing_is_not_replaced(issued):
    pack = Path("quiz/handout/pack.json").read_bytes()
    Path("quiz/assignment.sqlite").unlink()
    with pytest.raises(QuizgenError, match="holds its keys, is missing"):
        issued.issue()
    assert Path("quiz/handout/pack.json").read_bytes() == pack
    assert not Path("quiz/assignment.sqlite").exists()


def test_an_inserted_question_changes_no_number_and_takes_no_id(course, cli):
    course.issue(questions="questions: [add, seventh]")
    with pytest.raises(QuizgenError, match='would take the id "add"'):
        course.issue(questions="questions: [{template: add, points: 9}, add, seventh]")
    result = course.issue(questions="questions: [coin, add, seventh]")
    assert "coin is number 3" in result.notes[0]
    assert "No mark would change" in cli("regrade", "quiz").output
    assert read_pack(Path("quiz")).questions == ("add", "seventh", "coin")


def test_a_question_s_tolerance_replaces_one_that_the_template_works_out(course):
    course.edit("bank/seventh.yaml", "k + 1/7}", "k + 1/7, tolerance: <<k/1000000>>}")
    course.issue(questions="questions: [{template: seventh, tolerance: 1%}]")
    with course.open() as quiz:
        part = quiz.paper("s001").items[0].problem.parts[0]
    assert part.check(str(course.values("s001")["k"] + 0.6)).status == "correct"
