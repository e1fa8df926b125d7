"""What is known of a student. It grows with the bank, not with the number of answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Field

from quizgen.practice.work import Purpose, Work

MASTERED = 0.8
DAY = 24 * 60 * 60
_WEIGHT_OF_THE_LATEST = 2 / 3
_MOST_AFTER_A_MISTAKE = 0.75
_DAYS_TO_REVIEW = (1, 3, 7, 21, 60)
# How many other problems come before a mistake is tested again, by the times it was avoided.
_GAPS = (0, 2, 6)


@dataclass(frozen=True)
class Skill:
    """A student's record on one template."""

    mastery: float = 0.0
    problems: int = 0
    # The value of Learner.problems after its latest problem, marked or not.
    last: int = 0
    reviews: int = 0
    review_at: float = 0.0

    @property
    def mastered(self) -> bool:
        return self.mastery >= MASTERED

    @property
    def settled(self) -> bool:
        """Whether it is mastered, or was done with nothing to mark, as with written answers."""
        return self.mastered or (self.last > 0 and not self.problems)

    def is_due(self, now: float) -> bool:
        """Whether it is time for a review."""
        return self.mastered and self.review_at <= now

    def after(self, work: Work, count: int) -> "Skill":
        if work.credit is None:
            return replace(self, last=count)
        weight = _WEIGHT_OF_THE_LATEST if self.problems else 1
        mastery = weight * work.credit + (1 - weight) * self.mastery
        if work.mistakes:
            mastery = min(mastery, _MOST_AFTER_A_MISTAKE)
        if mastery < MASTERED:
            return Skill(mastery, self.problems + 1, count)
        if work.time < self.review_at:
            # Success before a review is due says nothing of how long the skill lasts.
            return replace(self, mastery=mastery, problems=self.problems + 1, last=count)
        days = _DAYS_TO_REVIEW[min(self.reviews, len(_DAYS_TO_REVIEW) - 1)]
        return Skill(mastery, self.problems + 1, count, self.reviews + 1, work.time + days * DAY)


@dataclass(frozen=True)
class Habit:
    """A student's record on one named mistake. Both counts are of problems."""

    made: int = 0
    avoided_since: int = 0
    # The value of Learner.problems when it was last made or avoided.
    last: int = 0
    # Where it was made, the latest first.
    templates: Annotated[tuple[str, ...], Field(min_length=1)] = ()
    # Of the problem where it was last made. Histories of format version 1 have none.
    seed: int | None = None

    @property
    def state(self) -> Literal["persisting", "fading", "gone"]:
        if not self.avoided_since:
            return "persisting"
        return "fading" if self.avoided_since < len(_GAPS) else "gone"

    def is_due(self, count: int) -> bool:
        return self.state != "gone" and count - self.last >= _GAPS[self.avoided_since]


@dataclass(frozen=True)
class Learner:
    """A student's skills and habits, summed up over all their problems."""

    # How many problems have been finished.
    problems: int = 0
    skills: Mapping[str, Skill] = field(default_factory=dict)
    habits: Mapping[str, Habit] = field(default_factory=dict)
    # Why the last two were chosen. The first from any template counts as new.
    recent: tuple[Purpose, ...] = ()

    def skill(self, template_id: str) -> Skill:
        return self.skills.get(template_id) or Skill()

    def after(self, work: Work, before: Work) -> "Learner":
        """Takes in what has happened on a problem since `before`. A mistake counts at once."""
        habits = dict(self.habits)
        for id in work.mistakes:
            if id not in before.mistakes:
                old = habits.get(id, Habit())
                where = tuple(dict.fromkeys((work.template, *old.templates)))
                habits[id] = Habit(old.made + 1, 0, self.problems, where, work.seed)
        if not (work.finished and work.begun) or before.finished:
            return replace(self, habits=habits)
        count = self.problems + 1
        passed = {id for part in work.parts.values() if part.unaided for id in part.exposes}
        for id in passed.intersection(habits).difference(work.mistakes):
            habits[id] = replace(habits[id], avoided_since=habits[id].avoided_since + 1, last=count)
        skills = {**self.skills, work.template: self.skill(work.template).after(work, count)}
        purpose = work.purpose if work.template in self.skills else "new"
        return Learner(count, skills, habits, (*self.recent[-1:], purpose))
