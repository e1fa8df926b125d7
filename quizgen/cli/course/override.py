"""override and marks: what a person says of a student's mark, times or place in the class."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from quizgen.cli.common import example
from quizgen.cli.console import progress, say
from quizgen.cli.course.common import FolderArgument, opened, remind_of_outputs
from quizgen.errors import QuizgenError
from quizgen.words import counted, listed, points_text

if TYPE_CHECKING:
    from quizgen.course.assignment import Assignment
    from quizgen.course.roster.students import Student

app = typer.Typer()

_MOST_CORRECTIONS = 50


@app.command(epilog=example("marks midterm marks.csv", "marks midterm ana.xlsx ben.xlsx"))
def marks(
    folder: FolderArgument,
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Tables, headed as student,1a,1b,2.")
    ],
) -> None:
    """Enter the points that markers gave on paper.

    An empty cell is not a zero. To correct a mark, change it in the table and run this again.
    """
    from quizgen.course.paper_marks import enter_marks

    with opened(folder) as assignment:
        entered = enter_marks(assignment, files, progress)
        same = f", of whom {entered.unchanged:,} had them already" if entered.unchanged else ""
        say(f"Recorded marks for {counted(entered.students, 'student')}{same}.")
        if entered.corrections:
            say(f"Corrected: {len(entered.corrections):,}")
        for each in entered.corrections[:_MOST_CORRECTIONS]:
            after = "no mark" if each.after is None else points_text(each.after)
            say(f"  {each.student}, {each.label}: {points_text(each.before)} -> {after}")
        if entered.incomplete:
            say(
                f"Not final, with cells still empty: {listed([s.id for s in entered.incomplete])}.",
                f"Fill them in, with 0 for no credit, or run: quizgen review {folder}",
            )
        if missing := [student.id for student in assignment.missing()]:
            say(f"No mark yet: {listed(missing)}.")
        everyone = counted(len(assignment.students), "student")
        say(*entered.notes, f"Marks so far: {assignment.store.count_marked():,} of {everyone}.")
    remind_of_outputs(folder)


@app.command(
    epilog=example(
        'override quiz2 s001 --question 3 --part a --points 1 --reason "Right on paper"',
        'override quiz2 s002 --due "2030-09-24 23:59"',
        "override exam s003 --extra-time 25%",
        "override quiz2 s004 --withdraw",
    )
)
def override(
    folder: FolderArgument,
    student: Annotated[str, typer.Argument(metavar="STUDENT", help="Any of their identifiers.")],
    points: Annotated[str | None, typer.Option(metavar="N", help="The mark to set.")] = None,
    question: Annotated[
        str, typer.Option(metavar="ID", help="Its id or number. Default: the total.")
    ] = "",
    part: Annotated[
        str, typer.Option(metavar="ID", help="Its id or letter. Default: the whole question.")
    ] = "",
    reason: Annotated[str, typer.Option(metavar="TEXT", help="The student sees this.")] = "",
    due: Annotated[
        str | None, typer.Option(metavar="TIME", help="An extension: their own deadline.")
    ] = None,
    extra_time: Annotated[
        str | None, typer.Option(metavar="TIME", help='On the time limit: 25% or "15 minutes".')
    ] = None,
    late: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Count all their work as N days (or hours) late, whenever it comes."
        ),
    ] = None,
    excuse: Annotated[
        bool | None,
        typer.Option("--excuse/--no-excuse", help="Leave this out of their total for the term."),
    ] = None,
    withdraw: Annotated[
        bool | None,
        typer.Option("--withdraw/--reinstate", help="They have left the course, or are back."),
    ] = None,
    reopen: Annotated[
        bool, typer.Option("--reopen", help="Take answers again, though they saw their keys.")
    ] = False,
    clear: Annotated[
        bool, typer.Option("--clear", help="Take back an override or a decision from review.")
    ] = False,
) -> None:
    """Set a student's mark, deadline or extra time, or excuse or withdraw them.

    It survives regrades and resubmissions. To undo it, use --clear, --due none or
    --extra-time none.
    """
    from quizgen.course import people, review

    has_times = due is not None or extra_time is not None
    arrangements = has_times or reopen or (late, excuse, withdraw) != (None, None, None)
    if (points is not None) + clear + arrangements != 1 or (due and late is not None):
        raise QuizgenError(
            "Give one of --points, --clear, --due, --extra-time, --reopen, --late, --excuse and "
            "--withdraw."
        )
    if arrangements and (question or part):
        raise QuizgenError("That is for all of a student's work, so give no question or part.")
    if not part and (labelled := re.fullmatch(r"(\d+) ?\(?([a-z])\)?", question)):
        question, part = labelled.groups()
    with opened(folder) as assignment, assignment.changing():
        who, before = assignment.student(student), assignment.marks_of(student)
        told = _set_times(assignment, who, due, extra_time, reason)
        if reopen:
            told.append(people.reopen(assignment, who))
        elif has_times and (note := people.reopening_note(assignment, who)):
            told.append(f"{note} To let them answer again, add --reopen.")
        elif has_times and (note := people.shared_keys_note(assignment, who)):
            told.append(note)
        if late is not None:
            review.set_lateness(assignment, student, late, reason=reason)
            told.append(
                f"All their work now counts as {counted(late, assignment.plan.deadline.period)} "
                "late, however late it comes. For an extension with an end, give --due TIME."
            )
        if excuse is not None:
            people.set_excused(assignment, who, excuse, reason=reason)
            told.append(f"{who} is {'excused' if excuse else 'no longer excused'}.")
        if withdraw is not None:
            people.set_withdrawn(assignment, who, withdraw)
            gone = "withdrawn, and in no list or output. Their work is kept, for --reinstate"
            told.append(f"{who} is {gone if withdraw else 'back in the class'}.")
        if not arrangements:
            review.override(assignment, who.id, points, reason=reason, question=question, part=part)
        after = assignment.marks_of(who)
        old, new = (points_text(m.points) if m else "no mark" for m in (before, after))
        if old != new or late is not None or not arrangements:
            told.insert(0, f"{who}: {old} -> {new}, out of {points_text(assignment.plan.points)}.")
    say(*told)
    if old != new or not arrangements:
        remind_of_outputs(folder)


def _set_times(
    assignment: Assignment, who: Student, due: str | None, extra: str | None, reason: str
) -> list[str]:
    from quizgen.course import people
    from quizgen.course.deadline import duration_text

    def given(text: str) -> str | None:
        return None if text.strip().lower() == "none" else text

    deadline, told = assignment.plan.deadline, []
    if due is not None and (own := people.set_due(assignment, who, given(due), reason=reason).due):
        cost = f"loses {deadline.late}" if deadline.late else "is late, but loses nothing"
        told.append(f"The work of {who} is due {deadline.clock(own)}. After that it {cost}.")
        if given(due) and any(h.marked_late and not h.time for h in assignment.hand_ins(who)):
            told.append(
                "Canvas's LATE mark on their work is lifted, since it gives no time. If the work "
                "came after the new deadline too, say how long after with --late N."
            )
    if extra is not None:
        limit = people.set_extra_time(assignment, who, given(extra), reason=reason).time_limit
        told += [f"{who} has {duration_text(limit)}."] if limit else []
    return told
