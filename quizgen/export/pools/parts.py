"""How an LMS asks each kind of part, or why it cannot."""

from graders import words_in
from quizgen.export.pools.boxes import boxes_item
from quizgen.export.pools.choices import formula_item, options_item, set_item
from quizgen.export.pools.draws import PoolDraw
from quizgen.export.pools.items import PoolItem
from quizgen.export.pools.numbers import BoxLimits
from quizgen.problems.part import Part
from quizgen.render.markup import escape
from quizgen.templates.compiled import CompiledTemplate, PartTemplate
from quizgen.words import one_line


def why_left_out(template: CompiledTemplate, part: PartTemplate, limits: BoxLimits) -> str:
    """Completes "left out, as ...". It is "" for a part that can be asked."""
    if part.record.rubric and len(template.parts) > 1 and not limits.one_box_only:
        return "a written answer cannot share a question with other parts"
    if part.answer and not template.wrong_ways(part.answer):
        if part.record.variables:
            return "it is a formula with no mistakes to choose among"
        if part.kind == "set":
            return "boxes would give away the set's size, and it has no mistakes to choose among"
    return ""


def item_of(draw: PoolDraw, part: Part) -> PoolItem:
    """Raises Unmarkable."""
    match part.kind:
        case "formula":
            return formula_item(draw, part)
        case "set":
            return set_item(draw, part)
        case "choice" | "choices":
            return options_item(draw, part)
        case "word":
            return _word_item(part)
        case "text":
            return _essay_item(part)
    return boxes_item(draw, part)


def _word_item(part: Part) -> PoolItem:
    """An LMS ignores only letter case, so the usual other spellings are listed."""
    spellings: list[str] = []
    for word in part.accepted:
        spellings += [word, *(word.replace(a, b) for a, b in ("- ", " -", "– ", "–-"))]
        spellings += [gap.join(words_in(word)) for gap in (" ", "-", "")]
    words = dict.fromkeys(one_line(text.lower()) for text in spellings if text)
    change = "a misspelling or a longer answer is wrong, where quizgen would send it to review"
    how = "Type one word or term, and nothing else."
    return PoolItem(part, "word", part.shown_key, how, [change], words=list(words))


def _essay_item(part: Part) -> PoolItem:
    rubric = "\n".join(f"- {line}" for line in part.rubric)
    key = f"{part.shown_key}\n\nA full answer:\n\n{rubric}"
    change = "it is an essay question, for you to mark in the LMS"
    return PoolItem(part, "essay", key, escape(part.instruction), [change])
