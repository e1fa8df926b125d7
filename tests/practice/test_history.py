import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from quizgen import load_bank
from quizgen.database import StoreError
from quizgen.practice.attempt import Attempt
from quizgen.practice.history import History
from quizgen.practice.tutor import Tutor

# Dumps of histories that the release with format version 1 wrote.
VERSION_1 = Path(__file__).with_name("version1")


def execute(history, script):
    history.path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(history.path)) as db:
        db.executescript(script)


def start(bank, *answers, **options):
    attempt = Tutor(bank, "sums", history=History(), **options).next()
    for answer in answers:
        attempt.answer(answer)
    return attempt


def test_reading_creates_nothing(history, home):
    assert history.learner().problems == 0
    assert history.problems() == []
    assert not home.exists()


def test_a_session_resumes_with_its_answers_and_hints(bank, history):
    first = start(bank, "7", "14")
    first.hint()
    assert history.learner().habits["not-doubled"].made == 1
    second = start(bank)
    assert (second.problem.seed, second.part.id) == (first.problem.seed, "square")
    assert second.hint() == "Second nudge."
    second.answer("196")
    assert (history.learner().problems, len(history.problems())) == (1, 1)
    assert history.learner().habits["not-doubled"].made == 1
    assert start(bank).part.id == "total"


def test_a_problem_that_was_only_seen_is_resumed_until_other_work_is_done(bank, history):
    seen = start(bank)
    seen.save()
    assert start(bank).problem.seed == seen.problem.seed
    Tutor(bank, "poisson/contribution", history=history).next().skip()
    assert history.unfinished() == []


def test_a_seed_never_resumes(bank):
    start(bank, "14", seed=5)
    assert start(bank, seed=5).part.id == "total"


def test_a_template_that_has_changed_starts_afresh(bank, folder, tmp_path):
    start(bank, "14")
    (tmp_path / "sums.yaml").write_text((folder / "sums.yaml").read_text().replace("(3)", "(5)"))
    assert start(load_bank(tmp_path)).part.id == "total"


def test_two_terminals_on_one_problem_lose_no_answer(bank, history):
    one = start(bank, "14")
    two = start(bank)
    one.answer("1")
    two.answer("2")
    assert [work.parts["square"].answers for work in history.problems()] == [("1",), ("2",)]


def test_writers_at_the_same_time_are_all_counted(bank, history):
    attempts = [Tutor(bank, "sums", history=History()).next() for _ in range(24)]
    for attempt in attempts:
        attempt.answer("14")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(Attempt.skip, attempts))
    assert (history.learner().problems, len(history.problems())) == (24, 24)


def scribble(history):
    """Over the table of problems, which starting a session does not read."""
    with history.path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda h: h.path.write_text("my notes\n" * 40), "damaged"),
        (lambda h: h.path.write_text("x"), "damaged"),
        (lambda h: h.path.write_bytes(h.path.read_bytes()[:5000]), "damaged"),
        (scribble, "damaged"),
        (lambda h: execute(h, "UPDATE learner SET state = '[1'"), "damaged"),
        (lambda h: execute(h, "UPDATE learner SET state = '{\"habits\": 3}'"), "damaged"),
        (lambda h: execute(h, "PRAGMA application_id = 7"), "damaged"),
        (lambda h: execute(h, "PRAGMA user_version = 3"), "newer quizgen"),
    ],
)
def test_a_file_that_cannot_be_used_is_left_alone(bank, history, run, spoil, cause):
    start(bank, "14", "196")
    spoil(history)
    before = history.path.read_bytes()
    output = run("practice sums --count 1", "14", "196")
    assert output.count("Correct.") == 2
    assert cause in output and "not saved" in output
    with pytest.raises(StoreError, match=cause):
        history.problems(), history.learner()
    assert history.path.read_bytes() == before


def test_practice_still_adapts_when_the_folder_cannot_be_made(home, run):
    home.write_text("a file where the folder should be")
    output = run("practice sums", "7", "14", "196")
    assert output.count("Practice goes on") == 1
    assert "Earlier you forgot to double" in output


def test_version_1_opens(history):
    execute(history, (VERSION_1 / "sums.sql").read_text("utf-8"))
    assert history.learner().habits["not-doubled"].made == 1
    assert [work.credit for work in history.problems()] == [(0.5 + 3) / 4, 1 / 4]
    assert [work.parts["total"].answers for _, work in history.unfinished()] == [("14",)]


def test_version_1_is_resumed_in_mid_problem_and_upgraded_only_by_a_write(bank, history):
    execute(history, (VERSION_1 / "sums.sql").read_text("utf-8"))
    before = history.path.read_bytes()
    attempt = start(bank)
    assert (attempt.problem.seed, attempt.part.id, history.session("any")) == (13, "square", None)
    assert history.path.read_bytes() == before
    attempt.answer("196")
    assert [work.credit for work in history.problems()] == [(0.5 + 3) / 4, 1]


def test_an_exam_problem_that_version_1_left_open_goes_on_as_practice(history, run):
    execute(history, (VERSION_1 / "sums.sql").read_text("utf-8"))
    execute(history, "UPDATE problems SET work = json_set(work, '$.purpose', 'exam')")
    assert "Correct." in run("practice sums --count 1", "196")


def test_version_1_opens_whole_after_its_unfinished_template_has_changed(folder, history, tmp_path):
    execute(history, (VERSION_1 / "built-in.sql").read_text("utf-8"))
    before = history.problems()
    assert [round(work.credit, 2) for work in before] == [0.5, 0.5, 0.2]
    (tmp_path / "poisson").mkdir()
    (tmp_path / "poisson/total.yaml").write_text((folder / "sums.yaml").read_text())
    attempt = Tutor(load_bank(tmp_path), history=history).next()
    assert attempt.work.template == "poisson/total" and "revised" in attempt.work.why
    attempt.answer("14")
    attempt.answer("196")
    assert history.problems()[:3] == before and history.unfinished() == []
    assert (history.learner().problems, history.learner().habits["eta-for-mean"].made) == (3, 1)


@pytest.mark.parametrize(
    ("field", "value"), [("parts", "json('{}')"), ("time", "1e300"), ("parts.total.points", "-1")]
)
def test_a_record_that_makes_no_sense_is_called_damaged(bank, history, run, field, value):
    start(bank, "14", "196")
    execute(history, f"UPDATE problems SET work = json_set(work, '$.{field}', {value})")
    assert f"{history.path} is damaged" in run("progress --csv -", code=1)


def test_a_part_that_is_worth_nothing_is_stored(folder, history, tmp_path):
    text = (folder / "sums.yaml").read_text().replace("points: 3", "points: 0")
    (tmp_path / "sums.yaml").write_text(text)
    start(load_bank(tmp_path), "14", "196")
    assert [work.credit for work in history.problems()] == [1]
