"""Takes labels off an answer: "L =" at its front, or those of its entries, which set the order."""

import re
from collections.abc import Collection, Sequence

from graders.functions import FUNCTIONS
from graders.syntax.greek import LETTER_OF
from graders.syntax.scope import canonical

_IS = r"=|≈|\\approx|<-|:| is | equals "
_LABEL = re.compile(rf"((?:[^=≈(]|\([^()]{{0,40}}+\)){{1,60}}?)(?:{_IS})")
_WITH_ARGUMENTS = re.compile(r"([^(]+)\(.*\)")
_SAME_AS = {
    **dict.fromkeys(("standarderror", "stderror", "stderr"), "se"),
    **dict.fromkeys(("degreesoffreedom", "dof"), "df"),
    **dict.fromkeys(("loglikelihood", "loglike", "ll"), "loglik"),
    "standarddeviation": "sd",
    "pvalue": "p",
    "ell": "l",
}

_BEFORE_ENTRY = r"(?:^|[,;\n] *+(?:and )?| and |(?<=\d) (?=[^\W\d]))\s*+"
_ENTRY_NAME = (
    r"""['"]?((?:[^\W\d]|\\)[\w\\{}^. -]{0,30}?(?:\([^()]{1,40}\)|\[[^][]{1,40}\])?)['"]?"""
)
_ENTRY_LABELS = (
    re.compile(rf"{_BEFORE_ENTRY}(?:{_ENTRY_NAME}|(\d+)(?=: )) *(?:{_IS})"),
    re.compile(rf"{_BEFORE_ENTRY}{_ENTRY_NAME} +(?=-?\d)"),
)
_ENCLOSED = re.compile(r"(?:\\?[A-Za-z]+ ?)?[(\[{](.*)[)\]}]", re.DOTALL)
_TWO_TUPLES = re.compile(r"[(\[]([^()=]+)[)\]] *[=≈] *c?[(\[]([^()=]+)[)\]]")
_PIECE = re.compile(r"-?\d+(?:\.\d+)?|[A-Z](?![A-Za-z])|[A-Za-z]+?(?=[A-Z]?(?![A-Za-z]))|\S")


def without_labels(text: str, labels: Collection[str]) -> str:
    """Without those of `labels` that stand at its front, as in `l = log L = -3.3`."""
    while labels and (found := _LABEL.match(text)) and _stem(found[1]) in map(_stem, labels):
        text = text[found.end() :].strip()
    return text


def labelled_entries(text: str, length: int) -> list[tuple[str, str]]:
    """Each label with its value, if the text has that many of them.

    >>> labelled_entries("P(X=0) = 0.4, P(X=1) = 0.6", 2)
    [('P(X=0)', '0.4'), ('P(X=1)', '0.6')]
    """
    if tuples := _TWO_TUPLES.fullmatch(text):
        names, values = ([part.strip() for part in side.split(",")] for side in tuples.groups())
        return list(zip(names, values, strict=True)) if len(names) == len(values) == length else []
    enclosed = _ENCLOSED.fullmatch(text)
    for inner in (text, enclosed[1]) if enclosed else (text,):
        for pattern in _ENTRY_LABELS:
            found = list(pattern.finditer(inner))
            if len(found) == length > 1 and found[0].start() == 0:
                ends = [label.start() for label in found[1:]] + [len(inner)]
                pairs = zip(found, ends, strict=True)
                return [(m[m.lastindex or 0], inner[m.end() : end].strip()) for m, end in pairs]
    return []


def declared_places(
    typed: Sequence[str], entry_labels: Sequence[Collection[str]], labels: Sequence[str]
) -> list[int] | None:
    """The entry that each typed label names, if the part's own labels tell.

    Without `entry_labels`, neighbours in `labels` name the entries in order: shape, rate, a, b.
    """
    length = len(typed)
    for stem in (canonical, _stem):
        stems = list(map(stem, typed))
        named = {stem(name): k for k, names in enumerate(entry_labels) for name in names}
        places = [named.get(name, -1) for name in stems]
        if sorted(places) == list(range(length)):
            return places
    known = [] if entry_labels else list(map(_stem, labels))
    for start in range(len(known)):
        run = known[start : start + length]
        # "rate, a" are neighbours too, but belong to two namings.
        alike = len({len(name) == 1 or name in LETTER_OF for name in run}) == 1
        if len(set(run)) == length and set(run) == set(stems) and (alike or start % length == 0):
            return [run.index(name) for name in stems]
    return None


def serial_places(typed: Sequence[str], labels: Collection[str]) -> list[int] | None:
    """The same, for labels that differ only in a number or a letter: μ1, μ2 or A, B."""
    pieces = [_PIECE.findall(canonical(label)) for label in typed]
    if len(set(map(len, pieces))) > 1:
        return None
    # Where the part asks for μ, the labels η1 and η2 are another quantity's.
    letter = pieces[0][0]
    if labels and letter in LETTER_OF and not any(letter in canonical(x) for x in labels):
        return None
    varying = [column for column in zip(*pieces, strict=True) if len(set(column)) > 1]
    if len(varying) != 1:
        return None
    if all(len(mark) == 1 and mark.isalpha() for mark in varying[0]):
        marks = [float(ord(mark.lower()) - ord("a")) for mark in varying[0]]
    elif all(mark[-1].isdecimal() for mark in varying[0]):
        marks = list(map(float, varying[0]))
    else:
        return None
    ordered, places = sorted(set(marks)), range(len(typed))
    if len(ordered) < len(typed):
        return None
    # The values in P(X = 0), P(X = 1) are not positions, so only their usual order is safe.
    if "(" in typed[0] or "=" in typed[0]:
        return list(places) if marks == ordered else None
    counts = ordered[0] in (0, 1) and ordered == [ordered[0] + k for k in places]
    return [ordered.index(mark) for mark in marks] if counts else None


def _stem(label: str) -> str:
    """`ℓ(β)`, `\\ell(\\beta)`, `l(b)` and `l` are one label. `log(L)` keeps its argument."""
    stem = canonical(re.sub(r"\.|(?<=[A-Za-z])-(?=[A-Za-z]{3})", "", label.replace("\\ell", "l")))
    head = _WITH_ARGUMENTS.fullmatch(stem)
    if head and head[1].lower() not in ("ln", *FUNCTIONS) and not re.search(r"[-+*/^]", stem):
        stem = head[1]
    stem = re.sub(r"[()]|^(ln)", lambda m: "log" if m[1] else "", stem)
    # Capitals tell L from l, L_a from l_a and log L from log l, but not SE from se.
    if not re.fullmatch(r".|(log)?[lL][a-z0-9]?|.*[/-].*", stem) or stem == "ll":
        stem = stem.lower()
    return _SAME_AS.get(stem, stem)
