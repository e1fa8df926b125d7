"""What makes the bank fit to teach from, beyond having the right keys."""

import re
from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest

from tests.figures import figures_in

CONCEPTS = [
    "poisson/independence",
    "poisson/factorial-cancels",
    "poisson/not-a-distribution",
    "likelihood/chain-rule",
    "likelihood/density-or-probability",
    "likelihood/versus-probability",
    "likelihood/above-one",
]
RIGHT_LINES = {
    r"P(Y_i = y_i) = e^{-\mu_i}\mu_i^{y_i}/y_i!",
    r"P(Y_i = y_i) = \exp(-\exp(\eta_i))\exp(y_i\eta_i)/y_i!",
    r"\log P(Y_i = y_i) = y_i\eta_i - \exp(\eta_i) - \log(y_i!)",
    r"L(\beta) = \prod_i [e^{-\mu_i}\mu_i^{y_i}/y_i!]",
    r"\ell(\beta) = \sum_i [y_i\log \mu_i - \mu_i - \log(y_i!)]",
    r"\ell(\beta) = \sum_i [y_i\eta_i - \exp(\eta_i) - \log(y_i!)]",
}
ERROR_IN_LAST_LINE = {
    r"\sum_i [y_i\eta_i - \exp(\eta_i) - \log(y_i!)]": "no error",
    r"\sum_i [y_i\eta_i - \eta_i - \log(y_i!)]": "used as the mean",
    r"\sum_i [y_i\eta_i - \exp(\eta_i)]": "factorial is left out",
    r"\sum_i [y_i\eta_i - \exp(\eta_i) + \log(y_i!)]": "wrong sign",
    r"\sum_i [y_i\eta_i - \log(y_i!)]": r"$e^{-\mu_i}$ is left out",
    r"\prod_i [y_i\eta_i - \exp(\eta_i) - \log(y_i!)]": "multiplied",
    r"\log(\sum_i \exp[y_i\eta_i - \exp(\eta_i) - \log(y_i!)])": "added",
}


def test_every_mistake_in_the_catalogue_is_exposed_somewhere(bank, problems):
    parts = (part for id in bank for problem in problems(id, 10) for part in problem.parts)
    exposed = {mistake for part in parts for mistake in part.mistakes}
    assert exposed >= set(bank.catalogue.mistakes)


def test_teaching_starts_with_a_number_and_never_looks_ahead(bank):
    order = [id for ids in bank.by_topic().values() for id in ids]
    assert order[0] == "poisson/probability"
    assert list(bank.by_topic()) == list(bank.catalogue.topics)
    for k, id in enumerate(order):
        assert set(bank.record(id).prerequisites) <= set(order[:k]), id


def test_a_template_has_hints_a_solution_and_reasons(any_id, problems):
    for problem in problems(any_id, 10):
        assert problem.solution
        for part in problem.parts:
            assert len(part.hints or problem.hints) >= 2
            assert all(option.why for option in part.options)


def test_numbers_in_text_have_their_signs_and_brackets(any_id, problems):
    for problem in problems(any_id, 10):
        hints = [hint for part in problem.parts for hint in part.hints]
        for text in (problem.question, problem.solution, *problem.hints, *hints):
            assert not re.search(
                r"(?<!<)[-+] -|\\cdot -|(?<![\d.^_{])1 ?(x|y|\\theta)\b(?!_)", text
            ), text


@pytest.mark.parametrize("id", CONCEPTS)
def test_neither_place_nor_length_gives_a_choice_away(id, problems):
    drawn = problems(id, 200)
    for part_id in (part.id for part in drawn[0].parts if part.options):
        places, ranks = Counter(), Counter()
        for part in (problem.part(part_id) for problem in drawn):
            places[part.key] += 1
            by_length = sorted(part.options, key=lambda option: len(option.text))
            ranks[[option.right for option in by_length].index(True)] += 1
        assert len(places) == 4
        assert max(places.values()) < 75
        assert max(ranks[0], ranks[3]) < 65, (part_id, ranks)


def test_the_planted_error_is_the_first_wrong_line(problems):
    seen = set()
    for problem in problems("poisson/spot-the-error", 200):
        lines = re.findall(r"^\d\. \$(.*)\$$", problem.question, re.MULTILINE)
        wrong = [line not in RIGHT_LINES for line in lines]
        first = [*wrong, True].index(True)
        assert problem.part("line").key == "ABCDE"[first]
        assert all(wrong[first:])
        assert ERROR_IN_LAST_LINE[lines[-1].partition(" = ")[2]] in problem.part("error").shown_key
        seen.add(lines[-1])
    assert len(seen) == len(ERROR_IN_LAST_LINE)


@pytest.mark.parametrize(
    ("id", "part_id"),
    [
        ("poisson/spot-the-error", "line"),
        ("poisson/spot-the-error", "error"),
        ("likelihood/aic", "choice"),
        ("likelihood/ratio-test", "decision"),
        ("likelihood/naive-bayes", "class"),
        ("glm/nested-test", "decision"),
    ],
)
def test_where_the_data_decide_each_option_is_right_about_as_often(id, part_id, problems):
    shown, right = Counter(), Counter()
    for problem in problems(id, 100):
        options = problem.part(part_id).options
        shown.update(option.text for option in options)
        right.update(option.text for option in options if option.right)
    for text, count in shown.items():
        assert 0.3 < len(options) * right[text] / count < 2, text


def test_each_feature_of_a_residual_plot_is_sometimes_there(problems):
    drawn = [problem.part("shows") for problem in problems("glm/read-residuals", 40)]
    shares = np.mean([[option.right for option in part.options] for part in drawn], axis=0)
    assert ((shares > 0.1) & (shares < 0.65)).all()


@pytest.mark.parametrize("id", CONCEPTS)
def test_a_concept_has_the_same_options_for_every_draw(id, bank):
    """An option that varied would be rarer in a class's handout than the others beside it."""
    for option in (option for part in bank[id].parts.values() for option in part.options):
        assert option.when is True
        assert all(isinstance(piece, str) for piece in option.text), option.text


@pytest.mark.parametrize("id", ["poisson/contribution-formula", "poisson/sample-formulas"])
def test_few_classmates_share_a_formula(id, problems):
    keys = [problem.parts[-1].key for problem in problems(id, 40)]
    assert np.mean([a == b for a, b in combinations(keys, 2)]) < 0.1


def test_only_the_right_factorisations_hold_by_enumeration(problems):
    weights = np.random.default_rng(1).dirichlet(np.ones(8))
    outcomes = [dict(zip("ABC", values, strict=True)) for values in product((0, 1), repeat=3)]

    def chance(text):
        events = re.findall("[ABC]", text)
        return sum(w for w, o in zip(weights, outcomes, strict=True) if all(map(o.get, events)))

    for problem in problems("likelihood/chain-rule", 60):
        for option in problem.part("factorisation").options:
            terms = re.findall(r"P\((.*?)\)", option.text)
            values = [chance(term) / chance(term.partition("mid")[2]) for term in terms]
            value = np.sum(values) if "+" in option.text else np.prod(values)
            assert np.isclose(value, chance("ABC")) == option.right, option.text


def test_the_likelihood_plot_has_its_peak_inside(problems):
    for problem in problems("poisson/total", 6):
        heights = figures_in(problem.solution_with_plots)[0].series[0].y
        assert 0 < np.argmax(heights) < len(heights) - 1
