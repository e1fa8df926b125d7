"""One problem in progress: its answers, its help, and what they count for."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from graders import MathsError, ReadError, Status, Verdict, target_of
from quizgen.practice.calculator import Calculation, Calculator
from quizgen.practice.work import PartOutcome, PartWork, Work
from quizgen.problems.explain import Contrast, Stage, breakdown, contrasts
from quizgen.problems.part import Part
from quizgen.problems.problem import Problem
from quizgen.problems.result import PartResult, Result


class Reply(NamedTuple):
    """The mark for an answer, and what it counted for."""

    result: PartResult
    # False for an answer that is unreadable, undecided, ambiguous or a repeat, and in practice
    # for the first near miss on a part.
    counted: bool
    repeated: bool = False
    contrasts: tuple[Contrast, ...] = ()


class Attempt:
    """A problem whose parts are taken in order. `on_change` is given the work after each act."""

    def __init__(self, problem: Problem, work: Work, on_change: Callable[[Work], None]) -> None:
        self.problem, self.work = problem, work
        self._on_change = on_change

    @property
    def part(self) -> Part:
        """The part to answer now, while the work is not finished."""
        return next(part for part in self.problem.parts if self.is_open(part.id))

    @property
    def stage(self) -> Stage | None:
        """The step to answer now, while the student is going through the steps."""
        stages = self.stages()[self.work.step - 1 :] if self.work.step else []
        return stages[0] if stages else None

    @property
    def asked(self) -> Part:
        """The step or the part that the next answer is for."""
        return stage.part if (stage := self.stage) else self.part

    @property
    def calculator(self) -> Calculator:
        return Calculator(self.problem, self.work.results)

    @property
    def part_work(self) -> PartWork:
        return self.work.parts[self.part.id]

    def is_open(self, part_id: str) -> bool:
        return self.work.parts[part_id].outcome == "open"

    def save(self, work: Work | None = None) -> None:
        self.work = work or self.work
        self._on_change(self.work)

    def result(self, **latest: str) -> Result:
        """The marks for the last answer to each part."""
        parts, shown = self.work.parts, self.work.parts_that_are("shown")
        answers = {id: p.answers[-1] for id, p in parts.items() if p.answers and id not in shown}
        return self.problem.grade(answers | latest, shown=shown)

    def answer(self, text: str) -> Reply:
        """Marks the current part, which stays open until it is right."""
        part, result = self.part, self._marked(text)
        is_written = part.kind == "text" and result.status == Status.UNDECIDED
        if is_written or result.status == Status.CORRECT:
            self._record(text, result, "unmarked" if is_written else "right")
            return Reply(result, counted=True)
        if not _is_marked(result):
            return Reply(result, counted=False)
        new, earlier = result.verdict, map(part.check, self.part_work.answers)
        if any(_restates(part, new, old) or _restates(part, old, new) for old in earlier):
            return Reply(result, counted=False, repeated=True)
        # Of two mistakes that both fit, neither can be called the student's step.
        named = len(result.explanations) == 1 and not result.near_miss
        shown = tuple(contrasts(self.problem, part.id, result)) if named else ()
        self._lead(id for contrast in shown for id in contrast.reveals)
        free = result.near_miss and not self.part_work.near_misses
        self._record(text, result)
        return Reply(result, counted=not free, contrasts=shown)

    def hand_in(self, text: str) -> Reply:
        """Takes one readable answer to the current part, right or wrong, as an exam does."""
        result, rules = self._marked(text), self.part.rules
        # Only the rules may send an answer back. Whatever depended on the key would tell of it.
        try:
            rules.read(text)
        except ReadError:
            return Reply(result, counted=False)
        if text != self.work.queried and (rules.other_readings(text) or rules.doubt_about(text)):
            self.save(replace(self.work, queried=text))
            return Reply(result, counted=False)
        self._record(text, result, _outcome_in_exam(self.part, result))
        return Reply(result, counted=True)

    def leave_blank(self) -> None:
        self._save_part(replace(self.part_work, outcome="blank"))

    def skip(self) -> None:
        """Gives up the current part, whose key may now be shown."""
        is_written = self.part.kind == "text"
        self._save_part(replace(self.part_work, outcome="unmarked" if is_written else "shown"))

    def hints_left(self) -> list[str]:
        """Parts without hints of their own share the problem's, and unseen ones come first."""
        taken = self.part_work.hints
        if own := self.part.hints:
            return list(own[taken:])
        shared = self.problem.hints
        seen = sum(self.work.parts[p.id].hints for p in self.problem.parts if not p.hints) - taken
        return list((shared[seen:] + shared[:seen])[taken:])

    def hint(self) -> str:
        """The next hint, or "" if there is none."""
        if not (left := self.hints_left()):
            return ""
        self._save_part(replace(self.part_work, hints=self.part_work.hints + 1))
        return left[0]

    def calculate(self, text: str) -> Calculation:
        """Works `text` out, and keeps the result. Raises ReadError."""
        worked = self.calculator.evaluate(text)
        self.save(replace(self.work, results={**self.work.results, **worked.results}))
        return worked

    def go_to_step(self, number: int) -> None:
        """Counts from 1. Zero, or a step past the last, returns to the part itself."""
        step = number if number <= len(self.stages()) else 0
        self.save(replace(self.work, step=step, step_failed=self.work.step_failed and step > 1))

    def stages(self) -> list[Stage]:
        """The steps to the current part that come after the last one already settled."""
        stages = breakdown(self.problem, self.part.id)
        settled = [k for k, stage in enumerate(stages, 1) if self._is_settled(stage)]
        return stages[max(settled, default=0) :]

    def settled_stages(self) -> list[Stage]:
        """The steps to the current part that earlier parts asked for."""
        return list(filter(self._is_settled, breakdown(self.problem, self.part.id)))

    def answer_stage(self, stage: Stage, text: str) -> PartResult:
        """Marks one step on the way to the current part, and names its mistakes."""
        result = stage.mark(text)
        if _is_marked(result):
            self.work = self.work.with_part(self.part.id, self._with_mistakes(result))
            self.take_stage(stage, failed=result.status != Status.CORRECT and not result.near_miss)
        return result

    def take_stage(self, stage: Stage, *, failed: bool = False) -> None:
        """Counts a step that was checked or shown as help, with every part that asks for it."""
        self._lead([self.part.id, *stage.reveals])
        self.save(replace(self.work, step_failed=self.work.step_failed or failed))

    def _is_settled(self, stage: Stage) -> bool:
        return bool(stage.reveals) and not any(map(self.is_open, stage.reveals))

    def _marked(self, text: str) -> PartResult:
        return self.result(**{self.part.id: text}).parts[self.part.id]

    def _record(self, text: str, result: PartResult, outcome: PartOutcome = "open") -> None:
        work = self._with_mistakes(result)
        answers, near_misses = (*work.answers, text), work.near_misses + result.near_miss
        self._save_part(replace(work, answers=answers, near_misses=near_misses, outcome=outcome))

    def _with_mistakes(self, result: PartResult) -> PartWork:
        work = self.part_work
        made = () if result.near_miss or result.other_reading else result.mistakes
        return replace(work, mistakes=tuple(dict.fromkeys((*work.mistakes, *made))))

    def _lead(self, part_ids: Iterable[str]) -> None:
        """Notes that help has given away the working of these parts."""
        for id in filter(self.is_open, part_ids):
            self.work = self.work.with_part(id, replace(self.work.parts[id], led=True))

    def _save_part(self, work: PartWork) -> None:
        self.save(replace(self.work.with_part(self.part.id, work), queried=""))


def _outcome_in_exam(part: Part, result: PartResult) -> PartOutcome:
    if result.status == Status.CORRECT:
        return "right"
    if result.status == Status.UNDECIDED and not part.rules.is_maths:
        return "unmarked"
    return "near" if result.near_miss else "followed" if result.followed else "missed"


def _is_marked(result: PartResult) -> bool:
    return not (result.blank or result.needs_review or result.other_reading)


def _restates(part: Part, verdict: Verdict, other: Verdict) -> bool:
    """Whether one wrong answer would pass if the other were the key."""
    if not other.sides or verdict.sides == other.sides:
        return verdict.reading.casefold() == other.reading.casefold()
    if verdict.read.unbounded != other.read.unbounded or other.reading == "{}":
        return False
    try:
        target, _ = target_of(other.sides[0], part.rules.variables)
        return bool(verdict.sides) and part.grader.answer(verdict.sides).matches(target)
    except MathsError:
        return False
