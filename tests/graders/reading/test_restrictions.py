import pytest

from graders import check


@pytest.mark.parametrize(
    "answer",
    ["Beta(4,4)", "beta(4, 4)", "θ|y ~ Beta(4,4)", r"\text{Beta}(4,4)", "N(0, 1)", "Gamma(3, 2)"],
)
def test_a_named_density_is_to_be_written_out(answer):
    verdict = check("140*theta^3*(1 - theta)^3", answer, {"theta": "probability"})
    assert verdict.status == "invalid"
    assert "Write out its density" in verdict.feedback


@pytest.mark.parametrize(
    "answer",
    [
        "dpois(8,6.5,log=TRUE)",
        "log(dpois(8, lambda = 6.5))",
        "scipy.stats.poisson.logpmf(8, 6.5)",
        "poisson(6.5).pmf(8)",
        "=LN(POISSON.DIST(8,6.5,FALSE))",
        "ln(poissonpdf(6.5, 8))",
        "1 - pchisq(3.2, 1)",
    ],
)
def test_a_distribution_function_is_to_be_worked_out(answer):
    assert "Work it out" in check("1", answer).feedback
