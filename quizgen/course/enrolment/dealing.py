"""Deals problems to students, a different one to each for as long as the variants last.

In an assignment with `versions`, a version is dealt once, and its students share it.
"""

import hashlib
import hmac
import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count
from string import ascii_uppercase
from typing import NamedTuple

from quizgen.batch import Track, spread, untracked
from quizgen.course.assignment import Assignment
from quizgen.course.roster.students import Student
from quizgen.course.store import DealtVariant, PackedProblem
from quizgen.problems.drawing.draw import Repeat, draw_problem
from quizgen.template import Template

# Seeds stay below 2^53, which is all that some readers of JSON keep exact.
_SEED_BYTES = 6
_CODE_LETTERS, _CODE_DIGITS = "BCDFGHJKMNPQRSTVWXZ", "23456789"
# A template has run out when this many draws in a row bring nothing new...
_DRAWS_IN_A_ROW = 150
# ...or when repeats outnumber new problems by this many, which keeps the work linear.
_SPARE_DRAWS = 1500

# A question's id, and the id of one of its templates.
_Pile = tuple[str, str]


class _Drawn(NamedTuple):
    fingerprint: str
    problem: PackedProblem


@dataclass(frozen=True)
class _Deck:
    """Every problem that the secret could deal. It reads no store, so that workers can draw."""

    secret: bytes
    templates: Mapping[_Pile, Template]

    def draw(
        self, holder: str, pile: _Pile, attempt: int, is_known: Callable[[str], bool] | None = None
    ) -> _Drawn | None:
        """None if `is_known` can tell from the values alone that it is a repeat."""
        template = self.templates[pile]

        def is_repeat(values: Mapping[str, str]) -> bool:
            """Never for a template with a choice, whose options are part of its fingerprint."""
            no_options = [()] * len(template.parts)
            return is_known is not None and is_known(self._fingerprint(pile, values, no_options))

        seed = self._seed("seed", holder, pile[0], attempt)
        # One for a template, so that comparing two questions' options tells nothing either.
        class_seed = self._seed("options", template.id)
        try:
            problem = draw_problem(template, seed, {}, is_repeat=is_repeat, class_seed=class_seed)
        except Repeat:
            return None
        options = [part.rules.options for part in problem.parts]
        return _Drawn(self._fingerprint(pile, problem.values, options), PackedProblem.of(problem))

    def first_draws(self, wanted: tuple[str, Sequence[_Pile]]) -> dict[_Pile, _Drawn | None]:
        holder, piles = wanted
        return {pile: self.draw(holder, pile, 0) for pile in piles}

    def _seed(self, *what: object) -> int:
        return int.from_bytes(self.hash(*what)[:_SEED_BYTES])

    def _fingerprint(
        self, pile: _Pile, values: Mapping[str, str], options: Sequence[Sequence[str]]
    ) -> str:
        """Another wording of the same numbers is the same problem: its answers can be copied."""
        return self.hash(pile[1], dict(values), options)[:8].hex()

    def hash(self, *what: object) -> bytes:
        return hmac.digest(self.secret, json.dumps(what).encode(), hashlib.sha256)


class Dealer:
    """Draws from the assignment's secret. Use it inside `Assignment.changing`."""

    def __init__(self, assignment: Assignment) -> None:
        self._store, self._questions = assignment.store, assignment.plan.questions
        self._versions = ascii_uppercase[: assignment.plan.versions or 0]
        templates = {
            (question.id, id): question.adapted(assignment.template(id))
            for question in self._questions
            for id in question.templates
        }
        self._deck = _Deck(bytes.fromhex(self._store.setting("secret")), templates)
        self._excess_repeats: Counter[_Pile] = Counter()

    def code(self, student: str, is_taken: Callable[[str], bool]) -> str:
        """Letters and digits that are hard to misread, and that no spreadsheet takes for a date."""
        sets = [_CODE_LETTERS] * 2 + [_CODE_DIGITS] + [_CODE_LETTERS + _CODE_DIGITS] * 3
        digests = (self._deck.hash("code", student, attempt) for attempt in count())
        codes = ("".join(s[d[k] % len(s)] for k, s in enumerate(sets)) for d in digests)
        return next(code for code in codes if not is_taken(code))

    def next_version(self, sections: tuple[str, ...]) -> str:
        """The rarest version in the class, and then in a new student's sections, or "" if none."""
        if not self._versions:
            return ""
        sizes = self._version_sizes
        in_class = min(sizes[None, version] for version in self._versions)
        rarest = (version for version in self._versions if sizes[None, version] == in_class)
        version = min(rarest, key=lambda version: sizes[sections, version])
        sizes.update([(None, version), (sections, version)])
        return version

    @cached_property
    def _version_sizes(self) -> Counter[tuple[tuple[str, ...] | None, str]]:
        """By sections, or None for the whole class, and version."""
        active = [student for student in self._store.students() if not student.withdrawn]
        return Counter((group, s.version_name) for s in active for group in (None, s.sections))

    def deal(self, students: Sequence[Student], track: Track = untracked) -> None:
        """Gives each student the questions that they do not have yet.

        Whether a draw is kept depends on all those before it. Most first draws are, so those are
        made ahead of need on every core, and the dealing itself stays in order.
        """
        wanted = (
            (student.id, [pile for pile in self._piles(student) if self._is_worth_drawing(pile)])
            for student in track(students, "Drawing")
        )
        ahead = spread(self._deck.first_draws, wanted, len(students))
        for student, first_draws in zip(students, ahead, strict=True):
            self._deal_to(student, first_draws)

    def _piles(self, student: Student) -> Iterator[_Pile]:
        """Where each question that the student lacks is to come from."""
        paper, holder = self._store.paper(student), _holder(student)
        uses = Counter(variant.template for variant in paper.values())
        for question in (question for question in self._questions if question.id not in paper):
            # A repeated one_of goes through its templates before it returns to any.
            template = min(
                question.templates,
                key=lambda id: (uses[id], self._deck.hash("one_of", holder, question.id, id)),
            )
            uses[template] += 1
            yield question.id, template

    def _is_worth_drawing(self, pile: _Pile) -> bool:
        return not self._versions and not self._has_run_out(pile)

    def _has_run_out(self, pile: _Pile) -> bool:
        is_shared = not self._versions and self._store.is_shared(*pile)
        return is_shared or self._excess_repeats[pile] > _SPARE_DRAWS

    def _deal_to(self, student: Student, first_draws: Mapping[_Pile, _Drawn | None]) -> None:
        own = {variant.fingerprint for variant in self._store.paper(student).values()}
        version = student.version_name
        for pile in list(self._piles(student)):
            variant = (
                (self._store.variant_in_version(version, pile[0]) if version else None)
                or self._fresh(_holder(student), pile, own, first_draws.get(pile))
                or self._least_shared(pile, own)
            )
            own.add(variant.fingerprint)
            self._store.deal(student, variant)

    def _fresh(
        self, holder: str, pile: _Pile, own: set[str], first: _Drawn | None
    ) -> DealtVariant | None:
        """A problem that nobody has in this question, nor this student in another."""
        if self._has_run_out(pile):
            return None
        spares, is_known = {}, partial(self._store.has_variant, *pile)
        for attempt in range(_DRAWS_IN_A_ROW):
            drawn = (
                first if first and not attempt else self._deck.draw(holder, pile, attempt, is_known)
            )
            if drawn and not is_known(drawn.fingerprint):
                if drawn.fingerprint not in own:
                    self._excess_repeats[pile] -= 1
                    return self._store.add_variant(pile[0], *drawn)
                spares[drawn.fingerprint] = drawn
            self._excess_repeats[pile] += 1
        # This student has these in another question, but the next one may not.
        for drawn in spares.values():
            self._store.add_variant(pile[0], *drawn)
        return None

    def _least_shared(self, pile: _Pile, own: set[str]) -> DealtVariant:
        variants = self._store.least_shared(*pile, count=len(own) + 1)
        return min(variants, key=lambda variant: variant.fingerprint in own)


def _holder(student: Student) -> str:
    """Whom a problem is drawn for."""
    return f"version {student.version_name}" if student.version_name else student.id
