import random

import pytest

from graders import Key, Rules, target_of
from graders.syntax import parse

INTERVAL, SET = Rules("interval", shape=(2,)), Rules("set")


def grade(rules, reference, answer):
    target, _ = target_of(parse(reference, rules.scope), ())
    return Key(target, rules).grade(answer)


@pytest.mark.parametrize(
    ("answer", "read"),
    [
        ("from 1.2 to inf", "(1.2, inf)"),
        ("between 1.2 and infinity", "(1.2, inf)"),
        ("from -Inf to 1.2", "(-inf, 1.2)"),
        (r"1.2 \le \theta \le \infty", "(1.2, inf)"),
        ("∞ > θ > 1.2", "(1.2, inf)"),
    ],
)
def test_an_infinite_end_is_read_in_any_wording(answer, read):
    assert INTERVAL.read(answer).text == read


@pytest.mark.parametrize("rules", [INTERVAL, SET])
@pytest.mark.parametrize("label", ["x not in", r"x \not\in", "x isn't in", "Outside:", "x ∉"])
def test_the_opposite_claim_is_not_marked_right(rules, label):
    assert grade(rules, "[1, 2]", "x in [1, 2]")
    assert grade(rules, "[1, 2]", f"{label} [1, 2]").status == "invalid"


@pytest.mark.parametrize(
    ("rules", "reference", "answer", "meant"),
    [
        (INTERVAL, "[0.1, 0.2]", "10 to 20%", "(10%, 20%)"),
        (INTERVAL, "[0.1, 0.2]", "(10-20%)", "(10%, 20%)"),
        (INTERVAL, "[0.1, 0.2]", "15 ± 5%", "(15% - 5%, 15% + 5%)"),
        (INTERVAL, "[0.0012, 0.0034]", "1.2 to 3.4 × 10^-3", "(1.2*10^(-3), 3.4*10^(-3))"),
        (SET, "[0, 1, 2, 9]", "{0-2, 9}", "{0, 1, 2, 9}"),
    ],
)
def test_a_shorthand_that_would_be_right_is_flagged(rules, reference, answer, meant):
    verdict = grade(rules, reference, answer)
    assert verdict.other_reading
    assert verdict.feedback.endswith(f"Did you mean {meant}?")


def test_a_reversed_interval_is_only_told_so():
    assert grade(INTERVAL, "[0.1, 0.2]", "20 to 10%").reason == "ends"


@pytest.mark.parametrize("answer", ["1, 2, log(0)", "[1/0]", "9^9^9^9; 1; 2"])
def test_a_list_with_no_value_is_no_interval_unless_it_has_two_entries(answer):
    assert grade(INTERVAL, "[1, 2]", answer).status == "invalid"


@pytest.mark.parametrize("rules", [INTERVAL, SET, Rules("vector", shape=(2, 2))])
def test_any_mixture_of_shapes_gets_a_verdict_that_can_be_shown(rules):
    rng = random.Random(4)
    pieces = ["1", "2.5", "inf", "log(0)", "1/0", "9^9^9^9", "[1, 2, 3]", "(1, 2)", "[1]", "{}"]
    joints = [", ", "; ", " = ", " to ", " ± ", " - ", " < x < "]
    reference = "[[7, 8], [8, 9]]" if len(rules.shape) == 2 else "[7, 8]"
    for _ in range(300):
        words = [rng.choice(each) for each in [pieces, *[joints, pieces] * rng.randint(1, 3)]]
        verdict = grade(rules, reference, "".join(words))
        assert not verdict and (verdict.reading or verdict.feedback), words
