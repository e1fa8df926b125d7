"""Reads an interval, as a vector of its two ends."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from graders.errors import ReadError
from graders.reading.record import Reading, ShapeError
from graders.syntax.printing import to_reading
from graders.syntax.tokens import SIGNED_NUMBER, depths
from graders.syntax.tree import Call, add, entries, negate

_HOW_TO_TYPE = "Give the lower end and then the upper, as in (1.2, 3.4)."

_LEVEL = r"\d\d(?:\.\d+)? ?\\?%"
_TITLE = re.compile(
    rf"(?:(?:the|an?|my) )?(?:{_LEVEL} ?)?(?:(?:wald|confidence|credible|prediction|profile) )*"
    rf"(?:interval|ci|cri|c\.i\.)(?![a-z])(?: ?\(?{_LEVEL}\)?)?"
    r"(?: for [^=:]{1,30}?(?= is |[=:]))? ?(?:is |[=:≈])?\s*",
    re.IGNORECASE,
)
_MEMBER = re.compile(r"[^=∈]{1,30}?(?:∈|\\in(?![a-z])| (?:is |lies )?in )\s*")
_LABEL = re.compile(r"(?:[^\W\d]|\\)[\w\\{}^ ]{0,30}(?:[=:≈]| is )\s*(?!.*[=:≈])", re.DOTALL)
# What R's confint, t.test and predict, and statsmodels's summary, print around the ends.
_HEADER = re.compile(
    r"(?:Waiting for profiling to be done\.*\s*)?"
    r"(?:[\d.]+ %\s+[\d.]+ %|\[0\.0\d+\s+0\.9\d+\]|\d+ percent confidence interval:"
    r"|0\s+1(?= *\n)|(?:lwr|lower)\s+(?:upr|upper))\s+(?=\S)"
)
_SCIPY = re.compile(r"np\.float64(?=\()|^ConfidenceInterval|(?:np\.)?array(?=\(\[)")
_FOOTER = re.compile(r'\s+(?:attr\(,"conf\.level"\).*|Name: \S+, dtype: float64)', re.DOTALL)
_LOW, _HIGH = f"(?P<low>{SIGNED_NUMBER})", f"(?P<high>{SIGNED_NUMBER})"
# A row of R's confint or predict, a pandas series, and an estimate with its interval.
_ROWS = (
    rf"(?:\(Intercept\)|[A-Za-z][\w.:]*+)\s++{_LOW}\s++{_HIGH}",
    rf"fit\s+lwr\s+upr\s+(?:\d+\s+)?{SIGNED_NUMBER}\s+{_LOW}\s+{_HIGH}",
    rf"0 +{_LOW}\s+1 +{_HIGH}",
    rf"{SIGNED_NUMBER} [(\[]{_LOW}(?:[,;] ?| to ){_HIGH}[)\]]",
)
_NAMED = r"(?: (?:bound|limit|end))? ?[=: ] *+"
_LOWER, _UPPER = rf"(?:l|lb|lo|low|lower|lwr){_NAMED}", rf"(?:u|ub|hi|high|upper|upr){_NAMED}"
_NAMED_ENDS = (
    rf"(?i)\(?{_LOWER}(?P<low>.+?)[,;]?(?: and)?\s{_UPPER}(?P<high>.+)",
    rf"(?i)\(?{_UPPER}(?P<high>.+?)[,;]?(?: and)?\s{_LOWER}(?P<low>.+)",
)
_PLUS_OR_MINUS = re.compile(r"±|∓|\\pm|\+ ?/ ?-|\+-|plus or minus")
_LESS, _MORE = r"(?:<=?|≤|⩽|\\leq?(?![a-z])|\\lt)", r"(?:>=?|≥|⩾|\\geq?(?![a-z])|\\gt)"
_PARAMETER = r"\s*+(?:[^\W\d]|\\)[^<>≤≥]{0,40}?\s*"
_INFINITE = r"(?i:\\infty|infinity|(?:np\.)?inf|∞|oo)"
# The ways to give the two ends. An end that a pattern leaves out is infinite.
_ENDS = (
    rf"(?P<low>.+?){_LESS}{_PARAMETER}{_LESS}(?P<high>.+)",
    r"(?i)(?:from |between )?(?P<low>.+?)(?: to | and |\.\.+(?=[- \d]))(?P<high>.+)",
    rf"(?P<low>[^<>≤≥]+?)(?: to|[,;])?(?<![,;\s]\s)[,;\s]\s*+\+?{_INFINITE}",
    rf"-\s?{_INFINITE}(?: to)?[,;\s]++(?P<high>[^<>≤≥]+)",
    # In 1.2-3.4 nobody means a difference, since one number is no interval. -3 -1 has no dash.
    rf"(?P<low>{SIGNED_NUMBER}%?)(?: - |-)(?P<high>{SIGNED_NUMBER}%?)",
    rf"(?P<high>.+?){_MORE}{_PARAMETER}{_MORE}(?P<low>.+)",
    rf"{_PARAMETER}{_LESS}(?P<high>.+)",
    rf"{_PARAMETER}{_MORE}(?P<low>.+)",
    # Each is read alone, so that the comma in 4,941 is asked about as it is in any number.
    r"(?P<low>-?\d[\d.,]*), (?P<high>-?\d[\d.,]*)",
)
_BRACKETED = re.compile(r"c?[(\[\]](.*)[)\]\[]", re.DOTALL)

Read = Callable[[str], Reading]


def read_interval(text: str, number: Read, pair: Read) -> Reading:
    """`text` is clean. `number` reads a single value, and `pair` a vector of two.

    An interval with an infinite end is read as its finite end twice.
    """
    text = _without_wrapping(text)
    try:
        return _shown(_read(text, number, pair))
    except ReadError:
        # In `2 ± 0.5 = (1.5, 2.5)` each side is an interval of its own.
        if not 1 < len(sides := re.split("[=≈]", text)) <= 4:
            raise
        with suppress(ReadError):
            readings = [_read(_without_wrapping(side.strip()), number, pair) for side in sides]
            if not any(reading.unbounded for reading in readings):
                return _shown(Reading(tuple(side for r in readings for side in r.sides)))
        raise


def _without_wrapping(text: str) -> str:
    """Without a title, a label, or what software prints around the two ends."""
    for pattern in (_HEADER, _TITLE, _MEMBER):
        if found := pattern.match(text):
            text = text[found.end() :]
    text = _SCIPY.sub("", _FOOTER.sub("", text)).strip()
    if named := _ends_in(text, _NAMED_ENDS):
        return f"{'(' if text[0] == '(' else ''}{named['low']} to {named['high']}"
    if (found := _LABEL.match(text)) and not re.search("[<>]", text):
        text = text[found.end() :]
    row = _ends_in(text, _ROWS)
    return f"{row['low']}; {row['high']}" if row else text


def _ends_in(text: str, patterns: Sequence[str]) -> dict[str, str]:
    """The text of "low" and of "high", by the first pattern that fits."""
    matches = (re.fullmatch(pattern, text) for pattern in patterns)
    return next((found.groupdict() for found in matches if found), {})


def _read(text: str, number: Read, pair: Read) -> Reading:
    if (found := _BRACKETED.fullmatch(text)) and _is_balanced(found[1]):
        text = found[1].strip()
    if len(_PLUS_OR_MINUS.findall(text)) == 1 and "=" not in text:
        return _around(text, number)
    if ends := _ends_in(text, _ENDS):
        return _between(ends.get("low", "-inf"), ends.get("high", "inf"), number)
    with suppress(ShapeError):
        reading = pair(text)
        # A list with no value, such as 1, 2, log(0), has had no check of its length.
        if all(len(ends) == 2 for ends in map(entries, reading.sides) if ends is not None):
            return reading
    raise ReadError("This is not an interval.", advice=_HOW_TO_TYPE)


def _is_balanced(text: str) -> bool:
    after_each = [0, *depths(re.sub("[{}]", "", text))]
    return min(after_each) == after_each[-1] == 0


def _around(text: str, number: Read) -> Reading:
    """`2 ± 0.5`, or `exp(2 ± 0.5)` for one that was found on another scale."""
    op = ""
    if (call := re.fullmatch(r"(exp|expit|plogis) ?\((.+)\)", text)) and _is_balanced(call[2]):
        op, text = "exp" if call[1] == "exp" else "expit", call[2]
    centre, reach = (number(piece).sides[-1] for piece in _PLUS_OR_MINUS.split(text))
    ends = add([centre, negate(reach)]), add([centre, reach])
    return Reading((Call("vector", tuple(Call(op, (end,)) if op else end for end in ends)),))


def _between(low: str, high: str, number: Read) -> Reading:
    unbounded = 0
    if re.fullmatch(rf"\s*\+?{_INFINITE}\s*", high):
        high, unbounded = low, 1
    elif re.fullmatch(rf"\s*- ?{_INFINITE}\s*", low):
        low, unbounded = high, -1
    ends = number(low).sides[-1], number(high).sides[-1]
    return Reading((Call("vector", ends),), unbounded=unbounded)


def _shown(reading: Reading) -> Reading:
    """With each side written as an interval."""
    sides = []
    for side in reading.sides:
        ends = [to_reading([end]) for end in entries(side) or ()]
        sides.append(written_interval(ends, reading.unbounded) if ends else to_reading([side]))
    return reading._replace(written=" = ".join(sides))


def written_interval(ends: Sequence[str], unbounded: int = 0, infinity: str = "inf") -> str:
    """`unbounded` is -1 where there is no lower end, and 1 where there is no upper."""
    low, high = ends
    return f"({'-' + infinity if unbounded < 0 else low}, {infinity if unbounded > 0 else high})"
