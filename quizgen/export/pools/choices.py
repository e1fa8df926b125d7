"""Parts that an LMS asks by options: those that have some, and formulas and sets."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain
from string import ascii_uppercase

from graders import MathsError, Status, target_of
from graders.exact import tree_of
from graders.syntax import Node, entries, free_names, to_tex, to_text
from quizgen.export.pools.draws import Explanation, PoolDraw
from quizgen.export.pools.items import PoolChoice, PoolItem, Unmarkable
from quizgen.problems.part import Part
from quizgen.render.markup import escape

_FEWEST_WRONG_OPTIONS, _MOST_WRONG_OPTIONS = 3, 7


def options_item(draw: PoolDraw, part: Part) -> PoolItem:
    choices = [
        PoolChoice(o.text, o.right, o.why or draw.feedback_on([(o.mistake,)] if o.mistake else []))
        for o in part.options
    ]
    key = "\n\n".join(choice.text for choice in choices if choice.right)
    if part.kind == "choice":
        return PoolItem(part, "choice", key, choices=choices)
    if draw.template.parts[part.id].record.credit == "whole":
        return _as_lists(draw, part, choices, "tick boxes would give partial credit")
    if not draw.limits.weighs_ticks:
        return _as_lists(draw, part, choices, "ticking every box could earn marks")
    change = "a partly right answer earns more than in quizgen, as its share cannot be squared"
    return PoolItem(part, "ticks", key, "Tick all that apply.", [change], choices=choices)


def _as_lists(draw: PoolDraw, part: Part, choices: Sequence[PoolChoice], why: str) -> PoolItem:
    """A choice among lists of letters. The wrong lists are random, so none points to the key."""
    options = dict(zip(ascii_uppercase, choices, strict=False))
    key = [letter for letter, option in options.items() if option.right]
    lists, chance = [key], draw.chance(part)
    while len(lists) < min(_MOST_WRONG_OPTIONS + 1, 2 ** len(options) - 2):
        letters = [letter for letter in options if chance.random() < 0.5]
        if 0 < len(letters) < len(options) and letters not in lists:
            lists.append(letters)

    def choice(letters: list[str]) -> PoolChoice:
        wrong = (options[letter] for letter in letters if letter not in key)
        said = "\n\n".join(option.feedback for option in wrong if option.feedback)
        return PoolChoice(", ".join(letters), letters == key, said)

    listed = [f"**{letter}.** {option.text}" for letter, option in options.items()]
    how = "\n\n".join([*listed, "Choose the list of all that apply."])
    change = f"it became a choice among lists of letters, right or wrong, as {why}"
    among = [choice(letters) for letters in sorted(lists)]
    return PoolItem(part, "choice", ", ".join(key), how, [change], choices=among)


def formula_item(draw: PoolDraw, part: Part) -> PoolItem:
    formulas, symbols = {part.tree: [], **_wrong_formulas(draw, part)}, draw.template.symbols
    texts = {rf"$\displaystyle {to_tex(tree, symbols)}$": ids for tree, ids in formulas.items()}
    free = f" free of {', '.join(part.rules.parameters)}" if part.rules.parameters else ""
    spare = f" up to {part.may_drop}{free}" if part.may_drop else ""
    return _among_mistakes(draw, part, texts, f"Choose the formula that is right{spare}.")


def set_item(draw: PoolDraw, part: Part) -> PoolItem:
    """A box for each member would give away how many there are."""

    def shown(answer: str) -> str:
        members = entries(part.rules.read(answer).sides[-1]) or ()
        return rf"$\{{{', '.join(map(to_tex, members))}\}}$"

    texts: dict[str, list[Explanation]] = {shown(part.key): []}
    for mistake, answer in list(part.mistakes.items())[:_MOST_WRONG_OPTIONS]:
        if part.check(answer).status is Status.INCORRECT and shown(answer) != shown(part.key):
            texts.setdefault(shown(answer), []).append((mistake,))
    return _among_mistakes(draw, part, texts, "Choose the set that is right.")


def _among_mistakes(
    draw: PoolDraw, part: Part, texts: Mapping[str, Sequence[Explanation]], how: str
) -> PoolItem:
    """`texts` has the mistakes that lead to each option, and none for the key."""
    if len(texts) < 2:
        raise Unmarkable(f"no mistake changes the {part.kind} in {part.id}")
    choices = [PoolChoice(text, not ids, draw.feedback_on(ids)) for text, ids in texts.items()]
    draw.chance(part).shuffle(choices)
    others = "its mistakes" if len(texts) > 2 else "just one mistake"
    change = f"the {part.kind} became a choice between the key and {others}"
    return PoolItem(part, "choice", part.shown_key, escape(how), [change], choices=choices)


def _wrong_formulas(draw: PoolDraw, part: Part) -> dict[Node, list[Explanation]]:
    """No two agree with each other or with the key, by the part's own rules."""
    rules, likely = part.rules, draw.likely_ways(part)
    wrong: dict[Node, list[Explanation]] = {}
    values = draw.problem.step_values()
    for way in chain(likely, draw.wrong_ways(part, 2)):
        if len(wrong) >= (_MOST_WRONG_OPTIONS if way in likely else _FEWEST_WRONG_OPTIONS):
            break
        # A formula that cannot be shown to be wrong, and new, is no option.
        with suppress(MathsError):
            tree = tree_of(values.exact.value(way.step))
            typeable = free_names(tree) <= rules.declared.scope.shapes.keys()
            if typeable and target_of(tree, rules.variables)[1] == rules.shape:
                same = (t for t in (part.tree, *wrong) if _agree(part, tree, t))
                if (known := next(same, tree)) != part.tree:
                    wrong.setdefault(known, []).append(way.mistakes)
    # An option that stands under two parts would give the other part's key away.
    keys = {other.reference for other in draw.problem.parts if other.kind == "formula"}
    return {tree: ids for tree, ids in wrong.items() if to_text(tree) not in keys} or wrong


def _agree(part: Part, formula: Node, other: Node) -> bool:
    return formula == other or part.grader.answer((formula,)).matches(other)
