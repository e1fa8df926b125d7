"""Marks typed maths: text in, verdict out. Knows nothing of templates, files or terminals.

`Rules.read` reads an answer, and `Key.grade` marks it. Other code imports from here and from
`syntax`, `evaluate`, `exact` and `compare`, and never from their modules.
"""

from graders.answer import Answer, Target
from graders.errors import Imprecise, MathsError, ReadError, TooHard, TooLong, Undefined, WrongShape
from graders.key import LONGEST_REFERENCE, FaultyReference, Key, check, grade_choice, target_of
from graders.measures import margin_for, pairs_of, share_for
from graders.reading.choice import letters_of
from graders.reading.intervals import written_interval
from graders.reading.maths import MathsReader
from graders.reading.record import Reading
from graders.reading.sets import MOST_MEMBERS
from graders.rules import Kind, Rules
from graders.verdict import Advice, Status, Verdict
from graders.words import grade_word, words_in

__all__ = [
    "LONGEST_REFERENCE",
    "MOST_MEMBERS",
    "Advice",
    "Answer",
    "FaultyReference",
    "Imprecise",
    "Key",
    "Kind",
    "MathsError",
    "MathsReader",
    "ReadError",
    "Reading",
    "Rules",
    "Status",
    "Target",
    "TooHard",
    "TooLong",
    "Undefined",
    "Verdict",
    "WrongShape",
    "check",
    "grade_choice",
    "grade_word",
    "letters_of",
    "margin_for",
    "pairs_of",
    "share_for",
    "target_of",
    "words_in",
    "written_interval",
]
