"""How the pages put a sitting's status, times and terms."""

from collections.abc import Iterator
from datetime import UTC, datetime

from quizgen.course.deadline import Deadline, duration_text
from quizgen.course.online import OnlineSitting
from quizgen.words import counted, worth


def status_text(sitting: OnlineSitting) -> str:
    if sitting.phase == "open":
        return "Handed in" if sitting.record.handed_in else "Started"
    if sitting.phase == "closed":
        return "Finished" if sitting.record.started or sitting.elsewhere else "Missed"
    return "Not started" if sitting.phase == "ready" else "Not open yet"


def terms_text(sitting: OnlineSitting) -> str:
    """With this student's own times."""
    return " · ".join(_terms(sitting))


def _terms(sitting: OnlineSitting) -> Iterator[str]:
    terms, deadline = sitting.terms, sitting.plan.deadline
    yield worth(sitting.plan.points)
    if terms.opens and sitting.phase == "waiting":
        yield f"Opens {time_text(deadline, terms.opens)}"
    if terms.due:
        yield f"Due {time_text(deadline, terms.due)}"
    if deadline.late:
        yield f"Late work loses {deadline.late}"
    if terms.time_limit:
        yield f"Time limit {duration_text(terms.time_limit)}"
    if sitting.is_immediate:
        yield f"Up to {counted(sitting.plan.attempts, 'attempt')} a part"


def time_text(deadline: Deadline, moment: datetime | float) -> str:
    when = moment if isinstance(moment, datetime) else datetime.fromtimestamp(moment, UTC)
    when = when.astimezone(deadline.zone)
    return f"{when:%a} {when.day} {when:%b %Y, %H:%M %Z}".strip()
