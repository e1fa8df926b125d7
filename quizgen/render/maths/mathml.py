"""TeX to MathML, which every other form of a formula is printed from."""

import re
from functools import lru_cache
from html import unescape
from xml.etree import ElementTree

from math_core import LatexError, LatexToMathML

from quizgen.errors import QuizgenError
from quizgen.words import cut_short, one_line

MAX_LENGTH = 20_000
MAX_DEPTH = 50
# The converter may recurse on every command and brace in the groups that are still open. A stack
# of 2 MB, as on Windows, holds 600 such calls and overflows before 1,400.
MAX_OPEN_COMMANDS = 500

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|[{}%]", re.DOTALL)
# Twenty nested uses of a macro that doubles its argument make a million symbols.
_DEFINITION = re.compile(r"\\([gex]?def|let|(new|renew|provide)command|DeclareMathOperator)")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_NAMED_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)\w+;")


class TexError(QuizgenError):
    """A formula that cannot be typeset."""

    def __init__(self, problem: str, tex: str) -> None:
        super().__init__(problem, tex)
        self.problem, self.tex = problem, tex

    def __str__(self) -> str:
        shown = cut_short(_CONTROL.sub("?", one_line(self.tex)))
        return f"Cannot typeset ${shown}$. {self.problem}"


# A class's problems share most of their formulas.
@lru_cache(maxsize=4096)
def to_mathml(tex: str, display: bool = False) -> str:
    """A `<math>` element that is valid both as HTML and as XML."""
    _screen(tex)
    try:
        mathml = _CONVERTER.convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        raise TexError(re.sub(r"^\d+: ", "", str(error)), tex) from None
    mathml = _NAMED_ENTITY.sub(_numeric_entity, mathml)
    try:
        level = [ElementTree.fromstring(mathml)]
    except ElementTree.ParseError:
        raise TexError("It holds characters that MathML cannot carry.", tex) from None
    for _ in range(MAX_DEPTH):
        level = [child for element in level for child in element]
    if level:
        raise TexError("It is nested too deeply.", tex)
    return mathml


def _numeric_entity(match: re.Match[str]) -> str:
    return "".join(f"&#x{ord(character):X};" for character in unescape(match[0]))


def _most_open(tokens: list[str]) -> int:
    """The most commands and braces that stand in unclosed groups at any one point."""
    starts, count, most = list[int](), 0, 0
    for token in tokens:
        if token == "}" and starts:
            count = starts.pop()
            continue
        if token == "{":
            starts.append(count)
        count += 1
        most = max(most, count)
    return most


def _screen(tex: str) -> None:
    """Refuse what would exhaust the converter, or what it would drop without a word."""
    tokens = _TOKEN.findall(tex)
    if len(tex) > MAX_LENGTH or _most_open(tokens) > MAX_OPEN_COMMANDS:
        raise TexError("It is too long. Split it into several formulas.", tex)
    if _CONTROL.search(tex):
        raise TexError("It holds a control character. In YAML, avoid double quotes.", tex)
    if "%" in tokens:
        raise TexError(r"A bare % hides the rest of the line. Write \% for per cent.", tex)
    if r"\\" in tokens and r"\begin" not in tokens:
        raise TexError(r"A line break \\ needs \begin{aligned} ... \end{aligned}.", tex)
    for token in filter(_DEFINITION.fullmatch, tokens):
        raise TexError(f"Macros cannot be defined. Remove {token} and write it out.", tex)
