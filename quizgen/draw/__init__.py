"""Template -> Problem."""

from quizgen.draw.drawing import Repeat, depends_on_seed, draw_problem, rekey

__all__ = ["Repeat", "depends_on_seed", "draw_problem", "rekey"]
