"""Tells a table of marks from a table of answers, since both may be headed student,1a,1b."""

import re
from collections.abc import Collection, Sequence
from fractions import Fraction

from graders import Status
from quizgen.course.intake.labels import Labels
from quizgen.course.intake.submissions import Submission

_ROWS_SAMPLED = 30
_NUMBERED = re.compile(r"(?i)\W*(q|question)?\W*\d.*|.*\b(points?|pts|marks?|score)\b.*")
_TOTAL = re.compile(r"(?i)^\W*(total|sum|score|marks?|points|grade)\b(?! - )")
# A marker who numbers the parts may use a scale of their own.
_USUAL_SCALE = 10


def holds_marks(
    labels: Labels, header: Sequence[str], columns: Collection[int], rows: Sequence[Submission]
) -> bool:
    """Whether the cells could nearly all be marks, and are too seldom right to be answers.

    `columns` are those that were read as answers.
    """
    assignment, headings = labels.assignment, [header[k] for k in columns]
    has_total = any(_TOTAL.search(heading) for heading in header if heading not in headings)
    if not has_total and any(row.timing.time for row in rows):
        # Forms hold answers. A grading tool's export has times too, but also a total.
        return False
    is_numbered = all(map(_NUMBERED.fullmatch, headings))
    cells = plausible = right = full = 0
    for row in rows[:_ROWS_SAMPLED]:
        if not (students := assignment.directory.find_all(row.identifiers)):
            continue
        student = students[0]
        answers, _ = row.placed(labels, assignment.part_ids(student))
        placed = [answer for answer in answers if answer.is_placed]
        cells += len(placed)
        for answer in placed:
            if not re.fullmatch(r"[0-9]{1,3}([.,][0-9]{1,10})?", answer.text):
                continue
            item = assignment.paper(student).item(answer.question)
            worth = item.worth(item.part(answer.part))
            value = Fraction(answer.text.replace(",", "."))
            is_full = abs(value - worth) < Fraction(1, 100)
            most = max(worth, Fraction(_USUAL_SCALE)) if is_numbered else worth
            if is_full or (value <= most and (value * 20).denominator == 1):
                result = item.problem.grade({answer.part: answer.text}).parts[answer.part]
                plausible += 1
                right += result.status == Status.CORRECT
                full += is_full and result.status != Status.CORRECT
    # A few small numbers under the parts' own names are more likely wrong answers.
    is_enough = cells > 0 if is_numbered else full > 0 and (has_total or full > 1 or cells > 3)
    return is_enough and plausible >= 0.8 * cells and (right * 5 < cells or full > right)
