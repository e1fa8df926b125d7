"""Practice that tutors. It reads no keyboard and prints nothing.

A terminal or a web page drives a `session.Session`, shows its `messages`, and offers its `prompt`.
Programs use `tutor.Tutor`, `history.History` and `progress`.

Behind a session, the `tutor` sets each problem by `choosing` from what the `learner` knows. A
`dialogue` puts the `attempt` at it into words, and the `history` stores the `work` that results.
"""
