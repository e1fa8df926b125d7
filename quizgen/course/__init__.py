"""The instructor's loop: issue, take, grade, review, regrade and feedback."""
