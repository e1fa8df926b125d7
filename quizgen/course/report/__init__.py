"""What a class misunderstood, from its recorded marks.

Use `class_report`, `write_report` and the records that a `Report` holds.
"""

import os
from itertools import groupby
from pathlib import Path

from markupsafe import Markup

from quizgen.course.assignment import Assignment
from quizgen.course.report import fairness
from quizgen.course.report.analysis import Report, class_report
from quizgen.course.report.responses import PartOutcome, percent
from quizgen.files import write_file
from quizgen.render.html.environment import render
from quizgen.words import listed

__all__ = ["Report", "class_report", "report_body", "report_page", "write_report"]


def report_body(report: Report) -> Markup:
    """HTML to put in a page that has base.css and report.css."""
    # Imported here so that a report with no page does not wait for Matplotlib.
    from quizgen.course.report import charts

    body = render(
        "course/report/body.html",
        report=report,
        questions=[list(parts) for _, parts in groupby(report.parts, lambda p: p.place.whole)],
        outcomes=[each for each in PartOutcome if any(p.outcomes[each] for p in report.parts)],
        charts=charts,
        fairness=fairness,
        percent=percent,
        listed=listed,
    )
    return Markup(body)


def report_page(report: Report) -> str:
    title = f"{report.title}: class report"
    return render("course/report/report.html", title=title, body=report_body(report))


def write_report(
    assignment: Assignment, report: Report, out: str | os.PathLike[str] | None = None
) -> Path:
    """Writes the page, by default to report.html in the assignment's folder."""
    path = assignment.folder / "report.html" if out is None else Path(out)
    write_file(path, report_page(report), inputs=assignment.inputs)
    return path
