"""Practice in a browser: the terminal's session, with its state in the student's history."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from flask import Blueprint, Flask, abort, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from graders import ReadError
from quizgen.bank import Bank
from quizgen.practice.commands import is_stuck, read_command
from quizgen.practice.history import History
from quizgen.practice.messages import Message
from quizgen.practice.progress import progress_of
from quizgen.practice.prompt import Prompt
from quizgen.practice.session import Session
from quizgen.practice.tutor import Tutor
from quizgen.practice.work import SessionState
from quizgen.render.html.fragments import link_files
from quizgen.web.access import current_account, served_course
from quizgen.web.lock import alone_among_processes
from quizgen.web.pages.layout import fragment, message_page, page, wants_json
from quizgen.web.pages.reading import reading_html
from quizgen.web.pages.sheet import file_download
from quizgen.web.withholding import note_practised, withheld_templates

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
_ALL_WITHHELD = "There is nothing to practise while the assignments are open."
_MOVED_ON = "Practice had moved on, perhaps in another tab, so that was not sent. It stands here."


def _history() -> History:
    course = served_course()
    return course.history(current_account()) if course else History()


@lru_cache(maxsize=8)
def _bank_without(app: Flask, withheld: frozenset[str]) -> Bank:
    """Kept, because a bank compiles each of its templates only once."""
    whole: Bank = app.config["BANK"]
    return Bank({name: file for name, file in whole.files.items() if name not in withheld})


def _bank() -> Bank:
    course = served_course()
    withheld = frozenset(withheld_templates(course, current_account()) if course else ())
    return _bank_without(current_app._get_current_object(), withheld)  # type: ignore[attr-defined]


def _restored() -> Session | None:
    return Session.restore(_bank(), _history(), _SESSION)


def _own_turn() -> AbstractContextManager[None]:
    """A student's lines are taken one at a time, whichever processes they reach."""
    path = _history().path
    path.parent.mkdir(parents=True, exist_ok=True)
    return alone_among_processes(path.with_suffix(".lock"))


def _turn_of(state: SessionState) -> str:
    """Changes with every step, so that a line meant for an earlier one is known."""
    return hashlib.sha256(repr((state.first_seed, state.problems[-1:])).encode()).hexdigest()[:12]


@blueprint.get("/")
def index() -> str:
    """An LMS's link may name a topic."""
    topic = request.args.get("topic", "")
    bank, history = _bank(), _history()
    if not bank.by_topic():
        return message_page("Practice", _ALL_WITHHELD)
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
    with _own_turn():
        session = Session(Tutor(_bank(), request.form.get("topic") or None, history=_history()))
        session.start(exam="exam" in request.form, id=_SESSION)
    if session.tutor.trouble:
        raise OSError(session.tutor.trouble)
    return redirect(url_for(".show"), 303)


@blueprint.get("/now")
def show() -> ResponseReturnValue:
    if not (session := _restored()):
        return redirect(url_for(".index"))
    return _session_page(_said(session, session.view()), _controls(session))


@blueprint.post("/now")
def send() -> ResponseReturnValue:
    with _own_turn():
        if not (session := _restored()):
            return {"go": url_for(".index")} if wants_json() else redirect(url_for(".index"), 303)
        line, before, asked = _line(), session.view(), _asked(session)
        if request.form.get("turn") != _turn_of(session.tutor.state):
            fresh, echo, replies = True, "", [Message(_MOVED_ON, "caution"), *before]
        else:
            fresh = session.mode == "pause" and not read_command(line)
            echo, replies = "" if request.form.get("command") else line, session.send(line)
    if session.tutor.trouble:
        raise OSError(session.tutor.trouble)
    # A wrong answer stays in the field, to be mended.
    kept = echo if asked == _asked(session) and not read_command(echo) else ""
    said, controls = _said(session, replies, echo), _controls(session, kept)
    if wants_json():
        return {"fresh": fresh, "said": said, "controls": controls}
    return _session_page(said if fresh else _said(session, before) + said, controls)


def _session_page(said: Markup, controls: Markup) -> str:
    return page("practice.html", "Practice", said=said, controls=controls)


def _line() -> str:
    line = request.form.get("command") or ", ".join(filter(None, request.form.getlist("line")))
    return (f":calc {request.form.get('sum', '')}" if line == ":calc" else line)[:_LONGEST_LINE]


def _asked(session: Session) -> object:
    """The same for as long as one part or step is being asked."""
    if session.over or session.attempt.work.finished:
        return None
    return len(session.tutor.works), session.attempt.part.id, session.attempt.work.step


def _said(session: Session, messages: Iterable[Message], echo: str = "") -> Markup:
    if course := served_course():
        note_practised(course, current_account(), session.attempt.problem)
    if not session.over and (rules := session.prompt.rules) and rules.options:
        # The form has the options, with their buttons.
        messages = [each for each in messages if each.role not in ("option", "instruction")]
    shown = [replace(each, text=_TYPE_A_COMMAND.sub(_as_button, each.text)) for each in messages]
    files = {name: url_for(".data_file", file=name) for name in session.attempt.problem.files}
    return Markup(link_files(fragment("said", echo, shown, files), files))


def _as_button(advice: re.Match[str]) -> str:
    """Commands can be typed here too, but a button is the plainer thing to point to."""
    return f"{'Press' if advice[1] == 'Type' else 'press'} **{_BUTTONS[advice[2]]}**"


def _controls(session: Session, text: str = "") -> Markup:
    prompt, turn = None if session.over else session.prompt, _turn_of(session.tutor.state)
    is_calculating = request.form.get("command") == ":calc"
    return fragment("controls", prompt, turn, text, _BUTTONS, is_calculating, url_for(".index"))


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
    session = _restored() or abort(404)
    return file_download(session.attempt.problem.files, file)
