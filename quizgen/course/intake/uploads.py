"""Finds the files among paths, folders and zips."""

import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NoReturn

from quizgen.course.roster.inputs import if_damaged, open_zip, read_input
from quizgen.errors import QuizgenError
from quizgen.files import ASSIGNMENT_FILE, HANDOUT_FOLDER

_MOST_BYTES_IN_AN_ENTRY = 20_000_000
_UTF8_NAME = 0x800
_DAMAGED = "This zip is damaged, or has a password. Download it again."
_LITTER = re.compile(r"(^|/)(__MACOSX/|\._|\.DS_Store$|~\$|Thumbs\.db$|desktop\.ini$)")


@dataclass(frozen=True)
class Upload:
    """One file, on disk or in a zip, that has not been read yet."""

    # Where it is, for people.
    source: str
    # The part of that which an LMS may have named.
    name: str
    # Raises QuizgenError or OSError.
    read: Callable[[], bytes]
    # The file on disk, unless it is in a zip.
    path: Path | None = None


def find_uploads(paths: Iterable[Path]) -> Iterator[Upload]:
    """In the order given, and within a folder or a zip in order of name."""
    for path in paths:
        for file in _files_in(path) if path.is_dir() else [path]:
            name = file.relative_to(path.parent).as_posix()
            # Moodle and Brightspace name the folder that a file is in, not the file.
            if re.search(r"_assignsubmission_|^\d+-\d+ ?- ", path.parent.name):
                name = f"{path.parent.name}/{name}"
            upload = Upload(str(file), name, partial(read_input, file), file)
            yield from (
                _unzipped(upload) if file.is_file() and zipfile.is_zipfile(file) else [upload]
            )


def opened(upload: Upload) -> Iterable[Upload]:
    """The files in a student's own zip inside the LMS's, or else the upload itself."""
    nested = not upload.path and upload.name.lower().endswith(".zip")
    return _unzipped(upload) if nested else [upload]


def _files_in(folder: Path) -> list[Path]:
    found = []
    for parent, folders, names in os.walk(folder):
        # An assignment's own handout and feedback are no submissions.
        own = (HANDOUT_FOLDER, "feedback") if ASSIGNMENT_FILE in names else ()
        folders[:] = [name for name in folders if name not in own and not name.startswith(".")]
        found += [Path(parent, name) for name in names if not name.startswith(ASSIGNMENT_FILE)]
    files = [path for path in found if path.is_file() and not _LITTER.search(path.as_posix())]
    return sorted(files, key=lambda path: _natural(path.as_posix()))


def _natural(name: str) -> list[str]:
    """Puts "answers.txt" before "answers (2).txt", and that before "answers (10).txt"."""
    return [re.sub(r"\d+", lambda m: m[0].zfill(20), piece) for piece in name.rsplit(".", 1)]


def _unzipped(upload: Upload) -> list[Upload]:
    try:
        with if_damaged(_DAMAGED):
            archive = open_zip(upload.path or upload.read())
    except QuizgenError as error:
        return [replace(upload, read=partial(_refuse, error))]
    entries = [(_name_of(entry), entry) for entry in archive.filelist if not entry.is_dir()]
    # Workbooks and documents are zips too.
    if not entries or {"[Content_Types].xml", "mimetype"}.intersection(archive.namelist()):
        return [upload]
    return [
        Upload(f"{upload.source}/{name}", f"{upload.name}/{name}", partial(_read, archive, entry))
        for name, entry in sorted(entries, key=lambda pair: _natural(pair[0]))
        if not _LITTER.search(name)
    ]


def _name_of(entry: zipfile.ZipInfo) -> str:
    name = entry.filename.replace("\\", "/")
    # Some LMSs write names in UTF-8 without saying so, and zipfile then takes them for cp437.
    with suppress(UnicodeError):
        return name if entry.flag_bits & _UTF8_NAME else name.encode("cp437").decode()
    return name


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.file_size > _MOST_BYTES_IN_AN_ENTRY:
        raise QuizgenError(f"This file is over {_MOST_BYTES_IN_AN_ENTRY // 10**6} MB.")
    with if_damaged(_DAMAGED):
        return archive.read(entry)


def _refuse(error: QuizgenError) -> NoReturn:
    raise error
