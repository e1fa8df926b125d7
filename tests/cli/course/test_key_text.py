import pytest

from quizgen.bank import load_bank
from quizgen.cli.course.key_text import key_text


# The decimals are from bc, and from R's pnorm.
@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        ("12", "12"),
        ("1/7", "1/7  ~ 0.1429"),
        ("log(19683/20) - 12", "-5.108  (exactly log(19683/20) - 12)"),
        ("(1001/1000)^30", "1.030"),
        ("pnorm(1)", "0.8413"),
    ],
)
def test_a_long_exact_key_comes_after_its_decimal_or_not_at_all(write_bank, answer, shown):
    bank = write_bank({"t": f"title: T\nquestion: Q\nparts:\n  p: {{ask: P, answer: '{answer}'}}"})
    assert key_text(load_bank(bank)["t"].draw(0).parts[0]) == shown
