"""Every built-in template in every format. QUIZGEN_TEST_SEEDS sets how many variants of each."""

import os
import re
import unicodedata
from collections import Counter
from html import unescape
from io import BytesIO
from types import SimpleNamespace

import pytest

from quizgen import load_bank
from quizgen.render import markup
from quizgen.render.paper import extras
from quizgen.render.paper.content import part_label
from quizgen.render.paper.html import HtmlWriter
from quizgen.render.paper.markdown import MarkdownWriter
from quizgen.render.worksheet import worksheet

SEEDS = int(os.environ.get("QUIZGEN_TEST_SEEDS", 1))
RAW = re.compile(r"\\|\$|<<|\^\{|_\{|\*\*|\ufffd")


@pytest.fixture(scope="module")
def pdf():
    pytest.importorskip("typst", reason="PDF needs the pdf extra")
    from quizgen.render.paper.pdf import PdfWriter

    return PdfWriter("a4")


def papers_from(template, count=1, kind="paper"):
    versions = worksheet([template], count, seed=0)
    return [versions.read(code, kind) for code in versions.codes]


def html_text(html):
    return unescape(re.sub(r"<style>.*?</style>|<[^>]*>", "", html, flags=re.DOTALL))


def pdf_text(document):
    from pypdf import PdfReader

    return " ".join(page.extract_text() for page in PdfReader(BytesIO(document)).pages)


def symbols(text):
    # The two routes spell a hat and an accent's letter differently.
    plain = unicodedata.normalize("NFKD", text).replace("ˆ", "\u0302")
    return Counter(c for c in plain if c.isalnum() or c in "+−=≈<>≤≥∝∼!∑∏∫∂∞×()[]\u0302")


@pytest.mark.parametrize("id", load_bank())
def test_no_raw_tex_and_no_lost_symbol(bank, pdf, id):
    """The HTML and the PDF come by separate routes, so each checks the other."""
    html, markdown = HtmlWriter("a4"), MarkdownWriter("a4")
    versions, characters = worksheet([bank[id]], SEEDS, seed=0), set()
    for code in versions.codes:
        for kind in ("paper", "solutions"):
            paper = versions.read(code, kind)
            characters.update(pdf.sheet(paper))
            source = html.sheet(paper)
            on_screen = html_text(source)
            on_paper = pdf_text(pdf.document(id, pdf.sheet(paper)))
            # A template may show TeX on purpose, as code.
            as_code = html_text("".join(re.findall("<code.*?</code>", source, re.DOTALL)))
            assert RAW.findall(on_screen) == RAW.findall(on_paper) == RAW.findall(as_code)
            assert not symbols(on_screen) - symbols(on_paper)
        written = set(markup.formulas(markdown.sheet(paper)))
        [question] = paper.questions
        assert written >= set(markup.formulas(f"{question.text}\n\n{question.solution}"))
    assert pdf.missing_characters("".join(c for c in characters if not c.isascii())) == ""


def test_a_table_longer_than_a_page_loses_no_row(template_from, pdf):
    rows = "".join(f"  | row{k}. |\n" for k in range(90))
    text = f"title: T\nquestion: |\n  | a |\n  |---|\n{rows}parts:\n  p: {{ask: One, answer: 1}}"
    [paper] = papers_from(template_from(text))
    from pypdf import PdfReader

    pages = PdfReader(BytesIO(pdf.document("T", pdf.sheet(paper)))).pages
    counts = [len(re.findall(r"row\d", page.extract_text())) for page in pages]
    assert sum(counts) == 90
    assert max(counts) < 45


def test_a_merge_that_outgrows_memory_keeps_every_page_and_the_title(pdf, monkeypatch):
    from pypdf import PdfReader

    documents = [pdf.document("T", f"Paper {k}") for k in range(6)]
    most = len(documents[0]) * 1.5
    monkeypatch.setattr("quizgen.render.paper.pdf_merging._MOST_BYTES_HELD", most)
    for count in (5, 6):
        pdf.merge("Ζωή", documents[:count], merged := BytesIO())
        reader = PdfReader(merged, strict=True)
        assert [p.extract_text() for p in reader.pages] == [f"Paper {k}" for k in range(count)]
        assert reader.metadata.title == "Ζωή"


@pytest.mark.parametrize("failure", [OSError, KeyboardInterrupt])
def test_a_merge_that_cannot_be_written_fails(pdf, failure):
    def write(content):
        raise failure

    with pytest.raises(failure):
        pdf.merge("T", [pdf.document("T", "Paper")], SimpleNamespace(write=write))


def test_versions_differ_while_the_variants_last(template_from):
    text = "title: T\ndraw: {a: 'integer(1, 40)'}\nquestion: <<a>>\nparts: {p: {ask: A, answer: a}}"
    papers = papers_from(template_from(text), 12)
    assert len({paper.questions[0].text for paper in papers}) == 12


def test_labels_go_on_past_z():
    assert [part_label(k) for k in (0, 25, 26, 27)] == ["(a)", "(z)", "(aa)", "(bb)"]


def test_portable_markdown_has_no_html_or_link_and_keeps_its_maths():
    text = "<b> ![a](b) $a<b$ `<i>` $[a](b)$"
    assert markup.without_html(text) == r"\<b> \![a]\(b) $a<b$ `<i>` $[a](b)$"


@pytest.mark.parametrize(
    ("origin", "target"),
    [
        (None, '"PATH/TO/quizgen[pdf]"'),
        ('{"url": "file:///a%20b", "dir_info": {"editable": true}}', '-e "/a b[pdf]"'),
        (
            '{"url": "https://x.example/q", "vcs_info": {}}',
            '"quizgen[pdf] @ git+https://x.example/q"',
        ),
    ],
)
def test_install_command_names_the_source(monkeypatch, origin, target):
    installed = SimpleNamespace(read_text=lambda name: origin)
    monkeypatch.setattr(extras, "distribution", lambda name: installed)
    assert extras.install_command("pdf").replace("\\", "/") == f"pip install {target}"


def test_a_long_exact_key_comes_after_its_decimal(template_from):
    parts = "{short: {ask: S, answer: 1/3}, long: {ask: L, answer: log(3/7) - 2*exp(-5/2)}}"
    [paper] = papers_from(template_from(f"title: T\nquestion: Q\nparts: {parts}"), kind="keys")
    short, long = (part.key for part in paper.questions[0].parts)
    # From bc -l: l(3/7) - 2*e(-5/2) is -1.01147.
    assert short == r"$\frac{1}{3} \approx 0.3333$"
    assert long.startswith(r"$\approx -1.011$, exactly $")


@pytest.mark.parametrize(
    ("answer", "blanks", "columns"),
    [
        ("7", 1, 1),
        ("[1, 2, 3, 4, 5, 6]", 6, 3),
        ("[[1, 2, 3], [4, 5, 6]]", 6, 3),
        ("interval(1, 2)", 2, 2),
        # How many members there are is part of the answer.
        ("{1, 2, 3}", 1, 1),
    ],
)
def test_there_is_a_blank_for_each_value(answer, blanks, columns, template_from):
    text = f"title: T\nquestion: Q\nparts: {{p: {{ask: P, answer: '{answer}'}}}}"
    [paper] = papers_from(template_from(text))
    space = paper.questions[0].parts[0].space
    assert (space.blanks, space.columns) == (blanks, columns)


def test_the_plots_of_a_template_are_in_its_solutions_only(bank):
    for kind, figures in (("paper", 0), ("solutions", 1)):
        [paper] = papers_from(bank["bayes/discrete-posterior"], kind=kind)
        assert HtmlWriter("a4").sheet(paper).count("<img") == figures
