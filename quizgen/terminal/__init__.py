"""Prompts and screens, for the commands alone.

`text` prints Markdown, `problem_view` prints problems and marks, `listing` a bank,
and `report_summary` a class report. `practice` runs a session, and `taking` walks a student
through a handout.
"""
