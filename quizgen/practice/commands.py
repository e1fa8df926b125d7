"""The commands that can be typed in place of an answer, and where each is offered."""

import difflib
import re
from collections.abc import Collection, Mapping
from typing import Literal

from graders import ReadError, Rules
from quizgen.words import one_line

# What a line is wanted for: a part, a step towards one, an exam's part, or going on to a problem.
Mode = Literal["part", "step", "exam", "pause"]

_ALWAYS = {
    "calc": "Work something out, as in :calc 2 log 3 - 3.",
    "question": "Show the question again.",
    "help": "List the commands.",
    "quit": "Stop for now.",
}
_HINT = {"hint": "Show the next hint."}
_REFRESHER = {"refresher": "Show this topic on one screen."}
COMMANDS: Mapping[Mode, Mapping[str, str]] = {
    "part": {
        **_HINT,
        "steps": "Work towards this answer one step at a time.",
        "skip": "Show this answer, and move on.",
        "solution": "Show the whole worked solution, and end the problem.",
        **_REFRESHER,
        **_ALWAYS,
    },
    "step": {
        "skip": "Show this step's value.",
        "back": "Leave the steps, and return to the answer.",
        **_HINT,
        **_REFRESHER,
        **_ALWAYS,
    },
    "exam": {"skip": "Leave this part blank.", **_ALWAYS, "quit": "End the exam, and see marks."},
    "pause": {"solution": "Show the worked solution.", **_REFRESHER, **_ALWAYS},
}
_NAMES = tuple(dict.fromkeys(name for offered in COMMANDS.values() for name in offered))
_OTHER_WORDS = {"?": "help", "exit": "quit", "stop": "quit", "hints": "hint"}
# Any looser, and one command would pass for a misspelling of another.
_CLOSE_ENOUGH = 0.7
_STUCK = re.compile(
    r"(?:(?:i|im|i am|i have|ive) )?(?:idk|dunno|(?:dont|do not) (?:know|understand|get it)"
    r"|no (?:idea|clue)|not sure|unsure|stuck|lost|give up|(?:need )?(?:help|a hint)(?: me)?)"
    r"(?: please| sorry)?"
)


def is_stuck(line: str, rules: Rules) -> bool:
    """Whether the line is "idk", "?" or the like, and is no answer, as an option could be."""
    words = one_line(re.sub(r"[?？!.,'’]", "", line).lower())
    if not (_STUCK.fullmatch(words) if words else re.search("[?？]", line)):
        return False
    if rules.kind in ("word", "text"):
        return True
    try:
        rules.read(line)
    except ReadError:
        return True
    return False


def read_command(line: str) -> tuple[str, str] | None:
    """The word and the rest of a line that is a command. A lone "hint" or "quit" is one too."""
    word, rest = [*line.split(maxsplit=1), "", ""][:2]
    word = word.lower()
    if word.startswith((":", "：")):
        if len(word) == 1:
            word, rest = [*rest.split(maxsplit=1), "", ""][:2]
        word = word.lower().lstrip(":：") or "help"
    elif word not in (*_NAMES, *_OTHER_WORDS) or (rest and word != "calc"):
        return None
    return _OTHER_WORDS.get(word, word), rest


def meanings(word: str, offered: Collection[str]) -> list[str]:
    """The offered commands that begin with `word`. As in other programs, :q is :quit."""
    return [name for name in offered if name.startswith("quit" if word == "q" else word)]


def refusal(word: str, mode: Mode) -> str:
    """What to say, as plain text, of a word that is not one of the commands on offer."""
    if several := meanings(word, COMMANDS[mode]):
        return f"Did you mean :{' or :'.join(several)}?"
    meant = meanings(word, _NAMES) or difflib.get_close_matches(word[:40], _NAMES, 1, _CLOSE_ENOUGH)
    if not meant:
        return f"There is no command :{word[:40]}. Type :help for the list."
    if meant[0] in COMMANDS[mode]:
        return f"Did you mean :{meant[0]}?"
    if mode == "exam":
        missing = "are no hints" if meant[0] == "hint" else f"is no :{meant[0]}"
        return f"There {missing} in an exam. Give your best answer, or :skip to leave it blank."
    return {
        "part": "There is nothing to go back to.",
        "step": f"You are in the steps. Type :back to leave them, and then :{meant[0]}.",
        "pause": "This problem is finished. Press Enter for the next.",
    }[mode]
