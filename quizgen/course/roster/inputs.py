"""Opens users' files and zips, within limits. A zip is only ever unpacked in memory."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

from quizgen.errors import QuizgenError

_LARGEST_FILE = 100_000_000
_MOST_ENTRIES = 200_000
# What a zip may expand to: any zip to the first size, and none past the last.
_ALWAYS_ALLOWED, _MOST_EXPANSION, _MOST_BYTES = 30_000_000, 100, 20_000_000_000


def read_input(path: Path) -> bytes:
    with path.open("rb") as file:
        content = file.read(_LARGEST_FILE + 1)
    if len(content) > _LARGEST_FILE:
        raise QuizgenError(f"This file is over {_LARGEST_FILE // 10**6} MB.")
    return content


def open_zip(file: Path | bytes) -> ZipFile:
    """Refuses a zip that was built to do harm."""
    archive = ZipFile(file if isinstance(file, Path) else io.BytesIO(file))
    size = file.stat().st_size if isinstance(file, Path) else len(file)
    if len(archive.filelist) > _MOST_ENTRIES:
        raise QuizgenError(f"This zip is refused: it holds over {_MOST_ENTRIES:,} files.")
    for name in archive.namelist():
        if re.search(r"^[/\\]|^[A-Za-z]:[/\\]|(^|[/\\])\.\.([/\\]|$)", name):
            raise QuizgenError(f'This zip is refused: "{name}" points outside it.')
    # zipfile never reads past an entry's stated size, so the stated sizes can be trusted.
    expanded = sum(entry.file_size for entry in archive.filelist)
    if expanded > min(_MOST_BYTES, max(_ALWAYS_ALLOWED, _MOST_EXPANSION * size)):
        raise QuizgenError(f"This zip is refused: it would expand to {expanded // 10**6:,} MB.")
    return archive


@contextmanager
def if_damaged(message: str) -> Iterator[None]:
    """For a library's reader, which raises whatever its own zip and XML readers do."""
    try:
        yield
    except QuizgenError:
        raise
    except Exception:
        raise QuizgenError(message) from None
