"""Writes files whole or not at all."""

import os
import secrets
from collections.abc import Iterable
from pathlib import Path

from quizgen.errors import QuizgenError


def write_file(path: Path, content: bytes | str, *, inputs: Iterable[Path] = ()) -> None:
    """Replaces `path` in one step, making its folder if need be. Text is written as UTF-8.

    Refuses if `path` is one of `inputs`, under any name.
    """
    if path.is_dir():
        raise QuizgenError(f"{path} is a folder. Give the name of a file.")
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise QuizgenError(f"{path} is an input, so it is not overwritten. Choose another name.")
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():
        # Renaming over a pipe or a device, such as /dev/stdout, would destroy it.
        path.write_bytes(data)
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".quizgen-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise QuizgenError(f"{path}: {error.strerror}.") from None
    finally:
        draft.unlink(missing_ok=True)
