"""How much work an answer shows on the student's own numbers.

It is measured in the digits that a guess would have had to hit on.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from graders.syntax import Call, Name, Node, Num, entries, negate
from quizgen.problems.marking.digits import TypedNumber, are_same, is_slip, is_trivial
from quizgen.problems.marking.typed_answer import TypedAnswer
from quizgen.templates.compiled import CompiledTemplate
from quizgen.templates.model import Step

# A guess often hits on one digit, as on a mean of 2 or a total near -8, and seldom on two.
ENOUGH_DIGITS = 2
# Beside a right entry, one that is this close to its key, as a share of it, is worth a digit.
_CLOSE = 0.3
_MOST_SLIPS_TRIED = 60


class Evidence(NamedTuple):
    """What an answer shows of a right method, or of a known way to go wrong."""

    digits: int = 0
    # Whether the whole answer is accounted for, and not only some entries.
    is_explained: bool = False


def evidence_in_explained(answer: TypedAnswer) -> Evidence:
    """For an answer that is right, a near miss, a named mistake or made with the drawn values."""
    if not answer.entries or _is_key_but_for_signs(answer) or _ends_in_right_zero(answer):
        return Evidence(ENOUGH_DIGITS, is_explained=True)
    return Evidence(max(map(_digits_in, answer.sides)), is_explained=True)


def evidence_in_unexplained(answer: TypedAnswer) -> Evidence:
    """For any other answer: how much of it is right, near or a small slip."""
    with answer.values.trying():
        if answer.part.kind != "formula":
            return _evidence_in_entries(answer)
        if _is_slip_in_formula(answer):
            return evidence_in_explained(answer)
    return Evidence()


def _evidence_in_entries(answer: TypedAnswer) -> Evidence:
    near, key, typed = answer.near_key, answer.key, answer.entries
    if near is None or len(typed) != len(key):
        return Evidence()
    # A short guess often agrees with a key in its few digits, so it counts only if it is right.
    right = {
        k: entry
        for k, entry in enumerate(typed)
        if near.accepts(k, entry)
        and (not entry.is_shorter_than(answer.rounding) or near.is_right(k, entry.value))
    }
    wrong = [k for k in range(len(typed)) if k not in right]
    match wrong:
        case [k] if is_slip(typed[k], key[k]) or near.is_right(k, -typed[k].value):
            return evidence_in_explained(answer)
    digits = _digits_in(right.values())
    if not digits or len(right) < len(wrong):
        return Evidence()
    close = (k for k in wrong if abs(typed[k].value - key[k]) <= _CLOSE * abs(key[k]))
    # The entries of one vector step are alike, so a guess is often close to one of one digit.
    are_separate_steps = entries(answer.goal.tree) is not None
    return Evidence(digits + any(are_separate_steps or _figures(key[k]) > 1 for k in close))


def _is_key_but_for_signs(answer: TypedAnswer) -> bool:
    """However short the key is, nobody can show more than this."""
    typed, key = answer.entries, answer.key
    same = (are_same(abs(entry.value), abs(x)) for entry, x in zip(typed, key, strict=True))
    return len(typed) == len(key) and all(same)


def _ends_in_right_zero(answer: TypedAnswer) -> bool:
    """The zero of 7.0 is a digit beside a key of 7.04. Beside a key of 7, a guess has it too."""
    match answer.entries:
        case [typed] if answer.near_key and _figures(answer.key[0]) > 1:
            return (typed.figures or 0) >= ENOUGH_DIGITS and answer.near_key.accepts(0, typed)
    return False


def _digits_in(typed: Iterable[TypedNumber]) -> int:
    """A value that is typed twice counts once, and 0, 1 and -1 not at all."""
    return sum(_figures(value) for value in {x.value for x in typed} if not is_trivial(value))


def _figures(value: float) -> int:
    """Its significant figures, of which a float has at most 12 that can be trusted."""
    return len(f"{abs(value):.11e}".partition("e")[0].replace(".", "").rstrip("0"))


def _is_slip_in_formula(answer: TypedAnswer) -> bool:
    """Whether changing one sign, or one whole number by 1, would make it right."""
    key = answer.part.grader
    for mended in islice([negate(answer.tree), *_with_one_change(answer.tree)], _MOST_SLIPS_TRIED):
        with answer.values.trying():
            if key.answer((mended,)).matches(key.target):
                return True
    return False


def _with_one_change(node: Node) -> Iterator[Node]:
    if isinstance(node, Num) and node.value.q == 1:
        yield from (Num(node.value + step) for step in (1, -1) if node.value + step >= 0)
    elif isinstance(node, Call):
        for k, arg in enumerate(node.args):
            flipped = [negate(arg)] if node.op == "+" else []
            for changed in (*flipped, *islice(_with_one_change(arg), _MOST_SLIPS_TRIED)):
                yield Call(node.op, (*node.args[:k], changed, *node.args[k + 1 :]))


def uses_drawn_values(template: CompiledTemplate, route: Step) -> bool:
    """Whether a drawn value goes into the route, other than as the size of a vector."""
    using = {step for step in route.drawn if step.name not in template.drawn_sizes}
    for step in route.upstream():
        names = _names_in_value(step.expression.tree) if step.expression else ()
        if any(step.inputs.get(name) in using for name in names):
            using.add(step)
    return route in using


def _names_in_value(node: Node) -> Iterator[str]:
    """The names that go into a value, as opposed to choosing its branch or its length."""
    if isinstance(node, Name):
        yield node.name
    elif isinstance(node, Call) and node.op != "length":
        for arg in node.args[1:] if node.op == "if" else node.args:
            yield from _names_in_value(arg)
