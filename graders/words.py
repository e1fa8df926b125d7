"""Marks a word or a short phrase by a list of accepted ones."""

import re
import unicodedata
from collections.abc import Collection
from difflib import get_close_matches
from functools import partial
from itertools import accumulate

from graders.reading.record import Reading
from graders.verdict import Advice, Status, Verdict

_ALIKE = 0.8
# Signs and points belong to numbers, and + and # to names such as C++.
_WORD = re.compile(r"(?:(?<!\w)-(?=\d))?(?:[^\W_]|(?<=\d)\.(?=\d))+[+#]*|[<>=≤≥≠]")
_DOUBTFUL = Advice("near-word", "This needs a person to judge it. Give one term, spelled in full.")


def words_in(text: str) -> list[str]:
    """In lower case, without accents or punctuation.

    >>> words_in("Cramér–Rao bound!"), words_in("lm()"), words_in("-0.5")
    (['cramer', 'rao', 'bound'], ['lm'], ['-0.5'])
    """
    letters = unicodedata.normalize("NFKD", text.casefold().replace("−", "-"))
    return _WORD.findall("".join(c for c in letters if not unicodedata.combining(c)))


def grade_word(reading: Reading, accepted: Collection[str], rejected: Collection[str]) -> Verdict:
    """What looks like an accepted word, holds one or is part of one, is left to a person."""
    words = words_in(reading.written)
    typed = "".join(words)
    right, wrong = (["".join(words_in(word)) for word in known] for known in (accepted, rejected))
    if typed in right:
        return Verdict(Status.CORRECT, reading)
    if typed not in wrong and any(_holds(words, word) for word in right):
        return Verdict(Status.UNDECIDED, reading, advise=partial(Advice, *_DOUBTFUL))
    return Verdict(Status.INCORRECT, reading)


def _holds(words: list[str], wanted: str) -> bool:
    typed = "".join(words)
    if typed in wanted and len(typed) > max(3, len(wanted) // 3):
        return True
    runs = []
    for start in range(len(words)):
        # Neighbouring words are joined, until they are longer than the one wanted.
        for run in accumulate(words[start:]):
            if 2 * len(run) > len(wanted):
                runs.append(run)
            if len(run) > len(wanted):
                break
    # One wrong letter in four is still a slip, but GLS is no misspelling of OLS.
    least = 0.75 if len(wanted) == 4 else _ALIKE
    is_anagram = sorted(wanted) in map(sorted, runs)
    return is_anagram or bool(get_close_matches(wanted, runs, n=1, cutoff=least))
