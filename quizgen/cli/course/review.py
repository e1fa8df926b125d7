"""review."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from quizgen.cli.common import example
from quizgen.cli.console import is_interactive, say
from quizgen.cli.course.common import (
    FolderArgument,
    SectionOption,
    opened,
    remind_of_outputs,
)
from quizgen.errors import QuizgenError
from quizgen.words import counted, cut_short, listed, points_text, worth

if TYPE_CHECKING:
    from quizgen.course.assignment import Assignment
    from quizgen.course.review import Case, Group
    from quizgen.problems.part import Part

app = typer.Typer()

_LONGEST_ANSWER, _TEXT_WIDTH = 200, 68
_FOR_A_GROUP = "Give all [z]ero or [f]ull marks, go [o]ne by one, [s]kip or [q]uit"
_FOR_ONE = "[z]ero, [f]ull, a number of points, = and what they meant, [s]kip or [q]uit"
_CREDIT = {"z": Fraction(0), "zero": Fraction(0), "f": Fraction(1), "full": Fraction(1)}


@app.command(epilog=example("review quiz2", "review quiz2 --question compare --all zero"))
def review(
    folder: FolderArgument,
    award: Annotated[
        Literal["zero", "full"] | None,
        typer.Option("--all", help="Give every answer listed this, without asking."),
    ] = None,
    question: Annotated[str, typer.Option(metavar="ID", help="Only this id or number.")] = "",
    student: Annotated[str, typer.Option(metavar="ID", help="Only this student.")] = "",
    section: SectionOption = "",
) -> None:
    """Decide the answers that could not be marked.

    Without a terminal it only lists them.
    """
    from quizgen.course.review import awaiting_review, decide

    with opened(folder) as assignment:
        chosen = assignment.in_section(section) if section else None
        if student:
            who = assignment.student(student)
            chosen = [who] if chosen is None or who in chosen else []
        groups = awaiting_review(assignment, chosen)
        if question:
            groups = [g for g in groups if g.question == assignment.plan.question(question).id]
        before = assignment.awaiting_review()
        for group in groups:
            answers = counted(len(group.cases), "answer")
            say(f"{group.label} {group.question} {group.part}, {answers}: {group.why}")
            _show_group(assignment, group, briefly=not award and is_interactive())
            if award:
                say(*decide(assignment, group.cases, _CREDIT[award]))
            elif is_interactive() and not _walk(assignment, group):
                break
            say("")
        left = assignment.awaiting_review()
        if section:
            own = sum(len(group.cases) for group in awaiting_review(assignment, chosen))
            say(f"In {section}: {counted(own, 'answer')} to review.")
    say(f"Awaiting review: {counted(left, 'answer')}." if left else "Nothing awaits review.")
    if left and not is_interactive():
        say("Decide in a terminal, with --all zero or --all full, or with quizgen override.")
    if left != before:
        remind_of_outputs(folder)


def _show_group(assignment: Assignment, group: Group, *, briefly: bool) -> None:
    """`briefly` leaves out texts, which are about to be read one by one."""
    if all(case.mark.on_paper for case in group.cases):
        say(f"  {listed([case.student.id for case in group.cases])}")
    elif not (briefly and _is_read_singly(assignment, group)):
        for case in group.cases:
            _show(assignment, case)


def _is_read_singly(assignment: Assignment, group: Group) -> bool:
    mark = group.cases[0].mark
    return assignment.problem(mark.variant).part(mark.part).kind == "text"


def _show(assignment: Assignment, case: Case) -> None:
    from quizgen.cli.course.key_text import key_text

    mark = case.mark
    part = assignment.problem(mark.variant).part(mark.part)
    say(f"  {case.student}, for {worth(mark.possible)}")
    if part.kind == "text":
        _show_text(part, mark.answer)
        return
    if not mark.on_paper:
        say(f"    typed  {cut_short(mark.answer, _LONGEST_ANSWER)}")
    say(f"    key    {key_text(part)}")
    say(*(f"    note   {line}" for line in mark.advice.splitlines()[:1]))


def _show_text(part: Part, answer: str) -> None:
    """The whole of a written answer, between its question and what earns the points."""
    from textwrap import wrap

    from quizgen.render.plain import inline

    rubric = [f"- {inline(line)}" for line in part.rubric]
    for name, paragraphs in (
        ("asked", [inline(part.prompt)]),
        ("typed", answer.splitlines()),
        ("model", [inline(part.shown_key)]),
        ("rubric", rubric),
    ):
        lines = [line for paragraph in paragraphs for line in wrap(paragraph, _TEXT_WIDTH)]
        say(*(f"    {'' if k else name:7}{line}" for k, line in enumerate(lines)))


def _walk(assignment: Assignment, group: Group) -> bool:
    """Each decision is saved at once. Returns False to stop."""
    from quizgen.course.review import decide, settled_meanwhile

    singly = _is_read_singly(assignment, group)
    reply = "o" if singly or len(group.cases) == 1 else ""
    while reply not in (*_CREDIT, "o", "s", "q"):
        reply = typer.prompt(_FOR_A_GROUP, "o").strip().lower()
    if reply in _CREDIT:
        say(*decide(assignment, group.cases, _CREDIT[reply]))
    for case in group.cases if reply == "o" else ():
        if settled := settled_meanwhile(assignment, case):
            say(settled)
            continue
        if singly or len(group.cases) > 1 or case.mark.on_paper:
            _show(assignment, case)
        if not _ask_about(assignment, case):
            return False
    return reply != "q"


def _ask_about(assignment: Assignment, case: Case) -> bool:
    from quizgen.course.marks import share_in
    from quizgen.course.review import AlreadySettled, decide, read_as

    possible = case.mark.possible
    reply: str
    while (reply := typer.prompt(_FOR_ONE, "s").strip()).lower() not in ("s", "q"):
        try:
            if reply.startswith("="):
                mark = read_as(assignment, case, reply[1:].strip())
                earned = f"{points_text(mark.points)} of {points_text(possible)}"
                say(f"    That is {mark.status}: {earned}.")
            elif reply.lower() in _CREDIT:
                say(*decide(assignment, [case], _CREDIT[reply.lower()]))
            else:
                say(*decide(assignment, [case], share_in(reply, possible)))
            break
        except QuizgenError as error:
            say(error)
            if isinstance(error, AlreadySettled):
                break
    return reply.lower() != "q"
