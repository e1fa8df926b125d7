import csv
import io
import json
from dataclasses import replace

from quizgen.practice.progress import write_csv


def test_progress_shows_mastery_mistakes_and_what_is_next(run):
    run("practice sums --count 1", "7", "14", ":skip")
    data = json.loads(run("progress --json"))
    (topic,) = (topic for topic in data["topics"] if topic["id"] == "first")
    assert topic["mastery"] < 0.25 and not topic["templates"][0]["mastered"]
    assert [(m["id"], m["state"]) for m in data["mistakes"]] == [("not-doubled", "persisting")]
    assert (data["next"]["template"], data["next"]["mistake"]) == ("sums", "not-doubled")
    run("practice sums --count 2", "14", "196", "14", "196")
    output = run("progress")
    assert "fading" in output and "double (once). Since then you have avoided it twice" in output
    assert "1 of 1" in output


def test_the_csv_has_a_row_for_each_problem_begun(run, tmp_path):
    run("practice sums --seed 3", "15", ":hint", "14", ":skip")
    run(f"progress --csv {tmp_path}/mine.csv")
    text = (tmp_path / "mine.csv").read_text()
    (row,) = csv.DictReader(text.splitlines())
    wanted = {"template": "sums", "seed": "3", "right": "1", "unaided": "0", "hints": "1"}
    assert row.items() >= (wanted | {"wrong_answers": "1", "shown": "1", "credit": "0.09"}).items()
    assert run("progress --csv -") == text


def test_the_csv_replaces_only_an_earlier_one(run, history, tmp_path):
    run("practice sums", "14")
    run(f"progress --csv {tmp_path}/mine.csv")
    run(f"progress --csv {tmp_path}/mine.csv")
    assert "holds something else" in run(f"progress --csv {history.path}", code=1)
    assert len(history.problems()) == 1


def test_an_id_is_never_a_spreadsheet_formula(attempt):
    file = io.StringIO()
    write_csv([replace(attempt.work, template="=1+1")], file)
    assert ",'=1+1," in file.getvalue()


def test_a_reset_asks_first(run, history):
    run("practice sums", "14", "196")
    run("progress --reset", "")
    run("progress --reset", code=1)
    assert history.learner().problems == 1
    run("progress --reset", "y")
    assert (history.learner().problems, history.problems(), history.unfinished()) == (0, [], [])
