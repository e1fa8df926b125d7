"""What the YAML files of a bank may hold. The descriptions also serve editors, as a schema."""

from typing import Annotated, ClassVar, Literal, get_args

from pydantic import AfterValidator, BeforeValidator

from quizgen.templates.materials.records import MaterialsRecord
from quizgen.templates.record_base import OneOrMore, Record, about
from quizgen.words import fraction_in


def _as_text_entry(value: object) -> object:
    return {"text": value} if isinstance(value, str) else value


def _as_conditions(value: object) -> object:
    return {value: "true"} if isinstance(value, str) else value


def _points(text: str) -> str:
    if (points := fraction_in(text, longest=19)) is None or not 0 <= points <= 1000:
        raise ValueError(f'"{text}" is not a number from 0 to 1000, such as 2 or 0.5')
    return text


# Keys that authors guess from other systems, between spaces, and what to do without them.
_NO_CODE = {
    "python r code script setup import imports grader checker": "A template runs no code. Write "
    'random values under "draw", and formulas under "steps".',
}

Level = Literal["core", "intermediate", "advanced"]
LEVELS: tuple[Level, ...] = get_args(Level)
Points = Annotated[str, AfterValidator(_points)]


class MistakeRecord(Record):
    """A mistake, as the steps that it replaces and the words for it."""

    title: str = about('Completes "38% ...", as in "used η for exp(η)".', "")
    says: str = about("What the student is told. Markdown with TeX.", "")
    replace: OneOrMore[dict[str, str]] = about(
        "Steps and their wrong formulas, or a list of such ways to go wrong.", []
    )


class StepsRecord(Record):
    """The keys that a template and a model have in common."""

    steps: dict[str, str] = about("Named formulas, in any order.", {})
    identities: OneOrMore[str] = about("Independent routes to a step, as name = formula.", [])
    constraints: OneOrMore[str] = about("Conditions that any possible values meet.", [])
    mistakes: dict[str, MistakeRecord] = about("Mistakes by id.", {})
    symbols: dict[str, str] = about("The TeX for a name.", {})
    captions: dict[str, str] = about("How to ask for a step when a total is broken down.", {})


class ModelRecord(StepsRecord):
    """A file in models/, whose steps several templates share."""

    inputs: OneOrMore[str] = about(
        "The names that a template supplies. All of its own, by default.", []
    )


class OptionRecord(Record):
    """An option in the pool of a choice."""

    text: str
    right: str = about("true, or a condition under which this option is right.", "false")
    when: str = about("A condition under which this option may appear.", "true")
    why: str = about("Why the option is wrong, or right.", "")
    mistake: Annotated[dict[str, str], BeforeValidator(_as_conditions)] = about(
        "The mistake behind the option, or mistakes with a condition for each.", {}
    )


class PartRecord(Record):
    """One thing that a template asks for, and how it is marked."""

    guesses: ClassVar[dict[str, str]] = {
        **_NO_CODE,
        "unit units": 'quizgen has no units. Name the unit in "ask", and the answer is a number.',
        "type kind extype format": "A part has no type. What it holds decides: answer (a number, "
        "a vector, a formula, interval(a, b) or {a, b}), options, accept or rubric.",
        "upload file files": "quizgen takes no uploads. Ask for values, or a text with a rubric.",
        "regex pattern match case_sensitive": "Words are not matched by pattern, and case never "
        'matters. List each right one under "accept".',
        "multiple multi select_all": "For several right options, write select: many.",
        "choices distractors": 'List them under "options".',
        "answers alternatives": 'A part has one "answer". Several right words go under "accept".',
        "partial partial_credit": "Write credit: entries for a vector, or set near_credit.",
        "penalty negative": "quizgen gives no negative marks.",
        "feedback explanation solution": 'Use "says" in a mistake, "why" in an option, or the '
        'template\'s "solution".',
        "tol extol digits precision decimals sigfigs": "Write tolerance: 2%, 0.01, 3 sf or 2 dp.",
        "when if condition": "Every variant has every part. Only options and texts have a when.",
        "attempts tries": "Attempts belong to an assignment, and not to a template.",
    }

    ask: str = about("What is asked for. Markdown with TeX and <<expressions>>.")
    answer: str = about("The key: a step, an expression, interval(a, b) or {a, b}.", "")
    options: list[OptionRecord] = about("The pool of options of a choice.", [])
    select: Literal["one", "many"] | None = about("How many of the options may be right.", None)
    accept: OneOrMore[str] = about("The words or phrases that are right.", [])
    reject: OneOrMore[str] = about("Wrong words that look like an accepted one.", [])
    rubric: OneOrMore[str] = about("What a written answer must say. A person marks it.", [])
    model_answer: str = about("A good written answer, which practice shows.", "")
    show: int | None = about(
        "How many options to show. All that apply, by default.", None, ge=2, le=26
    )
    shuffle: bool = about("Whether the options come in a random order.", True)
    points: Points = "1"
    credit: Literal["whole", "entries"] | None = about(
        "entries gives credit for each entry of a vector. whole makes select: many all or nothing.",
        None,
    )
    tolerance: str = about("exact, 2%, 0.01, <<a margin>>, 3 sf or 2 dp.", "default")
    form: Literal["decimal", "exact", "simplified"] | None = about(
        "The form that the answer must take.", None
    )
    variables: OneOrMore[str] = about("The variables of a formula.", [])
    up_to: Literal["constant", "factor"] | None = about("What a formula may be off by.", None)
    parameters: OneOrMore[str] = about("What that constant or factor must not depend on.", [])
    labels: OneOrMore[str] = about('What may stand before "=" in an answer.', [])
    forbid: OneOrMore[str] = about("Functions that the answer must not use.", [])
    allow: OneOrMore[str] = about("Distribution functions that the answer may use.", [])
    entry_labels: list[OneOrMore[str]] = about("The names of each entry of a vector.", [])
    exposes: OneOrMore[str] = about("Mistakes, or pairs as a + b, that no draw may hide.", [])
    follows: OneOrMore[str] = about("Earlier parts whose slips are not charged again here.", [])
    follow_credit: Points = about("The share of the points for following through.", "1")
    near_credit: Points = about("The share of the points for a near miss.", "3/4")
    hints: OneOrMore[str] = about("Hints for this part, in place of the template's.", [])


class ExampleRecord(Record):
    """Given values and the keys that they must lead to."""

    given: dict[str, str] = about("Values in place of the draw.", {})
    keys: dict[str, str] = about("The key that each part must then have.")


class HeadingRecord(Record):
    """A template's name and its place in practice."""

    title: str
    topic: str = about("A topic of catalogue.yaml. The folder's name, by default.", "")
    level: Level = "core"
    prerequisites: OneOrMore[str] = about("Templates to master first.", [])


class TemplateRecord(MaterialsRecord, StepsRecord, HeadingRecord):
    """A template: what is drawn, what is asked, and the worked solution."""

    guesses: ClassVar[dict[str, str]] = {
        **_NO_CODE,
        "type kind extype answer answers options unit units points tolerance": "Each thing that is "
        'asked goes under "parts", with its own answer, options, points and tolerance.',
        "seed": "A template has no seed. Give one to a command, with --seed.",
        "image images": "Show an image in a text, as ![what it shows](name.png).",
        "language lang translations": "quizgen has no translations. Write one template for each.",
        "tags author description": "quizgen keeps no such notes. Use a # comment.",
        "time_limit due attempts": "That belongs to an assignment, and not to a template.",
    }

    model: str = about("A file in models/, without .yaml.", "")
    instances: dict[str, dict[str, str]] = about(
        "Copies of the model, each with some names changed.", {}
    )
    omit: OneOrMore[str] = about("Mistakes of the model that do not belong here.", [])
    draw: dict[str, str] = about("Random values, in order.", {})
    variables: dict[str, str] = about("Names that stay symbolic, with their domains.", {})
    require: OneOrMore[str] = about("Conditions that a draw must meet.", [])
    texts: dict[str, OneOrMore[Annotated[dict[str, str], BeforeValidator(_as_text_entry)]]] = about(
        "Wordings to draw from, used as <<name>> or <<name.field>>.", {}
    )
    tables: dict[str, dict[str, OneOrMore[str]]] = about(
        "Tables, used as <<name>>: each header with a vector, a matrix or a list of texts.", {}
    )
    variants: int | None = about("How few variants lint may accept. 10, by default.", None, ge=1)
    question: str = about("Markdown with TeX and <<expressions>>.")
    parts: dict[str, PartRecord] = about("The parts by id, in order.", min_length=1, max_length=26)
    hints: OneOrMore[str] = about("From a nudge to the first step.", [])
    solution: str = about("The worked solution.", "")
    examples: list[ExampleRecord] = about("Cases worked by hand, which lint checks.", [])


def topic_of(template_id: str, record: HeadingRecord) -> str:
    return record.topic or template_id.rpartition("/")[0] or "other"


class TopicRecord(Record):
    """A group of templates in practice."""

    title: str
    refresher: str = about("One screen of Markdown with TeX.", "")


class CatalogueRecord(Record):
    """catalogue.yaml: the topics in teaching order, and the mistakes that templates share."""

    topics: dict[str, TopicRecord] = about("The topics by id, in teaching order.", {})
    mistakes: dict[str, MistakeRecord] = about("Mistakes by id.", {})
