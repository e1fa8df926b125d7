import csv
import json
import zipfile
from pathlib import Path

import pytest

from quizgen.course.answer_file import AnswerFile
from quizgen.course.assignment import open_assignment
from quizgen.course.grading import grade
from quizgen.course.issuing import issue

# Keys that a test can work out for itself from the drawn values.
SUM = """
title: A sum
draw: {a: "integer(5000, 9000)", b: "integer(1000, 4000)"}
steps: {sum: a + b, double: 2*sum}
mistakes:
  subtracted: {title: subtracted, says: You subtracted., replace: {sum: a - b}}
question: Take $a = <<a>>$ and $b = <<b>>$.
parts:
  sum: {ask: The sum, answer: sum, exposes: [subtracted]}
  double: {ask: Twice the sum, answer: double, points: 2, follows: [sum]}
solution: Adding gives $<<sum>>$.
"""
SEVENTH = """
title: A seventh
draw: {k: "integer(100, 900)"}
question: Take $k = <<k>>$.
parts:
  value: {ask: Find $k + 1/7$, answer: k + 1/7}
"""
COIN = """
title: A coin
draw: {k: "integer(1, 3)"}
question: Take $k = <<k>>$.
parts:
  next: {ask: The next number, answer: k + 1}
"""
QUESTIONS = """
questions:
  - {template: add, points: 6}
  - {id: frac, template: seventh, points: 4}
"""
ROSTER = """login,name,student number,email
s001,Jürgen Müller,0004101,s001@example.edu
s002,María Álvarez,0004102,s002@example.edu
s003,小明 王,0004103,s003@example.edu
"""


class Course:
    """A quiz of 10 points in the current folder: add sum 2, add double 4 and frac value 4."""

    def __init__(self, bank):
        self.bank = bank

    def write(self, name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def edit(self, name, old, new):
        text = Path(name).read_text("utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def issue(self, settings="", questions=QUESTIONS, roster=ROSTER, out="quiz"):
        file = self.write("quiz.yaml", f"title: Quiz 2\n{settings}\n{questions}")
        return issue(file, out, roster=self.write("roster.csv", roster), bank=self.bank)

    def open(self):
        return open_assignment("quiz")

    def values(self, student):
        with self.open() as quiz:
            items = quiz.paper(student).items
            return {name: int(text) for item in items for name, text in item.problem.values.items()}

    def right(self, student, **changes):
        v = self.values(student)
        total = v["a"] + v["b"]
        return {"sum": str(total), "double": str(2 * total), "value": f"{v['k']} + 1/7"} | changes

    def text(self, student, **changes):
        answers = self.right(student, **changes)
        nested = {"frac": {"value": answers.pop("value")}, "add": answers}
        with self.open() as quiz:
            return AnswerFile(quiz.id, "Quiz 2", student, nested).to_text()

    def hand_in(self, student, name="answers.txt", **changes):
        return self.grade(self.write(name, self.text(student, **changes)))

    def table(self, rows, name="table.csv"):
        with Path(name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
        return Path(name)

    def zip(self, entries, name="submissions.zip"):
        with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
            for entry, content in entries.items():
                archive.writestr(entry, content)
        return Path(name)

    def grade(self, *paths, **options):
        with self.open() as quiz:
            return grade(quiz, paths, **options)

    def fates(self, *paths, **options):
        return [outcome.fate.value for outcome in self.grade(*paths, **options).outcomes]

    def points(self):
        with self.open() as quiz:
            return {marks.student.id: marks.points for marks in quiz.marks()}

    def parts(self, student):
        with self.open() as quiz:
            return {mark.part: mark for mark in quiz.marks_of(student).parts}

    def keys(self, cli):
        return json.loads(cli("key", "quiz", "--json").stdout)


@pytest.fixture
def course(tmp_path, monkeypatch, write_bank):
    monkeypatch.chdir(tmp_path)
    return Course(write_bank({"add": SUM, "seventh": SEVENTH, "coin": COIN}))


@pytest.fixture
def issued(course):
    course.issue()
    return course
