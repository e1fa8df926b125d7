import gc
import random
import secrets
import shutil
from textwrap import dedent

import pytest
from typer.testing import CliRunner

from quizgen import load_bank
from quizgen.cli import app


def pytest_collection_finish():
    """The collected tests live to the end, so the garbage collector need not search them again."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_runtest_setup(item):
    """Seeds the secrets that decide draws, or classmates would now and then share a key by chance.

    It is a hook and not a fixture, so that it comes before the fixtures that a module shares.
    """
    seeded = random.Random(item.nodeid)
    secrets.token_hex = lambda size=32: seeded.randbytes(size).hex()
    secrets.randbelow, secrets.randbits = seeded.randrange, seeded.getrandbits


@pytest.fixture(autouse=True)
def _private_home(tmp_path_factory, monkeypatch):
    """No test touches the real practice history or an instructor's own bank."""
    monkeypatch.setenv("QUIZGEN_HOME", str(tmp_path_factory.getbasetemp() / "home"))
    monkeypatch.delenv("QUIZGEN_BANK", raising=False)


@pytest.fixture(scope="session")
def bank():
    return load_bank()


@pytest.fixture
def write_bank(tmp_path):
    """Writes YAML files, given by id, and returns their folder."""

    def write(files):
        for name, text in files.items():
            path = tmp_path / "bank" / f"{name}.yaml"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip().encode())
        return tmp_path / "bank"

    return write


@pytest.fixture
def template_from(write_bank):
    return lambda text: load_bank(write_bank({"t": text}))["t"]


@pytest.fixture
def cli():
    def invoke(*arguments, **options):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)

    return invoke


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="the browser tests need playwright")
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if not (program := next(found, None)):
        pytest.skip("the browser tests need chromium on PATH")
    with api.sync_playwright() as tool, tool.chromium.launch(executable_path=program) as browser:
        yield browser
