"""Writes handout/, the one folder that students get."""

from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from graders.compare import EXACT, tolerance_of
from quizgen.batch import Track
from quizgen.course.assignment import Assignment
from quizgen.course.handout.pack import (
    IMAGE_STAND_IN,
    VERSION,
    Pack,
    PackPart,
    PackProblem,
    PackStudent,
    packed,
    sealed_initials,
    tag_of,
)
from quizgen.course.handout.page import page_of
from quizgen.course.roster.students import normalise
from quizgen.embedded import replace_uris
from quizgen.files import HANDOUT_FOLDER, PACK_FILE, PAGE_FILE, write_file
from quizgen.problems.part import Part


def pack_of(assignment: Assignment) -> Pack:
    plan, store, id = assignment.plan, assignment.store, assignment.id
    questions = {question.id: question for question in plan.questions}
    # Each of these numbers its keys in the order in which they first came.
    parts: dict[PackPart, int] = {}
    problems: dict[PackProblem, int] = {}
    files: dict[str, int] = {}
    images: dict[str, int] = {}
    known: dict[object, tuple[int, ...]] = {}

    def without_images(markdown: str) -> str:
        return replace_uris(
            markdown, lambda uri: f"{IMAGE_STAND_IN}{images.setdefault(uri, len(images))}"
        )

    def position_of(part: Part, share: Fraction) -> int:
        rules = replace(part.rules, decimal_comma=plan.decimal_comma)
        points = part.points * share
        shown = PackPart(part.id, part.prompt, part.instruction, points, rules, *_digits(part))
        return parts.setdefault(shown.with_texts(without_images), len(parts))

    positions = {}
    for variant in store.variants():
        problem, question = assignment.problem(variant.id), questions[variant.question]
        # Most problems of a question ask the same things of other numbers.
        key = variant[1:3], *((p.prompt, p.rules, p.tolerance) for p in problem.parts)
        if key not in known:
            share = question.points / problem.points
            known[key] = tuple(position_of(part, share) for part in problem.parts)
        own_files = tuple(
            (name, files.setdefault(packed(text.encode()), len(files)))
            for name, text in problem.files.items()
        )
        text = without_images(problem.question)
        shown = PackProblem(question.title_for(problem), text, known[key], own_files)
        positions[variant.id] = problems.setdefault(shown, len(problems))
    instructions = without_images(plan.instructions)
    papers = {}
    for student in assignment.directory.students:
        dealt = store.paper(student)
        papers[student] = tuple(positions[dealt[question].id] for question in questions)
    students, people = {}, {}
    # In the order of the tags, which tells nothing of the roster's.
    for tag, text in sorted((tag_of(id, text), text) for text in assignment.directory.aliases):
        student = assignment.directory.aliases[text]
        initials = sealed_initials(id, text, student.name) if student.name else ""
        owner = tag_of(id, normalise(student.code))
        people[tag] = PackStudent(owner, initials, student.version_name)
        students[tag] = papers[student]
    return Pack(
        format="quizgen-pack",
        version=VERSION,
        assignment=id,
        title=plan.title,
        due=str(plan.deadline),
        questions=tuple(questions),
        parts=tuple(parts),
        problems=tuple(problems),
        students=students,
        people=people,
        instructions=instructions,
        files=tuple(files),
        images=tuple(images),
    )


def _digits(part: Part) -> tuple[int, int]:
    """The significant figures, or else the decimal places, that a decimal answer needs."""
    if not part.rules.is_maths or part.kind == "formula" or part.rules.form == "exact":
        return 0, 0
    tolerance = tolerance_of(part.tolerance)
    if tolerance.places is not None:
        return 0, tolerance.places
    return 0 if tolerance is EXACT else tolerance.figures, 0


def write_handout(assignment: Assignment, track: Track) -> Path:
    """Other writers are held off only while the finished files are put in place."""
    folder = assignment.folder / HANDOUT_FOLDER
    with assignment.scratch_copy() as snapshot:
        revisions = snapshot.store.revisions()
        files = _files(snapshot, track)
    with assignment.changing():
        # An older handout must not replace that of a command which ran meanwhile.
        if assignment.store.revisions() != revisions:
            files = _files(assignment, track)
        for name, content in files.items():
            write_file(folder / name, content, inputs=assignment.inputs, public=True)
    return folder


def _files(assignment: Assignment, track: Track) -> dict[str, bytes | str]:
    pack = pack_of(assignment)
    return {PACK_FILE: pack.to_json(), PAGE_FILE: page_of(pack, track)}
