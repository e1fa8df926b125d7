"""Where a student stands: mastery by topic, mistakes, and what to do next."""

import csv
import time
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from statistics import fmean
from typing import TextIO

from quizgen.bank import Bank
from quizgen.errors import QuizgenError
from quizgen.practice.choosing import Chooser, NextProblem, mistake_title
from quizgen.practice.history import History
from quizgen.practice.learner import Learner
from quizgen.practice.work import Work
from quizgen.render.markup import escape
from quizgen.render.spreadsheets import spreadsheet_text

_BAR = 10
_HEADINGS = {"persisting": "Mistakes that persist", "fading": "Mistakes that are fading"}
_COLUMNS = (
    "time", "template", "seed", "mode", "finished", "credit", "parts", "right", "unaided",
    "wrong_answers", "hints", "shown", "mistakes",
)  # fmt: skip


@dataclass(frozen=True)
class TemplateProgress:
    """How well one template is known. Mastery runs from 0 to 1."""

    id: str
    title: str
    problems: int
    mastery: float
    mastered: bool
    review_due: bool


@dataclass(frozen=True)
class TopicProgress:
    """A topic, whose mastery is the mean of its templates'."""

    id: str
    title: str
    mastery: float
    templates: tuple[TemplateProgress, ...]


@dataclass(frozen=True)
class MistakeProgress:
    """A named mistake, and in how many problems it was made and since avoided."""

    id: str
    title: str
    # "persisting", "fading" or "gone".
    state: str
    made: int
    avoided_since: int


@dataclass(frozen=True)
class Progress:
    """All that `quizgen progress` reports."""

    problems: int
    topics: tuple[TopicProgress, ...]
    mistakes: tuple[MistakeProgress, ...]
    next: NextProblem


def progress_of(bank: Bank, history: History, now: float | None = None) -> Progress:
    learner, now = history.learner(), time.time() if now is None else now
    topics = bank.by_topic()
    mistakes = (
        MistakeProgress(
            id, mistake_title(bank, id, h.templates[0]), h.state, h.made, h.avoided_since
        )
        for id, h in learner.habits.items()
    )
    ids = [id for ids in topics.values() for id in ids]
    unfinished = (work for _, work in history.unfinished() if work.template in ids)
    resumed = (
        NextProblem(work.template, work.purpose, f"You stopped here. {work.why}".strip())
        for work in unfinished
    )
    return Progress(
        learner.problems,
        tuple(_topic(bank, topic, ids, learner, now) for topic, ids in topics.items()),
        tuple(sorted(mistakes, key=lambda mistake: (mistake.avoided_since, -mistake.made))),
        next(resumed, None) or next(Chooser(bank, ids, learner, now).choices()),
    )


def _topic(bank: Bank, topic: str, ids: list[str], learner: Learner, now: float) -> TopicProgress:
    def template(id: str) -> TemplateProgress:
        skill, title = learner.skill(id), bank.heading(id).title
        mastery, due = round(skill.mastery, 3), skill.is_due(now)
        return TemplateProgress(id, title, skill.problems, mastery, skill.mastered, due)

    mastery = round(fmean(learner.skill(id).mastery for id in ids), 3)
    return TopicProgress(topic, bank.topic(topic).title, mastery, tuple(map(template, ids)))


def progress_text(bank: Bank, progress: Progress) -> str:
    """As Markdown."""
    rows = ["| Topic | Mastery | | Mastered |", "|---|---|--:|--:|"]
    for topic in progress.topics:
        bar = ("█" * round(_BAR * topic.mastery)).ljust(_BAR, "░")
        mastered = f"{sum(t.mastered for t in topic.templates)} of {len(topic.templates)}"
        rows.append(f"| {escape(topic.title)} | `{bar}` | {topic.mastery:.0%} | {mastered} |")
    text = [f"**Problems done:** {progress.problems}", "\n".join(rows)]
    if due := sum(t.review_due for topic in progress.topics for t in topic.templates):
        text.append(f"**Due for review:** {due}")
    for state, heading in _HEADINGS.items():
        if lines := [_mistake_line(m) for m in progress.mistakes if m.state == state]:
            text.append("\n".join([f"**{heading}**", *lines]))
    if gone := [m.title for m in progress.mistakes if m.state == "gone"]:
        text.append(f"**Behind you:** {escape('; '.join(gone))}.")
    title = bank.heading(progress.next.template).title
    return "\n\n".join([*text, f"**Next:** {escape(title)}. {escape(progress.next.why)}"])


def _mistake_line(mistake: MistakeProgress) -> str:
    def times(count: int) -> str:
        return {1: "once", 2: "twice"}.get(count, f"{count} times")

    line, avoided = f"- You {escape(mistake.title)} ({times(mistake.made)}).", mistake.avoided_since
    return f"{line} Since then you have avoided it {times(avoided)}." if avoided else line


def save_csv(history: History, path: Path) -> None:
    """Replaces an earlier export, but no other file."""
    problems = history.problems()
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as old:
            if not old.readline(1000).startswith(",".join(_COLUMNS).encode()):
                raise QuizgenError(f"{path} holds something else. Give another name.")
    with path.open("w", encoding="utf-8", newline="") as file:
        write_csv(problems, file)


def write_csv(problems: Iterable[Work], file: TextIO) -> None:
    """A row for each problem. It holds no answers and no keys."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for work in problems:
        parts = work.parts.values()
        writer.writerow(
            [
                datetime.fromtimestamp(work.time).astimezone().isoformat(" ", "seconds"),
                spreadsheet_text(work.template),
                work.seed,
                "exam" if work.purpose == "exam" else "practice",
                "yes" if work.finished else "no",
                "" if work.credit is None else f"{work.credit:.2f}",
                len(parts),
                len(work.parts_that_are("right")),
                sum(part.unaided for part in parts),
                sum(part.misses for part in parts),
                sum(part.hints for part in parts),
                len(work.parts_that_are("shown")),
                spreadsheet_text(" ".join(work.mistakes)),
            ]
        )
