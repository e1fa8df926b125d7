"""pool and report at one size and ten times that: python -m benchmarks.pools [STUDENTS]"""

import csv
import random
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measure import Usage, call_times, quizgen, yardstick
from quizgen import load_bank
from quizgen.course.assignment import open_assignment
from quizgen.export.pools import write_pool

QUESTIONS = [
    "poisson/contribution",
    "poisson/total",
    "poisson/ratio",
    "poisson/contribution-formula",
    "poisson/independence",
]


def compare(name: str, sizes: tuple[int, int], usages: list[Usage]) -> None:
    small, large = usages
    print(
        f"{name}: {small.seconds / yardstick():.1f} yardsticks for {sizes[0]:,}, and "
        f"{large.seconds / small.seconds:.1f} times that for {sizes[1]:,}, "
        f"in {large.megabytes:.0f} MB"
    )


def pools(folder: Path) -> None:
    bank, sizes = load_bank(), (100, 1000)
    for lms in ("moodle", "canvas"):
        command = partial(quizgen, "pool", "poisson/total", "--format", lms, "--out", folder / lms)
        command("--count", "1")
        compare(f"pool, {lms}", sizes, [command("--count", str(size)) for size in sizes])
        export = partial(write_pool, out=folder / lms, format=lms, count=20, seed=1)
        export(bank.values(), count=1)
        times = call_times(export, ([template] for template in bank.values()))
        ranked = sorted(zip(times, bank, strict=True))
        for label, (seconds, id) in (("median", ranked[len(bank) // 2]), ("slowest", ranked[-1])):
            print(f"  write_pool of 20, {label}: {seconds / yardstick():.2f} yardsticks ({id})")


def graded_class(folder: Path, students: int) -> Path:
    """A fifth of the answers make a named mistake, and another fifth fit none."""
    plan, quiz, table = (folder / f"{students}{ending}" for ending in (".yaml", "", ".csv"))
    plan.write_text(f"title: Benchmark\nquestions: {QUESTIONS}\n")
    quizgen("issue", plan, "--count", str(students), "--out", quiz)
    rng = random.Random(1)
    with open_assignment(quiz) as assignment, table.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["student", "question", "part", "answer"])
        for paper in assignment.papers():
            for item in paper.items:
                for part in item.problem.parts:
                    named = rng.choice([*part.mistakes.values()] or [""])
                    other = "A" if part.options else f"{rng.uniform(0, 3):.3f}*({part.key})"
                    answer = rng.choice([part.key] * 3 + [named, other])
                    rows.writerow([paper.student.id, item.question.id, part.id, answer])
    quizgen("grade", quiz, table)
    return quiz


def main(students: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        pools(Path(name))
        sizes = students // 10, students
        classes = [graded_class(Path(name), size) for size in sizes]
        quizgen("report", classes[0])
        compare("report", sizes, [quizgen("report", quiz) for quiz in classes])


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
