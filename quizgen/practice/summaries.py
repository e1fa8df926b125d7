"""Looking back: the answers so far, a marked exam, and the summary of a session."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from quizgen.practice.attempt import Attempt
from quizgen.practice.choosing import mistake_title
from quizgen.practice.messages import Message, feedback, model_answer, part_label, worked_solution
from quizgen.practice.tutor import Tutor
from quizgen.problems.problem import Problem
from quizgen.problems.result import Result
from quizgen.render.markup import escape
from quizgen.words import counted, points_text, worth


def answers_so_far(attempt: Attempt) -> Iterator[Message]:
    for part in attempt.problem.parts:
        work = attempt.work.parts[part.id]
        if work.outcome != "open":
            yield Message(f"{part_label(attempt.problem, part)} {part.prompt}", level="paragraph")
            gave = f"You gave: {escape(work.answers[-1]) if work.answers else 'no answer'}"
            yield Message(f"Shown: {part.shown_key}" if work.outcome == "shown" else gave)


def mastered(tutor: Tutor, topic: str) -> Message:
    ids, title = tutor.bank.by_topic()[topic], escape(tutor.bank.topic(topic).title)
    done = sum(tutor.learner.skill(id).mastered for id in ids)
    return Message(f'Mastered: that is {done} of {len(ids)} in "{title}".', "good", "paragraph")


def marked_exam(attempts: Sequence[Attempt], count: int) -> Iterator[Message]:
    """The feedback on an exam of `count` problems, of which these were taken."""
    points = possible = Fraction(0)
    for number, attempt in enumerate(attempts, 1):
        result = attempt.result()
        unmarked = attempt.work.parts_that_are("unmarked")
        out_of = result.possible - sum(result.parts[id].possible for id in unmarked)
        points, possible = points + result.points, possible + out_of
        title, marks = escape(attempt.problem.title), _out_of(result.points, out_of)
        marks += f", and {counted(len(unmarked), 'part')} to judge yourself" if unmarked else ""
        yield Message(f"**Problem {number}. {title}** ({marks})", level="section")
        if result.score < 1:
            yield from _corrections(attempt.problem, result)
    if attempts:
        marks = f"{_out_of(points, possible)} ({float(points / (possible or 1)):.0%})"
        some = f", on {len(attempts)} of the {count} problems" if len(attempts) < count else ""
        yield Message(f"**Exam result: {marks}{some}.**", level="section")


def _corrections(problem: Problem, result: Result) -> Iterator[Message]:
    yield Message(problem.question, level="paragraph")
    for part in problem.parts:
        marked = result.parts[part.id]
        yield Message(f"{part_label(problem, part)} {part.prompt}", level="paragraph")
        if chosen := marked.verdict.read.chosen:
            yield Message(f"You chose: {'; '.join(part.options[k].text for k in chosen)}")
        if part.kind == "text":
            yield Message(f"You gave: {escape(marked.reading) or 'no answer'}")
            yield from model_answer(part)
        else:
            yield from [Message(marked.headline)] if marked.blank else feedback(marked)
    yield from worked_solution(problem)


def _out_of(points: Fraction, possible: Fraction) -> str:
    return f"{points_text(points)}/{worth(possible)}"


def session_summary(tutor: Tutor) -> Iterator[Message]:
    works = [work for work in tutor.works if work.begun]
    parts = [p for work in works for p in work.parts.values() if p.outcome != "open" or p.answers]
    finished = counted(sum(work.finished for work in works), "problem")
    score = f"{finished} done" if parts else "no answers this time"
    if parts := [part for part in parts if part.outcome != "unmarked"]:
        right = sum(part.outcome == "right" for part in parts)
        score = f"{finished} done. {right} of {counted(len(parts), 'part')} right"
        if unaided := sum(part.unaided for part in parts):
            score += f", {unaided} at the first try with no help"
    yield Message(f"**Summary:** {score}.", level="paragraph")
    made = {id: work.template for work in works for id in work.mistakes}
    if titles := [mistake_title(tutor.bank, id, where) for id, where in made.items()]:
        yield Message(f"To watch: you {escape('; '.join(titles))}.", level="line")
    if tutor.trouble:
        yield Message("This session was not saved in full.", "caution", "line")
