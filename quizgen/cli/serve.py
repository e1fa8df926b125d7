"""serve and links: practice and assignments in a browser."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from quizgen.cli.common import example
from quizgen.cli.console import say
from quizgen.errors import QuizgenError
from quizgen.words import counted

if TYPE_CHECKING:
    from quizgen.web.course import Course

app = typer.Typer()
UrlOption = Annotated[
    str, typer.Option(metavar="PUBLIC_URL", help="The address at which students reach the server.")
]
_COURSE_HELP = "A folder of issued assignments."
_MOST_WORKERS_BY_DEFAULT = 4


@app.command(epilog=example("serve", "serve stats101 --url https://quiz.example.edu"))
def serve(
    folder: Annotated[Path | None, typer.Argument(metavar="[COURSE]", help=_COURSE_HELP)] = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N")] = 8000,
    url: UrlOption = "",
    workers: Annotated[
        int | None,
        typer.Option(min=1, max=64, metavar="N", help="Processes. One for each core, up to 4."),
    ] = None,
    bank: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Add your own templates to practice.")
    ] = None,
) -> None:
    """Practise in a browser, or serve a course's assignments to its students."""
    _require_extra()
    from quizgen import load_bank
    from quizgen.web import links, serving
    from quizgen.web.access import LOOPBACK_NAMES
    from quizgen.web.app import create_app

    if not folder and (url or host not in LOOPBACK_NAMES):
        raise QuizgenError("With no COURSE nobody signs in, so it serves only this computer.")
    # A course ignores QUIZGEN_BANK, which may well hold the exams.
    practice = load_bank(bank if folder else bank or os.environ.get("QUIZGEN_BANK"))
    course = _course(folder, url) if folder else None
    listener = serving.listen(host, port)
    name = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    address = f"http://{name}:{listener.getsockname()[1]}"
    if course:
        course.bank = practice
        course.store.set_setting("url", course.url or address)
        count = counted(len(course.assignments()), "assignment")
        say(f"Serving {count} at {course.url or address}. Ctrl-C stops it.")
        if sys.stdout.isatty():
            instructor = links.staff_account(course, "Instructor")
            say(f"Your staff link: {links.link_of(course, instructor)}")
        else:
            say(f"For a staff link: quizgen links {folder} --staff NAME")
        say(f"For the students' links: quizgen links {folder} --out links.csv")
        for doubt in course.doubts():
            say(doubt, err=True)
        if host not in LOOPBACK_NAMES and not course.url.startswith("https:"):
            say("Without HTTPS, others on the network can read links and answers.", err=True)
    else:
        say(f"Practice is at {address}. Ctrl-C stops it.")
    sys.stdout.flush()
    if not course and sys.stdout.isatty():
        serving.open_browser(address)
    usual = min(os.cpu_count() or 1, _MOST_WORKERS_BY_DEFAULT) if course else 1
    serving.run(create_app(course, practice), course, listener, workers or usual)


@app.command(
    epilog=example(
        "links stats101 --out links.csv",
        "links stats101 --staff Instructor",
        "links stats101 --revoke s001",
    )
)
def links(
    folder: Annotated[Path, typer.Argument(metavar="COURSE", help=_COURSE_HELP)],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write each student's link, as CSV.")
    ] = None,
    url: UrlOption = "",
    staff: Annotated[
        str | None, typer.Option(metavar="NAME", help="Print the link of a member of staff.")
    ] = None,
    revoke: Annotated[
        str | None, typer.Option(metavar="ID", help="End a student's link, and print a new one.")
    ] = None,
    revoke_staff: Annotated[
        str | None, typer.Option(metavar="NAME", help="The same for a member of staff.")
    ] = None,
    same_person: Annotated[
        list[str] | None,
        typer.Option(metavar="ASSIGNMENT/ID", help="Confirm a student whose name has changed."),
    ] = None,
) -> None:
    """Make the personal links by which students and staff sign in."""
    _require_extra()
    from quizgen.web import links

    if not (out or same_person) and {staff, revoke, revoke_staff} == {None}:
        raise QuizgenError("Give --out links.csv for the students' links, or --staff NAME.")
    with _course(folder, url) as course:
        for place in same_person or ():
            say(links.confirm_same_person(course, place))
        for who, is_staff in ((revoke, False), (revoke_staff, True)):
            if who is not None:
                account = links.revoke(course, who, staff=is_staff)
                say(f"The old link of {account} no longer works. The new one:", err=True)
                say(links.link_of(course, account))
        if staff is not None:
            say(links.link_of(course, links.staff_account(course, staff)))
        if out:
            count = counted(links.write_links(course, out), "link")
            say(f"Wrote {count} to {out}, for the server at {links.address_of(course)}.")
            say("Each signs its student in, so send each student only their own.")


def _course(folder: Path, url: str) -> "Course":
    from quizgen.web.course import Course
    from quizgen.web.links import checked_url
    from quizgen.web.store import FILE_NAME

    course = Course(folder, checked_url(url) if url else "")
    is_course = course.assignments() or course.faults or (folder / FILE_NAME).exists()
    if not is_course and any(folder.iterdir()):
        raise QuizgenError(
            f"{folder} has no issued assignment. Give the folder that holds those which "
            "quizgen issue wrote, or an empty one."
        )
    return course


def _require_extra() -> None:
    if not (
        find_spec("flask") and find_spec("waitress" if sys.platform == "win32" else "gunicorn")
    ):
        from quizgen.render.paper.extras import install_command

        raise QuizgenError(f"This needs the web extra. Run: {install_command('web')}")
