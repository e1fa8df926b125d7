"""Problem text as Typst content. Text goes in as string literals, so none of it is ever markup."""

from collections.abc import Sequence
from itertools import pairwise

from markdown_it.tree import SyntaxTreeNode

from quizgen.render import markup, plain
from quizgen.render.figures import svg_text
from quizgen.render.maths.typst import to_typst_math, typst_string

# Typst breaks only inline equations, and lets a displayed one run off the page.
_DISPLAY = (
    "#block(width: 100%, layout(room => {{ let formula = $ {} $; "
    "if measure(formula).width <= room.width {{ block(width: 100%, formula) }} "
    "else {{ pad(x: 1em, par(leading: 1em, hanging-indent: 1.5em, justify: false, "
    "math.equation(math.display(formula.body)))) }} }}));"
)
# A picture keeps its own size if it can, and code shrinks so that its columns stay in line.
_FITTED = (
    "#{}(layout(room => {{ let body = {}; let size = measure(body); "
    "let by = calc.min(1, room.width / (size.width + 1pt), {} / (size.height + 1pt)); "
    "if by == 1 {{ body }} else {{ scale(by * 100%, reflow: true, box(width: size.width, body)) }} "
    "}}));"
)
# A formula or piece of code of up to this many characters stays on one line.
_NEVER_BROKEN = 24
_WIDEST_CODE, _WIDEST_SHRUNK = 70, 130


@markup.remembered
def to_typst(markdown: str) -> str:
    """Markup that may stand in a document or between `[` and `]`."""
    return _blocks(markup.parse(markdown).children)


def _blocks(nodes: Sequence[SyntaxTreeNode]) -> str:
    return "\n\n".join(map(_block, nodes))


def _block(node: SyntaxTreeNode) -> str:
    match node.type:
        case "paragraph" if [span.type for span in node.children[0].children] == ["image"]:
            return f"#align(center)[{_phrase(node.children)}];"
        case "paragraph":
            return _phrase(node.children)
        case "heading":
            return f"#heading(level: {node.tag[1]})[{_phrase(node.children)}];"
        case "bullet_list":
            return f"#list({_items(node)});"
        case "ordered_list":
            return f"#enum(start: {node.attrs.get('start', 1)}, {_items(node)});"
        case "table":
            return _table(node)
        case "blockquote":
            return f"#quote(block: true)[{_blocks(node.children)}];"
        case "hr":
            return "#line(length: 100%, stroke: 0.5pt);"
    lines = node.content.rstrip().expandtabs().splitlines()
    code = f"raw(block: true, {typst_string(chr(10).join(lines))})"
    is_wide = _WIDEST_CODE < max(map(len, lines), default=0) <= _WIDEST_SHRUNK
    return _FITTED.format("block", code, "100cm") if is_wide and len(lines) < 50 else f"#{code};"


def _image(node: SyntaxTreeNode) -> str:
    svg, alt = svg_text(str(node.attrs["src"])), plain.inline(node.content)
    image = f"image(bytes({typst_string(svg)}), alt: {typst_string(alt)})"
    return _FITTED.format("box", image, "9cm")


def _link(node: SyntaxTreeNode) -> str:
    """On paper a link is no use without its address, or its file's name."""
    address, _ = markup.link_target(node.attrs["href"])
    words = _phrase(node.children) + _text(markup.target_in_brackets(node))
    return f"#link({typst_string(address)})[{words}];" if 0 < len(address) < 8000 else words


def _items(node: SyntaxTreeNode) -> str:
    return ", ".join(f"[{_blocks(item.children)}]" for item in node.children)


def _table(node: SyntaxTreeNode) -> str:
    header, *body = markup.table_rows(node)
    alignments = "".join(f"{markup.alignment(cell) or 'center'} + horizon, " for cell in header)
    arguments = [
        f"columns: {len(header)}, align: ({alignments}), stroke: none, inset: (x: 0.8em, y: 0.5em)",
        "table.hline(stroke: 0.7pt)",
    ]
    headings = [_phrase(cell.children) for cell in header]
    if any(headings):
        # Not in bold, which would turn a scalar's name into a vector's.
        cells = ", ".join(f"[{heading}]" for heading in headings)
        arguments += [f"table.header({cells})", "table.hline(stroke: 0.4pt)"]
    arguments += [f"[{_phrase(cell.children)}]" for row in body for cell in row]
    return f"#align(center, table({', '.join(arguments)}, table.hline(stroke: 0.7pt)));"


def _phrase(nodes: Sequence[SyntaxTreeNode]) -> str:
    for before, node in pairwise(nodes):
        if before.type == markup.DISPLAY_MATHS and node.type == "text" and node.token:
            node.token.content = node.content.lstrip()
    return "".join(map(_span, nodes))


def _text(text: str) -> str:
    return f"#{typst_string(text)};" if text else ""


def _span(node: SyntaxTreeNode) -> str:
    """Each span ends in `;` or `$`, so that what follows cannot continue its expression."""
    match node.type:
        case "text":
            return _text(node.content)
        case "code_inline":
            code = f"raw({typst_string(node.content)})"
            return f"#box({code});" if len(node.content) <= _NEVER_BROKEN else f"#{code};"
        case "image":
            return _image(node)
        case "link":
            return _link(node)
        case "softbreak":
            return " "
        case "hardbreak":
            return "#linebreak();"
        case "strong":
            return f"#strong[{_phrase(node.children)}];"
        case "em":
            return f"#emph[{_phrase(node.children)}];"
        case markup.INLINE_MATHS:
            formula = f"${to_typst_math(node.content)}$"
            return f"#box({formula});" if len(node.content) <= _NEVER_BROKEN else formula
        case markup.DISPLAY_MATHS:
            return _DISPLAY.format(to_typst_math(node.content))
    return _phrase(node.children)
