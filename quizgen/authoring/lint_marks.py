"""Lint rules that mark idle students' answers, and report the parts that pay them too often."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from math import sqrt

from quizgen.authoring.idle_students import IdleClass, IdleStudent, as_typed, key_of
from quizgen.errors import Fault, FileError
from quizgen.problems.part import Part
from quizgen.problems.problem import Problem
from quizgen.templates.compiled import PartTemplate
from quizgen.words import cut_short, one_line

# Three equally likely keys are under this limit, and two are over it.
_PASS_LIMIT = 0.42
_FOLLOW_LIMIT = 0.25
_FEWEST_TRIES, _MOST_TRIES = 6, 200
_FEWEST_SAMPLED = 16
# A try has a standard deviation of at most 1/2, so this is at least 2.4 standard errors.
_CLEAR_GAP = 1.2
_LONGEST_QUOTE = 40
NUMERICAL = ("number", "vector", "interval", "set")

_SPREAD = (
    'Draw values that spread its keys further, "require" them to differ from the usual one, '
    'or narrow its "tolerance".'
)
_NO_DRAWN_VALUE = (
    'Its key uses no drawn value. Make it depend on one or, if that is meant, say "variants: 1".'
)
_BALANCE = "Draw values for which each option is right about as often as the others."
_SHUFFLE = 'Remove "shuffle: false", or vary the place of the right option.'
_FOLLOWS = (
    "Give the earlier parts keys that are harder to hit by chance, or remove this part's "
    '"follows".'
)


def unearned_marks(problems: Sequence[Problem]) -> Iterator[Fault]:
    """At most one fault for each part. `problems` are those for seeds 0, 1, 2 and so on."""
    if not problems or not problems[0].template.draws:
        return
    group = IdleClass(problems)
    try:
        sample = [group.problem(seed) for seed in range(max(len(problems), _FEWEST_SAMPLED))]
        for asked in group.template.parts.values():
            drawn = [problem.part(asked.id) for problem in sample]
            trials = _choice_trials if asked.options else _typed_trials
            messages = chain(trials(group, asked, drawn), _follow_trials(group, asked))
            if message := next(messages, ""):
                yield Fault(asked.place, message)
    except FileError as error:
        yield from error.faults


def _typed_trials(group: IdleClass, asked: PartTemplate, drawn: list[Part]) -> Iterator[str]:
    template, advice = group.template, _SPREAD
    varying = [p for p in template.parts.values() if p.answer and template.draws_behind(p.answer)]
    if asked not in varying:
        # A formula to derive or a fact to know has one key. That is a fault only where it leaves
        # a whole numerical question, which looks random, with the same answers for everyone.
        if varying or not all(part.kind in NUMERICAL for part in group.problem(0).parts):
            return
        advice = _NO_DRAWN_VALUE
    # An author who accepts few variants has accepted that classmates share them.
    accepted = template.record.variants
    limit = max(_PASS_LIMIT, 1 / accepted + 0.2 if accepted else 0)
    if usual := _usual([part.key for part in drawn], limit):
        student = group.student(lambda own, other: {asked.id: usual})
        if often := _paid_too_often(student, asked, limit):
            yield f"The constant answer {_quoted(usual)} earns marks {often}. {advice}"
    if often := _paid_too_often(group.copier, asked, limit):
        yield f"Another variant's key earns marks {often}. {advice}"


def _choice_trials(group: IdleClass, asked: PartTemplate, drawn: list[Part]) -> Iterator[str]:
    """A concept's right option is the same for everyone, so only what can vary is tried."""
    halfway_from_chance = (1 + 1 / min(len(part.options) for part in drawn)) / 2
    rights = [key_of(part) for part in drawn]
    wrongs = {option.text for part in drawn for option in part.options if not option.right}
    is_conditional = any(not isinstance(option.right, bool) for option in asked.options)
    words = _usual(rights, halfway_from_chance)
    if words and (is_conditional or words in wrongs):
        student = group.student(lambda own, other: as_typed({asked.id: words}, own))
        if often := _paid_too_often(student, asked, halfway_from_chance):
            yield f"Choosing {_quoted(words)} earns marks {often}. {_BALANCE}"
    letter = _usual([part.key for part in drawn], halfway_from_chance)
    if letter and len(set(rights)) > 1:
        student = group.student(lambda own, other: {asked.id: letter})
        if often := _paid_too_often(student, asked, halfway_from_chance):
            yield f"Always choosing {letter} earns marks {often}. {_SHUFFLE}"


def _follow_trials(group: IdleClass, asked: PartTemplate) -> Iterator[str]:
    can_guess = any(group.problem(0).part(earlier).kind in NUMERICAL for earlier in asked.follows)
    for who, student, applies in (
        ("A blind guess", group.guesser, can_guess),
        ("Another variant's sheet", group.copier, asked.follows),
    ):
        if applies and (often := _paid_too_often(student, asked, _FOLLOW_LIMIT, by_following=True)):
            yield f"{who} earns follow-through marks {often}. {_FOLLOWS}"


def _usual(keys: list[str], limit: float) -> str:
    """The commonest key, if it is common enough to be worth trying as a constant answer."""
    key, count = Counter(keys).most_common(1)[0]
    return key if count > 0.75 * limit * len(keys) else ""


def _paid_too_often(
    student: IdleStudent, asked: PartTemplate, limit: float, *, by_following: bool = False
) -> str:
    """Marks variants until the share that pays is clear of `limit`. It gives "" if it is under."""
    paid: list[int] = []
    for seed in range(_MOST_TRIES):
        part, tries = student(seed).parts[asked.id], seed + 1
        is_paid = 2 * part.points > part.possible if part.partly else part.points
        if is_paid and part.followed == by_following:
            paid.append(seed)
        if _is_settled(len(paid), tries, limit):
            break
    is_over = len(paid) > limit * tries
    return f"here in {len(paid)} of {tries} variants (seed {paid[0]})" if is_over else ""


def _is_settled(paid: int, tries: int, limit: float) -> bool:
    if tries < _FEWEST_TRIES:
        return False
    # Most parts are sound, so one that seldom pays is passed without waiting for certainty.
    is_seldom = not paid or (tries >= 2 * _FEWEST_TRIES and paid < 0.6 * limit * tries)
    return is_seldom or abs(paid - limit * tries) > _CLEAR_GAP * sqrt(tries)


def _quoted(answer: str) -> str:
    return f'"{cut_short(one_line(answer), _LONGEST_QUOTE)}"'
