"""Reads the visible sheets of an xlsx, ODS or xls workbook as rows of text.

A spreadsheet changes what was typed: 0042 into 42, 1/2 into a date, and -2+log(3) into a formula
whose logarithm is to base 10. Calamine gives only the values, so openpyxl reads xlsx, and the
formulas of the other two formats are looked up in the file.
"""

import io
import re
import struct
import warnings
from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Any

from quizgen.course.roster.inputs import if_damaged, open_zip
from quizgen.errors import QuizgenError

MAX_CELLS = 20_000_000
_XLS = b"\xd0\xcf\x11\xe0"
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_VALUE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"

Sheet = list[list[str]]


class DateCell(str):
    """The text of a cell that a workbook holds as a date or a time."""


class FormulaCell(str):
    """The formula of a cell that a workbook works out. From an xls file, only its value."""


def workbook_format(content: bytes) -> str:
    """As messages call it, or "" for any other file."""
    if content.startswith(b"PK") and b"xl/workbook." in content:
        return "xlsx"
    if content.startswith(b"PK") and b"content.xml" in content:
        return "OpenDocument"
    return "old Office" if content.startswith(_XLS) else ""


def read_sheets(content: bytes, formulas: bool) -> list[Sheet]:
    """With `formulas`, a computed cell is a `FormulaCell`, and otherwise its value."""
    kind = workbook_format(content)
    why = (
        f"This {kind} file is no workbook, or a damaged one. Save it as .xlsx or CSV if it is a "
        "table, and as plain text if it is an answer file."
    )
    with if_damaged(why), warnings.catch_warnings(action="ignore"):
        return list((_xlsx if kind == "xlsx" else _ods_or_xls)(content, formulas))


def _xlsx(content: bytes, formulas: bool) -> Iterator[Sheet]:
    import openpyxl

    open_zip(content)
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=not formulas)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            # Some programs state a wrong size, which would cut the sheet short.
            sheet.reset_dimensions()
            rows, size = [], 0
            for row in sheet.iter_rows():
                _check_size(size := size + len(row) + 1)
                rows.append(list(map(_xlsx_text, row)))
            yield rows


def _xlsx_text(cell: Any) -> str:
    text = _text(getattr(cell.value, "text", cell.value))
    if text.isdigit() and re.fullmatch("00+", cell.number_format or ""):
        return text.zfill(len(cell.number_format))
    return FormulaCell(text) if cell.data_type == "f" else text


def _ods_or_xls(content: bytes, formulas: bool) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    is_xls = content.startswith(_XLS)
    in_ods = {} if is_xls else _ods_formulas(content)
    in_xls = _xls_formulas(content) if is_xls else {}
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            _check_size((sheet.total_height + 1) * (sheet.total_width + 1))
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            # An error such as #NAME? has its text under `value`.
            rows = [[_text(getattr(cell, "value", cell)) for cell in row] for row in values]
            for (row, k), formula in in_ods.get(about.name, in_xls).items() if formulas else ():
                if row < len(rows) and k < len(rows[row]):
                    rows[row][k] = FormulaCell(formula or rows[row][k])
            yield rows


def _ods_formulas(content: bytes) -> dict[str, dict[tuple[int, int], str]]:
    """By sheet, and by row and column. Refuses a sheet that is too large to open.

    ODS writes a repeated row or cell once, and calamine makes room for every copy.
    """
    from defusedxml.ElementTree import fromstring  # type: ignore[import-untyped]

    found: dict[str, dict[tuple[int, int], str]] = {}
    for sheet in fromstring(open_zip(content).read("content.xml")).iter(f"{_ODS_TABLE}table"):
        formulas = found[sheet.get(f"{_ODS_TABLE}name")] = {}
        height = width = 0
        for row in sheet.iter(f"{_ODS_TABLE}table-row"):
            height, end = height + int(row.get(f"{_ODS_TABLE}number-rows-repeated", 1)), 0
            for cell in row:
                end += int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))
                if cell.get(_ODS_VALUE):
                    _check_size(height * (width := max(width, end)))
                if formula := cell.get(f"{_ODS_TABLE}formula"):
                    formulas[height - 1, end - 1] = formula.removeprefix("of:")
    return found


def _xls_formulas(content: bytes) -> dict[tuple[int, int], str]:
    """The row and column of each FORMULA record, on whichever sheet. Its text is not stored."""
    # The record has the type 6, its size, the row, the column, 16 bytes, and the size of the rest.
    records = re.findall(rb"(?s)(?=\x06\x00(.{24}))", content)
    fields = (struct.unpack("<3H16xH", record) for record in records)
    return {(row, column): "" for size, row, column, rest in fields if size == 22 + rest}


def _check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise QuizgenError(f"A table may have {MAX_CELLS:,} cells.")


def _text(value: object) -> str:
    if isinstance(value, date | time | timedelta):
        return DateCell(value)
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        value = int(value)
    return "" if value is None else str(value)
