"""issue and key."""

import json
from pathlib import Path
from typing import Annotated

import typer

from quizgen.cli.common import BankOption, JsonOption, example
from quizgen.cli.console import progress, say
from quizgen.cli.course.common import FolderArgument
from quizgen.words import counted, listed, worth

app = typer.Typer()


@app.command(
    epilog=example(
        "issue quiz2.yaml --roster gradebook.csv --out quiz2", "issue exam.yaml --count 4"
    )
)
def issue(
    file: Annotated[Path, typer.Argument(metavar="ASSIGNMENT", help="The assignment's YAML file.")],
    roster: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A gradebook, a table or a list of students."),
    ] = None,
    count: Annotated[
        int | None, typer.Option(metavar="N", help="Issue to students 1 to N, without a roster.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Default: the file's name without .yaml.")
    ] = None,
    bank: BankOption = None,
) -> None:
    """Give each student their own problems.

    Run it again to add late enrolments. Nothing that was issued changes.
    """
    from quizgen.course import issuing

    folder = out or Path(file.stem)
    issued = issuing.issue(file, folder, roster=roster, count=count, bank=bank, track=progress)
    plan, added = issued.plan, issued.added
    size = f"{counted(len(plan.questions), 'question')}, {worth(plan.points)}"
    say(f"{plan.title}: {size}. {plan.deadline}".strip())
    earlier = issued.students - len(added)
    if added:
        say(f"Issued to {counted(len(added), 'student')}: {listed([s.id for s in added])}.")
    if earlier:
        say(f"Unchanged: {counted(earlier, 'student')} issued before.")
    say(*issued.notes)
    if plan.versions or plan.deadline.opens or plan.deadline.time_limit:
        say(
            f"For an exam, print it or serve it: {issued.handout} shows the questions to whoever "
            f"has it, at any time. The rest of {folder} holds the keys."
        )
    else:
        say(f"Give students the folder {issued.handout}. The rest of {folder} holds the keys.")


@app.command(epilog=example("key quiz2 --student s001 --solution", "key quiz2 --json"))
def key(
    folder: FolderArgument,
    student: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Only this student. May be repeated.")
    ] = None,
    solution: Annotated[
        bool, typer.Option("--solution", help="Show the problems and their working too.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Show each student's keys."""
    from quizgen.course.assignment import open_assignment

    with open_assignment(folder) as assignment, assignment.reading():
        students = list(dict.fromkeys(map(assignment.student, student or [])))
        papers = map(assignment.paper, students or assignment.students)
        if as_json:
            # A student at a time, since a large class's keys would fill the memory.
            for position, paper in enumerate(papers):
                keys = {item.question.id: item.problem.to_dict(True) for item in paper.items}
                print("," if position else "{", json.dumps(paper.student.id), end=": ")
                print(json.dumps(keys))
            print("}")
            return
        from quizgen.cli.course.key_text import key_text
        from quizgen.terminal.problem_view import show_problem
        from quizgen.terminal.text import make_console

        console = make_console()
        for paper in papers:
            version = f", version {paper.version}" if paper.version else ""
            say(f"{paper.student}, code {paper.student.code}{version}")
            for item in paper.items:
                say(f"  [{item.question.id}]")
                if solution:
                    show_problem(console, item.problem, solution=True)
                    say("")
                    continue
                for part in item.problem.parts:
                    label = assignment.label(item.question.id, part.id, item.problem.template.id)
                    say(f"    {label} {part.id}: {key_text(part)}")
            say("")
