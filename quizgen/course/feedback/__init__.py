"""Each student's marks, named mistakes and worked solutions, as a page or as text.

Others use the functions here. Those that are for students record who was given a key.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from quizgen.batch import Track, spread, untracked
from quizgen.course.assignment import Assignment
from quizgen.course.feedback.content import Feedback, feedback_for, solved_questions
from quizgen.course.feedback.withholding import solutions_to_withhold
from quizgen.course.online import OnlineSitting, note_keys_shown
from quizgen.course.roster.students import Student
from quizgen.errors import QuizgenError
from quizgen.files import check_private, write_file
from quizgen.render.html.environment import render
from quizgen.render.markup import escape

FOLDER_NAME = "feedback"
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)


def feedback_of(
    assignment: Assignment, student: Student | str, solutions: bool | None = None
) -> Feedback | None:
    """None for a student who has no mark. See `feedback_pages` for `solutions`."""
    with assignment.reading():
        if not (marks := assignment.marks_of(student)):
            return None
        withheld = set() if solutions else solutions_to_withhold(assignment, marks.student)
        return feedback_for(assignment, marks, solutions=solutions is not False, withheld=withheld)


def feedback_online(assignment: Assignment, sitting: OnlineSitting) -> Feedback | None:
    """What a server shows a student whose sitting has closed."""
    feedback = feedback_of(assignment, sitting.student, None if sitting.may_see_keys else False)
    if feedback and feedback.solved:
        note_keys_shown(assignment, sitting.student, feedback.solved)
    return feedback


def feedback_page(feedback: Feedback) -> str:
    """Self-contained HTML. To put feedback in another page, use body.html."""
    title = f"{feedback.title}: {feedback.student}"
    return render("course/feedback/page.html", title=title, feedback=feedback)


def feedback_text(assignment: Assignment, student: str, *, solutions: bool | None = None) -> str:
    """For an instructor to read, as Markdown with TeX."""
    if not (feedback := feedback_of(assignment, student, solutions)):
        raise QuizgenError(f"{assignment.directory.get(student)} has no mark yet.")
    return feedback_markdown(feedback)


def feedback_markdown(feedback: Feedback) -> str:
    total = f"**{feedback.points}**{'' if feedback.is_final else ' so far'}"
    blocks = [
        f"# {escape(feedback.title)}",
        f"{escape(feedback.student)}: {total}",
        *feedback.notes,
    ]
    for question in feedback.questions:
        blocks += [f"## {escape(question.heading)} ({question.points})", question.text]
        blocks.append(question.note)
        for part in question.parts:
            blocks.append(f"**{part.label}** {part.prompt}")
            blocks += [f"**{letter}.** {text}" for letter, text in part.options]
            lines = filter(
                None, (part.verdict and f"**{part.verdict}** {part.points}", *part.remarks)
            )
            blocks.append("\n".join("- " + line.strip().replace("\n", "\n  ") for line in lines))
        blocks.append(question.closing)
    return "\n\n".join(filter(None, blocks))


def feedback_pages(
    assignment: Assignment,
    *,
    solutions: bool | None = None,
    form: Callable[[Feedback], str] = feedback_page,
    track: Track = untracked,
) -> Iterator[tuple[Student, str]]:
    """Each student who has a mark, with their page. It first records who is given a key.

    Unless `solutions` is True, a question that somebody can still copy shows only its marks.
    False leaves out every key and worked solution.
    """
    with assignment.reading():
        withheld = set() if solutions else solutions_to_withhold(assignment)
        marked = assignment.store.ids_marked()
        students = [student for student in assignment.students if student.id in marked]
    shown = solutions is not False
    # Nothing can be handed in to a read-only copy.
    if shown and assignment.store.is_writable:
        with assignment.changing():
            for student in students:
                if solved := solved_questions(assignment, student, withheld):
                    note_keys_shown(assignment, student, solved)

    def page_of(student: Student) -> str:
        if not (marks := assignment.marks_of(student)):
            return ""
        return form(feedback_for(assignment, marks, solutions=shown, withheld=withheld))

    with assignment.reading():
        pages = spread(page_of, track(students, "Writing"), len(students))
        yield from ((student, page) for student, page in zip(students, pages, strict=True) if page)


def write_feedback(
    assignment: Assignment,
    folder: Path,
    *,
    solutions: bool | None = None,
    track: Track = untracked,
) -> list[Path]:
    """A file for each of `feedback_pages`."""
    check_private(folder)
    # A folder that cannot be made must stop this before any key is recorded as given.
    folder.mkdir(parents=True, exist_ok=True)
    inputs, paths = {path.name: [path] for path in assignment.inputs}, []
    for student, page in feedback_pages(assignment, solutions=solutions, track=track):
        paths.append(path := folder / _file_name(student))
        write_file(path, page, inputs=inputs.get(path.name, []))
    if folder == assignment.folder / FOLDER_NAME:
        # The student or their only mark has been withdrawn since.
        everyone = {folder / _file_name(student) for student in assignment.directory.students}
        for path in everyone.difference(paths):
            path.unlink(missing_ok=True)
    return paths


def _file_name(student: Student) -> str:
    safe = re.sub(r"[^\w@.-]|^\.", "_", student.id)[:50]
    safe = f"_{safe}" if _WINDOWS_DEVICE.match(safe) else safe
    return f"{safe}.html" if safe == student.id else f"{safe}-{student.code}.html"
