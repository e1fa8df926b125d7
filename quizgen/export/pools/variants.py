"""Draws and writes the different variants of one template, and notes what an LMS made us change."""

import hashlib
import random
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil
from typing import IO, NamedTuple

from quizgen.batch import Track, spread
from quizgen.export.pools.draws import PoolDraw
from quizgen.export.pools.items import PoolItem, Unmarkable
from quizgen.export.pools.numbers import BoxLimits
from quizgen.export.pools.parts import item_of, why_left_out
from quizgen.problems.problem import Problem
from quizgen.template import Template
from quizgen.words import counted

# The search ends after this many fruitless draws in a row, and one more for each variant found.
_PATIENCE = 60
_DRAWS_FOR_A_TURN = 10


class WrittenQuestion(NamedTuple):
    """One question's XML, but for what depends on the rest of the pool, such as its number."""

    kind: str
    xml: str
    # What each of its answers is worth.
    shares: tuple[Fraction, ...]
    # The same for two questions that ask the same.
    wording: bytes = b""
    # The files that go beside the XML, by path.
    files: Mapping[str, bytes] = {}


class WrittenVariant(NamedTuple):
    """A variant in the format of an LMS."""

    # For Template.draw. It stays out of the files, since it gives the keys away.
    seed: int
    questions: tuple[WrittenQuestion, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Pool:
    """The variants of one template."""

    template: Template
    # The ids of the parts that are asked.
    asked: tuple[str, ...]
    variants: tuple[WrittenVariant, ...]

    @property
    def points(self) -> Fraction:
        return Fraction(sum(sum(question.shares) for question in self.variants[0].questions))


class PoolTarget(NamedTuple):
    """What an LMS can ask, and how it is written to."""

    limits: BoxLimits
    questions_of: Callable[[Problem, Sequence[PoolItem]], Iterable[WrittenQuestion]]
    # What the instructor should know of a pool that has variants.
    notes_on: Callable[[Pool], Iterable[str]]
    # Takes the pools, the file and a name for its contents.
    write: Callable[[Iterable[Pool], IO[bytes], str], None]


class _Turn(NamedTuple):
    """Why each draw was passed over, and then the wording and variant of one that was not."""

    reasons: list[str]
    wording: bytes = b""
    variant: WrittenVariant | None = None


@dataclass(frozen=True)
class _Search:
    """Each turn has its own seeds, so any process can take it."""

    template: Template
    asked: tuple[str, ...]
    seed: int
    lms: PoolTarget
    choosy: bool
    # The turn at which this process wrote each wording. A later repeat is not worth writing.
    _written: dict[bytes, int] = field(default_factory=dict)

    def __call__(self, turn: int) -> _Turn:
        seeds, reasons = random.Random(f"{self.seed} {self.template.id} {turn}"), list[str]()
        for _ in range(_DRAWS_FOR_A_TURN):
            problem = self.template.draw(seeds.getrandbits(48))
            try:
                items = tuple(self._items(problem))
            except Unmarkable as reason:
                reasons.append(str(reason))
                continue
            # The order of a choice's options makes no new question.
            parts = ((p.prompt, *sorted(p.rules.options)) for p in map(problem.part, self.asked))
            wording = digest(problem.question, problem.data_files, *parts)
            if self._written.setdefault(wording, turn) < turn:
                return _Turn(reasons, wording)
            questions = tuple(self.lms.questions_of(problem, items))
            notes = (f"{i.part.id}: {note}" for i in items for note in (*i.changes, *i.loopholes))
            written = WrittenVariant(problem.seed, questions, tuple(dict.fromkeys(notes)))
            return _Turn(reasons, wording, written)
        return _Turn(reasons)

    def _items(self, problem: Problem) -> Iterator[PoolItem]:
        draw = PoolDraw(problem, self.lms.limits)
        for id in self.asked:
            item = item_of(draw, problem.part(id))
            if self.choosy and item.loopholes:
                raise Unmarkable(f"in {id}, {item.loopholes[0]}")
            yield item

    def variants(self, count: int, skipped: Counter[str]) -> Generator[WrittenVariant, None, None]:
        seen: set[bytes] = set()
        taken = fruitless = 0
        while True:
            # Enough turns for those still wanted, if repeats go on as they have so far.
            turns = range(taken, taken + ceil((count - len(seen)) * (taken + 1) / (len(seen) + 1)))
            taken = turns.stop
            for reasons, wording, variant in spread(self, turns, len(turns)):
                skipped.update(reasons)
                fruitless += len(reasons) + bool(wording)
                if variant and wording not in seen:
                    seen.add(wording)
                    fruitless = 0
                    yield variant
                if len(seen) == count or fruitless >= _PATIENCE + len(seen):
                    return


def digest(*texts: object) -> bytes:
    return hashlib.sha256(repr(texts).encode()).digest()


def draw_pool(
    template: Template, count: int, seed: int, lms: PoolTarget, track: Track
) -> tuple[Pool, list[str]]:
    """Up to `count` variants, no two alike, and notes on what was changed or left out."""
    reasons = {id: why_left_out(template, part, lms.limits) for id, part in template.parts.items()}
    asked = tuple(id for id, reason in reasons.items() if not reason)
    variants: list[WrittenVariant] = []
    skipped: Counter[str] = Counter()
    # A question with a loophole is better than no question at all.
    for choosy in (True, False):
        if asked and not variants:
            skipped.clear()
            drawn = _Search(template, asked, seed, lms, choosy).variants(count, skipped)
            with closing(drawn):
                steps = track(range(count), template.id)
                variants = [variant for _, variant in zip(steps, drawn, strict=False)]
    notes = [f"{id}: left out, as {reason}" for id, reason in reasons.items() if reason]
    if 0 < len(variants) < count:
        notes.append(f"no more different variants were found, of the {count} asked for")
    for note, n in Counter(note for variant in variants for note in variant.notes).items():
        notes.append(f"{note} (in {n} of {len(variants)})" if n < len(variants) else note)
    notes += (f"{counted(n, 'draw')} passed over: {reason}" for reason, n in skipped.items())
    if variants and any(template.parts[id].follows for id in asked):
        notes.append("no follow-through: each part is marked against its own key alone")
    pool = Pool(template, asked, tuple(variants))
    return pool, [*notes, *lms.notes_on(pool)] if variants else notes
