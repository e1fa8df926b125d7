import io
import re
from xml.etree import ElementTree

import matplotlib
import pypdf
import pytest
import typst
from PIL import Image

from quizgen import embedded
from quizgen.embedded.figure import Figure, Series
from quizgen.errors import QuizgenError
from quizgen.render.figures import portable
from quizgen.render.html.fragments import link_files, to_html
from quizgen.render.paper.typst_markup import to_typst

SVG = "{http://www.w3.org/2000/svg}"
POINTS = Series("scatter", (0, 3, 8), (0, 50, 70), r"\_mine")
TITLE = r"\$1 \<script\> \$2^ $\beta_1$ 雨"
PLOT = f'![A "plot" of $\\mu$]({Figure((POINTS,), TITLE, "dose").to_uri()})'


def svg_in(text):
    media_type, content = embedded.decode(*embedded.uris_in(text))
    assert media_type == "image/svg+xml"
    return ElementTree.fromstring(content)


def test_a_page_has_the_plot_with_its_words_as_text():
    html = to_html(PLOT)
    assert 'alt="A &quot;plot&quot; of μ"' in html
    texts = {text.text.lstrip("\u200b") for text in svg_in(html).iter(f"{SVG}text")}
    assert {"$1 <script> $2^ β₁ 雨", "dose", "_mine"} <= texts


def test_a_point_lies_above_its_tick_and_level_with_its_tick():
    svg = svg_in(portable(PLOT))
    point = list(svg.iter(f"{SVG}use"))[-2]
    ticks = {text.text: text for text in svg.iter(f"{SVG}text")}
    assert float(point.get("x")) == pytest.approx(float(ticks["3"].get("x")), abs=0.1)
    # A label's position is that of its baseline.
    assert float(point.get("y")) == pytest.approx(float(ticks["50"].get("y")) - 3, abs=1.5)


def test_a_box_plot_has_its_outlier_level_with_its_tick_and_keeps_a_users_settings():
    box = Figure((Series("box", (1,), (0, 2, 3, 4, 5, 8)),), groups=("A",))
    with matplotlib.rc_context({"svg.fonttype": "path"}):
        svg = svg_in(portable(f"![a]({box.to_uri()})"))
        assert matplotlib.rcParams["svg.fonttype"] == "path"
    [outlier], ticks = svg.iter(f"{SVG}use"), {text.text: text for text in svg.iter(f"{SVG}text")}
    assert float(outlier.get("y")) == pytest.approx(float(ticks["8"].get("y")) - 3, abs=1.5)


def test_a_pdf_has_plots_images_and_the_addresses_of_links():
    Image.new("RGB", (4000, 30)).save(png := io.BytesIO(), "png")
    image = f"![wide]({embedded.encode('image/png', png.getvalue())})"
    source = to_typst(f"{PLOT}\n\n{image}\n\n[notes](https://example.org/a)")
    [page] = pypdf.PdfReader(io.BytesIO(typst.compile(source.encode()))).pages
    assert len(page.images) == 1
    assert "dose" in page.extract_text() and "(https://example.org/a)" in page.extract_text()


@pytest.mark.parametrize(
    "text",
    [
        "[a](javascript:alert(1))",
        "<javascript:alert(1)>",
        "[a](file:///x.csv)",
        "[a](../x.csv)",
        "[a](data:text/html;base64,AAAA)",
        "![a](https://example.org/a.png)",
        "![a](data:0)",
    ],
)
def test_other_links_stay_text(text):
    assert not re.search("<img|href", to_html(text))


def test_links_to_the_web_and_to_files():
    html = link_files(to_html("[a](https://example.org/?a&b) [d](my%20d.csv)"), {"my d.csv": "/1"})
    assert re.findall('href="(.*?)"', html) == ["https://example.org/?a&amp;b", "/1"]


@pytest.mark.parametrize(
    ("media_type", "content"),
    [
        ("image/svg+xml", b'<svg xmlns="http://www.w3.org/2000/svg"><image href="a"/></svg>'),
        ("application/x-quizgen-plot", b'{"series": [{"kind": "box"}]}'),
    ],
)
def test_a_uri_that_a_text_spells_out_is_checked(media_type, content):
    with pytest.raises(QuizgenError, match="in this text"):
        to_typst(f"![a]({embedded.encode(media_type, content)})")
