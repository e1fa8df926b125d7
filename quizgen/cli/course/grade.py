"""grade and regrade."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from quizgen.cli.common import BankOption, JsonOption, example, print_json
from quizgen.cli.console import progress, say
from quizgen.cli.course.common import FolderArgument, opened, remind_of_outputs
from quizgen.words import counted, listed, points_text

if TYPE_CHECKING:
    from quizgen.course.grading import Graded

app = typer.Typer()

_MOST_LISTED = 10


@app.command(epilog=example("grade quiz2 submissions.zip", "grade quiz2 answers/ form.csv"))
def grade(
    folder: FolderArgument,
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Answer files, folders, zips or tables.")
    ],
    worksheet: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Moodle's grading worksheet, for uploaders and times."),
    ] = None,
    day_first: Annotated[
        bool | None,
        typer.Option("--day-first/--month-first", help="How a table's 01/02/2026 is to be read."),
    ] = None,
    accept: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND",
            help="Grade held work all the same: untimed, drafts, uploaders, numbers or "
            "after-sitting.",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Mark what students handed in.

    For each part, the latest answer that is not blank counts. Grading a file again changes nothing.
    Work is held, and the exit status is 1, where its mark depends on something that is unknown.
    """
    from quizgen.course import grading
    from quizgen.course.grading import Fate

    with opened(folder) as assignment:
        graded = grading.grade(
            assignment,
            files,
            worksheet=worksheet,
            day_first=day_first,
            accept=accept or (),
            track=progress,
        )
    fates = Counter(outcome.fate for outcome in graded.outcomes)
    if as_json:
        outcomes = [
            {
                "source": o.source,
                "fate": o.fate,
                "student": o.student and o.student.id,
                "detail": o.detail,
            }
            for o in graded.outcomes
        ]
        missing, held = ([s.id for s in students] for students in (graded.missing, graded.held))
        print_json(vars(graded) | {"outcomes": outcomes, "missing": missing, "held": held})
    else:
        _say_outcomes(graded)
        _say_what_awaits(folder, graded.awaiting_review)
        if fates[Fate.GRADED]:
            remind_of_outputs(folder)
    if not (fates[Fate.GRADED] or fates[Fate.DUPLICATE]):
        say("Nothing was graded.", err=True)
        raise typer.Exit(1)
    if fates[Fate.HELD]:
        say(f"Held, and not graded: {counted(fates[Fate.HELD], 'submission')}.", err=True)
        raise typer.Exit(1)


def _say_outcomes(graded: "Graded") -> None:
    from quizgen.course.grading import Fate

    for fate in Fate:
        found = [outcome for outcome in graded.outcomes if outcome.fate == fate]
        if found or fate == Fate.GRADED:
            say(f"{fate.capitalize()}: {len(found):,}")
        by_cause = defaultdict(list)
        for outcome in found:
            where = outcome.source + (f" ({outcome.student.id})" if outcome.student else "")
            if fate == Fate.HELD:
                by_cause[outcome.detail].append(where)
            elif outcome.detail or fate not in (Fate.GRADED, Fate.DUPLICATE):
                say(f"  {where}: {outcome.detail}".removesuffix(": "))
        # A whole class is often held for one cause.
        for cause, places in by_cause.items():
            say(f"  {cause}", *(f"    {where}" for where in places[:_MOST_LISTED]))
            if len(places) > _MOST_LISTED:
                say(f"    and {len(places) - _MOST_LISTED:,} more")
    if graded.missing:
        say(f"Missing: {len(graded.missing):,}", f"  {listed(graded.missing)}")
    if graded.held:
        say(f"Left out of exports until their work is graded or overridden: {len(graded.held):,}")
        say(f"  {listed(graded.held)}")
    if max(len(graded.missing), len(graded.held)) > _MOST_LISTED:
        say("With --json, these lists are whole.")
    everyone = counted(graded.students, "student")
    say(*graded.notes, f"Marks so far: {graded.marked:,} of {everyone}.")


@app.command(epilog=example("regrade quiz2", "regrade quiz2 quiz2.yaml --bank fixed --apply"))
def regrade(
    folder: FolderArgument,
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[ASSIGNMENT]", help="Default: the file that was issued."),
    ] = None,
    bank: BankOption = None,
    apply: Annotated[bool, typer.Option("--apply", help="Change the marks.")] = False,
    reopen: Annotated[
        bool,
        typer.Option("--reopen", help="Take answers again from those who have seen their keys."),
    ] = False,
) -> None:
    """Mark again after correcting a template, a tolerance, a weight or the deadline.

    Students keep the values that they were issued, and overrides stand. Without --apply, it only
    lists the marks that would change.
    """
    from quizgen.course import regrading

    with opened(folder) as assignment:
        result = regrading.regrade(
            assignment, file, bank=bank, apply=apply, reopen=reopen, track=progress
        )
    say(*(result.corrections or ["The assignment file and its templates are as they were."]))
    for change in result.changes:
        say(f"{change.student}: {points_text(change.before)} -> {points_text(change.after)}")
        for part in change.parts:
            points = f"{points_text(part.before)} -> {points_text(part.after)}"
            say(f"  {part.label} {part.question} {part.part}: {points}")
    students = counted(len(result.changes), "student")
    if apply:
        say(f"Changed the marks of {students}.")
        _say_what_awaits(folder, result.awaiting_review)
        remind_of_outputs(folder)
    elif result.changes or result.corrections:
        say(f"This would change the marks of {students}. Add --apply to do it.")
        if result.awaiting_review:
            say(f"{counted(result.awaiting_review, 'answer')} would then await review.")
    else:
        say("No mark would change.")


def _say_what_awaits(folder: Path, count: int) -> None:
    if count:
        say(f"Awaiting review: {counted(count, 'answer')}. Run: quizgen review {folder}")
