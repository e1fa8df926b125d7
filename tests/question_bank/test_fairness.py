"""Simulated students on every built-in template: the marks are those that a teacher would give."""

import random
from dataclasses import replace

import pytest

from quizgen.problems.marking import values
from tests.problems.marking import students
from tests.problems.marking.fairness import Tally, play

SEEDS = 10
CLINIC = "poisson/clinic-visits"
# In each of these, leaving the intercept out moves the log-likelihood by under 1%.
ISSUED = {
    "X": "[[1,5.4,0],[1,7,1],[1,4.6,0],[1,6.6,0],[1,2.5,0],[1,5.2,1],[1,4.1,0]]",
    "beta": "[-0.1, 0.19, 0.3]",
    "y": "[3, 6, 3, 2, 2, 3, 2]",
}
CLOSER = {
    "X": "[[1,5.9,0],[1,3.8,0],[1,5.6,0],[1,5.9,1],[1,5.2,1],[1,7.7,0]]",
    "beta": "[-0.1, 0.19, 0.55]",
    "y": "[5, 1, 2, 2, 8, 3]",
}


@pytest.fixture(scope="module")
def tally(bank, problems):
    counts = Tally()
    for id in bank:
        slow = any(part.rules.approximate for part in problems(id, 1)[0].parts)
        play(problems(id, SEEDS // 3 if slow else SEEDS), random.Random(id), counts)
    return counts


def test_the_marks_of_simulated_students(tally):
    limits = {
        "invented": 0.02,
        "copied": 0.10,
        "careful, zero": 0.02,
        "careful, blamed": 0,
        "stray, blamed": 0.02,
        "stray, credited": 0.02,
        "mistake, passed": 0,
        "mistake, unnamed": 0.01,
        "mistake rounded early, passed": 0.002,
        "charged twice": 0.02,
    }
    assert min(tally.chances[what] for what in limits) > 100
    assert {what: tally.rate(what) for what in limits if tally.rate(what) > limits[what]} == {}


def test_random_ticks_and_empty_words_earn_little(tally):
    assert tally.chances["guessed"] > 20
    assert tally.rate("guessed") < 0.2


@pytest.mark.parametrize("id", ["poisson/total", "poisson/ratio", "poisson/sample-formulas"])
def test_marks_do_not_depend_on_the_sheets_graded_before(bank, problems, monkeypatch, id):
    # A budget that was shared between sheets would run out within these few.
    monkeypatch.setattr(values.StepValues.__init__, "__defaults__", (60_000,))
    rng, (problem, *classmates) = random.Random(0), problems(id, 6)
    sheets = [students.copying(classmate, rng) for classmate in classmates]
    sheets += [students.lazy(problem, rng), students.careful(problem, "everywhere")]
    for mistake in problem.parts[-1].mistakes:
        sheets.append({part.id: part.mistakes.get(mistake, part.key) for part in problem.parts})
    fresh = [bank[id].draw(problem.seed).grade(sheet).to_dict() for sheet in sheets]
    assert any(0 < result["score"] < 1 for result in fresh)
    shared = replace(problem)
    for k in rng.choices(range(len(sheets)), k=40):
        assert shared.grade(sheets[k]).to_dict() == fresh[k]


def test_work_that_runs_out_goes_to_review(problems, monkeypatch):
    problem = problems("poisson/total", 1)[0]
    sheet = {part.id: part.mistakes["eta-for-mean"] for part in problem.parts[::2]}
    assert problem.grade(sheet).parts["loglik"].followed
    monkeypatch.setattr(values.StepValues.__init__, "__defaults__", (5,))
    assert all(
        part.needs_review or part.points or part.blank
        for part in problem.grade(sheet).parts.values()
    )


@pytest.mark.parametrize(
    ("id", "seed", "answers"),
    [
        ("poisson/total", 1, ["1,1,1", "-1,-1,-1", "-3", "e^-3"]),
        ("poisson/total", 0, ["", "", "0", "1"]),
        ("likelihood/aic", 1, ["1,2", "A"]),
        ("likelihood/aic", 1, ["2,1", "B"]),
    ],
)
def test_a_sheet_with_no_work_follows_nothing(bank, id, seed, answers):
    problem = bank[id].draw(seed)
    result = problem.grade({p.id: text for p, text in zip(problem.parts, answers, strict=True)})
    for part in result.parts.values():
        assert part.status == "correct" or (part.points, part.mistakes) == (0, ())


@pytest.mark.parametrize(
    ("id", "given", "part", "answer"),
    [
        ("poisson/contribution", {"y": 5, "eta": "log(5.5)"}, "contribution", "5*1.70-5.5-4.79"),
        (CLINIC, ISSUED, "loglik", "-10.9"),
        (
            "poisson/total",
            {"X": "[[1,0],[1,1]]", "beta": "[log(4), -log(2)]", "y": "[5, 2]"},
            "contributions",
            "-1.84,-1.30",
        ),
    ],
)
def test_early_rounding_is_a_near_miss_and_no_mistake(bank, id, given, part, answer):
    result = bank[id].draw(given=given).grade({part: answer}).parts[part]
    assert (result.near_miss, result.mistakes, result.status) == (True, (), "incorrect")


def test_a_mistake_beside_the_key_is_never_correct(bank):
    # From scipy.stats.poisson.logpmf: the key is -12.37, and -12.396 without the intercept.
    result = bank[CLINIC].draw(given=CLOSER).grade({"loglik": "-12.40"}).parts["loglik"]
    assert (result.points, result.mistakes) == (0, ("dropped-intercept",))


def test_likelihoods_given_as_the_posterior_are_one_mistake(problems, evaluate):
    for problem in problems("bayes/discrete-posterior", SEEDS):
        likelihoods = evaluate(problem.part("likelihoods").key)
        for wrong in (likelihoods, likelihoods / likelihoods.sum()):
            answer = ", ".join(f"{x:.3g}" for x in wrong)
            explanations = problem.grade({"posterior": answer}).parts["posterior"].explanations
            assert [len(together) for together in explanations] == [1]


# Worked in floats, with three figures kept at every operation.
@pytest.mark.parametrize(
    ("id", "given", "part", "answer"),
    [
        (
            "poisson/newton-step",
            {"X": "[[1,0],[1,1],[1,1]]", "beta": "[log(12), -log(2)]", "y": "[10, 8, 5]"},
            "score",
            "-0.88, 1.02",
        ),
        (
            "poisson/information",
            {"X": "[[1,0],[1,1],[1,2],[1,2]]", "beta": "[log(3), log(2)]", "y": "[3, 6, 9, 9]"},
            "information",
            "33.2, 54.4, 103",
        ),
    ],
)
def test_rounding_that_is_magnified_is_still_a_near_miss(bank, id, given, part, answer):
    assert bank[id].draw(given=given).grade({part: answer}).parts[part].near_miss


def test_every_mistake_is_exposed_by_most_draws_of_some_template(bank, problems):
    common = set()
    for id in bank:
        shown = [{m for part in p.parts for m in part.mistakes} for p in problems(id, 3)]
        common |= set.intersection(*shown)
    assert {m for id in bank for m in bank[id].possible_mistakes} <= common
