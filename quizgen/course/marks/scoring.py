"""Derives a student's marks from their file and their keys. It writes nothing."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from graders import Status
from quizgen.course.assignment import Assignment, Item
from quizgen.course.marks.counting import CountingAnswer, counting_answers
from quizgen.course.roster.students import Student
from quizgen.course.store import (
    UNMARKED,
    Judgement,
    Marks,
    PackedMarks,
    PartMark,
    PartPlace,
    QuestionMark,
    Ruling,
    StudentFile,
)
from quizgen.problems.part import Part
from quizgen.problems.result import PartResult, Remark


def score(
    assignment: Assignment, student: Student, file: StudentFile, earlier: StudentFile | None
) -> tuple[Marks | None, PackedMarks | None]:
    """The marks that `file` earns, or None if it holds no work and no mark from a person.

    `earlier` is the file that the recorded marks came from. What has not changed since keeps its
    recorded verdict and lateness, whatever today's rules would say. None marks everything afresh.
    """
    if not (file.hand_ins or file.has_override or file.is_on_paper):
        return None, None
    plan, store = assignment.plan, assignment.store
    recorded = store.marks(student) if earlier else None
    judged_before = store.judgements(student) if recorded else {}
    earlier = earlier or StudentFile()
    answers, before = (counting_answers(one, plan.deadline) for one in (file, earlier))
    same_terms = all(file.ruling(kind) == earlier.ruling(kind) for kind in ("late", "due"))
    for mark in recorded.parts if recorded and same_terms else ():
        if (place := (mark.question, mark.part)) in before and answers.get(place) == before[place]:
            answers[place] = answers[place]._replace(late=mark.late)
    judgements, parts, wholes = {}, [], {}
    for item in assignment.paper(student).items:
        id = item.question.id
        texts = _texts(item, file, answers), _texts(item, earlier, before)
        judgements[id] = _judged(item, *texts, judged_before.get(id, {}), plan.decimal_comma)
        for part in item.problem.parts:
            answer, late = answers.get((id, part.id), CountingAnswer())
            bare = PartMark(id, part.id, item.problem.template.id, item.variant, item.worth(part))
            mark = replace(
                bare,
                answer=answer.text,
                late=late,
                penalty=plan.deadline.penalty(late),
                **vars(judgements[id][part.id]),
            )
            mark = _with_decisions(mark, answer.suspicion, file)
            if file.is_on_paper:
                is_typed = (id, part.id) in answers or bool(texts[0][part.id])
                mark = _from_paper(bare, file, is_typed=is_typed) or mark
            parts.append(_with_overrides(mark, file))
        from_paper = file.ruling("paper", id)
        if whole := file.ruling("question", id) or from_paper:
            reason = "" if whole is from_paper else whole.reason
            wholes[id] = QuestionMark(whole.number * item.question.points, reason, bool(from_paper))
    marks = Marks(student, tuple(parts), questions=wholes)
    if total := file.ruling("total"):
        marks = replace(marks, total=total.number, reason=total.reason)
    return marks, PackedMarks.of(marks, judgements)


def _texts(
    item: Item, file: StudentFile, answers: Mapping[PartPlace, CountingAnswer]
) -> dict[str, str]:
    """What there is to mark in each part: what was typed, or what the instructor read it as."""
    texts = {}
    for part in item.problem.parts:
        answer = answers.get((item.question.id, part.id), CountingAnswer()).answer
        reread = file.ruling("read", item.question.id, part.id, answer.text)
        texts[part.id] = (reread.value or "") if reread else answer.text if answer.is_placed else ""
    return texts


def _judged(
    item: Item,
    texts: Mapping[str, str],
    earlier: Mapping[str, str],
    recorded: dict[str, Judgement],
    decimal_comma: bool,
) -> dict[str, Judgement]:
    def judge(answers: Mapping[str, str]) -> dict[str, Judgement]:
        results = item.problem.grade(answers, decimal_comma=decimal_comma).parts
        return {id: _judgement(result, item.problem.part(id)) for id, result in results.items()}

    if texts == earlier and len(recorded) == len(texts):
        return recorded
    fresh = judge(texts)
    disputed = [id for id in recorded if texts[id] == earlier[id] and recorded[id] != fresh[id]]
    # An untouched answer changes only if it follows from one that did. Marking the earlier
    # answers again tells that apart from a change in the rules.
    control = judge(earlier) if disputed else {}
    return fresh | {id: recorded[id] for id in disputed if control[id] == fresh[id]}


def _judgement(result: PartResult, part: Part) -> Judgement:
    right = Fraction(result.status == Status.CORRECT)
    return Judgement(
        credit=result.points / result.possible if result.possible else right,
        status="blank" if result.blank else result.status.value,
        reading=result.reading,
        explanations=result.explanations,
        diagnosis=result.diagnosis,
        advice="" if result.blank else result.advice,
        followed=result.followed,
        near_miss=result.near_miss,
        review=_doubt(result, part) if result.needs_review else "",
    )


def _doubt(result: PartResult, part: Part) -> str:
    """Why a person must look, as in "This answer ..."."""
    if part.kind == "text":
        return "is written, so a person marks it"
    if result.remark == Remark.FITS_A_MISTAKE:
        return "fits both the key and a known mistake"
    if result.status == Status.INVALID:
        return "could not be read"
    return "would be right if read another way" if result.other_reading else "could not be decided"


def _with_decisions(mark: PartMark, suspicion: str, file: StudentFile) -> PartMark:
    place = mark.question, mark.part
    if reread := file.ruling("read", *place, mark.answer):
        mark = replace(mark, decided=reread.reason)
    elif suspicion and mark.credit < 1:
        mark = replace(mark, review=suspicion)
    # Nobody need look at what cannot earn anything.
    if mark.review and (not mark.possible or mark.penalty == 1):
        mark = replace(mark, review="")
    if mark.review and (decision := file.ruling("credit", *place, mark.answer)):
        mark = _ruled(mark, decision)
    return mark


def _from_paper(bare: PartMark, file: StudentFile, *, is_typed: bool) -> PartMark | None:
    """A marker's empty cell is no zero: it awaits review, unless the part was answered by file."""
    given = file.ruling("paper", bare.question) or file.ruling("paper", bare.question, bare.part)
    if given:
        status = "correct" if given.number == 1 else "incorrect"
        return replace(bare, on_paper=True, credit=given.number, status=status)
    if is_typed:
        return None
    return replace(bare, on_paper=True, review=UNMARKED if bare.possible else "")


def _with_overrides(mark: PartMark, file: StudentFile) -> PartMark:
    if override := file.ruling("part", mark.question, mark.part):
        mark = replace(_ruled(mark, override), penalty=Fraction(0))
    # The parts keep their verdicts, but no decision on one would change the question's points.
    return replace(mark, review="") if file.ruling("question", mark.question) else mark


def _ruled(mark: PartMark, ruling: Ruling) -> PartMark:
    """The marker's remarks are dropped where they would contradict the person's mark."""
    credit = ruling.number
    if credit == 1 or mark.followed or mark.near_miss or mark.status == Status.CORRECT:
        mark = replace(mark, explanations=(), diagnosis="", advice="", followed=False)
    return replace(mark, credit=credit, near_miss=False, review="", decided=ruling.reason)
