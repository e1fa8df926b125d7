import re
from pathlib import Path

import pytest

from quizgen import QuizgenError
from quizgen.course.handout.pack import read_pack


def test_a_shared_identifier_is_not_used_as_an_id(course):
    result = course.issue(roster="number,student id,email\n,0,a@example.edu\n,0,b@example.edu\n")
    assert [student.id for student in result.added] == ["a@example.edu", "b@example.edu"]


FULL = "login,name,student number,email"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"{FULL}\nar1,Ana Roy,71,ar1@example.edu", f"{FULL}\nnew1,Ana Roy,71,new1@example.edu"),
        (f"{FULL}\nar1,Ana Roy,71,ar1@example.edu", f"{FULL}\nnew1,Ana Lee,71,new1@example.edu"),
        ("login,student number\nar1,0071", "login,student number\nnew1,71"),
        ("login,email\nar1,ana@example.edu", "login,email\nnew1,ana@example.edu"),
        ("login,email\nar1,ana@example.edu", "login,email\nar1,new1@example.edu"),
        ("login,name\nar1,Ana Roy", "login,name,id\nnew1,Ana Roy,ar1"),
    ],
)
def test_a_changed_identifier_keeps_one_student_under_old_and_new(course, cli, before, after):
    course.issue(roster=before)
    course.hand_in("ar1", value="1")
    keys = course.keys(cli)
    new = re.search(r"new1[^,]*", after)[0]
    for roster in (after, after, before, after):
        assert course.issue(roster=roster).added == ()
    assert course.keys(cli) == keys
    pack = read_pack(Path("quiz"))
    assert pack.problems_of(new) == pack.problems_of("ar1")
    course.hand_in(new, "second.txt")
    assert course.points() == {"ar1": 10}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (f"{FULL}\ns001,Bo Chen,9999,bo@example.edu", "shares an identifier with"),
        (f"{FULL}\nbo,Bo Chen,4101,bo@example.edu", "shares an identifier with"),
        (f"{FULL}\ns001,Jürgen Müller,0004101,s002@example.edu", "both s001 .* and s002"),
        ("login,name,email\nnew1,Eva Müller,s001@example.edu", "shares an identifier with"),
        ("login,name\nnew1,Jürgen Müller", "has the name, but no identifier, of"),
    ],
)
def test_what_is_ambiguous_is_refused_with_the_cause(issued, cli, row, cause):
    keys = issued.keys(cli)
    with pytest.raises(QuizgenError, match=cause):
        issued.issue(roster=row)
    assert issued.keys(cli) == keys


@pytest.mark.parametrize(
    "roster",
    [
        "login,name,student number\nnew1,Jürgen Müller,9999",
        "login,name\ns001,Jürgen Müller\nnew1,Jürgen Müller",
    ],
)
def test_a_namesake_is_another_student(issued, roster):
    assert [student.id for student in issued.issue(roster=roster).added] == ["new1"]
