"""`given` with data that were not made to be worked by hand."""

import numpy as np
import pytest
from scipy.stats import poisson

from tests.figures import figures_in


def data(rows, columns, intercept=True):
    rng = np.random.default_rng(rows)
    X = rng.normal(size=(rows, columns)).round(2)
    X[:, 0] = 1 if intercept else X[:, 0]
    beta = rng.normal(0.3, 0.3, columns).round(3)
    y = rng.poisson(np.exp(X @ beta))
    y[0] = 0
    return X, beta, y


@pytest.mark.parametrize(
    ("rows", "columns", "intercept"), [(1, 1, True), (7, 3, False), (300, 5, True)]
)
def test_total(rows, columns, intercept, bank, evaluate):
    X, beta, y = data(rows, columns, intercept)
    problem = bank["poisson/total"].draw(given={"X": X, "beta": beta, "y": y})
    contributions = poisson.logpmf(y, np.exp(X @ beta))
    answers = {
        "means": str(np.exp(X @ beta).round(6).tolist()),
        "contributions": str(contributions.round(6).tolist()),
        "loglik": f"{contributions.sum():.6g}",
        "likelihood": f"{np.exp(contributions.sum()):.5e}",
    }
    assert problem.grade(answers).score == 1
    assert problem.grade({part.id: part.key for part in problem.parts}).score == 1
    assert ("dropped-intercept" in problem.part("means").mistakes) == intercept
    assert "intercept" not in problem.question
    assert f"{contributions.sum():.6g}" in problem.solution
    [plot] = figures_in(problem.solution_with_plots)
    curve = plot.series[0]
    for shift, height in zip(curve.x[::20], curve.y[::20], strict=True):
        expected = poisson.logpmf(y, np.exp(X @ beta + shift)).sum()
        assert height == pytest.approx(expected, abs=np.ptp(curve.y) / 200)


def test_ratio(bank):
    X, beta, y = data(200, 3)
    given = {"X": X, "y": y, "beta_a": beta, "beta_b": (beta + 0.05).round(3)}
    a, b = (poisson.logpmf(y, np.exp(X @ given[name])).sum() for name in ("beta_a", "beta_b"))
    problem = bank["poisson/ratio"].draw(given=given)
    answers = {"loglik_a": a, "loglik_b": b, "difference": b - a, "ratio": np.exp(b - a)}
    assert problem.grade({id: f"{value:.6g}" for id, value in answers.items()}).score == 1
    assert f"{b - a:.5g}" in problem.solution


def test_a_large_count(bank):
    problem = bank["poisson/contribution"].draw(given={"y": 412, "eta": 6.03})
    assert problem.grade({"contribution": f"{poisson.logpmf(412, np.exp(6.03)):.4f}"}).score == 1


@pytest.mark.parametrize("id", ["poisson/score", "poisson/newton-step"])
def test_fitting(id, bank):
    X, beta, y = data(40, 3)
    mu = np.exp(X @ beta)
    score = X.T @ (y - mu)
    values = {
        "means": mu,
        "score": score,
        "updated": beta + np.linalg.solve(X.T @ np.diag(mu) @ X, score),
    }
    problem = bank[id].draw(given={"X": X, "beta": beta, "y": y})
    answers = {part.id: str(values[part.id].round(7).tolist()) for part in problem.parts}
    assert problem.grade(answers).score == 1
