"""An assignment's form as a page shows it: its questions, and what stands in and by each field."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from math import inf

from flask import Response, abort, request
from markupsafe import Markup

from graders import ReadError
from quizgen.course import online
from quizgen.course.assignment import Paper
from quizgen.course.deadline import Deadline, duration_text
from quizgen.course.online import AnswerField, OnlineSitting, Refusal, Typed, stamp
from quizgen.practice.messages import coaching
from quizgen.problems.result import PartResult
from quizgen.render.html.environment import macro
from quizgen.render.html.fragments import link_files
from quizgen.render.paper.content import instruction_for, part_label
from quizgen.web.layout import page
from quizgen.web.reading import reading_html
from quizgen.words import counted, points_text, worth

_LONGEST_TAB = 20
_HOW_TO_CHOOSE = {"radio": "", "checkbox": "Tick all that apply."}


@dataclass(frozen=True)
class FieldState:
    """One field. The page's script gets the same record as JSON."""

    text: str
    seen: str
    # Why `text` is not saved, or "".
    refused: str
    locked: bool
    reading: Markup
    verdict: Markup


def typed_in_request() -> Typed:
    """Ticked boxes come as several values of one name."""
    form, sequence = request.form, request.form.get("sequence", 0, type=int)
    return Typed(
        texts={name: ", ".join(filter(None, values)) for name, values in form.lists()},
        tab=form.get("tab", "")[:_LONGEST_TAB],
        seen=frozenset(form.get("seen", "").split("-")),
        sequence=min(max(sequence, 0), 2**31),
    )


def field_states(
    sitting: OnlineSitting,
    fields: Mapping[str, AnswerField],
    names: Iterable[str],
    typed: Typed | None = None,
    refusals: Mapping[str, Refusal | str] | None = None,
) -> dict[str, FieldState]:
    """A field whose text was refused goes on showing that text, so that nothing typed is lost."""
    items = {field.item.question.id: field.item for field in fields.values()}
    results_in = cache(lambda question: online.results_of(sitting, items[question]))
    states = {}
    for name in names:
        field, saved, refused = fields[name], sitting.answer(name), (refusals or {}).get(name, "")
        results = results_in(field.item.question.id) if saved.tries else {}
        locked = online.is_locked(sitting, field, results)
        text = typed.texts[name] if typed and refused and not locked else saved.text
        reading, seen = reading_html(field.rules, text), stamp(name, saved.text)
        if refused:
            about = {
                "why": refused,
                "saved": saved.text,
                "seen": seen,
                "most": field.rules.max_length,
            }
            reading = Markup(macro("web/pages/fields.html", "refusal", **about))
        verdict = _verdict(sitting, field, name, results.get(field.part.id), locked)
        states[name] = FieldState(text, seen, refused, locked, reading, verdict)
    return states


def _verdict(
    sitting: OnlineSitting, field: AnswerField, name: str, result: PartResult | None, locked: bool
) -> Markup:
    if not sitting.is_immediate:
        return Markup()
    saved, messages, points = sitting.answer(name), [], ""
    if result:
        # The reading stands above, typeset.
        messages = [m for m in coaching(field.part, result) if not m.text.startswith("Read as:")]
        possible, share = field.item.worth(field.part), result.points / (result.possible or 1)
        points = (
            "" if result.needs_review else f"{points_text(share * possible)} of {worth(possible)}"
        )
    return Markup(
        macro(
            "web/pages/fields.html",
            "verdict",
            messages=messages,
            points=points,
            earlier=saved.tries[-1] if result and not online.is_checked(saved) else "",
            left=None if field.rules.kind == "text" else online.attempts_left(sitting, field),
            locked=locked,
        )
    )


def sheet_page(
    sitting: OnlineSitting,
    paper: Paper,
    states: Mapping[str, FieldState],
    file_address: Callable[[int, str], str],
    **values: object,
) -> str:
    """`file_address` is given a question's number and the name of one of its files."""
    fields, comma = (
        online.fields_of(paper, sitting.plan.decimal_comma),
        sitting.plan.decimal_comma,
    )
    questions = []
    for number, item in enumerate(paper.items, 1):
        own = [(name, field) for name, field in fields.items() if field.item is item]
        parts = [
            {
                "id": f"q{number}-{k + 1}",
                "name": name,
                "label": part_label(k) if len(own) > 1 else "",
                "worth": worth(item.worth(field.part)) if len(own) > 1 else "",
                "prompt": field.part.prompt,
                "how": _HOW_TO_CHOOSE.get(
                    field.rules.control, instruction_for(field.part.instruction, comma)
                ),
                "rules": field.rules,
                "ticked": _ticked(field, states[name].text),
                "state": states[name],
            }
            for k, (name, field) in enumerate(own)
        ]
        files = {name: file_address(number, name) for name in item.problem.files}
        questions.append({"number": number, "item": item, "parts": parts, "files": files})
    return page(
        "web/pages/assignment.html",
        title=sitting.plan.title,
        sitting=sitting,
        terms=list(terms_text(sitting)),
        questions=questions,
        tab=secrets.token_hex(6),
        seen="-".join(state.seen for state in states.values()),
        clock=clock_of(sitting),
        linked=lambda html, files: Markup(link_files(html, files)),
        worth=worth,
        **values,
    )


def _ticked(field: AnswerField, text: str) -> tuple[int, ...]:
    try:
        return field.rules.read(text).chosen if field.rules.options and text else ()
    except ReadError:
        return ()


def clock_of(sitting: OnlineSitting) -> dict[str, float | None]:
    """The seconds until the sitting ends and until the next answer would be late, if ever."""
    moments = {"ends": sitting.ends, "late": sitting.late_from}
    left = {name: moment - sitting.now for name, moment in moments.items()}
    return {
        name: round(seconds, 1) if 0 < seconds < inf else None for name, seconds in left.items()
    }


def terms_text(sitting: OnlineSitting) -> Iterator[str]:
    """This student's own times, as short phrases."""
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


def status_text(sitting: OnlineSitting) -> str:
    if sitting.phase == "open":
        return "Handed in" if sitting.record.handed_in else "Started"
    if sitting.phase == "closed":
        return "Finished" if sitting.record.started or sitting.elsewhere else "Missed"
    return "Not started" if sitting.phase == "ready" else "Not open yet"


def time_text(deadline: Deadline, moment: datetime | float) -> str:
    when = moment if isinstance(moment, datetime) else datetime.fromtimestamp(moment, UTC)
    when = when.astimezone(deadline.zone)
    return f"{when:%a} {when.day} {when:%b %Y, %H:%M %Z}".strip()


def files_of(paper: Paper, number: int) -> Mapping[str, str]:
    return paper.items[number - 1].problem.files if 1 <= number <= len(paper.items) else {}


def file_download(files: Mapping[str, str], name: str) -> Response:
    if name not in files:
        abort(404, "The question has no such file.")
    response = Response(files[name], mimetype="text/csv" if name.endswith(".csv") else "text/plain")
    response.headers["Content-Disposition"] = "attachment"
    return response
