"""Turns a compiled template into a problem.

`draw` tries one `Variant` of the values after another. A `Draft` works out each one's keys and the
wrong answers that mistakes lead to, and writes the texts of the first that is suitable.

Others use `draw`. Explanations and lint also work with a variant, its keys and its writer.
"""
