"""Issues an assignment to a class, or adds late enrolments and new questions to one."""

import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from quizgen.bank import Bank, load_bank
from quizgen.batch import Track, untracked
from quizgen.course.assignment import Assignment, open_assignment
from quizgen.course.enrolment import Dealer, enrol
from quizgen.course.handout.folder import write_handout
from quizgen.course.marks import change_at_length, record_rulings
from quizgen.course.plan import Plan, read_plan
from quizgen.course.regrading import PathLike, remember_sources, remembered_bank
from quizgen.course.roster.reading import MAX_STUDENTS, read_roster
from quizgen.course.roster.students import OTHER, Person, Student
from quizgen.course.store import Store
from quizgen.errors import QuizgenError
from quizgen.files import ASSIGNMENT_FILE, HANDOUT_FOLDER, PACK_FILE, PAGE_FILE
from quizgen.template import Template
from quizgen.words import counted, listed


@dataclass(frozen=True)
class Issued:
    """What one run of `issue` did."""

    plan: Plan
    students: int
    added: tuple[Student, ...]
    handout: Path
    notes: tuple[str, ...]


def issue(
    file: PathLike,
    out: PathLike,
    *,
    roster: PathLike | None = None,
    count: int | None = None,
    bank: PathLike | None = None,
    track: Track = untracked,
) -> Issued:
    """Draws problems for a roster, or for students named 1 to `count`, into the folder `out`.

    Run again, it adds new students and questions, and changes nothing that was issued.
    """
    people, notes = _people(roster, count)
    _check_store_is_there(Path(out))
    frozen: dict[str, Template] = {}
    with suppress(QuizgenError), open_assignment(out) as earlier:
        frozen, bank = earlier.templates, bank or remembered_bank(earlier)
    templates = load_bank(bank)
    plan = read_plan(Path(file), templates, frozen)

    def add(assignment: Assignment) -> tuple[list[str], list[tuple[Student, bool]]]:
        assignment.protect(Path(path) for path in (file, roster) if path)
        remember_sources(assignment, file, bank)
        told = [*_pending_edits(assignment, plan, templates)]
        told += _add_questions(assignment, plan, templates, track)
        return told, enrol(assignment, people, track)

    with closing(Store(Path(out), create=True)) as store:
        # A first issue is one transaction, so that a failed one leaves no assignment.
        with nullcontext() if store.is_issued else store.transaction(write=True):
            if not store.is_issued:
                store.set_settings(id=secrets.token_hex(6), secret=secrets.token_hex(32))
                store.set_settings(inputs=[], bank="")
                store.set_plan(replace(plan, questions=()))
            assignment = Assignment(store)
            before = {student.id: student.identifiers for student in assignment.students}
            told, enrolled = change_at_length(assignment, add)
        notes += told
        added = tuple(student for student, is_new in enrolled if is_new)
        renamed = [
            f"{student.id} is now {text}"
            for student, _ in enrolled
            for kind, text in student.identifiers.items()
            if before.get(student.id, {}).get(kind, text) != text
        ]
        if renamed:
            notes.append(f"Known by old and new identifiers alike: {listed(renamed)}.")
        notes += _shared_variants(assignment)
        handout = write_handout(assignment, track)
        return Issued(assignment.plan, len(assignment.students), added, handout, tuple(notes))


def _people(roster: PathLike | None, count: int | None) -> tuple[Sequence[Person], list[str]]:
    if roster is not None and count is None:
        return read_roster(Path(roster))
    if roster is not None or count is None:
        raise QuizgenError("Give either --roster FILE or --count N.")
    if not 1 <= count <= MAX_STUDENTS:
        raise QuizgenError(f"--count must be from 1 to {MAX_STUDENTS:,}.")
    return [Person("", {OTHER: str(k + 1)}) for k in range(count)], []


def _check_store_is_there(folder: Path) -> None:
    handout, store = folder / HANDOUT_FOLDER, folder / ASSIGNMENT_FILE
    handed_out = (handout / PACK_FILE).exists() or (handout / PAGE_FILE).exists()
    if handed_out and not (store.exists() and store.stat().st_size):
        raise QuizgenError(
            f"{handout} was issued, but {store}, which holds its keys, is missing. Issuing again "
            "would give every student other problems. Put that file back, or start afresh in "
            "another folder with --out."
        )


def _pending_edits(assignment: Assignment, plan: Plan, bank: Bank) -> Iterator[str]:
    issued = assignment.plan
    kept = plan.in_order_of(issued).questions[: len(issued.questions)]
    edited = [
        id
        for id in issued.templates
        if id in bank and not bank.is_built_in(id)
        if bank[id].sources != assignment.template(id).sources
    ]
    if edited or replace(plan, questions=kept) != issued:
        what = f"The template {edited[0]}" if edited else "The assignment file"
        yield f"{what} has changed. What was issued stands until you run quizgen regrade."


def _add_questions(assignment: Assignment, plan: Plan, bank: Bank, track: Track) -> Iterator[str]:
    issued, store = assignment.plan, assignment.store
    old = {question.id: question for question in issued.questions}
    new = [question for question in plan.questions if question.id not in old]
    if len(plan.questions) - len(new) < len(old) or (new and plan.title != issued.title):
        raise QuizgenError(
            f'{assignment.folder} already holds "{issued.title}", with the questions '
            f"{', '.join(old)}. Issue another assignment to another folder. To drop a question, "
            "give it points: 0 and run quizgen regrade."
        )
    if plan.versions != issued.versions:
        raise QuizgenError(
            f'"versions" cannot change once {assignment.folder} is dealt. Issue to another folder.'
        )
    if not new:
        return
    # Unnamed questions on one template are numbered by position, so an insertion shifts their ids.
    for question in old.values():
        shifted = any(replace(other, id=question.id) == question for other in new)
        if shifted and plan.question(question.id) != question:
            raise QuizgenError(
                f'A new question would take the id "{question.id}" from one that was issued. '
                "Give the new one an id of its own, or put it last."
            )
    for id in set(plan.templates).difference(issued.templates):
        store.set_sources(bank[id])
    store.set_plan(replace(issued, questions=(*issued.questions, *new)))
    assignment.refresh()
    Dealer(assignment).deal(assignment.directory.students, track)
    for student in assignment.directory.students:
        if store.is_marked(student.id):
            record_rulings(assignment, student, [])
    if list(plan.questions[len(old) :]) != new:
        numbered = [f"{question.id} is number {k}" for k, question in enumerate(new, len(old) + 1)]
        yield f"New questions come last, so that issued numbers stay: {listed(numbered)}."
    if marked := store.count_marked():
        yield f"The new questions count as blank for {counted(marked, 'student')} already marked."


def _shared_variants(assignment: Assignment) -> Iterator[str]:
    students = assignment.students
    sizes = Counter(student.version_name for student in students if student.version_name)
    if sizes:
        yield f"Versions: {', '.join(f'{name} for {n:,}' for name, n in sorted(sizes.items()))}."
    papers, noun = (len(sizes), "versions") if sizes else (len(students), "students")
    for question, problems in sorted(assignment.store.count_problems().items()):
        if problems < papers:
            yield f"{question}: {papers:,} {noun} share {counted(problems, 'problem')}."
