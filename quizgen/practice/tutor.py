"""Sets problems for one student, and keeps their history."""

import hashlib
import itertools
import json
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from quizgen.bank import Bank
from quizgen.errors import QuizgenError
from quizgen.practice.attempt import Attempt
from quizgen.practice.choosing import Chooser, NextProblem
from quizgen.practice.history import History
from quizgen.practice.learner import Learner
from quizgen.practice.work import PartWork, SavedWork, SessionState, Work
from quizgen.problems.problem import Problem

# Enough to find, nine times in ten, a mistake that one draw in twelve exposes.
_DRAWS_TO_AIM = 30


class Tutor:
    """Chooses each problem from the topic or template `name`, or else from the whole bank.

    Without a history, or once it fails, what is learnt lasts as long as the tutor does.
    """

    def __init__(
        self,
        bank: Bank,
        name: str | None = None,
        *,
        history: History | None = None,
        seed: int | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.bank, self.history, self.clock = bank, history, clock
        self.ids = bank.select(name) if name else [*itertools.chain(*bank.by_topic().values())]
        self._seeded = seed is not None
        first_seed = secrets.randbelow(1_000_000) if seed is None else seed
        self.state = SessionState(name, first_seed, first_seed)
        self.learner, self._unfinished = Learner(), list[SavedWork]()
        # Whether the work that was saved last is what mastered its template.
        self.just_mastered = False
        # Why the history is no longer being kept.
        self.trouble = ""
        if history:
            try:
                self.learner, self._unfinished = history.learner(), history.unfinished()
            except QuizgenError as error:
                self.history, self.trouble = None, str(error)

    @property
    def chooser(self) -> Chooser:
        return Chooser(self.bank, self.ids, self.learner, self.clock())

    @property
    def works(self) -> list[Work]:
        """The work on each problem that this tutor has set, in order."""
        return [saved.work for saved in self.state.problems]

    def next(self) -> Attempt:
        """The problem that was left unfinished, or else the one that will help most."""
        choices = self.chooser.choices()
        stopped = (saved for saved in self._unfinished if saved.work.template in self.ids)
        if self.state.exam:
            choices = iter([NextProblem(self._exam_template(), "exam", "")])
        elif not (self.state.problems or self._seeded) and (saved := next(stopped, None)):
            if problem := self._redraw(saved.work):
                return self._add(problem, saved)
            why = "The problem where you stopped has been revised, so here is a fresh one."
            choices = iter([NextProblem(saved.work.template, saved.work.purpose, why)])
        choice, problem = next((c, problem) for c in choices if (problem := self._draw(c)))
        parts = {p.id: PartWork(float(p.points), tuple(p.mistakes)) for p in problem.parts}
        drawn = choice.template, problem.seed, _fingerprint(problem)
        work = Work(*drawn, self.clock(), choice.purpose, choice.why, parts)
        return self._add(problem, SavedWork(0, work))

    def reopen(self, index: int) -> Attempt | None:
        """The attempt at one of `works`, unless its template has changed since."""
        work = self.state.problems[index].work
        problem = self._redraw(work)
        return Attempt(problem, work, partial(self._keep, index)) if problem else None

    def _exam_template(self) -> str:
        """An exam takes from each topic in turn, whatever the history holds."""
        rounds, position = divmod(len(self.state.problems), len(self.ids))
        random = Random(self.state.first_seed + rounds)
        topics = [[id for id in ids if id in self.ids] for ids in self.bank.by_topic().values()]
        shuffled = (random.sample(ids, len(ids)) for ids in topics)
        return [id for turn in itertools.zip_longest(*shuffled) for id in turn if id][position]

    def _draw(self, choice: NextProblem) -> Problem | None:
        """Fresh numbers that expose the choice's mistake, or else any numbers that do."""
        template, state = self.bank[choice.template], self.state
        # The first problem of a seeded session is always the one that `show` gives for the seed.
        if self._seeded and not state.problems:
            self.state = replace(state, next_seed=state.first_seed + 1)
            problem = template.draw(state.first_seed)
            return problem if _exposes(problem, choice.mistake) else None
        seen, found = {work.fingerprint for work in self.works}, None
        for seed in range(state.next_seed, state.next_seed + _DRAWS_TO_AIM):
            self.state = replace(state, next_seed=seed + 1)
            if _exposes(problem := template.draw(seed), choice.mistake):
                found = problem
                if _fingerprint(problem) not in seen:
                    break
        habit = self.learner.habits.get(choice.mistake)
        if not found and habit and habit.seed is not None and habit.templates[0] == template.id:
            # However rare the mistake is, the problem where it was made exposes it.
            problem = template.draw(habit.seed)
            return problem if _exposes(problem, choice.mistake) else None
        return found

    def _redraw(self, work: Work) -> Problem | None:
        if work.template not in self.bank:
            return None
        problem = self.bank[work.template].draw(work.seed)
        same_parts = [part.id for part in problem.parts] == list(work.parts)
        return problem if same_parts and _fingerprint(problem) == work.fingerprint else None

    def _add(self, problem: Problem, saved: SavedWork) -> Attempt:
        index = len(self.state.problems)
        self.state = self.state.holding(index, saved)
        return Attempt(problem, saved.work, partial(self._keep, index))

    def _keep(self, index: int, work: Work) -> None:
        work, before = replace(work, time=self.clock()), self.learner.skill(work.template)
        if self.history:
            try:
                self.state, self.learner = self.history.save(self.state, index, work)
            except QuizgenError as error:
                self.history, self.trouble = None, str(error)
        if not self.history:
            self.learner = self.learner.after(work, self.state.problems[index].work)
            self.state = self.state.holding(index, SavedWork(0, work))
        self.just_mastered = self.learner.skill(work.template).mastered and not before.mastered


def _exposes(problem: Problem, mistake: str) -> bool:
    """True for any problem if no mistake is asked for."""
    return not mistake or any(mistake in part.mistakes for part in problem.parts)


def _fingerprint(problem: Problem) -> str:
    asked = [problem.question, [(p.id, p.prompt, p.rules.options, p.key) for p in problem.parts]]
    return hashlib.sha256(json.dumps(asked).encode()).hexdigest()[:16]
