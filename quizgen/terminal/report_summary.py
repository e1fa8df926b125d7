"""The report in a terminal: the first few of each finding."""

from collections.abc import Iterable, Sequence

from rich.console import Console

from quizgen.course.report.analysis import Report
from quizgen.course.report.copying import BorrowedKeys
from quizgen.render.markup import escape
from quizgen.terminal.text import show
from quizgen.words import listed, one_line

_MOST_LINES, _LONGEST_BAR = 5, 30


def show_report(console: Console, report: Report) -> None:
    show(console, f"**{escape(report.title)}**: {report.attendance}")
    if report.has_answers:
        reteach = [f"**{escape(each.headline)}** ({each.basis})" for each in report.reteach]
        _section(console, "What to reteach", _first(reteach), "No answer shows a named mistake.")
    hardest = [escape(f"{p.credit_text} of the credit on {p.place}") for p in report.hardest]
    _section(console, "Hardest parts", hardest, "No part that has been marked lost any credit.")
    _section(console, "Scores", [], report.spread)
    block, tallest = "█" if console.encoding.startswith("utf") else "#", max(report.bands.values())
    for band, count in report.bands.items():
        bar = block * -(-count * _LONGEST_BAR // tallest)
        console.print(f"  {band.replace('–', '-'):>6}% {count:>{len(str(tallest))}} {bar}".rstrip())
    if report.has_answers:
        unexplained = [
            f"{each.pattern}: {each.students:,} of {each.answered:,} in {escape(str(each.place))}"
            for each in report.unexplained
        ]
        title = "Common wrong answers that no mistake explains"
        _section(console, title, _first(unexplained), "None is common.")
    concerns = [f"{escape(each.where)}. {each.finding} {each.advice}" for each in report.concerns]
    _section(console, "What looks unfair", concerns, "Nothing stands out.")
    if report.borrowed:
        title = "Wrong answers that are a classmate's keys"
        _section(console, title, map(_borrowed, report.borrowed), "")
        show(console, report.BORROWED_ADVICE, indent=2)


def _borrowed(sheet: BorrowedKeys) -> str:
    """With names, which the page leaves out."""
    owners = sheet.version or listed(sheet.owners, 3)
    labels = listed([place.label for place in sheet.places])
    return escape(
        f"{sheet.student}, paper {sheet.student.code}, has the keys of {owners} in {labels}"
    )


def _first(lines: Sequence[str]) -> list[str]:
    more = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], f"and {more} more, on the page"] if more > 0 else list(lines)


def _section(console: Console, title: str, lines: Iterable[str], otherwise: str) -> None:
    console.print()
    show(console, f"**{title}**")
    show(console, "\n".join(f"- {one_line(line)}" for line in lines) or otherwise, indent=2)
