"""Template -> Problem."""

from quizgen.draw.drawing import depends_on_seed, draw_problem, rekey

__all__ = ["depends_on_seed", "draw_problem", "rekey"]
