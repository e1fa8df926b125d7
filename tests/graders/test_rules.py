"""Reading without a key refuses just what marking refuses."""

import pytest

from graders import Key, ReadError, Rules, target_of
from graders.syntax import parse

SAMPLE = (("y", "count[n]"),)


@pytest.mark.parametrize(
    ("rules", "reference", "answer", "said"),
    [
        (Rules("vector", shape=(2,)), "[1, 2]", "[1, 2, 3]", "a list of 3"),
        (Rules("vector", shape=(2,)), "[1, 2]", "2*c(1, 2, 3)", "a list of 3"),
        (Rules("vector", shape=(2,)), "[1, 2]", "5", "a single value"),
        (Rules("vector", shape=(2, 2)), "[[1, 2], [3, 4]]", "1, 2", "2 by 2 matrix"),
        (Rules(), "1", "c(1, 2)", "a list of 2"),
        (Rules(), "1", "1 + 0*log(0)", "by convention"),
        (Rules(), "1", "1 + z", "no meaning"),
        (Rules(forbid=("log",)), "1", "ln 2", "not allowed"),
        (Rules(form="decimal"), "1", "1/2", "asks for a decimal"),
        (Rules("word"), "1", " ", "Nothing was entered"),
        (Rules("word"), "1", "a" * 201, "200 characters"),
        (Rules("formula", SAMPLE), "sum(y)", "y", "sum(...)"),
        (Rules("formula", SAMPLE, (0,)), "2*y", "sum(y)", "asks for a vector"),
    ],
)
def test_reading_and_marking_give_the_same_error(rules, reference, answer, said):
    with pytest.raises(ReadError) as raised:
        rules.read(answer)
    target, _ = target_of(parse(reference, rules.declared.scope), rules.variables)
    assert said in str(raised.value)
    assert Key(target, rules).grade(answer).feedback == str(raised.value)


def test_an_answer_with_no_value_can_be_read():
    assert Rules("vector", shape=(2,)).read("1/0, 2").text == "[1/0, 2]"


def test_a_choice_is_read():
    reading = Rules("choice", options=("Up", "Down")).read("down")
    assert (reading.chosen, reading.text) == ((1,), "B")


@pytest.mark.parametrize(
    ("answer", "others"),
    [
        ("2e-4", ("2e^-4", "2*e - 4")),
        ("1/2x", ("1/(2*x)",)),
        ("1.23e-5", ()),
        ("x^1/1", ()),
        ("6*x^2/5 + 2^x/3", ()),
        ("x^1/3", ("x^(1/3)",)),
        ("(x", ()),
    ],
)
def test_other_readings_are_those_with_another_value(answer, others):
    assert Rules("formula", (("x", "real"),)).other_readings(answer) == others
