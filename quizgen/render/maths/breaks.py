"""Where a browser may break a long formula: between terms, factors and the entries of a list."""

from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

_LONG = 14  # Symbols. Fewer always fit a phone.
_BREAK_BEFORE = frozenset("=≈∝≤≥<>∼⇒⟹+−±×⋅·")


def _length(formula: Element) -> int:
    return sum(len(element.text or "") for element in formula.iter())


def with_breaks(mathml: str) -> str:
    """A long formula as a row of groups, which base.css lets wrap."""
    formula = fromstring(mathml)
    if _length(formula) < _LONG:
        return mathml
    broken = Element("math", {**formula.attrib, "class": "long"})
    group, after_value = SubElement(broken, "mrow"), False
    # For each open bracket, whether it holds a list, as in (1, 2), or arguments, as in P(A, B).
    lists: list[bool] = []
    for element in formula:
        operator = element.text if element.tag == "mo" else None
        # One bracket may hold a sum that is itself too long for a line.
        overflows = len(lists) == 1 and operator in ("+", "−") and _length(group) >= _LONG
        if operator in _BREAK_BEFORE and after_value and (overflows or not lists):
            # At the start of a group it would otherwise be spaced like the sign of -1.
            element.set("form", "infix")
            group = SubElement(broken, "mrow")
        ends_factor = element.tag == "mspace" and len(group) and group[-1].text == ")" and not lists
        group.append(element)
        if operator in ("(", "[", "{"):
            lists.append(not after_value)
        elif operator in (")", "]", "}") and lists:
            lists.pop()
        elif ends_factor or (operator in (",", ";") and all(lists)):
            group = SubElement(broken, "mrow")
        after_value = operator in (None, ")", "]", "}", "!", "|")
    return tostring(broken, encoding="unicode", short_empty_elements=False)
