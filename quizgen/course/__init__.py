"""The instructor's loop: issue, take, grade, review, regrade and feedback.

Others use `assignment` to read one, and `issuing`, `grading`, `review`, `people`, `regrading`,
`feedback`, `papers` and `report` for the commands' work. `enrolment` and `marks` are the one way to
add a student and a hand-in, and `online` has a server's rules. Only `store` holds SQL.
"""
