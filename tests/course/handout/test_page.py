"""The students' page, driven in the system's Chromium."""

import hashlib
import json
import re
from dataclasses import replace
from pathlib import Path
from runpy import run_path

import pytest

from graders import LONGEST_REFERENCE, Rules, check, target_of
from graders.syntax import parse
from quizgen.course.answer_file import AnswerFile, answer_file_name
from quizgen.course.handout.pack import PackProblem, read_pack
from quizgen.course.handout.page import page_of, rules_data
from quizgen.course.handout.taking import Sitting
from quizgen.course.issuing import issue

HOSTILE = "</script><script>alert(1)</script> ]]> } ~ # <img src=x onerror=alert(2)>"
TEMPLATE = f"""
title: "Sums {HOSTILE}"
draw:
  a: integer(100, 999)
question: |
  Take $a = <<a>>$. {HOSTILE}
parts:
  double: {{ask: Find $2a$, answer: 2*a, points: 2}}
  next: {{ask: Find $a + 1$, answer: a + 1}}
  sign:
    ask: Its sign
    options:
      - {{text: Positive, right: true}}
      - {{text: "Negative {HOSTILE}"}}
"""
ROSTER = "name,login,student number\nAda Sample,ada,0012345\nBo Sample,Zoë,777\n"


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    (folder / "bank").mkdir()
    (folder / "bank/sums.yaml").write_text(TEMPLATE, "utf-8")
    (folder / "roster.csv").write_text(ROSTER, "utf-8")
    (folder / "quiz.yaml").write_text(
        f'title: "Quiz $& {HOSTILE}"\nquestions: [{{template: sums, points: 8}}, poisson/total]'
    )
    issue(folder / "quiz.yaml", folder / "quiz", roster=folder / "roster.csv", bank=folder / "bank")
    return folder / "quiz"


@pytest.fixture
def page(browser, quiz):
    """Fails the test on any script error, breach of the page's policy, alert or fetch."""
    context = browser.new_context(viewport={"width": 360, "height": 740})
    context.set_default_timeout(20_000)
    page, trouble = context.new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("dialog", lambda d: d.accept() if d.type == "confirm" else trouble.append(d.dismiss()))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))
    page.goto((quiz / "handout/index.html").as_uri())
    yield page
    context.close()
    assert not trouble


def enter(page, student):
    if page.get_by_role("button", name="Change ID").is_visible():
        page.get_by_role("button", name="Change ID").click()
    page.get_by_label("Your ID").fill(student)
    page.keyboard.press("Enter")
    page.get_by_text("Answering as").wait_for()


def boxes(page):
    return page.locator("#problems").get_by_role("textbox")


def test_a_student_answers_and_grade_gives_the_marks(page, quiz, cli, tmp_path):
    enter(page, " ADA ")
    a = int(page.locator(".question mn").first.text_content())
    page.get_by_role("textbox", name="(a) Find 2").fill(f"  {a}  +\t{a} ")
    boxes(page).nth(1).fill(str(a + 200))
    page.get_by_role("radio", name="Positive").check()
    letter = page.get_by_role("radio", name="Positive").get_attribute("value")
    page.reload()
    page.get_by_role("button", name="Download my answers").click()
    assert "2(a), 2(b), 2(c), 2(d)" in page.locator("#warning").inner_text()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download anyway").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)

    pack = read_pack(quiz)
    answers = {
        "sums": {"double": f"{a} + {a}", "next": str(a + 200), "sign": letter},
        "poisson/total": dict.fromkeys(["means", "contributions", "loglik", "likelihood"], ""),
    }
    expected = AnswerFile(pack.assignment, pack.title, "ADA", answers).to_text()
    assert (file.name, file.read_bytes()) == (
        answer_file_name(pack.title, "ADA"),
        expected.encode(),
    )
    cli("grade", quiz, file)
    marks = json.loads(cli("export", quiz, "--format", "json").stdout)
    # Three of the problem's four points, in a question worth eight.
    assert {row["student"]: row["points"] for row in marks}["ada"] == 6


def test_the_keyboard_alone_reaches_the_download(page):
    page.keyboard.type("12345\n")
    page.get_by_text("Answering as").wait_for()
    for _ in range(2):
        page.keyboard.press("Tab")
    for typed in ("1", "1", " ", ones(page), ones(page), "1", "1"):
        page.keyboard.press("Tab")
        page.keyboard.type(typed)
    page.keyboard.press("Tab")
    with page.expect_download():
        page.keyboard.press("Enter")
    assert page.locator("#count").inner_text() == "You have answered 7 of 7 parts."


def ones(page):
    """A vector as long as poisson/total wants."""
    return ",".join("1" * int(page.locator(".instruction").nth(3).inner_text().split()[1]))


def test_slips_in_typing_are_named_before_the_download(page):
    enter(page, "ada")
    for k, typed in enumerate(
        ["2*(3 + 4", "2*lamda", ones(page) + ",1", ones(page), "-6.2", "2e-4"]
    ):
        boxes(page).nth(k).fill(typed)
    page.get_by_role("button", name="Download my answers").click()
    length = ones(page).count("1")
    assert page.locator("#faults p").all_inner_texts() == [
        "1(a) A bracket is never closed.",
        '1(b) "lamda" is not a name here. Give numbers only.',
        f"2(a) This part needs {length} values, and this has {length + 1}.",
        "Still blank, and worth nothing if left so: 1(c).",
    ]
    digits, power = page.locator("#reminders p").all_inner_texts()
    assert digits.startswith("2(c) -6.2 has fewer digits")
    assert power.startswith("2(d) 2e-4 means 2*10^(-4).")
    page.locator(".remark").get_by_text("never closed").wait_for()


def accepted_answers():
    """Each answer of the grader's own tables that it accepts, with the rules for the page."""
    cases = run_path(str(Path(__file__).parents[2] / "graders/test_cases.py"))
    for case in (*cases["samples"](), *cases["table"]()):
        reference, options, answers, allowed = case.values
        if "correct" not in allowed:
            continue
        variables = tuple(options["variables"].items())
        tree = parse(reference, Rules(variables=variables).declared.scope, LONGEST_REFERENCE)
        shape = target_of(tree, variables)[1]
        rules = Rules(
            "formula" if variables else "vector" if shape else "number",
            variables,
            shape,
            labels=tuple(options.get("labels", ())),
            entry_labels=tuple((label,) for label in options.get("entry_labels", ())),
            up_to=options.get("up_to"),
            decimal_comma=options.get("decimal_comma", False),
        )
        for answer in answers:
            if allowed == ["correct"] or check(reference, answer, **options).status == "correct":
                # A browser puts a space for each line break that is pasted into a field.
                yield answer.replace("\n", " "), rules_data(rules)


def test_no_warning_is_given_of_an_answer_that_the_grader_accepts(page):
    cases = list(accepted_answers())
    script = "(cases) => cases.map(([answer, rules]) => warningFor(answer, rules, data.common))"
    warnings = page.evaluate(f"(text) => ({script})(JSON.parse(text))", json.dumps(cases))
    assert len(cases) > 900
    false = [f"{case[0]}: {said}" for case, said in zip(cases, warnings, strict=True) if said]
    assert not false, "\n".join(false)


def test_an_undeclared_name_is_noticed(page):
    rules = rules_data(Rules("formula", (("eta", "real"), ("y", "count"))))
    answers = {"y*theta": "theta", "mu^y/y!": "mu", "n*eta": "n", "epx(eta)": "epx"}
    for answer, name in answers.items():
        said = page.evaluate("([a, rules]) => warningFor(a, rules, data.common)", [answer, rules])
        assert said == f'"{name}" is not a name here. Use eta, y.'


def test_any_id_of_a_student_finds_their_answers_and_erases_them(page):
    enter(page, "ada")
    boxes(page).first.fill("41")
    enter(page, "0012345")
    assert boxes(page).first.input_value() == "41"
    page.get_by_text("On a shared computer?").click()
    page.get_by_role("button", name="Erase").click()
    assert page.evaluate("localStorage.length") == 0


def test_answers_that_a_version_1_page_kept_are_found(page, quiz):
    pack = read_pack(quiz)
    for id, part in (("ada", "double"), ("12345", "next")):
        key = f"quizgen:1:{pack.assignment}:{pack.tag(id)}:sums:{part}"
        page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, id])
    enter(page, "0012345")
    assert [boxes(page).nth(k).input_value() for k in (0, 1)] == ["ada", "12345"]
    assert page.evaluate("localStorage.length") == 2


def test_a_version_1_pack_makes_a_page(page, tmp_path):
    pack = read_pack(Path(__file__).parents[1] / "version1/pack.json")
    (tmp_path / "old.html").write_text(page_of(pack), "utf-8")
    page.goto((tmp_path / "old.html").as_uri())
    enter(page, "s001")
    boxes(page).first.fill("(1")
    page.reload()
    page.locator(".remark").get_by_text("never closed").wait_for()


def test_initials_show_whose_id_was_typed(page, quiz):
    for id, initials in (("ada", "A. S."), ("777", "B. S.")):
        enter(page, id)
        assert f"{id}, whose initials are {initials}" in page.locator("#greeting").inner_text()
        assert initials not in (quiz / "handout/index.html").read_text("utf-8")


def test_the_text_route_lists_blanks_and_a_copy_goes_out_of_date(page):
    enter(page, "ada")
    long = " + ".join(map(str, range(20)))
    boxes(page).first.fill(long)
    assert page.locator(".echo").first.inner_text() == long
    page.get_by_text("Show the file as text").click()
    assert "1(b), 1(c), 2(a)" in page.locator("#text-faults").inner_text()
    page.get_by_role("button", name="Copy").click()
    page.context.grant_permissions(["clipboard-read"])
    assert f"double: {long}" in page.evaluate("navigator.clipboard.readText()")
    page.reload()
    for typed, stale in (("1", True), (long, False)):
        boxes(page).first.fill(typed)
        assert page.get_by_text("out of date").is_visible() == stale


def test_under_a_decimal_comma_semicolons_separate_entries(page, quiz, tmp_path):
    pack = read_pack(quiz)
    parts = (replace(part, rules=replace(part.rules, decimal_comma=True)) for part in pack.parts)
    (tmp_path / "comma.html").write_text(page_of(replace(pack, parts=tuple(parts))), "utf-8")
    page.goto((tmp_path / "comma.html").as_uri())
    enter(page, "ada")
    assert "separated by semicolons" in page.locator(".instruction").nth(3).inner_text()
    boxes(page).nth(2).fill(ones(page).replace(",", "; ").replace("1", "1,25"))
    assert "2(a)" not in page.locator("#faults").text_content()


def test_answers_stay_with_their_student_and_assignment(page, quiz, tmp_path):
    enter(page, "ada")
    boxes(page).first.fill("1")
    enter(page, "#ZOE\u0308")
    assert boxes(page).first.input_value() == ""
    pack = read_pack(quiz)
    other = replace(pack, assignment="0" * 12)
    other = replace(other, students={other.tag("ada"): pack.students[pack.tag("ada")]})
    (tmp_path / "other.html").write_text(page_of(other), "utf-8")
    page.goto((tmp_path / "other.html").as_uri())
    enter(page, "ada")
    assert boxes(page).first.input_value() == ""
    page.goto((quiz / "handout/index.html").as_uri())
    page.get_by_text("Answering as").wait_for()
    enter(page, "ada")
    assert boxes(page).first.input_value() == "1"
    page.get_by_text("On a shared computer?").click()
    page.get_by_role("button", name="Erase").click()
    assert page.evaluate("localStorage.length") == 0


def test_a_second_tab_follows_the_first(page):
    second = page.context.new_page()
    second.goto(page.url)
    enter(second, "ada")
    enter(page, "ada")
    boxes(page).first.fill("41")
    second.get_by_text("answered 1 of 7").wait_for()
    assert "double: 41" in second.locator("#file").input_value()


def test_hostile_text_stays_text_and_fits_a_phone(page):
    page.keyboard.type("<b>nobody\n")
    assert '"<b>nobody"' in page.locator("#unknown").inner_text()
    enter(page, "777")
    assert page.locator("main").inner_text().count(HOSTILE) == 4
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_without_storage_it_works_and_says_so(page, quiz):
    page.goto("about:blank")
    page.set_content((quiz / "handout/index.html").read_text("utf-8"))
    enter(page, "ada")
    assert page.get_by_text("not keeping your answers").is_visible()


def test_a_large_class_finds_its_own_problems(page, quiz, tmp_path):
    pack = read_pack(quiz)
    problems = tuple(PackProblem("Title", f"Problem {k}.", (0,)) for k in range(600))
    students = {pack.tag(f"s{k}"): (k, 599 - k) for k in range(600)}
    file = tmp_path / "large.html"
    file.write_text(page_of(replace(pack, problems=problems, students=students)), "utf-8")
    page.goto(file.as_uri())
    for k in (0, 127, 128):
        enter(page, f"s{k}")
        assert page.locator(".question").all_inner_texts() == [
            f"Problem {k}.",
            f"Problem {599 - k}.",
        ]


def test_sha256_agrees_with_hashlib(page):
    texts = ["x" * length for length in range(130)] + ["王😀é"]
    expected = [hashlib.sha256(text.encode()).hexdigest() for text in texts]
    assert page.evaluate("(texts) => texts.map(sha256)", texts) == expected


def test_the_page_depends_on_the_pack_alone(quiz):
    html = (quiz / "handout/index.html").read_text("utf-8")
    assert html == page_of(read_pack(quiz))
    assert "Sample" not in html
    assert "default-src 'none'" in html


KINDS = """
title: A title that names the method
draw: {x: "round(rnorm(12, 50, 9), 1)", a: "integer(100, 999)"}
data: {values.csv: [x]}
figures: {h: {alt: Twelve values, layers: [{histogram: x}]}}
question: |
  Use [the data](values.csv).

  <<h>>
parts:
  ci: {ask: I, answer: 'interval(mean(x) - 1, mean(x) + 1)'}
  many:
    ask: M
    select: many
    options: [{text: Yes, right: true}, {text: '<<h>>', right: true}, {text: 'No'}]
  why: {ask: W, rubric: [Secret rubric], model_answer: Secret model}
  name: {ask: N, accept: [Secret word]}
  read: {ask: R, answer: a, tolerance: <<a/100>>}
"""
WRITTEN = "First (so\n\nname: a label?\n> quoted\n[kinds]\n| bar\n# end"


@pytest.fixture(scope="module")
def kinds(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kinds")
    (folder / "bank").mkdir()
    (folder / "bank/kinds.yaml").write_text(KINDS, "utf-8")
    (folder / "roster.csv").write_text(ROSTER, "utf-8")
    (folder / "quiz.yaml").write_text(
        "{questions: kinds, titles: none, versions: 2, instructions: Work **alone**.}"
    )
    issue(folder / "quiz.yaml", folder / "quiz", roster=folder / "roster.csv", bank=folder / "bank")
    return folder / "quiz"


def test_every_kind_goes_from_the_page_through_take_to_the_marks(
    page, kinds, cli, tmp_path, monkeypatch
):
    page.goto((kinds / "handout/index.html").as_uri())
    enter(page, "ada")
    letter = read_pack(kinds).person("ada").letter
    shown = page.locator("main").inner_text()
    assert all(text in shown for text in (f"version {letter}", "Work alone.", "Question 1"))
    widths = page.get_by_alt_text("Twelve values").evaluate_all(
        "(images) => Promise.all(images.map((i) => i.decode().then(() => i.width)))"
    )
    assert len(widths) == 2 and all(200 < width < 360 for width in widths)
    for link in ("the data", "Download values.csv"):
        with page.expect_download() as download:
            page.get_by_role("link", name=link).click()
        assert download.value.suggested_filename == "values.csv"
    data = Path(download.value.path()).read_bytes()
    mean = sum(map(float, data.split()[1:])) / 12
    for k, typed in enumerate([f"{mean - 1} < μ < {mean + 1}", WRITTEN, "secret word", "0"]):
        boxes(page).nth(k).fill(typed)
    for name in ("Yes", "Twelve values"):
        page.get_by_role("checkbox", name=name).check()
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my answers").click()
    download.value.save_as(file := tmp_path / "answers.txt")

    monkeypatch.chdir(tmp_path)
    written = file.read_bytes()
    said = cli("take", kinds / "handout", "--student", "ada", "--out", file, "--blank").stdout
    assert file.read_bytes() == written
    assert f"version {letter}" in said and "Work alone." in said and "Question 1 of 1 [" in said
    assert [path.read_bytes() for path in tmp_path.rglob("values.csv")] == [data]
    assert Sitting(read_pack(kinds), "ada", file).answers["kinds"]["why"] == WRITTEN
    cli("grade", kinds, file)
    marks = json.loads(cli("export", kinds, "--format", "json").stdout)
    assert {row["student"]: row["points"] for row in marks}["ada"] == 3


def test_the_pack_has_no_accepted_word_rubric_tolerance_or_hidden_title(kinds):
    text = (kinds / "handout/pack.json").read_text("utf-8")
    assert not re.search("Secret|names the method|tolerance", text)


def test_the_new_kinds_are_warned_of_only_when_they_cannot_be_right(page):
    samples = run_path(str(Path(__file__).parents[2] / "problems/marking/test_kinds.py"))
    spellings = samples["test_an_interval_is_read_as_people_and_programs_write_it"]
    vector = Rules("vector", shape=(3,), approximate=True)
    accepted = {
        Rules("interval", shape=(2,)): [
            *spellings.pytestmark[0].args[1],
            *("]1, 2]", "(1, 2[", "]-inf; 2]", "[2, ∞[", "theta > 2", "-3 -1"),
        ],
        Rules("set"): ["{1, 2}", "x = 1 or x = 2", "none", "{1} U {2}"],
        Rules(allow=("pnorm",)): ["2*pnorm(1, lower.tail=FALSE)", "pnorm(q=1, mean=0, sd=2)*2"],
        Rules("word"): ["a) least squares", "2e-4"],
        vector: [
            "(Intercept) age smoker -0.5 0.004 0.5",
            "(Intercept) x I(x^2) -0.5 0.004 0.5",
            "const -0.5 x1 0.004 x2 0.5 dtype: float64",
            "array([-0.5, 0.004, 0.5])",
            "[1] -0.5 0.004 0.5",
        ],
    }
    warning = "([answer, rules]) => warningFor(answer, rules, data.common)"
    for rules, answers in accepted.items():
        for answer in answers:
            assert rules.read(answer)
            assert not page.evaluate(warning, [answer.replace("\n", " "), rules_data(rules)]), (
                answer
            )
    for kind, answer, said in (
        ("interval", "4.3", "one number"),
        ("interval", "(5.7, 4.3)", "lower end comes first"),
        ("interval", "(4.3, 5.7", "never closed"),
        ("set", "{1, 2", "never closed"),
        ("text", "x" * 10_001, "longer than"),
    ):
        assert said in page.evaluate(warning, [answer, rules_data(Rules(kind))])
