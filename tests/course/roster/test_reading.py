import io

import openpyxl
import pytest

from quizgen import QuizgenError
from quizgen.course.roster.reading import read_roster


def roster_of(course, content):
    return read_roster(course.write("roster", content))[0]


@pytest.mark.parametrize(
    "content",
    [
        pytest.param("007\n008\n", id="list"),
        pytest.param("# my class\n007\n\n008", id="list-with-comment"),
        pytest.param("STAT 201 roster\n\n007\n008\n", id="list-with-title"),
        pytest.param("student\r007\r008\r", id="old-mac-line-ends"),
        pytest.param("Matric\n007\n008\n", id="list-with-unknown-heading"),
        pytest.param("007,Ann Lee\n008,Bo Li\n", id="no-header"),
        pytest.param("Name;Student ID\nLee, Ann;007\nLi, Bo;008\n", id="semicolons"),
        pytest.param("sep=;\nName;Student ID\nLee;007\nLi;008\n", id="excel-separator-line"),
        pytest.param("STAT 201\n\nID,Name\n007,Ann\n,\n008,Bo\nTotal: 2,\n", id="title-and-footer"),
        pytest.param(' USERNAME , Name\n 007 ,Ann\n="008",Bo\n', id="padding-and-protection"),
        pytest.param("id\n007\n008\n007\n", id="repeated-row"),
        pytest.param("id\tname\n007\tZoë\n008\tJosé\n".encode("utf-16"), id="utf-16"),
        pytest.param("Student,Login\nAnn Lee,007\nBo Li,008\n", id="student-holds-names"),
        pytest.param("Username\n007\n008\nprof_previewuser\n", id="preview-user"),
    ],
)
def test_rosters_as_people_save_them(course, content):
    people = roster_of(course, content)
    assert [list(person.identifiers.values()) for person in people] == [["007"], ["008"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_names_survive_their_encoding(course, encoding):
    [person] = roster_of(course, "login,name\ns1,Zoë Müller\n".encode(encoding))
    assert person.name == "Zoë Müller"


def test_addresses_copied_from_a_mail_and_a_list_of_names(course):
    people = roster_of(course, "Ann Lee <a@example.edu>\nBo Li <b@example.edu>\n")
    assert list(map(str, people)) == ["Ann Lee (a@example.edu)", "Bo Li (b@example.edu)"]
    assert [p.identifiers for p in roster_of(course, "Name\nAnn Lee\n")] == [{"id": "Ann Lee"}]


def test_a_login_that_is_also_a_heading_loses_nobody(course):
    assert len(roster_of(course, "ann\nsid\nbo\n")) == 3


def test_headings_in_an_unknown_language_leave_the_emails(course):
    people = roster_of(course, "Imię,Nazwisko,Adres\nA,B,a@example.edu\nC,D,c@example.edu\n")
    assert [p.identifiers for p in people] == [{"email": f"{x}@example.edu"} for x in "ac"]


def test_a_workbook_keeps_the_zeros_that_it_shows(course):
    book = openpyxl.Workbook()
    for row in [["Class list"], [], ["Student number", "Name"], [4101, "Ann"], ["0004102", "Bo"]]:
        book.active.append(row)
    book.active["A4"].number_format = "0000000"
    book.save(content := io.BytesIO())
    people = roster_of(course, content.getvalue())
    assert [person.identifiers["number"] for person in people] == ["0004101", "0004102"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no students"),
        ("login,name\ns1,Ann\ns1,Bo\n", 'the login "s1"'),
        ("id,name\n1.23457E+11,Ann\n", "Line 2: a spreadsheet has rounded"),
        ('id,name\n1,"Ann\n2,Bo\n3,Cy\n', "Line 2: a quote is opened"),
        (b"\xd0\xcf\x11\xe0 old", "Save it as .xlsx"),
        (b"PK\3\4xl/workbook.xml", "damaged"),
        ("Section,Time\nA,9:00\n", "No column names the students"),
        ("s001,s002,s003,s004\n", "a line of their own"),
        (f"id,name\n1,{'A' * 201}\n", "Line 2: a name or id is over 200"),
        ("login,name\ns001,Ann\ns002,Bo\0\n", "Line 3 holds a NUL"),
    ],
)
def test_bad_rosters_name_the_file_and_the_cause(course, content, message):
    with pytest.raises(QuizgenError, match=f"^roster: .*{message}"):
        roster_of(course, content)


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(
            "100-01 ,Lee ,Ann ,C , , , , ,alee\n100-02 ,Li ,Bo ,C , , , , ,bli\n"
            "100-03 ,Fox ,Cy ,C , , , ,cy@example.edu ,cfox\n",
            id="webwork",
        ),
        "s001,Ann Lee,none\ns002,Bo Li,bo@example.edu\ns003,Cy Fox,cy@example.edu\n",
        "ann,Ann Lee,-\nbo,Bo Li,bo@example.edu\ncy,Cy Fox,cy@example.edu\n",
        "s001,Sid,Lee\ns002,Bo,Li\ns003,Cy,Fox\n",
        "Lee,Ann,s001\nLast,Bo,s002\nFox,Cy,s003\n",
        "sid\nbo\ncy\n",
        "g1,s001\ng1,s002\ng1,s003\n",
        "s001 Ann Lee\ns002 Bo Li\ns003 Cy Fox\n",
    ],
)
def test_a_list_with_no_header_loses_nobody(course, content):
    ids = [next(iter(person.identifiers.values())) for person in roster_of(course, content)]
    assert len(set(ids)) == len(ids) == 3
    assert not any(" " in id for id in ids)


@pytest.mark.parametrize(
    "header", ["FAMILIENNAME;VORNAME;E-MAIL", "Zuname;Vorname;E-Mail", "Nazwisko;Imię;Adres"]
)
def test_surnames_are_kept(course, header):
    people = roster_of(course, f"{header}\nLee;Ann;a@example.edu\nLi;Ann;b@example.edu\n")
    assert [person.name for person in people] == ["Lee, Ann", "Li, Ann"]


@pytest.mark.parametrize("header", ['Vorname:"E-Mail":Ort:"Aufgabe: 1"', 'Ad:Posta:Yer:"Ödev: 1"'])
def test_colons_as_separators(course, header):
    people = roster_of(course, f"{header}\nAnn:a@example.edu::-\nBo:b@example.edu::-\n")
    assert [p.identifiers for p in people] == [{"email": f"{x}@example.edu"} for x in "ab"]


def test_an_ods_roster(course, ods):
    people = roster_of(course, ods([["Student number", "Name"], ["007", "Ann"], [8, "Bo"]]))
    assert [str(person) for person in people] == ["Ann (007)", "Bo (8)"]


def test_an_ods_file_that_repeats_a_cell_is_refused_before_it_is_read(course, ods):
    row = (
        '<table:table-row table:number-rows-repeated="5000"><table:table-cell '
        'table:number-columns-repeated="16000" {}/></table:table-row>'
    )
    assert len(roster_of(course, ods([["login"], ["ann"]], row.format("")))) == 1
    with pytest.raises(QuizgenError, match="20,000,000 cells"):
        roster_of(
            course, ods([["login"]], row.format('office:value-type="float" office:value="1"'))
        )
