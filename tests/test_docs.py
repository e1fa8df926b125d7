"""Runs the commands and the Python examples in the README and the manual, page by page."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import quizgen

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^ *```(console|python)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_commands(block, cli):
    for line in block.replace("\\\n", " ").splitlines():
        if line.strip().startswith("$ "):
            program, *arguments = shlex.split(line.strip()[2:], comments=True)
            if program == "python":
                subprocess.run([sys.executable, *arguments], check=True)
                continue
            assert program == "quizgen", f"Fence this as text, since it cannot be run: {line}"
            result = cli(*arguments, input="")
            assert result.exit_code == 0, f"{line}\n{result.output}"


def run_python(block, names):
    if ">>>" not in block:
        exec(block, names)
        return
    test = doctest.DocTestParser().get_doctest(block, names, "example", None, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(test, clear_globs=False).failed == 0
    names.update(test.globs)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_examples_run(page, cli, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("QUIZGEN_HOME", str(tmp_path / "home"))
    names = {}
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        if language == "console":
            run_commands(block, cli)
        else:
            run_python(block, names)


@every_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text("utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)", prose):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            assert anchor in slugs


@pytest.mark.parametrize("page", ["CONTRIBUTING.md", "docs/architecture.md"])
def test_the_code_that_a_page_for_maintainers_names_exists(page):
    sources = [path for top in ("graders", "quizgen") for path in (ROOT / top).rglob("*.py")]
    code = "\n".join(path.read_text("utf-8") for path in sources)
    words = {*re.findall(r"\w+", code), *(path.stem for path in sources)}
    for name in re.findall(r"`([\w./]+)`", (ROOT / page).read_text("utf-8")):
        if name.endswith(".py"):
            assert any(path.as_posix().endswith(f"/{name}") for path in sources), name
        elif name.startswith(("graders/", "quizgen/", "tests/")):
            assert (ROOT / name).exists(), name
        elif re.fullmatch(r"[A-Z_][\w.]*|[a-z]+_\w+", name):
            assert words.issuperset(name.split(".")), name


def test_the_tutorial_shows_the_example_that_is_kept():
    example = (ROOT / "examples/templates/waiting-times.yaml").read_text("utf-8")
    assert example in (ROOT / "docs/templates.md").read_text("utf-8")
    assert len(example.splitlines()) < 30


def test_the_packages_own_example_runs():
    names = {"load_bank": quizgen.load_bank}
    assert doctest.testmod(quizgen, extraglobs=names) == (0, 2)
