"""The server: a thin face on `quizgen.practice` and `quizgen.course`. It needs the web extra.

The commands use `course.Course`, `app.create_app`, `serving` and `links`. A request passes the
checks in `access` and reaches a module of `views` or `lti`, which fills a template in `pages`.
"""
