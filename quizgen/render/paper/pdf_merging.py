"""Joins PDFs with PDFium, in memory that does not grow with their number."""

import sys
from collections.abc import Iterable
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

import pypdfium2 as pdfium  # type: ignore[import-untyped]

_MOST_BYTES_HELD = 50_000_000


def merge(blank: bytes, documents: Iterable[bytes], file: BinaryIO) -> None:
    """`blank` has one page, which is dropped, and the title, which PDFium cannot set."""
    with TemporaryDirectory() as folder:
        drafts = cycle([Path(folder, "first.pdf"), Path(folder, "second.pdf")])
        merged, held = pdfium.PdfDocument(blank), 0
        try:
            del merged[0]
            for document in documents:
                with pdfium.PdfDocument(document) as pages:
                    merged.import_pages(pages)
                held += len(document)
                if held > _MOST_BYTES_HELD:
                    # PDFium holds new pages in memory, but not those of a file that it opens.
                    _save(merged, draft := next(drafts))
                    merged.close()
                    merged, held = pdfium.PdfDocument(draft), 0
            _save(merged, file)
        finally:
            merged.close()


def _save(pdf: pdfium.PdfDocument, target: Path | BinaryIO) -> None:
    """PDFium writes through a callback, which would swallow a full disk's error, or Ctrl-C."""
    swallowed: list[BaseException | None] = []
    usual, sys.unraisablehook = sys.unraisablehook, lambda lost: swallowed.append(lost.exc_value)
    try:
        # An incremental save copies the older pages without loading them.
        pdf.save(target, flags=pdfium.raw.FPDF_INCREMENTAL)
    finally:
        sys.unraisablehook = usual
        if swallowed and swallowed[0]:
            raise swallowed[0]
