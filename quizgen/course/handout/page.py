"""Writes the page. It knows only the pack, so it cannot hold a key or a name."""

import json
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from importlib.resources import files
from typing import TypeVar

from graders import Rules
from quizgen.batch import Track, spread, untracked
from quizgen.course.answer_file import AnswerFile
from quizgen.course.handout.pack import (
    IMAGE_STAND_IN,
    TAG_LENGTH,
    Pack,
    PackPart,
    PackProblem,
    packed,
)
from quizgen.embedded import decode
from quizgen.render.figures import image_uri
from quizgen.render.html.environment import render
from quizgen.render.html.fragments import to_html
from quizgen.render.paper.content import instruction_for, part_label
from quizgen.words import worth

T = TypeVar("T")

# Problems are compressed in shelves, and a browser unpacks only those that its student needs.
_SHELF = 128
_SCRIPTS = ("sha256.js", "checks.js", "page.js")
_HOW_TO_PICK = {"radio": "Choose one.", "checkbox": "Tick all that apply."}


def _vocabulary(rules: Rules) -> dict[str, frozenset[str]]:
    scope = rules.declared.scope
    # Indexes, the times sign and the mark of a transpose need no declaring.
    symbols = " ".join([*scope.words, *scope.functions, "i j k x t"]).lower()
    return {"words": rules.words, "symbols": frozenset(re.findall("(?<![a-z0-9])[a-z]+", symbols))}


_COMMON = _vocabulary(Rules())


def page_of(pack: Pack, track: Track = untracked) -> str:
    def problem_data(problem: PackProblem) -> object:
        points = sum((pack.parts[k].points for k in problem.parts), Fraction(0))
        return problem.title, worth(points), to_html(problem.question), problem.parts, problem.files

    papers: dict[tuple[int, ...], int] = {}
    students = {tag: papers.setdefault(paper, len(papers)) for tag, paper in pack.students.items()}
    most_parts = max((len(problem.parts) for problem in pack.problems), default=0)
    data = {
        "assignment": pack.assignment,
        "title": pack.title,
        "emptyFile": AnswerFile(pack.assignment, pack.title, "", {}).to_text(),
        "questions": pack.questions,
        "labels": list(map(part_label, range(most_parts))),
        "tagLength": TAG_LENGTH,
        "students": students,
        "people": dict(pack.people),
        "instructions": to_html(pack.instructions),
        "files": pack.files,
        "imageStandIn": IMAGE_STAND_IN,
        "images": list(spread(_image, track(pack.images, "Drawing figures"), len(pack.images))),
        "common": {kind: sorted(words) for kind, words in _COMMON.items()},
        "papers": list(papers),
        "shelf": _SHELF,
        "problems": _shelves(pack.problems, problem_data, track),
        "parts": _shelves(pack.parts, _part_data, track),
    }
    assets = files(__package__) / "assets"
    return render(
        "course/handout/assets/page.html",
        title=pack.title,
        due=pack.due,
        comma=any(part.rules.decimal_comma for part in pack.parts),
        data=data,
        script="".join((assets / name).read_text("utf-8") for name in _SCRIPTS),
    )


def rules_data(rules: Rules) -> dict[str, object]:
    """What checks.js needs. The words that every part takes are in the page only once."""
    shapes = rules.declared.scope.shapes
    # A variable that is a vector stands for several entries.
    is_list = len(rules.shape) == 1 and not any(shapes.values())
    return {
        **{kind: sorted(words - _COMMON[kind]) for kind, words in _vocabulary(rules).items()},
        "kind": rules.kind,
        "names": list(shapes),
        "allow": rules.allow,
        "length": rules.shape[0] if is_list else 0,
        "longest": rules.max_length,
        "comma": rules.decimal_comma,
    }


def _part_data(part: PackPart) -> object:
    rules, typing = part.rules, instruction_for(part.instruction, part.rules.decimal_comma)
    digits = {"figures": part.figures, "places": part.places}
    return {
        "id": part.id,
        "worth": worth(part.points),
        "prompt": to_html(part.prompt),
        "instruction": _HOW_TO_PICK.get(rules.control, typing),
        "control": rules.control,
        "options": list(map(to_html, rules.options)),
        "rules": None if rules.options else rules_data(rules) | digits,
    }


def _image(uri: str) -> tuple[str, str]:
    """Packed apart from the text, since a figure shrinks far more as SVG than as a URI."""
    media_type, content = decode(image_uri(uri))
    return media_type, packed(content)


def _shelves(records: Sequence[T], data_of: Callable[[T], object], track: Track) -> list[str]:
    def shelf(start: int) -> str:
        return packed(json.dumps(list(map(data_of, records[start : start + _SHELF]))).encode())

    starts = range(0, len(records), _SHELF)
    return list(spread(shelf, track(starts, "Writing the page"), len(starts)))
