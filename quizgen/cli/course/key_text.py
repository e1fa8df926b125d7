"""A part's key as a marker reads it, in plain text."""

from quizgen.problems.part import Part

# Longer exact forms are left out, since nobody checks an answer against them.
_SHORT, _LONGEST_EXACT = 16, 60


def key_text(part: Part) -> str:
    """A long exact form comes after its decimal, or not at all."""
    if part.rounded in ("", part.key):
        return part.key
    if part.rules.approximate:
        return part.rounded
    if len(part.key) <= _SHORT:
        return f"{part.key}  ~ {part.rounded}"
    if len(part.key) <= _LONGEST_EXACT or part.rules.form == "exact":
        return f"{part.rounded}  (exactly {part.key})"
    return part.rounded
