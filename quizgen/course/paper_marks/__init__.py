"""Marks that were given on paper: the blank table for markers, and the reading of a filled one."""

from quizgen.course.paper_marks.columns import blank_table
from quizgen.course.paper_marks.entering import EnteredMarks, enter_marks

__all__ = ["EnteredMarks", "blank_table", "enter_marks"]
