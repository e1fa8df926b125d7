from pathlib import Path

import pytest

NAMES = [
    "123456-54321 - A0004101 - Jürgen Müller- 24 September, 2030 203 PM - a.txt",
    "123456-54321 - Müller Jürgen 99- Sep 24, 2030 1045 pm - a.txt",
    "123456-54321 - J. M. 0004101 - 24 septembre 2030 14 h 03/a.txt",
    "123456-54321 - Jürgen Müller - 2030-09-24 1403/a - 1 May 2030 100 AM.txt",
    "123456-54321 - Jürgen Müller - 24 de septiembre de 2030 2_03 p. m./a.txt",
    "123456-54321 - Jürgen Müller - 9_24_2030 203 PM/a.txt",
    "123456-54321 - Jürgen Müller - Sep 24, 2030 203 PM.txt",
    "Quiz 2_s001_poging_2030-09-24-22-45-00_a.txt",
    "Quiz_2_s001_пробa_2030-09-24-22-45-00_a.txt",
]


@pytest.mark.parametrize("name", NAMES)
def test_other_spellings_keep_their_time_and_uploader(timed, name):
    assert timed.fates(timed.zip({name: timed.text("s002")})) == ["not the uploader's"]
    timed.grade(timed.zip({name: timed.text("s001")}))
    assert timed.points() == {"s001": 7}


def test_utf_8_names_in_a_zip_that_does_not_say_so(timed):
    path = timed.zip({"1-2 - J##rgen M##ller - Sep 24, 2030 203 PM/a.txt": timed.text("s001")})
    content = path.read_bytes().replace(b"J##rgen M##ller", "Jürgen Müller".encode())
    timed.grade(timed.write(path, content))
    assert timed.points() == {"s001": 7}


@pytest.mark.parametrize("folder", ["09-24 - quiz - late", "2030-2031 - Stats", "stat_201_2030_x"])
def test_an_instructor_s_own_folder_is_no_lms_s(timed, folder):
    timed.write(f"{folder}/a.txt", timed.text("s001"))
    assert (timed.fates(folder), timed.points()) == (["graded"], {"s001": 10})


def test_blackboard_s_time_of_download_is_no_student_s(timed):
    name = "gradebook_stat_Quiz_2030-09-28-10-00-00/Quiz_s001_attempt_2030-09-20-10-00-00_a.txt"
    timed.grade(timed.zip({name: timed.text("s001")}))
    assert timed.points() == {"s001": 10}


def test_a_file_keeps_the_name_of_its_folder(timed):
    timed.grade(timed.write(NAMES[2], timed.text("s001")))
    assert timed.points() == {"s001": 7}


@pytest.mark.parametrize(
    "name",
    [
        "1-2 - Jürgen Müller - 24 Smarch 2030 203 PM/a.txt",
        "Jürgen Müller - Sep 24, 2030 203 PM - a.txt",
        "Quiz 2/Müller, Jürgen(s001)/Submission attachment(s)/a.txt",
        "Jürgen Müller_7_assignsubmission_file/a.txt",
        "1-2 - Ed Fox - Sep 20, 2030 203 PM/a.txt",
    ],
)
def test_held_work_shows_in_the_status_and_never_becomes_a_zero(timed, cli, name):
    timed.hand_in("s002")
    result = cli("grade", "quiz", timed.zip({name: timed.text("s001")}), "answers.txt")
    assert (result.exit_code, "Held: 1" in result.output) == (1, True)
    output = cli("export", "quiz", "--missing", "zero", "--out", "marks.csv").output
    assert "could not mark: s001" in output
    assert [row[:4] for row in Path("marks.csv").read_text("utf-8").split("\n")[1:-1]] == [
        "s002",
        "s003",
    ]


def test_an_upload_that_cannot_be_read_is_not_missing_work(timed):
    result = timed.grade(timed.zip({"Quiz 2_s001_attempt_2030-09-20-10-00-00_a.pdf": b"%PDF"}))
    assert ([s.id for s in result.held], len(result.missing)) == (["s001"], 2)
    assert timed.hand_in("s001").held == ()


def test_a_middle_name_on_one_side_is_the_same_person(timed):
    timed.grade(timed.zip({"müllerjürgenkarl_1_2_a.txt": timed.text("s001")}))
    assert timed.points() == {"s001": 10}


@pytest.mark.parametrize(
    "name",
    [
        "{0}_{1}_5_a.txt",
        "anon_{0}_5_a.txt",
        "{1}-9 - {0} - Sep 20, 2030 203 PM/a.txt",
        "Quiz_{0}_attempt_2030-09-20-10-00-00_a.txt",
        "{0}_{1}_assignsubmission_file/a.txt",
    ],
)
def test_two_uploaders_never_write_one_student_s_marks(listed, name):
    own = {name.format("annie", 1): listed.text("s001")}
    other = {name.format("bobby", 2): listed.text("s001", sum="1")}
    fates = [listed.fates(listed.zip(z), accept=["untimed"]) for z in (own | other, own, other)]
    assert fates == [["held", "held"], ["graded"], ["held"]]
    assert listed.points() == {"s001": 10}


def test_one_uploader_cannot_answer_for_two_students(listed):
    files = {f"annie_1_{k}_a.txt": listed.text(f"s00{k}") for k in (1, 2)}
    assert listed.fates(listed.zip(files)) == ["held", "held"]


def test_two_accounts_of_a_form_cannot_name_one_student(listed):
    rows = [[f"{who}@example.edu", "s001", "77"] for who in ("ann", "bob")]
    assert listed.fates(listed.table([["Email", "Your login", "sum"], *rows])) == ["held", "held"]


@pytest.mark.parametrize("order", [1, -1])
def test_in_one_run_timed_work_outranks_untimed(timed, order):
    plain = timed.write("a.txt", timed.text("s001", sum="1"))
    timed.grade(*[plain, timed.zip({NAMES[0]: timed.text("s001")})][::order])
    assert timed.points() == {"s001": 7}


def test_a_newer_download_lifts_a_late_mark(timed):
    for name, points in (("müllerjürgen_LATE_1_2_a.txt", 9), ("müllerjürgen_1_2_a.txt", 10)):
        timed.grade(timed.zip({name: timed.text("s001")}))
        assert timed.points() == {"s001": points}
