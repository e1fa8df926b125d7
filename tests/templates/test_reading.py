"""Templates as authors save and mistype them, and as strangers might write them."""

import pytest

from quizgen import QuizgenError, load_bank

GOOD = """\
title: Café
draw:
  k: integer(2, 9)
steps:
  double: 2*k
question: |
  First line.
  Double <<k>>.
parts:
  double:
    ask: Twice $k$
    answer: double
"""


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(GOOD.replace("\n", "\r\n").encode(), id="crlf"),
        pytest.param(GOOD.encode("utf-8-sig"), id="bom"),
        pytest.param(GOOD.replace("\n", "\r\n").encode("utf-16"), id="notepad-unicode"),
        pytest.param(GOOD.replace(" ", "\xa0").encode(), id="copied-from-a-web-page"),
        pytest.param(f"---\n{GOOD}\n\n...\n".encode(), id="document-marks"),
        pytest.param(f"{GOOD}hints:\nsolution:\n".encode(), id="empty-sections"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(template_from, content):
    assert template_from(content).draw(1).to_dict(True) == template_from(GOOD).draw(1).to_dict(True)


def test_values_mean_what_their_author_wrote(template_from):
    problem = template_from("""
        title: no
        draw: {a: 010, b: 1e-3}
        question: on
        parts:
          1: {ask: null, answer: a + b, tolerance: 1e-3, points: 010}
          2: {ask: A, shuffle: no, options: [{text: no, right: yes}, {text: 1.10}]}
    """).draw()
    assert (problem.title, problem.question, problem.parts[0].prompt) == ("no", "on", "null")
    assert (problem.parts[0].key, problem.parts[0].points) == ("10.001", 10)
    assert (problem.parts[1].rules.options, problem.parts[1].key) == (("no", "1.10"), "A")


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("steps:", "title: Again\nsteps:", 4, "given twice, first on line 1"),
        ("Twice $k$", '"$\\beta$"', 11, "single quotes"),
        ("Twice $k$", '"$\\nu$"', 11, "single quotes"),
        ("Twice $k$", '"$\\mu$"', 11, "single quotes"),
        ("Twice $k$", "Note: twice", 11, "single quotes"),
        ("  double: 2*k", "  {double: max(k, 3)}", 5, "comma inside"),
        ("2*k", "!k", 5, "leading !"),
        ("2*k", "[k, 2]", 5, "starts a YAML list"),
        ("2*k", "[k, 2] * 3", 5, "single quotes"),
        ("2*k", "*k", 5, "alias"),
        ("  double: 2*k", "\tdouble: 2*k", 5, "tabs"),
        ("answer: double", "answer: double\n    tolerence: 2%", 13, "Did you mean tolerance"),
        ("answer: double", "answer: double\n    tolerance: roughly", 13, "not a tolerance"),
        ("answer: double", "answer: double\n    points: many", 13, "not a number"),
        ("answer: double", "answer: double\n    follows: double", 13, "not an earlier part"),
        ("answer: double", "answer: double\n    exposes: slip", 13, "not a mistake"),
        ("answer: double", "answer: duoble", 12, 'Did you mean "double"'),
        ("    answer: double\n", "", 10, 'one of "answer", "options"'),
        ("title: Café\n", "", 1, '"title" is missing'),
        ("<<k>>", "<<m>>", 8, '"m" has no meaning'),
        ("<<k>>", "<<k", 7, "never closed"),
        ("2*k", "integer(1, k)", 5, "belong under draw"),
        ("2*k", "half\n  half: double/2", 5, "cycle"),
        ("2*k", "2*k\n  k: 3", 6, "already a name under draw"),
        ("draw:", "model: poisson-loglinaer\ndraw:", 2, "Did you mean poisson-loglinear"),
        ("  k: int", "  m: k + 1\n  k: int", 3, "before it is drawn"),
        ("2*k", "1/(k - k)", 12, "divides by zero"),
        ("steps:", "steps:\n  pi: 3", 5, "cannot be a name"),
        ("steps:", "omit: slip\nsteps:", 4, "no mistake"),
        ("steps:", "identities: 2*k\nsteps:", 4, "the form a = b"),
        ("steps:", "mistakes: {slip: {}}\nsteps:", 4, 'needs "says"'),
        ("steps:", "mistakes:\n  m:\n    replace:\n      - duble: k\nsteps:", 7, "mean double"),
        ("steps:", "levels: {j: [a, b]}\nsteps:", 4, "not a name in this template"),
        ("steps:", "data: {k.txt: [k]}\nsteps:", 4, "cannot name a data file"),
        ("steps:", "figures:\n  f:\n    layers:\n      bars: m\nsteps:", 7, '"m" has no meaning'),
        ("steps:", "plots:\n- {title: T, axis: A, series: {a: t}}\nsteps:", 5, "either"),
        ("<<k>>.", "<<w.unit>>.\ntexts: {w: hour}", 8, 'Not every entry of w has "unit"'),
        ("answer: double", "answer: double\n    near_credit: 2", 13, "a share"),
        ("answer: double", "answer: double\n    reject: four", 13, 'with "accept"'),
        ("answer: double", "answer: double\n    exposes: a + b + c", 13, "At most two"),
        ("answer: double", "answer: double\n    credit: entries", 12, "no entries"),
        ("answer: double", "answer: double\n    points: 0", 9, "worth some points"),
        ("answer: double", "answer: x\nvariables: {x: real}", 12, "depends on x"),
    ],
)
def test_an_error_gives_file_line_and_fix(template_from, old, new, line, message):
    with pytest.raises(QuizgenError) as caught:
        template_from(GOOD.replace(old, new)).draw(0)
    faults = [str(fault) for fault in caught.value.faults]
    assert any(f"t.yaml:{line}: " in fault and message in fault for fault in faults), faults


def test_text_in_another_encoding_is_refused_with_its_line(template_from):
    with pytest.raises(QuizgenError, match=r"t\.yaml:1: This is not UTF-8"):
        template_from(GOOD.encode("cp1252"))


BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{k}: &a{k} [{', '.join([f'*a{k - 1}'] * 9)}]\n" for k in range(1, 12)
)
SQUARING = "s0: {}\n" + "".join(f"  s{k}: s{k - 1}*s{k - 1} + s{k - 1}\n" for k in range(1, 35))
ECHOES = "texts:\n" + "".join(f"  t{k}: {f'<<t{k + 1}>>' * 40}\n" for k in range(6)) + "  t6: x\n"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("title:", BOMB + "title:", "counting aliases"),
        ("Café", "[" * 20 + "]" * 20, "levels"),
        ("Café", "[" * 50_000, "levels|depth"),
        ("Café", "x" * 400_000, "kB"),
        ("Café", "!!python/object/apply:os.getpid []", "YAML tag"),
        ("2*k", "__import__('os')", "t.yaml:5"),
        ("integer(2, 9)", "sum(vector(10^9, 1))", "more than"),
        ("integer(2, 9)", "sum(vector(9999, sum(vector(9999, 1))))", "too many steps"),
        ("integer(2, 9)", "sum(diag(ones(99999)))", "too many steps"),
        ("integer(2, 9)", "integer(1, 10^30)", "beyond"),
        ("2*k", "sum(i, i, 1, 10^12)", "too many steps"),
        ("2*k", "9^9^9^9", "too"),
        ("double: 2*k", SQUARING.format("k") + "  double: s34", "too"),
        ("double: 2*k", SQUARING.format("k + pi") + "  double: s34", "too"),
        ("double: 2*k", SQUARING.format("x") + "  double: s34\nvariables: {x: real}", "too"),
        ("2*k", "integrate((x + k)^9999, x, 0, 1)\nvariables: {x: real}", "too|over"),
        ("2*k", "integrate(sin(x)^x, x, 0, 1)\nvariables: {x: real}", "integrates"),
        ("steps:", "require: k > 100\nsteps:", "k > 100 is not met"),
        ("question: |", "texts: {a: <<a>>}\nquestion: |\n  <<a>>", "refers to itself"),
        ("question: |", ECHOES + "question: |\n  <<t0>>", "too many steps"),
    ],
    ids=lambda value: value[:30],
)
def test_a_strangers_template_is_refused(template_from, old, new, message):
    with pytest.raises(QuizgenError, match=message):
        template_from(GOOD.replace(old, new)).draw(0)


def test_a_model_is_a_name_and_never_a_path(template_from):
    with pytest.raises(QuizgenError, match="There is no model"):
        template_from("model: ../poisson/total\n" + GOOD)


def test_own_templates_join_the_built_in_ones(write_bank, bank):
    folder = write_bank(
        {
            "week3/rate": """
                title: Rate
                model: poisson-loglinear
                draw: {eta: log(3), y: 2}
                question: Q
                parts:
                  l: {ask: A, answer: loglik, exposes: eta-for-mean}
            """,
            "poisson/ratio": GOOD,
            "quiz2": "title: An assignment\nquestions: [week3/rate]",
            ".hidden/old": GOOD,
        }
    )
    (folder / "link.yaml").symlink_to(folder / "poisson/ratio.yaml")
    own = load_bank(folder)
    assert set(own) == {*bank, "week3/rate"}
    assert own["poisson/ratio"].title == "Café"
    assert own.select("week3") == ["week3/rate"]
    result = own["week3/rate"].draw().grade({"l": "log(3/2)"})
    assert result.parts["l"].mistakes == ("eta-for-mean",)


def test_an_own_model_leaves_the_built_in_templates_alone(write_bank, bank):
    mine = "model: poisson-loglinear\n" + GOOD.replace("answer: double", "answer: loglik")
    own = load_bank(write_bank({"models/poisson-loglinear": "steps: {loglik: 5}", "mine": mine}))
    assert own["mine"].draw().parts[0].key == "5"
    assert own["poisson/total"].draw(3) == bank["poisson/total"].draw(3)


def test_a_bank_is_a_mapping_that_suggests_the_nearest_id(bank):
    assert bank.get("nothing") is None
    with pytest.raises(KeyError, match="Did you mean poisson/total"):
        bank["poisson/totl"]
    with pytest.raises(QuizgenError, match="no such folder"):
        load_bank("no/such/folder")


def test_teaching_order_puts_prerequisites_first(bank):
    order = [template for ids in bank.by_topic().values() for template in ids]
    assert sorted(order) == sorted(bank)
    for position, template in enumerate(order):
        assert set(bank.record(template).prerequisites) <= set(order[:position]), template


def test_a_built_in_heading_is_that_of_the_whole_file():
    bank = load_bank()
    for id in bank:
        heading = bank.heading(id).model_dump()
        assert heading == bank.record(id).model_dump(include=set(heading))


def test_points_may_have_19_characters_and_no_more(template_from):
    text = "title: T\nquestion: Q\nparts:\n  p:\n    ask: A\n    answer: 2\n    points: "
    assert template_from(text + "1." + "0" * 17).draw(0).parts[0].points == 1
    with pytest.raises(QuizgenError, match="is not a number from 0 to 1000"):
        template_from(text + "1." + "0" * 18)
