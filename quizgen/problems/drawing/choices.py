"""The parts that are answered in letters or words: options drawn from a pool, words and texts."""

from dataclasses import replace
from string import ascii_uppercase

from graders import Rules, letters_of, words_in
from quizgen.errors import FileError
from quizgen.problems.drawing.variant import Unsuitable
from quizgen.problems.drawing.writer import Writer
from quizgen.problems.part import Option, Part
from quizgen.templates.compiled import PartTemplate
from quizgen.words import one_line


def choice_part(part: PartTemplate, writer: Writer, shown: Part | None = None) -> Part:
    """`shown` keeps the options that a student has seen, and takes only their keys afresh."""
    options = _judged_again(part, writer, shown.options) if shown else _drawn(part, writer)
    many = (shown or part).kind == "choices"
    right = [k for k, option in enumerate(options) if option.right][: None if many else 1]
    if not right:
        raise Unsuitable.at(part.place, "None of the options that were shown is right.")
    # Among several, a mistake ticks its option as well as the right ones.
    besides = right if many else []
    wrong = [(o.mistake, sorted([k, *besides])) for k, o in enumerate(options) if o.mistake]
    rules = Rules("choices" if many else "choice", options=tuple(o.text for o in options))
    return replace(
        writer.part(part, rules, letters_of(right)),
        shown_key="; ".join(f"{ascii_uppercase[k]}: {options[k].text}" for k in right),
        mistakes={mistake: letters_of(chosen) for mistake, chosen in reversed(wrong)},
        options=options,
    )


def written_part(part: PartTemplate, writer: Writer) -> Part:
    """A word from a list, or a text that a person marks."""
    accepted, rejected, rubric = (
        tuple(map(writer.write, texts)) for texts in (part.accepted, part.rejected, part.rubric)
    )
    if part.kind == "text":
        return replace(writer.part(part, Rules("text"), accepted[0]), rubric=rubric)
    for word in accepted:
        if not words_in(word) or words_in(word) in map(words_in, rejected):
            message = f'"{word}" cannot be accepted: it has no letter or digit, or is rejected.'
            raise FileError.at(part.place, message)
    plain = writer.part(part, Rules("word"), accepted[0])
    return replace(plain, accepted=accepted, rejected=rejected)


def _pool(part: PartTemplate, writer: Writer) -> list[Option]:
    """The options that this variant allows."""
    write, holds, pool = writer.write, writer.variant.holds, []
    for source, option in enumerate(part.options):
        if holds(option.when):
            right = holds(option.right)
            mistakes = (id for id, when in option.mistakes.items() if not right and holds(when))
            text, why = write(option.text), write(option.why)
            pool.append(Option(text, right, why, next(mistakes, ""), source))
    return pool


def _drawn(part: PartTemplate, writer: Writer) -> tuple[Option, ...]:
    rng, pool = writer.variant.rng(f"part {part.id}"), _pool(part, writer)
    pool = [pool[k] for k in rng.permutation(len(pool))]
    many = part.kind == "choices"
    if for_class := writer.variant.class_seed is not None:
        rank = writer.variant.rng(f"pool {part.id}", for_class=True).permutation(len(part.options))
        # An option that only some draws allow would stand out as wrong, so it comes last.
        pool.sort(key=lambda o: (part.options[o.source].when is not True, rank[o.source]))
    chosen = _several(part, pool) if many else _with_one_right(part, pool, for_class)
    if len({one_line(option.text) for option in chosen}) < len(chosen):
        raise Unsuitable.at(part.place, "Two options are equal.")
    if part.record.shuffle:
        return tuple(chosen[k] for k in rng.permutation(len(chosen)))
    return tuple(sorted(chosen, key=lambda option: option.source))


def _with_one_right(part: PartTemplate, pool: list[Option], for_class: bool) -> list[Option]:
    right, wrong = [o for o in pool if o.right], [o for o in pool if not o.right]
    count = part.record.show or min(len(wrong) + 1, len(ascii_uppercase))
    if not right or len(wrong) < max(count - 1, 1):
        needed = f"one right option and {max(count - 1, 1)} wrong"
        raise Unsuitable.at(
            part.place, f"This needs {needed}, but has {len(right)} and {len(wrong)}."
        )
    exposing = (next((o for o in wrong if o.mistake in ids), None) for ids in part.exposes)
    # An option that the draw can make right is shown to a whole class. If those for whom it is
    # wrong saw it less often, counting would give it away.
    varying = [o for o in wrong if for_class and type(part.options[o.source].right) is not bool]
    chosen = list(dict.fromkeys([right[0], *varying, *filter(None, exposing), *wrong]))
    return chosen[: min(max(count, 1 + len(varying)), len(ascii_uppercase))]


def _several(part: PartTemplate, pool: list[Option]) -> list[Option]:
    """Any number may be right, but not none or all, which could be answered without reading."""
    count = part.record.show or min(len(pool), len(ascii_uppercase))
    first = [
        next((o for o in pool if not part.options[o.source].mistakes.keys().isdisjoint(ids)), None)
        for ids in part.exposes
    ]
    if all(type(option.right) is bool for option in part.options):
        first = [next((o for o in pool if o.right), None), *first]
        first.append(next((o for o in pool if not o.right), None))
    chosen = list(dict.fromkeys([*filter(None, first), *pool]))[:count]
    right = sum(option.right for option in chosen)
    if len(chosen) < count or right in (0, count):
        needed = f"{count} options, some right and some wrong"
        has = f"{right} right and {len(chosen) - right} wrong"
        raise Unsuitable.at(part.place, f"This needs {needed}, but has {has}.")
    return chosen


def _judged_again(
    part: PartTemplate, writer: Writer, shown: tuple[Option, ...]
) -> tuple[Option, ...]:
    pool = _pool(part, writer)
    by_text, texts = {option.text: option for option in pool}, {option.text for option in shown}
    # An option whose words were corrected is known by its position, if no others have moved.
    in_place = all(by_text[o.text].source == o.source for o in shown if o.text in by_text)
    by_source = {o.source: o for o in pool if in_place and o.text not in texts}
    options = []
    for old in shown:
        new = by_text.get(old.text) or by_source.get(old.source)
        if new is None:
            raise Unsuitable.at(part.place, f'The option "{old.text}" was shown, but is now gone.')
        options.append(replace(new, text=old.text))
    return tuple(options)
