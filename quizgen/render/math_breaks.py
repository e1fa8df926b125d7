"""Where a browser may break a long formula: before a relation or a sign, outside brackets."""

from functools import lru_cache
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

_LONG = 14  # Symbols. Fewer always fit a phone.
_BREAK_BEFORE = frozenset("=≈∝≤≥<>∼⇒⟹+−±×⋅·")


@lru_cache(maxsize=4096)
def with_breaks(mathml: str) -> str:
    """A long formula as a row of groups, which document.css lets wrap."""
    if mathml.count("</m") < _LONG:
        return mathml
    formula = fromstring(mathml)
    if sum(len(element.text or "") for element in formula.iter()) < _LONG:
        return mathml
    broken = Element("math", {**formula.attrib, "class": "long"})
    group, depth, after_value = SubElement(broken, "mrow"), 0, False
    for element in formula:
        operator = element.text if element.tag == "mo" else None
        if operator in _BREAK_BEFORE and after_value and depth <= 0:
            # At the start of a group it would otherwise be spaced like the sign of -1.
            element.set("form", "infix")
            group = SubElement(broken, "mrow")
        group.append(element)
        depth += (operator in ("(", "[", "{")) - (operator in (")", "]", "}"))
        after_value = operator in (None, ")", "]", "}", "!", "|")
        if operator in (",", ";") and depth <= 1:
            group = SubElement(broken, "mrow")
    return tostring(broken, encoding="unicode", short_empty_elements=False)
