"""Practice in a browser: the terminal's session, with its state in the student's history."""

import hashlib
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from string import ascii_uppercase

from flask import Blueprint, Flask, abort, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from graders import ReadError
from quizgen.bank import Bank
from quizgen.course.assignment import Assignment
from quizgen.course.online import sitting_of
from quizgen.practice.commands import COMMANDS, is_stuck, read_command
from quizgen.practice.history import History
from quizgen.practice.messages import Message
from quizgen.practice.progress import progress_of
from quizgen.practice.prompt import Prompt
from quizgen.practice.session import Session
from quizgen.practice.tutor import Tutor
from quizgen.practice.work import SessionState
from quizgen.render.html.fragments import link_files
from quizgen.render.markup import escape
from quizgen.templates.folder import BUILT_IN
from quizgen.web.access import current_account, served_course
from quizgen.web.layout import fragment, message_page, page, wants_json
from quizgen.web.lock import alone_among_processes
from quizgen.web.reading import reading_html
from quizgen.web.sheet import file_download

blueprint = Blueprint("practice", __name__, url_prefix="/practice")
# A history holds one session of the browser's, which every tab and device shares.
_SESSION = "web"
_LONGEST_LINE = 50_000
_BUTTONS = {
    "hint": "Hint",
    "steps": "Step by step",
    "back": "Leave the steps",
    "skip": "Skip",
    "solution": "Solution",
    "refresher": "Refresher",
    "quit": "Finish",
}
_TYPE_A_COMMAND = re.compile(f"([Tt]ype) :({'|'.join(_BUTTONS)})")
_MOVED_ON = "Practice had moved on, perhaps in another tab, so that was not sent. It stands here."


def _history() -> History:
    course = served_course()
    return course.history(current_account()) if course else History()


def _withheld() -> frozenset[str]:
    """The templates that would give away keys of the course's assignments."""
    course, ids = served_course(), set[str]()
    if not course or (account := current_account()).is_staff:
        return frozenset()
    for assignment in course.assignments().values():
        student = course.student_of(account, assignment)
        sitting = student and sitting_of(assignment, student)
        if sitting and sitting.phase == "closed" and sitting.is_past_due:
            continue
        # To hide a built-in template any sooner would tell the class what the exam is on.
        is_coming = _has_yet_to_open(assignment)
        ids |= {id for id in assignment.plan.templates if not (is_coming and _is_built_in(id))}
    return frozenset(ids)


def _has_yet_to_open(assignment: Assignment) -> bool:
    opening = assignment.plan.deadline.opening
    return bool(opening and time.time() < opening.timestamp())


def _is_built_in(id: str) -> bool:
    source = current_app.config["BANK"].files.get(id)
    return isinstance(source, Path) and source.is_relative_to(BUILT_IN)


@lru_cache(maxsize=8)
def _bank_without(app: Flask, withheld: frozenset[str]) -> Bank:
    whole: Bank = app.config["BANK"]
    return Bank({name: file for name, file in whole.files.items() if name not in withheld})


def _bank() -> Bank:
    return _bank_without(current_app._get_current_object(), _withheld())  # type: ignore[attr-defined]


@contextmanager
def _own_turn(history: History) -> Iterator[None]:
    history.path.parent.mkdir(parents=True, exist_ok=True)
    with alone_among_processes(history.path.with_suffix(".lock")):
        yield


def _turn_of(state: SessionState) -> str:
    """Changes with every step, so that a line meant for an earlier one is known."""
    return hashlib.sha256(repr((state.first_seed, state.problems[-1:])).encode()).hexdigest()[:12]


@blueprint.get("/")
def index() -> str:
    """An LMS's link may name a topic."""
    topic = request.args.get("topic", "")
    bank, history = _bank(), _history()
    if not bank.by_topic():
        return message_page(
            "Practice", "There is nothing to practise while the assignments are open."
        )
    progress, state = progress_of(bank, history), history.session(_SESSION)
    return page(
        "progress.html",
        "Practice",
        progress=progress,
        chosen=next((each for each in progress.topics if each.id == topic), None),
        is_withheld=bool(topic) and topic not in bank.by_topic(),
        next_title=bank.record(progress.next.template).title,
        in_exam=bool(state and state.exam and not state.over),
    )


@blueprint.post("/start")
def start() -> ResponseReturnValue:
    history = _history()
    with _own_turn(history):
        session = Session(Tutor(_bank(), request.form.get("topic") or None, history=history))
        session.start(exam="exam" in request.form, id=_SESSION)
    if session.tutor.trouble:
        raise OSError(session.tutor.trouble)
    return redirect(url_for(".show"), 303)


@blueprint.get("/now")
def show() -> ResponseReturnValue:
    if not (session := Session.restore(_bank(), _history(), _SESSION)):
        return redirect(url_for(".index"))
    return _session_page(session, _said(session, session.view()))


@blueprint.post("/now")
def send() -> ResponseReturnValue:
    history, by_script = _history(), wants_json()
    with _own_turn(history):
        if not (session := Session.restore(_bank(), history, _SESSION)):
            return {"go": url_for(".index")} if by_script else redirect(url_for(".index"), 303)
        line, command, before = _line(), request.form.get("command"), session.view()
        asked = _asked(session)
        if request.form.get("turn") != _turn_of(session.tutor.state):
            fresh, echo, replies = True, "", [Message(_MOVED_ON, "caution"), *before]
        else:
            fresh = session.mode == "pause" and not read_command(line)
            echo, replies = "" if command else line, session.send(line)
    if session.tutor.trouble:
        raise OSError(session.tutor.trouble)
    said = _said(session, replies, echo)
    # A wrong answer stays in the field, to be mended.
    kept = echo if asked == _asked(session) and not read_command(echo) else ""
    if by_script:
        return {"fresh": fresh, "said": said, "controls": _controls(session, kept, command)}
    return _session_page(session, said if fresh else _said(session, before) + said, kept, command)


def _line() -> str:
    line = request.form.get("command") or ", ".join(filter(None, request.form.getlist("line")))
    return (f":calc {request.form.get('sum', '')}" if line == ":calc" else line)[:_LONGEST_LINE]


def _asked(session: Session) -> object:
    """The same for as long as one part or step is being asked."""
    if session.over or session.attempt.work.finished:
        return None
    return len(session.tutor.works), session.attempt.part.id, session.attempt.work.step


def _said(session: Session, messages: Iterable[Message], echo: str = "") -> Markup:
    shown, prompt = list(messages), None if session.over else session.prompt
    if prompt and prompt.rules and prompt.rules.options:
        # The form has the options, with their buttons.
        options = zip(ascii_uppercase, prompt.rules.options, strict=False)
        listed = {f"**{letter}.** {option}" for letter, option in options}
        listed.add(escape(session.attempt.asked.instruction))
        shown = [message for message in shown if message.text not in listed]
    shown = [replace(each, text=_TYPE_A_COMMAND.sub(_as_button, each.text)) for each in shown]
    files = {name: url_for(".data_file", file=name) for name in session.attempt.problem.files}
    return Markup(link_files(fragment("said", echo, shown, files), files))


def _as_button(advice: re.Match[str]) -> str:
    """Commands can be typed here too, but a button is the plainer thing to point to."""
    return f"{'Press' if advice[1] == 'Type' else 'press'} **{_BUTTONS[advice[2]]}**"


def _controls(session: Session, text: str = "", command: str | None = None) -> Markup:
    offered = [] if session.over else [name for name in _BUTTONS if name in COMMANDS[session.mode]]
    if session.mode == "part" and not session.over:
        missing = {"hint": not session.attempt.hints_left(), "steps": not session.attempt.stages()}
        offered = [name for name in offered if not missing.get(name)]
    prompt, turn = None if session.over else session.prompt, _turn_of(session.tutor.state)
    buttons = {f":{name}": _BUTTONS[name] for name in offered}
    return fragment("controls", prompt, turn, text, buttons, command == ":calc", url_for(".index"))


def _session_page(
    session: Session, said: Markup, text: str = "", command: str | None = None
) -> str:
    controls = _controls(session, text, command)
    return page("practice.html", "Practice", said=said, controls=controls)


@blueprint.post("/preview")
def preview() -> ResponseReturnValue:
    history, line = _history(), _line()
    state = history.session(_SESSION)
    prompt = state and _prompt(history.path.parent, _turn_of(state))
    if not (prompt and prompt.rules and line.strip()):
        return {"reading": ""}
    if read_command(line) or is_stuck(line, prompt.rules):
        return {"reading": fragment("lines", [prompt.preview(line)])}
    try:
        return {"reading": reading_html(prompt.rules, prompt.answer_in(line))}
    except ReadError as error:
        return {"reading": fragment("unreadable", error)}


@lru_cache(maxsize=256)
def _prompt(folder: Path, turn: str) -> Prompt | None:
    """Kept for a turn, because restoring a session draws its problem again."""
    session = Session.restore(_bank(), History(folder), _SESSION)
    return session.prompt if session and not session.over else None


@blueprint.get("/files/<path:file>")
def data_file(file: str) -> ResponseReturnValue:
    session = Session.restore(_bank(), _history(), _SESSION) or abort(404)
    return file_download(session.attempt.problem.files, file)
