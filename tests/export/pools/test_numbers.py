"""Tolerances, scales and mistakes in the boxes for numbers."""

from dataclasses import replace
from fractions import Fraction

import pytest

from quizgen import QuizgenError
from quizgen.export.pools import moodle, parts
from quizgen.export.pools.draws import PoolDraw


# What passes and fails follows from each tolerance's definition. e = 2.718281828.
@pytest.mark.parametrize(
    ("key", "part", "asked", "passing", "failing"),
    [
        pytest.param("2", "", "3 significant", "2 1.99 2.01", "1.9899 2.0101", id="default"),
        pytest.param("-e", "", "3 significant", "-2.72 -2.705", "2.72 -2.7 -2.732", id="negative"),
        pytest.param("50", "tolerance: 2%", "3 significant", "49 51", "48.99 51.01", id="relative"),
        pytest.param(
            "e", "tolerance: 0.01", "2 decimal", "2.71 2.728", "2.708 2.73", id="absolute"
        ),
        pytest.param("1/8", "tolerance: 2 dp", "2 decimal", "0.12 0.13", "0.1199 0.1", id="a-half"),
        pytest.param(
            "10*e", "tolerance: 2 sf", "2 significant", "27 27.6", "28 26.6", id="figures"
        ),
        pytest.param("3", "tolerance: exact", "exactly", "3 3.0", "3.001 2.999", id="exact"),
        pytest.param("1/16", "form: exact", "exactly", "0.0625", "0.0626 0.063", id="exact-form"),
        pytest.param("e", "tolerance: exact", "4 significant", "2.718", "2.72", id="no-decimal"),
        pytest.param(
            "e", "tolerance: 20 sf", "4 significant", "2.718", "2.72", id="beyond-doubles"
        ),
        pytest.param("e", "tolerance: 0.001", "3 decimal", "2.7173 2.7192", "2.7172", id="edges"),
        pytest.param(
            "100*e", "tolerance: 3 dp", "3 decimal", "271.828", "271.829", id="six-figures"
        ),
        pytest.param("33/32", "tolerance: exact", "4 significant", "1.031", "1.03", id="5-places"),
        pytest.param("300", "", "3 significant", "300 300.4", "301 299", id="whole"),
        pytest.param("1234", "", "every digit before", "1234", "1230 1235", id="long-whole"),
        pytest.param("300.5", "", "3 significant", "299 302", "298.9 302.1", id="not-whole"),
        pytest.param("log(6) - log(2) - log(3)", "", "3 significant", "0", "0.001", id="zero"),
        pytest.param("0", "tolerance: 2 dp", "2 decimal", "0 -0.005", "0.006", id="zero-to-2-dp"),
    ],
)
def test_tolerances(key, part, asked, passing, failing, lms, asking, export):
    field = export(asking(key, part), lms).field
    assert asked in field.instruction and field.exponent == 0
    assert all(map(field.accepts, passing.split()))
    assert not any(map(field.accepts, failing.split()))


@pytest.mark.parametrize("part", ["", "tolerance: 4 sf", "tolerance: 0.01", "tolerance: exact"])
@pytest.mark.parametrize("power", [-5000, -40, -13, -5, -3, 13, 400])
def test_a_key_of_any_size_can_be_typed_and_zero_fails(power, part, lms, asking, export):
    pool = export(asking(f"-1.00499 * 10^({power})", part), lms)
    field = pool.field
    assert all(field.accepts(field.typed(f"-1.00499e{power}", more)) for more in (0, 1, 2))
    assert not field.accepts(0) and not field.accepts(field.typed(f"-1.02e{power}", 2))
    assert (
        ("scaled" in pool.notes) == ("scaled" in pool.questions[0].solution) == bool(field.exponent)
    )


def test_canvas_scales_a_key_that_its_rounding_would_push_out_of_range(asking, export):
    # 0.01005 would become 0.0101 or 0.0100, and the first is over 0.5% from the key.
    template = asking("0.010049")
    field = export(template, "canvas").field
    assert field.exponent == 3 and field.accepts("10.05") and not field.accepts("0.01005")
    assert export(template, "moodle").field.exponent == 0


def test_decimal_places_are_restated_for_the_scaled_value(asking, export):
    field = export(asking("1/7", "tolerance: 5 dp"), "canvas").field
    assert field.exponent == 3 and "2 decimal places" in field.instruction
    assert field.accepts("142.86") and not field.accepts("142.85")


@pytest.mark.parametrize(
    ("key", "part", "note"),
    [("0.004", "tolerance: 0.01", "would accept 0"), ("1/3", "form: exact", "within 0.05%")],
)
def test_a_changed_tolerance_is_reported(key, part, note, lms, asking, export):
    assert note in export(asking(key, part), lms).notes


def test_moodle_names_the_mistake_even_when_it_is_rounded(asking, export):
    field = export(asking("e", wrong=["pi", "10^400", "1/0"]), "moodle").field
    assert field.mark("3.14") == (False, "<p>Slip 1.</p>")
    assert field.mark("3.2") == (False, "") and len(field.answers) == 2


def test_mistakes_whose_ranges_overlap_are_both_named(asking, export):
    field = export(asking("1", wrong=["5.5001", "5.5301", "7.7001"]), "moodle").field
    for typed in ("5.48", "5.515", "5.55"):
        right, said = field.mark(typed)
        assert not right and "Slip 1." in said and "Slip 2." in said and "Slip 3." not in said
    assert field.mark("5.56") == field.mark("5.47") == (False, "")


def test_a_mistake_beside_the_key_makes_the_box_ask_for_more_digits(lms, asking, export):
    field = export(asking("e", wrong=["2.73"]), lms).field
    assert "3 significant" not in field.instruction and field.accepts(field.typed("2.718281828"))
    assert not field.accepts(field.typed("2.73"))


def test_a_named_pair_of_mistakes_has_feedback(bank, export):
    pool = export(bank["poisson/total"], "moodle")
    problem = bank["poisson/total"].draw(pool.seeds[0])
    both = [problem.template.mistakes[id].says[:20] for id in ("eta-for-mean", "dropped-factorial")]
    said = [feedback for _, _, feedback in pool.questions[0].fields[-2].answers]
    assert any(all(words in text for words in both) and "either" not in text for text in said)


@pytest.mark.parametrize(
    ("key", "wrong", "lms"), [("e", "2.718", "moodle"), ("2", "2.00001", "canvas")]
)
def test_a_draw_in_which_a_mistake_would_pass_is_not_exported(key, wrong, lms, asking, export):
    with pytest.raises(QuizgenError, match="m1 would pass in p"):
        export(asking(key, "tolerance: exact", [wrong]), lms)


def test_moodle_has_a_gap_for_each_entry_of_a_matrix(asking, export):
    (question,) = export(asking("[[1, 2, 3], [4, 5, 6]]"), "moodle").questions
    assert [field.entry for field in question.fields] == [(i, j) for i in (0, 1) for j in (0, 1, 2)]
    assert all(field.accepts(k) for k, field in enumerate(question.fields, start=1))


def test_an_exact_vector_takes_decimals_if_any_entry_needs_them(asking, export):
    (question,) = export(asking("[1, 2/3]", "tolerance: exact"), "moodle").questions
    assert question.fields[1].accepts("0.6667")


def test_a_mistake_of_another_shape_is_passed_over(lms, asking, export):
    assert len(export(asking("[1, 1]", wrong=["7", "[7, 8, 9]"]), lms).field.answers) == 1


def test_a_pair_is_not_named_where_one_mistake_fits(template_from, export):
    template = template_from("""
        title: T
        steps: {a: 1, b: 10.501, sum: a + b}
        mistakes:
          x: {says: X., replace: {a: 2}}
          y: {says: Y., replace: {b: 20.501}}
          z: {says: Z., replace: {sum: 22.501}}
        question: Q.
        parts: {p: {ask: P, answer: sum, exposes: [x + y]}}
    """)
    assert export(template, "moodle").field.mark("22.5") == (False, "<p>Z.</p>")


def test_canvas_prefers_draws_in_which_one_entry_shows_every_mistake(template_from, export):
    template = template_from("""
        title: T
        draw: {a: "integer(0, 1)"}
        steps: {v: "[1, 2]"}
        mistakes:
          x: {says: X., replace: {v: "[5, 2 + a]"}}
          y: {says: Y., replace: {v: "[1, 5]"}}
        question: Take <<a>>.
        parts: {p: {ask: P, answer: v}}
    """)
    pool = export(template, "canvas", count=2)
    assert ["Take 1." in question.text for question in pool.questions] == [True]
    assert "draws passed over" in pool.notes


def test_each_entry_has_its_own_scale(asking, export):
    (question,) = export(asking("[2, 3*10^-40, 4]"), "moodle").questions
    assert [field.exponent for field in question.fields] == [0, 39, 0]


def test_canvas_asks_for_the_entry_that_the_mistakes_change(asking, export):
    template = asking("[1, 2, 3, 4]", wrong=["[1, 2, 7, 8]", "[0, 2, 9, 4]"])
    for seed in range(5):
        field = export(template, "canvas", seed=seed).field
        assert field.entry == (2,) and field.accepts(3) and len(field.answers) == 1


def test_canvas_asks_for_an_entry_that_zero_does_not_answer(asking, export):
    template = asking("[0, 0, 0, 5, 0]")
    assert all(export(template, "canvas", seed=seed).field.entry == (3,) for seed in range(3))


def test_canvas_says_when_no_entry_shows_every_mistake(asking, export):
    pool = export(asking("[1, 2]", wrong=["[5, 2]", "[1, 5]"]), "canvas")
    assert "does not show in the entry" in pool.notes


def test_cloze_weights_keep_the_proportions_of_fractional_points(template_from, export):
    template = template_from("""
        title: T
        draw: {n: "integer(2, 3)"}
        question: Take <<n>>.
        parts:
          a: {ask: A, answer: ones(n), points: 0.5}
          b: {ask: B, answer: n, points: 1.25}
    """)
    pool = export(template, "moodle", count=2)
    weights = sorted([field.points for field in question.fields] for question in pool.questions)
    assert weights == [[2, 2, 2, 15], [3, 3, 15]]
    assert "set the maximum mark to 1.75" in pool.notes
    points = [questions[0].points for questions in export(template, "canvas").groups.values()]
    assert points == [Fraction(1, 2), Fraction(5, 4)]


def test_cloze_weights_stay_within_what_moodle_stores(template_from, export):
    template = template_from("""
        title: T
        draw: {n: "pick(7, 11, 13, 17, 19)"}
        question: Take <<n>>.
        parts: {a: {ask: A, answer: ones(n), points: 3}}
    """)
    marks = [float(question.points) for question in export(template, "moodle", count=5).questions]
    assert marks == pytest.approx([marks[0]] * 5, rel=1e-3)


def test_a_lone_number_keeps_fractional_points(asking, export):
    (question,) = export(asking("1", "points: 0.5"), "moodle").questions
    assert (question.kind, question.points) == ("numerical", Fraction(1, 2))


def test_more_digits_still_admit_no_other_whole_number(asking):
    problem = asking("12345").draw(1)
    tighter = replace(problem.parts[0], tolerance="default 4 sf")
    (box,) = parts.item_of(PoolDraw(problem, moodle.LMS.limits), tighter).boxes
    assert "4 significant figures, with every digit" in box.instruction
    assert box.right.margin == 0.5
