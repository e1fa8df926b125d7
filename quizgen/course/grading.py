"""Takes in submissions, marks them, and accounts for every file and student."""

import os
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from quizgen.batch import Track, untracked
from quizgen.course.assignment import Assignment
from quizgen.course.intake.origins import Origins
from quizgen.course.intake.screening import Admitted, Fate, FileOutcome, Screening, Waiver
from quizgen.course.intake.timing import TimeReader
from quizgen.course.intake.uploaders import remember_uploader
from quizgen.course.intake.uploads import find_uploads, opened
from quizgen.course.intake.worksheet import read_worksheet, worksheet_among
from quizgen.course.marks import Receipt, record_hand_ins, set_extension
from quizgen.course.roster.students import Student
from quizgen.errors import QuizgenError
from quizgen.words import counted, listed

__all__ = ["Fate", "FileOutcome", "Graded", "grade"]


@dataclass(frozen=True)
class Graded:
    """The result of one run of `grade`."""

    outcomes: tuple[FileOutcome, ...]
    # These five are for the whole assignment, earlier runs included.
    students: int
    marked: int
    missing: tuple[Student, ...]
    # Those who handed in work that has no mark yet. Exports leave them out.
    held: tuple[Student, ...]
    awaiting_review: int
    notes: tuple[str, ...]


def grade(
    assignment: Assignment,
    paths: Iterable[str | os.PathLike[str]],
    *,
    worksheet: str | os.PathLike[str] | None = None,
    day_first: bool | None = None,
    accept: Collection[str] = (),
    track: Track = untracked,
) -> Graded:
    """Grades answer files, folders, LMS zips and tables. A bad one is reported, and never raises.

    `worksheet` is Moodle's grading worksheet. `day_first` settles times such as 01/02/2026.
    `accept` names the kinds of held work to grade all the same, as `--accept` does.
    """
    if unknown := set(accept).difference(Waiver):
        raise QuizgenError(
            f'"{min(unknown)}" cannot be accepted. Choose from: {listed([*Waiver])}.'
        )
    assignment.refresh()
    given, times = list(map(Path, paths)), TimeReader(assignment.plan.deadline, day_first)
    uploads = list(find_uploads(given))
    sheet = read_worksheet(Path(worksheet), times) if worksheet else worksheet_among(uploads, times)
    if sheet:
        given.append(sheet.path)
        uploads = [u for u in uploads if not u.path or u.path.resolve() != sheet.path.resolve()]
    screening = Screening(assignment, Origins(assignment.directory, times, sheet), accept)
    screened = screening.screen(file for u in track(uploads, "Reading") for file in opened(u))
    admitted = [one for one in screened if isinstance(one, Admitted)]
    assignment.protect([*given, *(upload.path for upload in uploads if upload.path)])
    if sheet:
        with assignment.changing():
            for one in admitted:
                if one.origin.system == "moodle":
                    set_extension(assignment, one.student, one.origin.timing.extension)
    receipts = record_hand_ins(assignment, [(one.student, one.hand_in) for one in admitted], track)
    recorded = list(zip(admitted, receipts, strict=True))
    told = (_outcome(*pair) for pair in recorded)
    outcomes = [next(told) if isinstance(one, Admitted) else one for one in screened]
    with assignment.changing():
        for one in admitted:
            remember_uploader(assignment, one.student, one.origin)
        _update_holds(assignment, outcomes)
    new = [(one, receipt) for one, receipt in recorded if receipt.repeats is None]
    with assignment.reading():
        changed = list(dict.fromkeys(one.student for one, _ in new))
        return Graded(
            outcomes=tuple(outcomes),
            students=len(assignment.students),
            marked=assignment.store.count_marked(),
            missing=tuple(assignment.missing()),
            held=tuple(assignment.held()),
            awaiting_review=assignment.awaiting_review(),
            notes=(
                *screening.notes,
                *_notes_on_answers(assignment, changed),
                *_notes_on_origins(assignment, new),
            ),
        )


def _outcome(one: Admitted, receipt: Receipt) -> FileOutcome:
    graded = FileOutcome(one.hand_in.source, Fate.GRADED, one.student, one.detail)
    if receipt.repeats is not None:
        notes = [] if receipt.repeats == graded.source else [f"It repeats {receipt.repeats}."]
        if receipt.rival_counts:
            notes.append(f"The later {receipt.rival} counts.")
        return replace(graded, fate=Fate.DUPLICATE, detail=" ".join(notes))
    if receipt.rival:
        which = "That one" if receipt.rival_counts else "This one"
        other = f"A resubmission, or a duplicate of {receipt.rival} with other answers."
        return replace(graded, detail=f"{other} {which} counts. {one.detail}".strip())
    return graded


def _update_holds(assignment: Assignment, outcomes: Sequence[FileOutcome]) -> None:
    """New work ends a student's hold. Whoever handed in anything is never counted as missing."""
    store, held = assignment.store, assignment.held()
    for outcome in outcomes:
        if (student := outcome.student) and student in held:
            was_held = any(source == outcome.source for source, _ in held[student])
            if outcome.fate == Fate.GRADED or (outcome.fate == Fate.DUPLICATE and was_held):
                store.release(student)
    unmarked = set(assignment.missing())
    for outcome in outcomes:
        if outcome.fate == Fate.HELD and outcome.student:
            store.hold(outcome.student, outcome.source, outcome.detail)
        for student in unmarked.intersection(outcome.uploaders):
            store.hold(student, outcome.source, outcome.detail or "It holds no answers.")


def _notes_on_answers(assignment: Assignment, changed: Sequence[Student]) -> Iterator[str]:
    for student in filter(assignment.has_override, changed):
        yield f"{student} has new answers, but your override still stands."
    if withdrawn := [student.id for student in changed if student.withdrawn]:
        yield f"Marked, but withdrawn and so in no output: {listed(withdrawn)}."
    if on_paper := [s.id for s in changed if assignment.store.file(s).is_on_paper]:
        yield f"Marks from paper still stand over the answers of: {listed(on_paper)}."
    blank: dict[str, bool] = {}
    for marks in filter(None, map(assignment.marks_of, changed if len(changed) > 2 else ())):
        for part in marks.parts:
            label = assignment.label(part.question, part.part, part.template)
            place = f"{label} {part.question} {part.part}"
            blank[place] = blank.get(place, True) and bool(part.possible and not part.answer)
        if not any(blank.values()):
            return
    # More likely a column that was left out of a table than a part that beat them all.
    if unanswered := [place for place, is_blank in blank.items() if is_blank]:
        yield f"None of these students answered: {listed(unanswered)}."


def _notes_on_origins(
    assignment: Assignment, new: Sequence[tuple[Admitted, Receipt]]
) -> Iterator[str]:
    deadline = assignment.plan.deadline
    counts: Counter[str] = Counter()
    for one, receipt in new:
        origin, time = one.origin, one.hand_in.time
        counts["unchecked"] += not (origin.is_form or origin.confirms(one.student))
        if deadline.due:
            counts["late" if time else "marked"] += bool(receipt.late)
            counts["untimed"] += not one.hand_in.is_timed
            counts["extended"] += bool(origin.timing.extension)
            counts["disputed"] += origin.is_called_late and not receipt.late
            counts["tabled"] += origin.is_form and bool(time)
            fixed = assignment.store.file(one.student).ruling("late")
            if fixed and (actual := deadline.periods_late(time, None)) > receipt.late:
                yield (
                    f"{one.student} was {counted(actual, deadline.period)} late, which --late "
                    f"counts as {receipt.late}. To end an extension: quizgen override --due TIME"
                )
    sentences = {
        "unchecked": "{} had an uploader whom the LMS hides or the roster does not name, so the "
        "student's id in the file was trusted.",
        "late": "{} came in late.",
        "extended": "{} had an extension in Moodle, which was applied.",
        "disputed": "{} came in late by Moodle's word, but not by this assignment's due time. "
        "Check that the two have the same due time and time zone.",
        "untimed": "{} had no time from an LMS or a form, and counted as on time.",
        "marked": "{} had Canvas's LATE mark but no time, and counted as one "
        f"{deadline.period} late. Change that with: quizgen override --late",
        "tabled": "{} took the time from a table. Check that students cannot edit it.",
    }
    for kind, sentence in sentences.items():
        if counts[kind]:
            yield sentence.format(counted(counts[kind], "submission"))
