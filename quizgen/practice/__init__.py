"""Practice that tutors: the session, the history and the choice of the next problem."""
