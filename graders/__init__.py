"""Marks typed maths: text in, verdict out. Knows nothing of templates, files or terminals."""

from graders.key import FaultyReference, check
from graders.maths.errors import ReadError
from graders.verdict import Status, Verdict

__all__ = ["FaultyReference", "ReadError", "Status", "Verdict", "check"]
