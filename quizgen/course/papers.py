"""An assignment's problems as papers to print."""

from collections import Counter
from dataclasses import replace

from quizgen.course.assignment import Assignment
from quizgen.course.paper_marks import blank_table
from quizgen.errors import QuizgenError
from quizgen.render.paper.content import PrintedPaper, SheetKind, printed_question
from quizgen.render.printing import PaperSet
from quizgen.words import counted


def papers_of(assignment: Assignment) -> PaperSet:
    """In roster order. They are read as they are printed, so keep the assignment open."""
    plan, students = assignment.plan, {student.code: student for student in assignment.students}
    if not students:
        raise QuizgenError(f"{assignment.folder} has no students, so there is nothing to print.")
    sizes = Counter(student.version_name for student in students.values())

    def read(code: str, kind: SheetKind) -> PrintedPaper:
        student = students[code]
        version = student.version_name
        owner = f"version-{version}" if version else code
        questions = tuple(
            printed_question(i.problem, kind, n, owner, i.question.id, i.title, i.question.points)
            for n, i in enumerate(assignment.paper(student).items, 1)
        )
        name = "" if student.name == student.id else student.name
        paper = PrintedPaper(kind, plan.title, code, student.id, questions, name, version)
        if kind == "paper":
            anonymous, note = not student.name and student.id.isdigit(), str(plan.deadline)
            return replace(paper, anonymous=anonymous, note=note, instructions=plan.instructions)
        if version:
            return replace(paper, code="", name="", student=counted(sizes[version], "student"))
        return paper

    one_of_each = {student.version_name: code for code, student in students.items()}
    of_versions = [one_of_each[name] for name in sorted(sizes)]
    return PaperSet(
        plan.title,
        codes=list(students),
        key_codes=of_versions if plan.versions else list(students),
        read=read,
        withdrawn_codes=[each.code for each in assignment.directory.students if each.withdrawn],
        marks_table=blank_table(assignment),
    )
