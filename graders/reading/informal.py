"""Rewrites what people write informally: "about", "zero", "1 df", 1 234 567 and 2 x 3.

It is tried only on an answer that cannot be read as it stands. Only listed words go. "At most",
"or" and "thousand" change the claim, so they stay unreadable.
"""

import re

from graders.syntax.clean import Rewrites, rewritten

_ROUGHLY = r"about|approximately|approx\.?|roughly|around|nearly|circa|ca\.|exactly|precisely"
_OPENING = (
    rf"{_ROUGHLY}|the|my|final|answer|ans(?= ?[=:])|result|solution|value|exact|it's|it|is|equals"
    r"|equal to|i think|i get|i got|we get|we have|this gives|so|thus|hence|therefore"
)
_CLOSING = (
    rf"{_ROUGHLY}|rounded|exact|respectively|nats?|df|d\.f\.?|dof|degrees? of freedom|(?:rounded |"
    r"correct )?(?:to )?\d\d? (?:decimal places?|decimals|significant (?:figures?|digits?))"
)
_LINKING = rf"(?:(?:which is|which equals|that is|i\.e\.|is|equals|{_ROUGHLY}) +)+"
_COUNTS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_PARTS = "half third quarter fifth sixth seventh eighth ninth tenth"
_VALUES = {word: n for n, word in enumerate(_COUNTS.split())} | {"a": 1}
_DIVISORS = {word: n for n, word in enumerate(_PARTS.split(), start=2)}

_START = r"(?:^|(?<=[=≈,;])|(?<=\band ))"
_END = r"(?= *(?:[=≈,;]|and |$))"
_FILLER = (
    (rf"^(?:(?:\\?(?:{_OPENING})(?![A-Za-z])|[∴→⇒]|=>|\\Rightarrow|\\implies)[ ,:]*)+", ""),
    (rf"(?<=[\d)%])[ ,]*(?:\\?(?:{_CLOSING})|\((?:{_CLOSING})\))\.?$", ""),
    (rf"{_START} *(?:\\?(?:{_ROUGHLY}) *)+", " "),
    (rf"(?<=[\d)!%]),? {_LINKING}", " = "),
    (rf" *\((?:[=≈]|{_ROUGHLY}) *([^()]+)\)$", r" = \1"),
    (r"(?<=\d) ?per ?cent\b", "%"),
    (rf"{_START} *(?:minus|negative) ", " -"),
)
# Only as a whole value, since "twenty-one" is no subtraction and "2 half" no product.
_IN_WORDS = (
    rf"{_START}( *-? *)(?:({'|'.join(_VALUES)})(?:[ -]({'|'.join(_DIVISORS)})s?)?|(half)){_END}"
)
# The words here, then index letters, module names, notes on precision and what R and Python print.
WORDS = (
    f"{_OPENING} {_CLOSING} {_LINKING} {_COUNTS} {_PARTS} a s per cent minus negative and "
    "i j k x t f l true false np numpy math scipy special sp sympy mpmath mp torch float int "
    "to d p dp sf sig fig figs in out lik const constant"
)

# A grouped number is a whole side of an answer, or an entry with a comma and a space before it.
_BEFORE, _AFTER = r"(?:^|(?<=[=≈])|(?<=, )) *-? *", r"(?= *(?:[=≈%]|[eE][-+]?\d|[*x·] ?10|, |$))"
_WHOLE_PART = r"(?:[1-9]\d{0,2}(?:[ '_]\d{3})+|\d+)"
_FRACTION_PART = r"(?:[.,](?:(?:\d{3}[ _])+\d{1,3}|\d+))?"
_DIGIT_GROUPS: Rewrites = (
    # 1 234 567, 1'000, 1_000 and 2 980.957 987
    (
        f"({_BEFORE})({_WHOLE_PART}{_FRACTION_PART}){_AFTER}",
        lambda m: m[1] + re.sub("[ '_]", "", m[2]),
    ),
    # 1.234.567
    (rf"{_BEFORE}[1-9]\d{{0,2}}(?:\.\d{{3}}){{2,}}{_AFTER}", lambda m: m[0].replace(".", "")),
)
# 2 x 3, 1.5 E-2, R's 5L, and 0.333... before the next side or entry.
_NUMERALS = (
    (r"(?<=[\d)!] )[xX](?= [\w(.\\√])", "*"),
    (r"(?<=\d)(?: E ?|E )(?=[-+]\d)", "E"),
    (r"(?<=\d)L\b", ""),
    (r"(?<=\d)\.\.\.(?= *[=≈,;])", ""),
)


def with_plain_numerals(text: str, lists: bool) -> str:
    """For an answer that has no variables, so that x can only be a times sign.

    >>> with_plain_numerals("2 x ln 3 + 1.5 E-2", lists=False)
    '2 * ln 3 + 1.5E-2'
    """
    # Without commas between a list's entries, it is the spaces that separate them.
    if not lists or ", " in text:
        text = rewritten(text, _DIGIT_GROUPS)
    return rewritten(text, _NUMERALS)


def without_filler(text: str) -> str:
    """Drops the words that change nothing, and puts numbers in digits.

    >>> without_filler("The answer is about minus two thirds")
    '-2/3'
    """
    return rewritten(text, (*_FILLER, (_IN_WORDS, _in_digits)), re.IGNORECASE).strip()


def _in_digits(found: re.Match[str]) -> str:
    sign, count, part = found[1], (found[2] or "a").lower(), (found[3] or found[4] or "").lower()
    if part:
        return f"{sign}{_VALUES[count]}/{_DIVISORS[part]}"
    return found[0] if count == "a" else f"{sign}{_VALUES[count]}"
