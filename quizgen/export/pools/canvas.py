"""Canvas QTI 1.2: one quiz, with a question group for each part of each template."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import IO
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from flint import fmpq

from quizgen.export.pools import markup
from quizgen.export.pools.items import Item
from quizgen.export.pools.markup import XML_DECLARATION, element, html, led_by, letter, serialised
from quizgen.export.pools.numbers import COMFORTABLE_MARGIN, Limits, plain
from quizgen.export.pools.variants import Pool, Variant

# The browser rounds what is typed to 4 decimals.
LIMITS = Limits(least_margin=COMFORTABLE_MARGIN, rounding=fmpq(1, 20_000), one_box_only=True)

_TITLE = "Exercises from quizgen"
_RESPONSE = "response1"
_DISPLAY_MATHS = re.compile(r"(?<!\\)\\\[(.*?)(?<!\\)\\\]", re.DOTALL)


def write(pools: Iterable[Pool], file: IO[bytes], name: str) -> None:
    points = Fraction(0)
    with ZipFile(file, "w") as package:
        with package.open(_entry(f"{name}/{name}.xml"), "w") as quiz:
            opening = (
                '<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">\n'
                f'<assessment ident="{name}" title="{_TITLE}"><section ident="root_section">\n'
            )
            quiz.write(XML_DECLARATION + opening.encode())
            for number, pool in enumerate(pools, start=1):
                points += pool.points
                for position in range(len(pool.variants[0].items)):
                    quiz.writelines(_group(pool, position, f"{name}_{number}_{position}"))
            quiz.write(b"</section></assessment></questestinterop>\n")
        for path, root in (
            (f"{name}/assessment_meta.xml", _settings(name, points)),
            ("imsmanifest.xml", _manifest(name)),
        ):
            package.writestr(_entry(path), XML_DECLARATION + serialised(root))


def notes(pool: Pool) -> Iterator[str]:
    if any(box.traps for variant in pool.variants for item in variant.items for box in item.boxes):
        yield "mistakes in numbers are not named, as Canvas would mark every listed value right"


def _entry(path: str) -> ZipInfo:
    """With no date, so that the same seed gives the same file."""
    entry = ZipInfo(path)
    entry.compress_type, entry.external_attr = ZIP_DEFLATED, 0o644 << 16
    return entry


def _points(points: Fraction) -> str:
    return f"{float(points):.10g}"


def _group(pool: Pool, position: int, ident: str) -> Iterator[bytes]:
    """Item by item, as a whole group's elements would take far more memory than its text."""
    first = pool.variants[0].items[position]
    title = f"{pool.template.id} {first.id}"
    # Variants that differ only in another part are one question here.
    different: dict[object, tuple[int, Variant]] = {}
    for number, variant in enumerate(pool.variants, start=1):
        options = sorted(choice.text for choice in variant.items[position].choices)
        prompts = (item.prompt for item in variant.items[: position + 1])
        different.setdefault((variant.question, *prompts, *options), (number, variant))
    selection = element(
        "selection",
        element("selection_number", "1"),
        element("selection_extension", element("points_per_item", _points(first.points))),
    )
    ordering = element("selection_ordering", selection)
    section = serialised(element("section", ordering, ident=ident, title=title))
    yield section.removesuffix(b"</section>\n")
    for number, variant in different.values():
        yield serialised(_item(variant, position, f"{ident}_{number}", f"{title} {number:03}"))
    yield b"</section>\n"


def _item(variant: Variant, position: int, ident: str, title: str) -> Element:
    item = variant.items[position]
    fields = {
        "question_type": "numerical_question" if item.boxes else "multiple_choice_question",
        "points_possible": _points(item.points),
    }
    metadata = (
        element("qtimetadatafield", element("fieldlabel", label), element("fieldentry", entry))
        for label, entry in fields.items()
    )
    choices = {f"{ident}_{k}": choice for k, choice in enumerate(item.choices, start=1)}
    feedback = {"general_fb": markup.solution(variant, ("Answer:", item))}
    conditions = [_showing("general_fb", element("other"))]
    for id, choice in choices.items():
        if choice.feedback:
            feedback[f"{id}_fb"] = html(choice.feedback)
            conditions.append(_showing(f"{id}_fb", _test("varequal", id)))
    if item.boxes:
        (box,) = item.boxes
        blank = element("render_fib", element("response_label", ident="answer1"), fibtype="Decimal")
        response = element("response_str", blank, ident=_RESPONSE, rcardinality="Single")
        right = [_test("vargte", plain(box.right.low)), _test("varlte", plain(box.right.high))]
    else:
        labels = (
            element("response_label", _material(html(c.text)), ident=id)
            for id, c in choices.items()
        )
        listed = element("render_choice", *labels)
        response = element("response_lid", listed, ident=_RESPONSE, rcardinality="Single")
        right = [_test("varequal", id) for id, choice in choices.items() if choice.right]
    score = element("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    full_marks = element("setvar", "100", action="Set", varname="SCORE")
    conditions.append(_condition(right, full_marks, "No"))
    return element(
        "item",
        element("itemmetadata", element("qtimetadata", *metadata)),
        element("presentation", _material(_text(variant, position)), response),
        element("resprocessing", element("outcomes", score), *conditions),
        *(
            element("itemfeedback", element("flow_mat", _material(text)), ident=id)
            for id, text in feedback.items()
        ),
        ident=ident,
        title=title,
    )


def _text(variant: Variant, position: int) -> str:
    """A prompt may lean on those before it, so they come too, without options or answers."""
    item, text = variant.items[position], html(variant.question)
    if position:
        text += "<p><em>Earlier steps, for context. They are not asked here:</em></p><blockquote>"
        text += "".join(led_by(letter(k), variant.items[k].prompt) for k in range(position))
        text += "</blockquote>"
    return text + led_by("Answer this:", item.prompt) + _how_to_answer(item)


def _how_to_answer(item: Item) -> str:
    if item.choices:
        return html(item.instruction)
    (box,) = item.boxes
    return html(f"**Give only {box.entry}.** " * bool(box.entry) + box.instruction)


def _material(text: str) -> Element:
    # Canvas starts MathJax on \( but not on \[.
    centred = r'<span style="display: block; text-align: center">\\(\\displaystyle \1\\)</span>'
    text = _DISPLAY_MATHS.sub(centred, text)
    return element("material", element("mattext", text, texttype="text/html"))


def _test(comparison: str, value: str) -> Element:
    return element(comparison, value, respident=_RESPONSE)


def _condition(tests: list[Element], action: Element, go_on: str) -> Element:
    return element("respcondition", element("conditionvar", *tests), action, **{"continue": go_on})


def _showing(feedback: str, test: Element) -> Element:
    show = element("displayfeedback", feedbacktype="Response", linkrefid=feedback)
    return _condition([test], show, "Yes")


def _settings(name: str, points: Fraction) -> Element:
    settings = {
        "title": _TITLE,
        "description": "<p>Type decimals, not fractions or expressions. Round only at the end.</p>",
        "shuffle_answers": "false",
        "scoring_policy": "keep_highest",
        "quiz_type": "assignment",
        "points_possible": _points(points),
        "show_correct_answers": "true",
        "allowed_attempts": "1",
        "available": "false",
    }
    return element(
        "quiz",
        *(element(tag, text) for tag, text in settings.items()),
        identifier=name,
        xmlns="http://canvas.instructure.com/xsd/cccv1p0",
    )


def _manifest(name: str) -> Element:
    settings = f"{name}/assessment_meta.xml"
    return element(
        "manifest",
        element("metadata", element("schema", "IMS Content"), element("schemaversion", "1.1.3")),
        element("organizations"),
        element(
            "resources",
            element(
                "resource",
                element("file", href=f"{name}/{name}.xml"),
                element("dependency", identifierref=f"{name}_meta"),
                identifier=name,
                type="imsqti_xmlv1p2",
            ),
            element(
                "resource",
                element("file", href=settings),
                identifier=f"{name}_meta",
                type="associatedcontent/imscc_xmlv1p1/learning-application-resource",
                href=settings,
            ),
        ),
        identifier=f"{name}_manifest",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )
