"""A displayed formula as lines for a terminal: matrices in rows, long sums broken at operators."""

from dataclasses import replace
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size

from quizgen.render.maths.tree import Fenced, Grid, Node, Row, Scripts, Symbol, read_formula
from quizgen.render.maths.unicode import LineWriter, join_cells

_RELATIONS = frozenset(["=", "≈", "∝", "≤", "≥", "<", ">", "~", "⇒", "~=", "<=", ">=", "propto"])
_SIGNS = frozenset("+−-")
# Holds a matrix's place in the line. It is ASCII, and TeX cannot produce it.
_PLACEHOLDER = "\t"
_HANG = 2


def display_lines(tex: str, width: int, *, ascii_only: bool) -> list[str]:
    row, writer = read_formula(tex), LineWriter(ascii_only)
    match row:
        case (Grid(rows, "aligned"), *ending) if rows:
            last = (*rows[-1][:-1], (*rows[-1][-1], *ending))
            return _aligned((*rows[:-1], last), writer, width)
    lines = _with_grids(row, writer)
    if len(lines) > 1 and max(map(cell_len, lines)) <= width:
        return lines
    return _hanging(writer.row(row), width)


def break_formula(text: str, width: int) -> list[str]:
    """Break before a relation if possible, then before a sign, and outside brackets first."""
    lines = []
    while cell_len(text) > width:
        costs = {}
        depth = 0
        for index, character in enumerate(text):
            depth += (character in "([{") - (character in ")]}")
            if character == " " and index:
                used = cell_len(text[:index])
                if used > width:
                    break
                costs[index] = _break_cost(text, index, depth) + 5 * (1 - used / width)
        if not costs:
            break
        best = min(costs, key=costs.__getitem__)
        lines.append(text[:best].rstrip())
        text = text[best:].lstrip()
    return [*lines, text]


def _break_cost(text: str, space: int, depth: int) -> int:
    following = text[space + 1 : space + 9].partition(" ")[0]
    if following in _RELATIONS or not following:
        return 2 * depth
    if following in _SIGNS or text[space - 1] in ",;":
        return 2 * depth + 2
    return 2 * depth + 7


def _hanging(text: str, width: int) -> list[str]:
    if cell_len(text) <= width:
        return [text]
    first, *rest = break_formula(text, max(width - _HANG, 1))
    return [first, *(" " * _HANG + line for line in rest)]


def _aligned(rows: tuple[tuple[Row, ...], ...], writer: LineWriter, width: int) -> list[str]:
    lefts = [writer.row(cells[0]) for cells in rows]
    rights = [writer.continuation(join_cells(((), *cells[1:]))) for cells in rows]
    margin = max(map(cell_len, lefts))
    lines = []
    for left, right in zip(lefts, rights, strict=True):
        if margin > width // 2 or not any(rights):
            lines += _hanging(f"{left or ' '} {right}".rstrip(), width)
        else:
            first, *rest = _hanging(right, width - margin - 1)
            lines.append(f"{_pad_left(left, margin)} {first}")
            lines += [" " * (margin + 1) + line for line in rest]
    return lines


def _with_grids(row: Row, writer: LineWriter) -> list[str]:
    """Set the matrices and cases of a row side by side with the text between them."""
    grids: list[list[str]] = []

    def hold_place(node: Node) -> Node:
        match node:
            case Scripts(base):
                return replace(node, base=hold_place(base))
            case Fenced("(" | "[", (Grid(_, "matrix") as table,), _) | (
                Grid(_, "matrix" | "cases") as table
            ) if table.rows:
                grids.append(_grid(table, writer))
                return Symbol(f"({_PLACEHOLDER})", "name")
        return node

    first, *texts = writer.row(tuple(map(hold_place, row))).split(f"({_PLACEHOLDER})")
    if len(texts) != len(grids):
        return []
    blocks = [[first]]
    for grid, text in zip(grids, texts, strict=True):
        blocks += [grid, [text]]
    height = max(map(len, blocks))
    columns = []
    for block in blocks:
        centred = [""] * ((height - 1) // 2 - (len(block) - 1) // 2) + block
        centred += [""] * (height - len(centred))
        columns.append([set_cell_size(line, max(map(cell_len, block))) for line in centred])
    return ["".join(parts).rstrip() for parts in zip(*columns, strict=True)]


def _grid(table: Grid, writer: LineWriter) -> list[str]:
    is_cases = table.layout == "cases"
    pad = set_cell_size if is_cases else _pad_left
    columns = []
    for column in zip_longest(*table.rows, fillvalue=()):
        texts = [writer.row(cell) for cell in column]
        columns.append([pad(text, max(map(cell_len, texts))) for text in texts])
    lines = ["  ".join(cells) for cells in zip(*columns, strict=True)]

    def edge(plain: str, pieces: str) -> str:
        if writer.ascii_only or len(lines) == 1:
            return plain * len(lines)
        return pieces[0] + pieces[1] * (len(lines) - 2) + pieces[2]

    if is_cases:
        return [f"{left} {line}" for left, line in zip(edge("{", "⎧⎨⎩"), lines, strict=True)]
    sides = zip(edge("[", "⎡⎢⎣"), lines, edge("]", "⎤⎥⎦"), strict=True)
    return [" ".join(parts) for parts in sides]


def _pad_left(text: str, width: int) -> str:
    return " " * (width - cell_len(text)) + text
