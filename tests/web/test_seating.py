"""One account for each person, whatever the assignments' rosters call them."""

import pytest

from quizgen.course.enrolment import enrol
from quizgen.course.roster.students import Person, Student
from quizgen.web.seating import _is_one_person
from tests.web.test_links import table


def titles(page):
    return [link.text for link in page.soup.select("main a")]


def test_one_link_serves_rosters_that_name_a_student_differently(site):
    site.issue().link("s001")
    roster = "email,name\ns001@example.edu,Jürgen Müller\nnew@example.edu,New Sample\n"
    site.issue(roster=roster, name="test")
    assert titles(site.enter("s001")) == ["The quiz", "The test"]
    newcomer = site.enter("new@example.edu")
    assert "The quiz" not in newcomer.text
    assert newcomer.visitor.get("/assignments/quiz").status == 404


@pytest.mark.parametrize(
    ("first", "second", "is_one"),
    [
        ("Jurgen Muller", "Müller, Jürgen", True),
        ("Jurgen Muller", "Juergen Mueller", True),
        ("Jon Smyth", "John Smith", True),
        ("Ben Brown", "Benjamin K. Brown", True),
        ("Brown, B.", "Ben Brown", True),
        ("Ana Álvarez", "Ana Alvarez-Ruiz", True),
        ("王小明", "小明 王", True),
        ("", "Ana Álvarez", True),
        ("Ana Álvarez", "Ben Brown", False),
        ("John Smith", "Jane Smith", False),
        ("John Smith", "Joan Smith", False),
        ("Ana Li", "Ana Orr", False),
        ("Jan Jansen", "Piet Jansen", False),
        ("Sample 1", "Sample 12", False),
        ("王小明", "王小红", False),
    ],
)
def test_names_that_one_person_could_have(first, second, is_one):
    one, other = (Student("7", name, "", {"id": "7"}) for name in (first, second))
    assert _is_one_person(one, other) == _is_one_person(other, one) == is_one


def test_an_id_that_two_rosters_give_to_two_people_opens_only_the_first_ones_work(site, cli):
    site.issue(roster="id,name\n1,Ana Sample\n2,Jon Example\n").link("1")
    site.issue(roster="id,name\n1,Ben Other\n2,John Example\n", name="test")
    ana = site.enter("1")
    assert titles(ana) == ["The quiz"] and ana.visitor.get("/assignments/test").status == 404
    assert titles(site.enter("2")) == ["The quiz", "The test"]
    refusal, staff = cli("links", site.folder, "--out", site.home / "a.csv"), site.enter("staff")
    assert refusal.exit_code == 1 and not (site.home / "a.csv").exists()
    for text in (" ".join(refusal.output.split()), staff.text):
        assert "1 (Ben Other) may not be Ana Sample" in text and "--same-person test/1" in text
    assert "/in/" not in staff.follow("The test").follow("Ben Other").html


def test_a_new_surname_needs_a_second_identifier_or_staffs_word(site, cli):
    site.issue().link("s001")
    roster = "login,name,email\ns001,Jürgen Roth,s001@example.edu\ns002,María Roth,\n"
    site.issue(roster=roster, name="test")
    assert [len(titles(site.enter(id))) for id in ("s001", "s002")] == [2, 1]
    for place, code in [("s002", 1), ("test/s001", 1), ("test/s002", 0)]:
        assert cli("links", site.folder, "--same-person", place).exit_code == code
    assert len(titles(site.enter("s002"))) == 2 and len(table(site, cli)) == 3


@pytest.mark.parametrize("name", ["exam", "test"])
def test_an_account_follows_a_corrected_roster(site, cli, name):
    links = table(site.issue(), cli)
    with site.open() as quiz:
        enrol(quiz, [Person("Zoe Roth", {"login": "s001"})])
    site.issue(roster="login,name\ns001,Zoe Roth\n", name=name)
    assert table(site, cli) == links
    assert len(titles(site.enter("s001"))) == 2 and "Zoe Roth" in site.enter("s001").html


def test_two_people_whose_other_identifiers_differ_have_rows_that_say_who_is_who(site, cli):
    site.issue(roster="id,name,email\n1,Ana Sample,ana@example.edu\n")
    site.issue(roster="id,name,email\n1,Ben Other,ben@example.edu\n", name="test")
    rows = {who: titles(site.visitor().get(link)) for who, link in table(site, cli).items()}
    assert rows == {
        "Ana Sample (1, ana@example.edu)": ["The quiz"],
        "Ben Other (1, ben@example.edu)": ["The test"],
    }
