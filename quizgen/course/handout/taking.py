"""A student's sitting: their problems from the pack, and the answer file that they fill in."""

from pathlib import Path

from graders import ReadError
from quizgen.course.answer_file import AnswerFile, answer_file_name, read_answer_files, tidy_lines
from quizgen.course.handout.pack import Pack, PackPart
from quizgen.course.roster.inputs import read_input
from quizgen.errors import QuizgenError, located
from quizgen.files import write_file
from quizgen.text_files import decode
from quizgen.words import one_line


class Sitting:
    """One student's answers, kept in a file. It goes on from those that the file already has."""

    def __init__(self, pack: Pack, student: str, path: Path | None = None) -> None:
        self.pack, self.student = pack, one_line(student)
        self.problems = pack.problems_of(student)
        self.parts = {id: pack.parts_of(problem) for id, problem in self.problems.items()}
        self.path = path or Path(answer_file_name(pack.title, self.student))
        self.answers: dict[str, dict[str, str]] = {}
        self._load()

    def answer(self, question: str, part: str, text: str) -> None:
        # Read again first, so that what an editor or another terminal saved is kept.
        self._load()
        tidy = tidy_lines if self._is_prose(question, part) else one_line
        self.answers[question][part] = tidy(text)
        self._write()

    def save(self) -> None:
        self._load()
        self._write()

    def unfinished(self) -> dict[tuple[str, str], str]:
        """By question and part, "blank" or "unreadable" for each answer that is."""
        return {
            (question, part.id): "unreadable" if text else "blank"
            for question, parts in self.parts.items()
            for part in parts
            if not (text := self.answers[question][part.id]) or not _reads(part, text)
        }

    def _is_prose(self, question: str, part: str, by_id_only: bool = True) -> bool | None:
        """As `read_answer_files` asks it. A `part` of "" stands for the question's heading."""
        if question not in self.parts:
            return None
        kinds = {"": "", **{each.id: each.rules.kind for each in self.parts[question]}}
        return kinds[part] == "text" if part in kinds else None

    def _write(self) -> None:
        file = AnswerFile(self.pack.assignment, self.pack.title, self.student, self.answers)
        write_file(self.path, file.to_text(), public=True)

    def _load(self) -> None:
        self.answers = {id: {part.id: "" for part in parts} for id, parts in self.parts.items()}
        if not self.path.is_file() or not self.path.stat().st_size:
            return
        with located(self.path):
            for question, parts in self._saved().answers.items():
                for part, text in parts.items():
                    if part in self.answers.get(question, ()):
                        self.answers[question][part] = text
                    elif text:
                        raise QuizgenError(f'There is no part "{part}" in [{question}]. Mend it.')

    def _saved(self) -> AnswerFile:
        files = read_answer_files(decode(read_input(self.path))[0], self._is_prose)
        elsewhere = "Choose another file with --out."
        if len(files) != 1 or files[0].assignment != self.pack.assignment:
            raise QuizgenError(f"This is not an answer file for this handout. {elsewhere}")
        [file] = files
        if self.pack.person(file.student).owner != self.pack.person(self.student).owner:
            raise QuizgenError(f'These are the answers of "{file.student}". {elsewhere}')
        if file.strays:
            raise QuizgenError(
                f'The line "{file.strays[0][1][:60]}" belongs to no part. Put it after a part\'s '
                "colon, or remove it."
            )
        return file


def _reads(part: PackPart, text: str) -> bool:
    try:
        part.rules.read(text)
    except ReadError:
        return False
    return True
