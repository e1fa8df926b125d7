"""Problem + answers -> Result."""

from quizgen.marking.marker import Marker

__all__ = ["Marker"]
