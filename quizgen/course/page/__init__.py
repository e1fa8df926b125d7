"""The handout as one HTML file, for students who have a browser and no Python."""

from quizgen.course.page.writing import page_of

__all__ = ["page_of"]
