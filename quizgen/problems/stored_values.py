"""Reads the values that a problem stores, or that a caller gives. Long data become arrays."""

import json
import re
from collections.abc import Mapping

from graders import LONGEST_REFERENCE
from graders.evaluate import MOST_LISTED, DataArray
from graders.syntax import Node, Scope, parse
from quizgen.templates.compiled import CompiledTemplate

Stored = Node | DataArray

_NUMBERS = Scope({}, author=True)
_PLAIN = re.compile(r"[-+\d.eE,\s\[\]]+")


def parse_value(text: str) -> Node:
    """A drawn or given value, which may be long and uses no names."""
    return parse(text, _NUMBERS, LONGEST_REFERENCE)


def read_value(text: str, *, is_data: bool) -> Stored:
    """Raises ReadError."""
    if is_data and text.count(",") >= MOST_LISTED and _PLAIN.fullmatch(text):
        # Imported here so that marking other problems does not wait for NumPy.
        import numpy as np

        try:
            floats = np.array(json.loads(text), float)
        except (ValueError, OverflowError, RecursionError):
            return parse_value(text)  # It says what is wrong.
        if floats.ndim in (1, 2) and floats.size and np.isfinite(floats).all():
            return DataArray(floats)
    return parse_value(text)


def stored_values(template: CompiledTemplate, texts: Mapping[str, str]) -> dict[str, Stored]:
    data = template.data_names
    return {name: read_value(text, is_data=name in data) for name, text in texts.items()}
