import pytest

from graders import FaultyReference, check

X = {"x": "real"}
POISSON = {"y": "count", "mu": "positive"}
SAMPLE = {"y": "count[n]"}


@pytest.mark.parametrize(
    ("reference", "answer", "options", "reason"),
    [
        ("2*exp(-4)", "0.04", {}, "more-digits"),
        ("log(2) - 4", "-3", {}, "more-digits"),
        ("log(2)", "0.6935", {"tolerance": "4 dp"}, "more-digits"),
        ("log(2)", "ln 2 = 0.7", {"form": "decimal"}, "more-digits"),
        ("2*exp(-4)", "0", {}, ""),
        ("2*exp(-4)", "0.0", {}, ""),
        ("0.719", "1", {}, ""),
        ("2*exp(-4)", "0.05", {}, ""),
        ("1/3", "333/1000", {}, "not-exact"),
        ("1/3", "0.3333", {"tolerance": "exact"}, "not-exact"),
        ("log(2) - 4", "3.307", {}, "wrong-sign"),
        ("log(2) - 4", "log(2) - 4 = -7", {}, "unequal-sides"),
        ("log(2) - 4", "log(-1)", {}, "undefined"),
        ("[1, 2, 3]", "1, 5, 3", {}, "some-entries"),
        ("2", "9^9^9^9", {}, "too-hard"),
        ("y*log(mu) - mu", "mu - y log mu", {"variables": POISSON}, "wrong-sign"),
        ("y*log(mu) - mu", "y log mu - mu + 0.5", {"variables": POISSON}, "off-by-constant"),
        ("y*log(mu) - mu", "2(y log mu - mu)", {"variables": POISSON}, "off-by-factor"),
        ("y*log(mu) - mu", "y log mu - mu + y", {"variables": POISSON}, ""),
        ("y*log(mu) - mu", "0", {"variables": POISSON}, ""),
        ("y*log(2)", "0.693y", {"variables": POISSON}, "not-exact"),
        ("sum(y)/n", "sum(y)/3", {"variables": SAMPLE}, ""),
        ("sum(y) - n", "sum(y)", {"variables": SAMPLE}, ""),
        ("x", "min(x, 1000)", {"variables": X}, "partly"),
        ("x", "exp(log(x))", {"variables": X}, "undefined"),
    ],
)
def test_reason(reference, answer, options, reason):
    verdict = check(reference, answer, **options)
    assert not verdict
    assert verdict.reason == reason
    assert bool(verdict.feedback) == bool(reason)
    assert reference not in verdict.feedback


@pytest.mark.parametrize(
    ("reference", "answer", "variables", "said"),
    [
        ("2*exp(-4)", "2e-4", {}, "This reads as 0.0002. Did you mean 2e^-4?"),
        ("2*exp(4)", "2e4", {}, "Did you mean 2e^4?"),
        ("0.035", "3.5e^-2", {}, "Did you mean 0.035?"),
        ("0.0366", "3.66×10−2", {}, "Did you mean 3.66*10^(-2)?"),
        ("log(4.5)", "log(4,5)", {}, "Did you mean log(4.5)?"),
        ("2*e + 1", "2e+1", {}, "Did you mean 2*e + 1?"),
        ("3.307", "3·307", {}, "Did you mean 3.307?"),
        ("log(6)", "ln 2*3", {}, "Did you mean log(2*3)?"),
        ("4/6", "1/Π_{k=1}^3 k · 4", {}, "Did you mean (1/prod(k, k, 1, 3))*4?"),
        ("4/6", "1/Σ_{k=1}^3 k * 4", {}, "Did you mean (1/sum(k, k, 1, 3))*4?"),
        ("3", "27^1/3", {}, "Did you mean 27^(1/3)?"),
        ("(x+1)^2", "(x+1)2", X, "Did you mean (x + 1)^2?"),
        ("y/(2*mu)", "y/2μ", POISSON, "This reads as (y/2)*mu. Did you mean y/(2*mu)?"),
        ("exp(-y*mu)", "e^-yμ", POISSON, "Did you mean exp(-y*mu)?"),
        ("exp(-y*mu)/(2*mu)", "e^-yμ/2μ", POISSON, "Did you mean exp(-y*mu)/(2*mu)?"),
    ],
)
def test_the_other_reading_is_offered(reference, answer, variables, said):
    verdict = check(reference, answer, variables)
    assert verdict.other_reading
    assert said in verdict.feedback


def test_a_wrong_other_reading_is_not_offered():
    assert not check("3*exp(-4)", "2e-4").other_reading


@pytest.mark.parametrize(
    ("reference", "answer", "tolerance", "said"),
    [
        ("[4940.38, 4951.82]", "4951.82, 4940.38", "5 sf", "Check the order of the entries."),
        ("[4940.38, 4951.82]", "4952, 4940", "default 5 sf", "Check the order of the entries."),
        ("[4940, 4950]", "4945 + c(5, -5)", "exact", "Check the order of the entries."),
        ("[1, log(2), 3]", "3, 0.693, 1", None, "Check the order of entries 1, 3."),
        ("[[1, 2], [3, 4]]", "1 3; 2 4", None, "Check the order of entries 2, 3."),
        ("[4940.38, 4951.82]", "4940.38, 4940.38", "5 sf", "Check entry 2."),
        ("[4940.38, 4951.82]", "4940.26, 4951.94", "5 sf", "Keep more digits as you work."),
        ("[-1, 1]", "1, -1", None, "Check the sign."),
    ],
)
def test_entries_out_of_place_are_not_called_close(reference, answer, tolerance, said):
    assert check(reference, answer, tolerance=tolerance).feedback.endswith(said)


def test_the_length_of_a_vector_is_named():
    assert "a list of 2, but the question asks for a list of 3" in check("[1,2,1]", "1,2").feedback


@pytest.mark.parametrize(
    ("reference", "options"),
    [
        ("log(", {}),
        ("1/0", {}),
        ("z", {}),
        ("log(1 + exp(-10^5))", {}),
        ("sqrt(-1 - x^2)", {"variables": X}),
        ("x", {"variables": {"x": "complex"}}),
        ("x", {"variables": {"x": "(2, 1)"}}),
        ("1", {"tolerance": "close"}),
        ("1", {"tolerance": "0 sf"}),
        ("1", {"form": "neat"}),
        ("1", {"up_to": "factor"}),
        ("1", {"forbid": ["lgo"]}),
    ],
)
def test_a_faulty_reference_raises(reference, options):
    with pytest.raises(FaultyReference):
        check(reference, "1", **options)


@pytest.mark.parametrize(
    ("reference", "answer", "options"),
    [
        ("3", "root(3,27)", {}),
        ("3", "3√27", {}),
        ("3", "sqrt(27,3)", {}),
        ("2/e", "2/e (0.736)", {}),
        ("3", "log(2, 8)", {}),
        ("2500", "2.500", {"decimal_comma": True}),
        ("2500", "2,500", {"decimal_comma": True}),
    ],
)
def test_another_systems_notation_is_flagged(reference, answer, options):
    assert check(reference, answer, **options).other_reading
