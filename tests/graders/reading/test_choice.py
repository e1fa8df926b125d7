import pytest

from graders import grade_choice

WORDS = ["It doubles", "It halves", "It stays the same"]


@pytest.mark.parametrize(
    ("options", "answers", "chosen"),
    [
        (WORDS, ["b", "B", " (b) ", "B.", "2", "option B", "it halves.", "B) It halves", "Ｂ"], 1),
        (
            WORDS,
            ["", "D", "0", "4", "A or B", "A, B", "B) It doubles", "It", "b" + " " * 3000],
            None,
        ),
        (["B", "X", "A"], ["A", "a)"], 0),
        (["B", "X", "A"], ["B", "X"], 1),
        (["$2$", "$1$", "$5$"], ["1", "B"], 1),
        (["$2$", "$1$", "$5$"], ["3"], None),
        (["Model 2", "Model 1"], ["2", "model 2"], 0),
    ],
)
def test_choice(options, answers, chosen):
    for answer in answers:
        verdict = grade_choice({1}, answer, options)
        status = "invalid" if chosen is None else "correct" if chosen == 1 else "incorrect"
        assert verdict.status == status, answer
        assert verdict.read.chosen == (() if chosen is None else (chosen,)), answer


@pytest.mark.parametrize(
    "answer",
    [
        r"\boxed{B}",
        r"$\boxed{\text{(B)}}$",
        r"\textbf{B}",
        "*B*",
        "The answer is B.",
        "B - It halves",
    ],
)
def test_a_decorated_choice(answer):
    assert grade_choice({1}, answer, WORDS)


@pytest.mark.parametrize("answer", ["not B", "B is wrong", r"\boxed{A} or \boxed{B}", "the answer"])
def test_a_hedged_choice(answer):
    assert grade_choice({1}, answer, WORDS).status == "invalid"
