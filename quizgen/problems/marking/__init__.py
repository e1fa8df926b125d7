"""Marks a sheet of answers and names their mistakes, by the rules in docs/marking.md.

Start at `marker`, which applies the rules in order. Each rule has a module:

    near_miss        the right method, rounded too early or too far
    follow_through   a wrong answer that is right for the student's own earlier answers
    evidence         whether an answer shows work, without which nothing follows through
    diagnosis        the declared mistakes that give a wrong answer
    entry_credit     a share for each entry of a vector
    wrong_options    all of these for a part with options

They work on a `sheet` of marked parts, a `typed_answer` and its `digits`, the `values` of the
model's steps, and the `drift` of those under rounding.

Others mark through `Problem.grade`. They may also use `values`, `near_miss`, `digits.as_float` and
`diagnosis.in_words`.
"""
