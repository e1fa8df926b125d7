"""An assignment's form as a page shows it: its questions, and what stands in and by each field."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial
from math import inf
from typing import TypedDict

from flask import Response, abort, request, url_for
from markupsafe import Markup

from graders import ReadError, Rules
from quizgen.course import online
from quizgen.course.assignment import Paper
from quizgen.course.online import AnswerField, OnlineSitting, Typed
from quizgen.practice.messages import coaching
from quizgen.problems.result import PartResult
from quizgen.render.paper.content import instruction_for, part_label
from quizgen.web.pages.layout import fragment, page
from quizgen.web.pages.reading import reading_html
from quizgen.words import points_text, worth

_LONGEST_TAB = 20


class FieldState(TypedDict):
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
    refusals: Mapping[str, str] | None = None,
) -> dict[str, FieldState]:
    """A field whose text was refused goes on showing that text, so that nothing typed is lost."""
    items = {field.item.question.id: field.item for field in fields.values()}
    results_in = cache(lambda question: online.results_of(sitting, items[question]))
    unsaved = typed_in_request().texts if refusals else {}
    states = {}
    for name, field in fields.items():
        saved, refused = sitting.answer(name), (refusals or {}).get(name, "")
        results = results_in(field.item.question.id) if saved.tries else {}
        locked, seen = online.is_locked(sitting, field, results), online.stamp(name, saved.text)
        states[name] = FieldState(
            text=unsaved[name] if refused and not locked else saved.text,
            seen=seen,
            refused=refused,
            locked=locked,
            reading=fragment("refusal", refused, saved.text, seen, field.rules.max_length)
            if refused
            else reading_html(field.rules, saved.text),
            verdict=_verdict(sitting, field, name, results.get(field.part.id), locked),
        )
    return states


def _verdict(
    sitting: OnlineSitting, field: AnswerField, name: str, result: PartResult | None, locked: bool
) -> Markup:
    if not sitting.is_immediate:
        return Markup()
    saved, messages, points = sitting.answer(name), [], ""
    if result:
        # The reading stands above, typeset.
        messages = [m for m in coaching(field.part, result) if m.role != "reading"]
    if result and not result.needs_review:
        possible = field.item.worth(field.part)
        earned = possible * result.points / (result.possible or 1)
        points = f"{points_text(earned)} of {worth(possible)}"
    earlier = saved.tries[-1] if result and not online.is_checked(saved) else ""
    left = None if field.rules.kind == "text" else online.attempts_left(sitting, field)
    return fragment("verdict", messages, points, earlier, left, locked)


def sheet_page(
    sitting: OnlineSitting, paper: Paper, states: Mapping[str, FieldState], **values: object
) -> str:
    """It links to the views `show`, `save` and `data_file` of the request's own blueprint."""
    return page(
        "assignment.html",
        sitting.plan.title,
        sitting=sitting,
        paper=paper,
        fields=online.fields_of(paper, sitting.plan.decimal_comma),
        states=states,
        tab=secrets.token_hex(6),
        clock=clock_of(sitting),
        file_addresses=partial(_file_addresses, paper),
        ticked=_ticked,
        part_label=part_label,
        instruction_for=instruction_for,
        **values,
    )


def _file_addresses(paper: Paper, number: int, student: str | None) -> dict[str, str]:
    files = files_of(paper, number)
    return {
        name: url_for(".data_file", number=number, file=name, student=student) for name in files
    }


def _ticked(rules: Rules, text: str) -> tuple[int, ...]:
    with suppress(ReadError):
        return rules.read(text).chosen if rules.options and text else ()
    return ()


def clock_of(sitting: OnlineSitting) -> dict[str, float | None]:
    """The seconds until the sitting ends and until the next answer would be late, if ever."""
    left = {"ends": sitting.ends - sitting.now, "late": sitting.late_from - sitting.now}
    return {
        name: round(seconds, 1) if 0 < seconds < inf else None for name, seconds in left.items()
    }


def files_of(paper: Paper, number: int) -> Mapping[str, str]:
    return paper.items[number - 1].problem.files if 1 <= number <= len(paper.items) else {}


def file_download(files: Mapping[str, str], name: str) -> Response:
    if name not in files:
        abort(404, "The question has no such file.")
    kind = "text/csv" if name.endswith(".csv") else "text/plain"
    return Response(files[name], mimetype=kind, headers={"Content-Disposition": "attachment"})
