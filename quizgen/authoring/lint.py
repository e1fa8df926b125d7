"""Draws many variants of each template and reports every fault, with a seed that shows it."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import mode

from quizgen.authoring.lint_marks import NUMERICAL, unearned_marks
from quizgen.authoring.lint_variant import example_faults, variant_faults
from quizgen.bank import Bank, load_bank
from quizgen.batch import spread
from quizgen.errors import Fault, FileError, QuizgenError, suggestion
from quizgen.problems.drawing.draw import MAX_DRAWS, draw_problem
from quizgen.problems.problem import Problem
from quizgen.template import Template
from quizgen.template_tex import BAD_TEX, bad_tex
from quizgen.templates.folder import BUILT_IN, files_in

DRAWS = 25
# If a smaller share of draws is suitable, some student in a large class would get no problem.
_LEAST_SUITABLE_SHARE = 1 / 25
_MOST_FAILURES = 3
_ENOUGH_VARIANTS = 10
_SEED = re.compile(r" ?\(seed \d+\)")


def lint_folder(
    folder: Path | None = None,
    only: Collection[str] = (),
    draws: int = DRAWS,
    track: Callable[[Sequence[str], str], Iterable[str]] = lambda ids, label: ids,
) -> dict[str, list[Fault]]:
    """The faults of each template in `folder`, or else of each built-in one."""
    if folder and folder.is_file():
        folder, only = folder.parent, [folder.stem]
    bank, own = load_bank(folder), files_in(folder or BUILT_IN)
    ids = [template_id for template_id in bank if template_id in own]
    if not ids:
        raise QuizgenError(f"{folder}: there are no templates here. They are .yaml files.")
    chosen = [] if only else ids
    for name in only:
        if not (found := [id for id in ids if f"{id}/".startswith(name.rstrip("/") + "/")]):
            raise QuizgenError(f'There is no template "{name}" here. {suggestion(name, ids)}')
        chosen += found
    # A bank of its own for each template, so that a worker is sent only the files' names.
    files = bank.files
    found_in = spread(
        lambda id: lint(Bank(files), id, draws), track(chosen, "Checking"), len(chosen)
    )
    return dict(zip(chosen, found_in, strict=True))


def lint(bank: Bank, template_id: str, draws: int = DRAWS) -> list[Fault]:
    """The faults of one template. One that many variants share is listed once."""
    try:
        template, faults, drawable = bank.compiled(template_id)
    except FileError as error:
        return list(error.faults)
    tex = list(bad_tex(template))
    faults += [*tex, *_prerequisite_faults(bank, template)]
    if drawable:
        faults += [*_unused_mistakes(template), *example_faults(template)]
        # Every variant would repeat the source's bad TeX, without its exact line.
        drawn = _drawing_faults(template, draws)
        faults += (fault for fault in drawn if not (tex and fault.message.startswith(BAD_TEX)))
    return sorted(_first_of_each_kind(faults))


def _first_of_each_kind(faults: Iterable[Fault]) -> Iterable[Fault]:
    kinds: dict[tuple[object, str], Fault] = {}
    for fault in faults:
        # What follows a colon is the detail of one variant.
        kind = _SEED.sub("", fault.message).partition(":")[0]
        kinds.setdefault((fault.place, kind), fault)
    return kinds.values()


def _unused_mistakes(template: Template) -> Iterator[Fault]:
    """The template's own mistakes that change no answer. A model's may serve other templates."""
    for mistake, record in template.record.mistakes.items():
        if record.replace and mistake not in template.possible_mistakes:
            place = template.file.place("mistakes", mistake)
            yield Fault(place, f"{mistake} cannot be exposed: it changes no part's answer.")


def _prerequisite_faults(bank: Bank, template: Template) -> Iterator[Fault]:
    place, reached = template.file.place("prerequisites"), list(template.record.prerequisites)
    for earlier in reached:
        if earlier in bank:
            with suppress(FileError):
                reached += [id for id in bank.heading(earlier).prerequisites if id not in reached]
        elif earlier in template.record.prerequisites:
            close = suggestion(earlier, bank)
            yield Fault(place, f'There is no template "{earlier}". {close}'.strip())
    if template.id in reached:
        yield Fault(place, "These prerequisites lead back to this template.")


def _drawing_faults(template: Template, draws: int) -> Iterator[Fault]:
    problems: list[Problem] = []
    # Why each draw that was thrown away was unsuitable, with its seed.
    rejections: list[tuple[Fault, int]] = []
    failures = 0
    for seed in range(draws):
        rejected: list[Fault] = []
        try:
            problem = draw_problem(template, seed, {}, rejected.append)
        except FileError as error:
            yield from error.faults
            failures += 1
            if failures == _MOST_FAILURES or len(rejected) == MAX_DRAWS:
                return
            continue
        problems.append(problem)
        rejections += [(reason, seed) for reason in rejected]
        for place, message in variant_faults(problem, with_plots=len(problems) <= 2):
            yield Fault(place, f"{message} (seed {seed})")
    tried = len(problems) + len(rejections)
    is_seldom_suitable = problems and len(problems) / tried < _LEAST_SUITABLE_SHARE
    if is_seldom_suitable:
        worst = mode(reason for reason, _ in rejections)
        seed = next(seed for reason, seed in rejections if reason == worst)
        kept = f"Only {len(problems)} of {tried} draws were suitable (seed {seed})."
        yield Fault(worst.place, f"{kept} Most often: {worst.message}")
    too_few = list(_too_few_variants(template, problems))
    yield from too_few
    # Marks that can be copied are no news once the draws are known to be at fault.
    if not (failures or too_few or is_seldom_suitable):
        yield from unearned_marks(problems)


def _too_few_variants(template: Template, problems: list[Problem]) -> Iterator[Fault]:
    variants = {
        (
            problem.question,
            *problem.files.values(),
            *((p.prompt, frozenset(p.rules.options)) for p in problem.parts),
        )
        for problem in problems
    }
    # A formula to derive or a concept to check may have one form. Numbers can be copied.
    is_numeric = any(part.kind in NUMERICAL for p in problems[:1] for part in p.parts)
    wanted = template.record.variants or _ENOUGH_VARIANTS * is_numeric
    if len(variants) < min(wanted, (len(problems) + 1) // 2):
        message = (
            f"There are too few variants: {len(variants)} in seeds 0 to {len(problems) - 1}. "
            f'Widen the draw or, if that is enough, say "variants: {len(variants)}".'
        )
        yield Fault(template.file.place("draw"), message)
