"""Turns what a student typed into a `Reading`, with no key at hand. Others use `Rules.read`.

`maths` reads one chain of values, once `labels`, `lists` and `informal` have tidied its text.
`arrays`, `intervals` and `sets` cut their kinds of answer into pieces for it, and `choice` reads
letters. `restrictions` sends some answers back, and `rewording` finds what else was perhaps meant.
"""
