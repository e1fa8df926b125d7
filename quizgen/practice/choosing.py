"""Which template comes next, and why. It reads templates' records, and compiles none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from quizgen.bank import Bank
from quizgen.practice.learner import Learner
from quizgen.practice.work import Purpose
from quizgen.templates.records import LEVELS, topic_of

# A prerequisite that has been tried this often no longer bars the way, so nobody is stuck.
_TRIES_TO_MOVE_ON = 2
# How many other problems come before another go, by the problems done from that template.
_WAITS_TO_RETRY = (0, 2, 8, 26)
# After so many, a student who is held up by mistakes gets a first look at the other topics.
_PROBLEMS_TO_WIDEN = 12
_ANOTHER_GO = "Another go: you have not mastered this yet."


@dataclass(frozen=True)
class NextProblem:
    """A template to draw from, and the reason."""

    template: str
    purpose: Purpose
    # A sentence for the student, as plain text.
    why: str
    # The mistake that the numbers must expose.
    mistake: str = ""


def mistake_title(bank: Bank, mistake: str, template_id: str) -> str:
    """Completes "You ...", as in "used η for exp(η)"."""
    shared = bank.catalogue.mistakes.get(mistake)
    if shared and shared.title:
        return shared.title
    own = bank[template_id].mistakes.get(mistake) if template_id in bank else None
    return own.title if own and own.title not in ("", mistake) else f"made the mistake {mistake}"


@dataclass(frozen=True)
class Chooser:
    """Ranks the templates for one student at one moment."""

    bank: Bank
    # The templates to choose from, in teaching order.
    ids: Sequence[str]
    learner: Learner
    now: float

    def choices(self) -> Iterator[NextProblem]:
        """The best first. There is always one that asks for no mistake."""
        recent = self.learner.recent
        kinds = [self._mistakes, self._retries, self._reviews, self._new]
        # One stubborn mistake must not take every turn, nor keep new templates away.
        if recent == ("mistake", "mistake"):
            kinds.append(kinds.pop(0))
        if len(recent) == 2 and "new" not in recent:
            kinds.insert(0, partial(self._new, widen=self.learner.problems >= _PROBLEMS_TO_WIDEN))
        for kind in (*kinds, self._extra):
            yield from kind()

    def topics_met(self) -> set[str]:
        return {
            topic_of(id, self.bank.heading(id)) for id in self.learner.skills if id in self.bank
        }

    def _mistakes(self) -> Iterator[NextProblem]:
        learner = self.learner
        due = [(id, h) for id, h in learner.habits.items() if h.is_due(learner.problems)]
        for mistake, habit in sorted(due, key=lambda e: (e[1].avoided_since, -e[1].last)):
            exposing = [
                id
                for id in self.ids
                if id in habit.templates
                or (self._is_unlocked(id) and mistake in self._declared(id))
            ]
            if habit.made == 1 and not habit.avoided_since:
                # The first retest uses the template where it was made. Later ones vary it.
                exposing.sort(key=lambda id: id not in habit.templates)
            else:
                exposing.sort(key=lambda id: self.learner.skill(id).last)
                exposing = [id for id in exposing if not self._just_done(id)]
            for id in exposing:
                title = mistake_title(self.bank, mistake, habit.templates[0])
                if habit.avoided_since:
                    why = f"A check on an old slip: you once {title}."
                elif habit.made > 2:
                    why = f"You {title} in {habit.made} problems so far. Watch for that here."
                else:
                    why = f"Earlier you {title}. Here is another chance at that."
                yield NextProblem(id, "mistake", why, mistake)

    def _retries(self) -> Iterator[NextProblem]:
        for id in sorted(self.ids, key=lambda id: self.learner.skill(id).last):
            skill = self.learner.skill(id)
            wait = _WAITS_TO_RETRY[min(skill.problems, len(_WAITS_TO_RETRY) - 1)]
            if skill.problems and not skill.mastered and self.learner.problems - skill.last >= wait:
                yield NextProblem(id, "retry", _ANOTHER_GO)

    def _reviews(self) -> Iterator[NextProblem]:
        for id in sorted(self.ids, key=lambda id: self.learner.skill(id).review_at):
            if self.learner.skill(id).is_due(self.now):
                yield NextProblem(id, "review", "Review: you mastered this a while ago.")

    def _new(self, *, widen: bool = False) -> Iterator[NextProblem]:
        met = self.topics_met() if widen else set()

        def order(id: str) -> tuple[bool, int]:
            record = self.bank.heading(id)
            return topic_of(id, record) in met, LEVELS.index(record.level)

        for id in sorted(self.ids, key=order):
            if id not in self.learner.skills and self._is_unlocked(id):
                earlier = [p for p in self._prerequisites(id) if self.learner.skill(p).problems]
                builds = (
                    f': it builds on "{self.bank.heading(earlier[-1]).title}"' if earlier else ""
                )
                yield NextProblem(id, "new", f"New to you{builds}.")

    def _extra(self) -> Iterator[NextProblem]:
        def order(id: str) -> tuple[bool, bool, bool, int]:
            skill = self.learner.skill(id)
            drilled = self._just_done(id) and self.learner.recent[-1:] != ("new",)
            return not self._is_unlocked(id), drilled, skill.settled, skill.last

        for id in sorted(self.ids, key=order):
            skill = self.learner.skill(id)
            if skill.mastered:
                yield NextProblem(id, "extra", "Extra practice: you have mastered this.")
            elif skill.problems:
                yield NextProblem(id, "retry", _ANOTHER_GO)
            elif skill.settled:
                yield NextProblem(id, "extra", "Extra practice.")
            else:
                yield NextProblem(id, "new", "New to you.")

    def _just_done(self, template_id: str) -> bool:
        return (
            len(self.ids) > 1 and 0 < self.learner.skill(template_id).last == self.learner.problems
        )

    def _prerequisites(self, template_id: str) -> list[str]:
        """Those outside the student's own selection do not hold them back."""
        return [id for id in self.bank.heading(template_id).prerequisites if id in self.ids]

    def _is_unlocked(self, template_id: str) -> bool:
        skills = map(self.learner.skill, self._prerequisites(template_id))
        return all(s.settled or s.problems >= _TRIES_TO_MOVE_ON for s in skills)

    def _declared(self, template_id: str) -> set[str]:
        """The mistakes that a template sets out to expose."""
        parts = self.bank.record(template_id).parts.values()
        in_options = {id for part in parts for option in part.options for id in option.mistake}
        return in_options.union(*(part.exposes for part in parts))
