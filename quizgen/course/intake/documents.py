"""The text that a student typed, from an LMS's text box, a Word document or RTF."""

import html
import io
import re

from quizgen.course.roster.inputs import if_damaged, open_zip
from quizgen.errors import QuizgenError
from quizgen.text_files import decode

# Private characters that stand for an asterisk that an editor took, and for other formatting.
_STAR, _CHANGED = "\ue000", "\ue001"
_TAG = re.compile(r"<(?P<name>/?[A-Za-z!]\w*+)(?P<attributes>[^<>]*+)>(?P<newline>\r?\n)?")
_BLOCKS = {"br", "p", "div", "li", "tr", "pre", "h1", "h2", "h3", "h4", "h5", "h6", "title"}
_AS_TEXT = {
    # Without these, 2 to the power 3 would read as 23.
    "sup": "^(",
    "/sup": ")",
    "sub": "_",
    # As they are typed, editors turn *this* into italics, and **this** into bold.
    "em": _STAR,
    "/em": _STAR,
    "strong": 2 * _STAR,
    "/strong": 2 * _STAR,
    "s": _CHANGED,
    "del": _CHANGED,
}
_SAVE_AS_TEXT = "Open it, and save the answers as plain text."


def is_document(content: bytes) -> bool:
    is_word = content.startswith(b"PK") and b"word/document" in content
    return is_word or content.startswith(b"{\\rtf")


def typed_text(content: bytes) -> str:
    """Any plain text comes back as it is. Pass each answer in it through `restored`."""
    if is_document(content):
        return _from_html(_word_as_html(content)) if content[:2] == b"PK" else _from_rtf(content)
    text = decode(content)[0]
    if receipt := re.search(r"(?ms)^Submission Field:(.*?)(?:^Comments:|\Z)", text):
        text = receipt[1]
    return _from_html(text) if re.search(r"(?i)<(p|br|div|pre|html)\b[^<>]*>", text) else text


def restored(answer: str) -> tuple[str, bool]:
    """An answer as it was most likely typed, and whether an editor had changed it."""
    text = answer.replace(_STAR, "*").replace(_CHANGED, "")
    return text.strip(), text != answer


def _from_html(page: str) -> str:
    lines = html.unescape(_TAG.sub(_as_text, page)).split("\n")
    return "\n".join(map(_without_decoration, lines))


def _as_text(tag: re.Match[str]) -> str:
    name, following = tag["name"].lower(), tag["newline"] or ""
    if name.strip("/") in _BLOCKS:
        # A line that began with a minus sign has become an item of a list.
        return f"\n{_CHANGED}" if name == "li" else "\n"
    if name == "img":
        # An emoticon or an equation.
        alt = re.search(r'\balt="(?:LaTeX: )?([^"]*)"', tag["attributes"])
        return f"{_CHANGED}{alt[1] if alt else '(a picture)'}{following}"
    return _AS_TEXT.get(name, "") + following


def _without_decoration(line: str) -> str:
    """Emphasis on a label, a heading or a whole answer was meant as emphasis."""
    bare = line.replace(_STAR, "").replace(_CHANGED, "")
    labelled = re.fullmatch(rf"([\s{_STAR}{_CHANGED}]*+[\w.-]++[ {_STAR}]*+:)(.*)", line)
    if not labelled:
        return bare if re.fullmatch(r"\s*(\[[\w./ -]*\]|#.*|quizgen .*|)\s*", bare) else line
    label, answer = labelled.groups()
    if _STAR in label or answer.lstrip().startswith(_STAR):
        has_more = _STAR in answer.strip(f" \xa0\r{_STAR}")
        answer = answer.replace(_STAR, "") + (_CHANGED if has_more else "")
    return label.replace(_STAR, "").replace(_CHANGED, "") + answer


def _word_as_html(content: bytes) -> str:
    import mammoth  # type: ignore[import-untyped]

    with if_damaged(f"This Word document cannot be read. {_SAVE_AS_TEXT}"):
        open_zip(content)
        no_picture = mammoth.images.img_element(lambda image: {})
        result = mammoth.convert_to_html(io.BytesIO(content), convert_image=no_picture)
    if any("oMath" in message.message for message in result.messages):
        raise QuizgenError(f"This Word document holds equations. {_SAVE_AS_TEXT}")
    return str(result.value)


def _from_rtf(content: bytes) -> str:
    from striprtf.striprtf import rtf_to_text

    source = content.decode("latin-1")
    if re.search(r"\\(super|sub|up\d+|mmath|object|pict)\b", source):
        raise QuizgenError(f"This RTF file holds raised text or equations. {_SAVE_AS_TEXT}")
    with if_damaged(f"This RTF file cannot be read. {_SAVE_AS_TEXT}"):
        return str(rtf_to_text(source, errors="replace"))  # type: ignore[no-untyped-call]
