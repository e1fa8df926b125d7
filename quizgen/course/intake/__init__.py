"""Finds the answers, the uploader and the time in what an instructor downloads.

`quizgen.course.grading` drives it. Others may use `labels` (which part a heading names),
`worksheet` (Moodle's grading worksheet) and `origins` (where a student's work came from).
"""
