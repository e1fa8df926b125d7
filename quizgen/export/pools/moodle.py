"""Moodle XML: a category for each template, and Cloze where a problem has several answers."""

import math
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from typing import IO

from flint import fmpq
from markupsafe import Markup

from quizgen.export.pools.items import AnswerBox, PoolItem
from quizgen.export.pools.markup import VariantText, lms_html, xml_template
from quizgen.export.pools.numbers import BoxLimits, Range, plain
from quizgen.export.pools.variants import Pool, PoolTarget, WrittenQuestion
from quizgen.problems.problem import Problem
from quizgen.render.html.fragments import inline_html
from quizgen.render.plain import inline

# Moodle widens each margin a little: old versions by 1e-14.
_LIMITS = BoxLimits(fmpq(1, 10**11), fmpq(1, 10**14), one_box_only=False, weighs_ticks=True)

_TYPES = {"numbers": "numerical", "choice": "multichoice", "essay": "essay"}
# Where a gap's weight goes, once the whole pool is known. No text can hold this character.
_WEIGHT = "\0"
# A question's mark has five digits before the point.
_LARGEST_MARK = 99_000
# What Moodle would take for a gap, the place of a gap, or the place of the answer box.
_TAKEN_FOR_A_GAP = re.compile(r"\{(?=\d*:|#)|_(?=____)")
_BETWEEN_TAGS = re.compile(r"(?<![^>])[^<>]+")
# Each of Moodle's emoticons has a bracket or a hyphen.
_EMOTICON = re.compile(r"[-()]")


def _write(pools: Iterable[Pool], file: IO[bytes], name: str) -> None:
    helpers = {"scale_of": _weight_of_a_point, "weighed": _weighed}
    xml_template("moodle").stream(name=name, pools=pools, **helpers).dump(file, "utf-8")


def _notes_on(pool: Pool) -> Iterator[str]:
    scale = _weight_of_a_point(pool)
    if scale != 1 and any(variant.questions[0].kind == "cloze" for variant in pool.variants):
        yield (
            f"Cloze weights are whole numbers, so each point counts as {scale}: "
            f"set the maximum mark to {float(pool.points):g} in your quiz"
        )


def _questions_of(problem: Problem, items: Sequence[PoolItem]) -> Iterator[WrittenQuestion]:
    sizes = [(item.part.points, max(len(item.boxes), 1)) for item in items]
    shares = tuple(points / size for points, size in sizes for _ in range(size))
    kind = _TYPES.get(items[0].kind, "cloze") if len(shares) == 1 else "cloze"
    variant = VariantText(problem, lambda _: "@@PLUGINFILE@@")

    def html(markdown: str) -> Markup:
        text = _unfiltered(variant.html(markdown))
        return Markup(_TAKEN_FOR_A_GAP.sub(lambda found: f"&#{ord(found[0])};", text))

    def files_in(text: str) -> list[tuple[str, Markup]]:
        files = variant.files_in(text).values()
        return [(name, Markup(b64encode(content).decode())) for name, content in files]

    helpers = {"html": html, "files_in": files_in, "variant": variant, "items": items}
    gaps = {"choice_gap": _choice_gap, "number_gap": _number_gap, "word_gap": _word_gap}
    xml = xml_template("moodle_question").render(kind=kind, **helpers, **gaps)
    yield WrittenQuestion(kind, xml, shares)


LMS = PoolTarget(_LIMITS, _questions_of, _notes_on, _write)


def _weight_of_a_point(pool: Pool) -> int:
    """The same for every variant, so that they all come to the same mark."""
    whole = math.lcm(*{share.denominator for v in pool.variants for share in v.questions[0].shares})
    return min(whole, _LARGEST_MARK // max(math.ceil(pool.points), 1))


def _weighed(question: WrittenQuestion, scale: int) -> Markup:
    weights = (str(round(share * scale)) for share in question.shares)
    return Markup(re.sub(_WEIGHT, lambda _: next(weights), question.xml))


def _unfiltered(html: str) -> str:
    """Moodle's filters skip `nolink`. Otherwise the (y) of sum(y) becomes a thumbs-up."""
    return _BETWEEN_TAGS.sub(
        lambda text: (
            f'<span class="nolink">{text[0]}</span>' if _EMOTICON.search(text[0]) else text[0]
        ),
        html,
    )


def _choice_gap(item: PoolItem) -> Markup:
    """Moodle keeps no files for a gap, so an image in one stays a data: URI."""
    wrong = sum(not choice.right for choice in item.choices)
    # Rounded up, so that ticking everything leaves nothing over.
    penalty = f"%-{math.ceil(10**6 / wrong) / 10**4:.4f}%" if item.kind == "ticks" else ""
    options = [
        _alternative(
            "=" if c.right else penalty,
            _in_gap(_unfiltered(inline_html(c.text, maths="tex"))),
            _unfiltered(lms_html(c.feedback)),
        )
        for c in item.choices
    ]
    return _gap("MULTIRESPONSE" if item.kind == "ticks" else "MULTICHOICE_V", options)


def _number_gap(box: AnswerBox) -> Markup:
    """The key comes first, since the first answer that fits wins."""

    def written(span: Range) -> str:
        return f"{plain(span.centre)}:{plain(span.margin)}"

    wrong = (_alternative("", written(span), _pop_up(text)) for span, text in box.mistakes.items())
    return _gap("NUMERICAL", [f"={written(box.right)}", *wrong])


def _word_gap(item: PoolItem) -> Markup:
    # To Moodle, a bare * stands for any text.
    words = (_in_gap(word.replace("*", r"\*")) for word in item.words)
    return _gap("SHORTANSWER", [f"={word}".replace(">", "&gt;") for word in words])


def _gap(kind: str, alternatives: list[str]) -> Markup:
    return Markup(f"{{{_WEIGHT}:{kind}:{'~'.join(alternatives)}}}")


@lru_cache(maxsize=1024)
def _pop_up(markdown: str) -> str:
    """In Unicode, as MathJax may not reach a pop-up."""
    return _unfiltered(escape(inline(markdown), quote=False))


def _alternative(credit: str, answer: str, feedback: str) -> str:
    return credit + answer + (f"#{_in_gap(feedback)}" if feedback else "")


def _in_gap(text: str) -> str:
    """Moodle decodes entities once on import, then takes the backslash off } and #."""
    text = text.replace("&", "&amp;").replace("}", r"\}").replace("#", r"\#")
    return re.sub(r"~|^[=%]", lambda found: f"&#{ord(found[0])};", text)
