import json
import random

import numpy as np
import pytest
from scipy.stats import poisson

from quizgen import Bank, Problem, QuizgenError, load_bank
from quizgen.problems.drawing.draw import draw_problem, rekey

SQUARE = """
    title: Square
    draw: {k: "integer(0, 4)"}
    steps: {square: k^2}
    mistakes:
      doubled: {replace: {square: 2*k}, says: Doubled.}
    question: Square <<k>>.
    parts:
      square: {ask: A, answer: square, exposes: doubled}
      parity:
        ask: B
        options:
          - {text: Even, right: floor(k/2) = k/2}
          - {text: Odd, right: floor(k/2) != k/2}
          - {text: Neither}
"""


def test_the_same_seed_gives_the_same_problem(bank):
    template = bank["poisson/total"]
    assert template.draw(7) == template.draw(7) == load_bank()["poisson/total"].draw(np.int64(7))
    assert template.draw(7).values != template.draw(8).values
    fresh = template.draw()
    assert template.draw(fresh.seed) == fresh


def test_draws_that_hide_a_mistake_are_thrown_away(template_from):
    template = template_from(SQUARE)
    assert {template.draw(seed).values["k"] for seed in range(40)} == {"1", "3", "4"}
    assert template.draw(given={"k": 2}).part("square").mistakes == {}


def test_a_mistake_that_rounding_could_hide_is_not_exposed(template_from):
    def exposed(factor):
        text = SQUARE.replace("2*k}", f"{factor}*square}}")
        return bool(template_from(text).draw(given={"k": 3}).part("square").mistakes)

    assert not exposed(1.007)
    assert exposed(1.02)


def test_a_requirement_with_no_value_throws_the_draw_away(template_from):
    template = template_from(SQUARE + "    require: k > 0 and log(k) > 1\n")
    assert {template.draw(seed).values["k"] for seed in range(40)} == {"3", "4"}


def test_given_takes_real_data(bank):
    rng = np.random.default_rng(1)
    rows = np.column_stack([np.ones(300), rng.normal(size=(300, 3)).round(2)])
    beta = np.array([0.4, -0.25, 0.1, 0.55])
    y = rng.poisson(np.exp(rows @ beta))
    problem = bank["poisson/total"].draw(given={"X": rows, "beta": beta.tolist(), "y": y})
    contributions = poisson.logpmf(y, np.exp(rows @ beta))
    answers = {
        "contributions": ", ".join(f"{x:.5g}" for x in contributions),
        "loglik": f"{contributions.sum():.3f}",
    }
    result = problem.grade(answers)
    assert [result.parts[part].status for part in answers] == ["correct", "correct"]
    assert problem.grade({part.id: part.key for part in problem.parts}).score == 1


def test_sizes_follow_from_given_values(bank):
    problem = bank["poisson/total"].draw(seed=1, given={"y": "[1, 0, 2, 5, 3, 1]"})
    assert len(json.loads(problem.values["X"])) == 6


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"X": "[[1,0],[1,1]]", "y": "[1,2,3]"}, "disagree"),
        ({"X": "[[1,0],[1,1]]", "y": "[1,2]", "beta": "[1,2,3]"}, "sizes do not fit"),
        ({"X": "[[1,0],[1]]"}, "rows of one length"),
        ({"y": "3"}, "y must be a list"),
        ({"y": "[1, -2]"}, "do not suit"),
        ({"y": "[1, 2.5]"}, "do not suit"),
        ({"y": "[1, 2"}, "never closed"),
        ({"y": "[1, 1/0]"}, "divides by zero"),
        ({"bta": "[1, 2]"}, "Did you mean beta"),
        ({"y": "[1, 2]", "beta": "[9^9^9, 1]"}, "too large"),
    ],
)
def test_bad_given_values_are_explained(bank, given, message):
    with pytest.raises(QuizgenError, match=message):
        bank["poisson/total"].draw(seed=0, given=given)


@pytest.mark.parametrize("seed", [-1, 1.5, "7"])
def test_a_seed_is_a_whole_number(bank, seed):
    with pytest.raises(QuizgenError, match="whole number"):
        bank["poisson/total"].draw(seed)


def test_keys_appear_only_with_the_solution(bank):
    problem = bank["poisson/total"].draw(3)
    plain, full = problem.to_dict(), problem.to_dict(solution=True)
    assert {"template", "seed", "values", "question", "parts"} <= plain.keys()
    assert "solution" in full.keys() - plain.keys()
    for bare, keyed in zip(plain["parts"], full["parts"], strict=True):
        assert {"id", "kind", "prompt", "points"} <= bare.keys()
        assert {"key", "mistakes"} <= keyed.keys() - bare.keys()
        assert keyed["key"].isascii()


def test_every_template_survives_freezing(bank):
    for template in bank.values():
        problem = template.draw(random.Random(template.id).randrange(10**30))
        frozen = Bank(template.sources)[template.id]
        thawed = Problem.from_json(frozen, problem.to_json())
        assert thawed == problem
        marks = thawed.grade({part.id: part.key for part in problem.parts}).parts
        assert all(marks[p.id].status == "correct" for p in problem.parts if p.kind != "text")
        assert rekey(thawed, frozen) == problem


def test_rekey_keeps_what_was_shown_and_corrects_the_keys(template_from):
    broken = (
        SQUARE.replace("k^2", "k^3")
        .replace("!= k/2", "> k")
        .replace("Neither}", "Neither, right: k = 3}")
    )
    issued = template_from(broken).draw(seed=5, given={"k": 3})
    mended = rekey(issued, template_from(SQUARE.replace("Square <<k>>", "Take <<k>>")))
    options = issued.part("parity").rules.options
    assert (mended.question, mended.part("parity").rules.options) == (issued.question, options)
    assert issued.grade({"square": "27", "parity": "Neither"}).score == 1
    assert mended.grade({"square": "9", "parity": "Odd"}).score == 1
    assert mended.grade({"square": "27", "parity": "Neither"}).score == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("parity:", "kind:", "must keep the parts"), ("draw: {", "draw: {m: 1, ", "now draws m")],
)
def test_rekey_refuses_a_different_problem(template_from, old, new, message):
    issued = template_from(SQUARE).draw(1)
    with pytest.raises(QuizgenError, match=message):
        rekey(issued, template_from(SQUARE.replace(old, new)))


@pytest.mark.parametrize(
    ("settings", "instruction", "key"),
    [
        ("points: 1", "Give it exactly, or to at least 3 significant figures.", "1/3"),
        ("tolerance: 2 dp", "Give it exactly, or to at least 2 decimal places.", "1/3"),
        ("form: decimal", "Give it as a decimal to at least 3 significant figures.", "0.3333"),
        ("tolerance: exact", "Give it exactly.", "1/3"),
    ],
)
def test_a_part_states_its_precision(template_from, settings, instruction, key):
    text = f"title: T\nquestion: Q\nparts:\n  p: {{ask: A, answer: 1/3, {settings}}}"
    [part] = template_from(text).draw().parts
    assert (part.instruction, part.key) == (instruction, key)


def test_a_class_sees_one_set_of_options_in_many_orders(template_from):
    template = template_from("""
        title: T
        draw: {n: "integer(3, 99)"}
        texts: {because: [Independence, The counts are independent]}
        question: There are <<n>> counts.
        parts:
          why:
            ask: Why?
            show: 3
            options:
              - {text: <<because>>, right: true}
              - {text: No count bears on another, right: true}
              - {text: Equal means}
              - {text: They add}
              - {text: Small counts}
              - {text: An even number, when: n = 2*floor(n/2)}
    """)
    sets = set()
    for class_seed in range(8):
        problems = [draw_problem(template, seed, {}, class_seed=class_seed) for seed in range(12)]
        orders = {problem.parts[0].rules.options for problem in problems}
        assert len(set(map(frozenset, orders))) == 1 < len(orders)
        sets.add(frozenset(orders.pop()))
    assert len(sets) > 3


def test_shapes_that_do_not_fit_are_blamed_on_their_step(template_from):
    template = template_from("""
        title: T
        steps:
          V: '[[2, 1], [1, 2]]^-1'
          se: sqrt(diag(V))
        question: Q
        parts: {se: {ask: A, answer: se}}
    """)
    with pytest.raises(QuizgenError, match=r"t\.yaml:3: This could mean the inverse"):
        template.draw(0)


def test_a_pair_never_has_the_value_of_another_mistake(template_from):
    """With j = 1 both give k + pi + e, though by different routes."""
    template = template_from("""
        title: T
        draw: {k: "integer(2, 9)", j: "integer(1, 2)"}
        steps: {p: 0, q: 0, total: k + p + q}
        mistakes:
          a: {says: A, replace: {p: pi}}
          b: {says: B, replace: {q: e}}
          c: {says: C, replace: {total: j*e + pi + k}}
        question: Q
        parts:
          total: {ask: A, answer: total, exposes: a + b}
    """)
    assert {template.draw(seed).values["j"] for seed in range(8)} == {"2"}
