"""Data questions from draw to mark, judged by SciPy and statsmodels on the student's own file."""

import io
import math

import numpy as np
import pytest
import yaml
from scipy import optimize, stats

from quizgen import QuizgenError, load_bank
from quizgen.practice.calculator import Calculator
from quizgen.problems.explain import contrasts
from quizgen.problems.problem import Problem

CLINIC = """
draw:
  n: 200
  age: round(runif(n, 20, 70), 0)
  smoker: rbinom(n, 1, 0.3)
  years: round(runif(n, 1, 5), 1)
  visits: rpois(n, years*exp(-0.5 + 0.004*age + 0.5*smoker))
steps:
  X: columns(ones(n), age, smoker)
  log_years: log(years)
  fit: glm(visits, X, family=poisson, offset=log_years)
  b: coef(fit)
  se: sqrt(diag(vcov(fit)))
mistakes:
  dropped-offset: {replace: {log_years: zeros(n)}}
  straight-line: {says: That is a line., replace: {fit: "lm(visits, X)"}}
data:
  visits.csv: [age, smoker, years, visits]
parts:
  b: {ask: Coefficients, answer: b, exposes: [dropped-offset, straight-line]}
  ratio: {ask: Rate ratio, answer: "exp(b[3])", follows: [b]}
  p: {ask: The p-value, answer: "2*pnorm(-abs(b[2]/se[2]))", allow: [pnorm]}
  total: {ask: All visits, answer: sum(visits)}
solution: $<<working(fit)>>$, $<<working(b)>> = <<b>>$, $<<working(se)>>$, $<<result(se[2])>>$
"""


@pytest.fixture
def template(tmp_path):
    def load(source="{}", *, keys=(), **sections):
        parts = {f"k{k}": {"ask": "?", "answer": key} for k, key in enumerate(keys)}
        record = {"title": "T", "question": "Q", "parts": parts, **yaml.safe_load(source)}
        text = yaml.safe_dump(record | sections, sort_keys=False)
        (tmp_path / "t.yaml").write_text(text, encoding="utf-8")
        return load_bank(tmp_path)["t"]

    return load


def table(problem):
    [text] = problem.files.values()
    return np.genfromtxt(io.StringIO(text), delimiter=",", names=True)


def keys_of(problem):
    return [np.array(part.grader.target.entries(), float) for part in problem.parts]


def assert_keys(problem, expected, rtol=1e-9):
    for (text, wanted), key in zip(expected.items(), keys_of(problem), strict=True):
        np.testing.assert_allclose(key, np.ravel(wanted), rtol=rtol, err_msg=text)


@pytest.mark.parametrize("n", [9, 30, 31, 400])
def test_summaries_agree_with_numpy_at_any_length(template, n):
    def expected(x, y):
        return {
            "[mean(x), var(x), sd(x)]": [x.mean(), x.var(ddof=1), x.std(ddof=1)],
            "[cov(x, y), cor(x, y)]": [np.cov(x, y)[0, 1], np.corrcoef(x, y)[0, 1]],
            "[median(x), IQR(y)]": [np.median(x), stats.iqr(y)],
            "quantile(x, [0.1, 0.33])": np.quantile(x, [0.1, 0.33]),
            "quantile(y)": np.percentile(y, [0, 25, 50, 75, 100]),
            "cumsum(sort(x, decreasing=TRUE))[3]": np.sort(x)[-3:].sum(),
            "mean(y[x > median(x)])": y[x > np.median(x)].mean(),
            "sum(pmax(x, 10)*ifelse(x < 9, 1, y))": np.maximum(x, 10) @ np.where(x < 9, 1, y),
            "sum(dnorm(x, 9, 2, log=TRUE))": stats.norm.logpdf(x, 9, 2).sum(),
            "sum(x - mean(x))": 0,
            "sum(append(x, rep(seq(1, 2, 0.5), each=2)))": x.sum() + 9,
            "argmax(-sum((x - m)^2), m, 0, 30)": x.mean(),
        }

    draw = {"x": f"rnorm({n}, 10, sd=2)", "y": f"x/3 + rexp({n})"}
    keys = expected(np.arange(20.0), np.arange(20.0))
    problem = template(keys=keys, draw=draw, data={"d.csv": ["x", "y"]}).draw(n)
    data = table(problem)
    assert_keys(problem, expected(data["x"], data["y"]), 1e-8)


@pytest.mark.parametrize(
    ("call", "judge"),
    [
        ("rnorm(n, 3, 2)", stats.norm(3, 2)),
        ("rt(n, 7)", stats.t(7)),
        ("rchisq(n, 4)", stats.chi2(4)),
        ("rf(n, 4, 20)", stats.f(4, 20)),
        ("rexp(n, 4)", stats.expon(scale=0.25)),
        ("rgamma(n, 3, 4)", stats.gamma(3, scale=0.25)),
        ("rgamma(n, 3, scale=4)", stats.gamma(3, scale=4)),
        ("rbeta(n, 2, 5)", stats.beta(2, 5)),
        ("runif(n, 2, 5)", stats.uniform(2, 3)),
        ("rbinom(n, 9, 0.2)", stats.binom(9, 0.2)),
        ("rpois(n, 4)", stats.poisson(4)),
        ("rnbinom(n, 3, mu=9)", stats.nbinom(3, 0.25)),
        ("sample([0, 1], n, replace=TRUE, prob=[3, 1])", stats.bernoulli(0.25)),
    ],
)
def test_random_data_have_rs_parameters(template, call, judge):
    problem = template(keys=["[mean(x), sd(x)]"], draw={"n": 4000, "x": call}).draw(1)
    assert keys_of(problem)[0] == pytest.approx([judge.mean(), judge.std()], abs=judge.std() / 12)
    assert max(len(x.strip("[]-0.")) for x in problem.values["x"].split(", ")) <= 7


@pytest.mark.parametrize(
    ("family", "response", "weights"),
    [
        ("gaussian", "1 + x + rnorm(n)", "w"),
        ("poisson", "rpois(n, exp(1 + x/2))", "1"),
        ("quasipoisson", "rnbinom(n, 2, mu=exp(1 + x/2))", "1"),
        ("binomial", "rbinom(n, 1, plogis(x))", "1"),
    ],
)
def test_fits_agree_with_statsmodels(template, family, response, weights):
    from statsmodels.genmod import families
    from statsmodels.genmod.generalized_linear_model import GLM

    def expected(data):
        X = np.column_stack([np.ones(len(data)), data["x"], data["g"] == 2, data["g"] == 3])
        kind = getattr(families, family.removeprefix("quasi").title())()
        w = data["w"] if weights == "w" else None
        model = GLM(data["y"], X, kind, offset=data["w"] / 9, var_weights=w)
        fit = model.fit(scale="X2" if family == "quasipoisson" else None)
        new = fit.get_prediction([[1, 0.5, 0, 1]], offset=0.2)
        at = "fit, [1, 0.5, 0, 1], offset=0.2, type='response'"
        found = {
            "coef(fit)": fit.params,
            "vcov(fit)": fit.cov_params(),
            "[deviance(fit), df.residual(fit)]": [fit.deviance, fit.df_resid],
            "[fitted(fit)[2], residuals(fit)[2]]": [fit.mu[1], fit.resid_deviance[1]],
            "sum(residuals(fit, pearson)^2)": fit.pearson_chi2,
            f"[predict({at}), predict({at}, se.fit=TRUE)]": [new.predicted_mean, new.se_mean],
        }
        # Unlike statsmodels, R counts the variance among the parameters.
        both = [fit.llf, fit.aic + 2 * (family == "gaussian")]
        return found | ({} if family == "quasipoisson" else {"[logLik(fit), AIC(fit)]": both})

    draw = {"n": "integer(20, 90)", "x": "rnorm(n)", "g": "sample(3, n, replace=TRUE)"}
    draw |= {"w": "round(runif(n, 1, 3), 1)", "y": response}
    fit = f"glm(y, columns(ones(n), x, g = 2, g = 3), {family}, offset=w/9, weights={weights})"
    shared = {"draw": draw, "steps": {"fit": fit}, "data": {"d.csv": list("xgwy")}}
    keys = expected(table(template(keys=["coef(fit)"], **shared).draw(0)))
    whole = template(keys=keys, **shared)
    for problem in map(whole.draw, range(5)):
        # Each takes its covariance from the last weights, which have not quite settled.
        assert_keys(problem, expected(table(problem)), 2e-3)
        assert keys_of(problem)[0] == pytest.approx(expected(table(problem))["coef(fit)"], abs=1e-6)


@pytest.mark.parametrize(
    ("fit", "says"),
    [
        ("glm(x > 0, columns(ones(n), x), family=binomial)", "separate|converge"),
        ("glm((x > 0)*k, columns(ones(n), x > 0), family=poisson)", "separate"),
        ("lm(k, columns(ones(n), x, 2*x + 1))", "not independent"),
    ],
)
def test_a_fit_that_always_fails_says_why(template, monkeypatch, fit, says):
    monkeypatch.setattr("quizgen.problems.drawing.draw.MAX_DRAWS", 5)
    draw = {"n": 40, "x": "rnorm(n)", "k": "rpois(n, 4)"}
    with pytest.raises(QuizgenError, match=f"None of 5 draws.*({says})"):
        template(keys=[f"coef({fit})"], draw=draw).draw(0)


def test_data_that_separate_are_drawn_again(template):
    draw = {"x": "rnorm(8)", "y": "rbinom(8, 1, plogis(3*x))"}
    keys = ["coef(glm(y, columns(ones(8), x), family=binomial))"]
    whole = template(keys=keys, draw=draw, data={"d.csv": ["x", "y"]})
    for data in map(table, map(whole.draw, range(12))):
        ones, zeros = data["x"][data["y"] == 1], data["x"][data["y"] == 0]
        assert ones.min() < zeros.max() and zeros.min() < ones.max()


def test_searches_take_a_bound_name_or_a_variable(template):
    def loglik(p):
        return 7 * math.log(p) + 13 * math.log(1 - p)

    low = optimize.brentq(lambda p: loglik(p) - loglik(0.35) + 1.92, 1e-9, 0.35, xtol=1e-14)
    expected = {
        "top": 0.35,
        "uniroot(ll - at(ll, theta, top) + 1.92, theta, 0, top)": low,
        "uniroot(pnorm(z) - 0.9, z, -5, 5)": stats.norm.ppf(0.9),
        "argmax(u^2, u, 1, 2)": 2,
        "uniroot(diff(ll, theta), theta, 0, 1)": 0.35,
    }
    steps = {"ll": "7*log(theta) + 13*log(1 - theta)", "top": "argmax(ll, theta, 0, 1)"}
    whole = template(keys=expected, steps=steps, variables={"theta": "probability"})
    assert_keys(whole.draw(0), expected)


def test_a_likelihood_of_long_data_is_searched_without_a_formula(template):
    steps = {"ll": "sum(dpois(y, rate, log=TRUE))", "top": "argmax(ll, rate, 0, 20)"}
    keys = ["top", "uniroot(ll - at(ll, rate, top) + 1.92, rate, top, 20)"]
    sections = {"steps": steps, "variables": {"rate": "positive"}, "data": {"d.csv": ["y"]}}
    problem = template(keys=keys, draw={"y": "rpois(1000, 4)"}, **sections).draw(0)
    y = table(problem)["y"]

    def drop(rate):
        return (stats.poisson.logpmf(y, y.mean()) - stats.poisson.logpmf(y, rate)).sum() - 1.92

    assert_keys(problem, {"top": y.mean(), "end": optimize.brentq(drop, y.mean(), 20)}, 1e-7)


def test_a_formula_with_fitted_constants_takes_rounded_ones(template):
    line = {"ask": "?", "answer": "b[1] + b[2]*t", "variables": ["t"]}
    sections = {"variables": {"t": "positive"}, "data": {"d.csv": ["x", "y"]}, "parts": {"a": line}}
    draw, steps = (
        {"x": "runif(50)", "y": "3 + 9*x + rnorm(50)"},
        {"b": "coef(lm(y, columns(ones(50), x)))"},
    )
    problem = template(draw=draw, steps=steps, **sections).draw(0)
    slope, intercept = np.polyfit(table(problem)["x"], table(problem)["y"], 1)
    assert problem.part("a").check(f"{intercept:.4g} + {slope:.4g}t")
    assert not problem.part("a").check(f"{intercept:.4g} + {slope * 1.02:.4g}t")
    line["answer"] = "dpois(2, t)"
    with pytest.raises(QuizgenError, match="The key calls dpois"):
        template(draw=draw, steps=steps, **sections).draw(0)


@pytest.mark.parametrize("rows", [200, 10_000])
def test_a_wrong_model_is_named_and_followed(template, rows):
    whole = template(CLINIC.replace("n: 200", f"n: {rows}"))
    drawn = whole.draw(3)
    problem, data = Problem.from_json(whole, drawn.to_json()), table(drawn)
    X = np.column_stack([np.ones(rows), data["age"], data["smoker"]])
    line = np.linalg.lstsq(X, data["visits"], rcond=None)[0]
    answers = {"b": ", ".join(f"{x:.5g}" for x in line), "ratio": f"{math.exp(line[2]):.5g}"}
    result = problem.grade(answers | {"total": str(int(data["visits"].sum()) + 1)})
    assert result.parts["b"].mistakes == ("straight-line",)
    assert result.parts["ratio"].followed
    assert result.parts["total"].status == "incorrect"
    again = whole.draw(given={name: data[name] for name in data.dtype.names})
    assert [part.key for part in again.parts] == [part.key for part in drawn.parts]


def test_an_approximate_key_is_marked_by_tolerance_alone(template):
    problem = template(CLINIC).draw(3)
    part, p = problem.part("p"), keys_of(problem)[2][0]
    assert "exactly" not in part.instruction
    assert part.check(f"{round(p * 10**6)}/10^6")
    assert part.check(f"2*pnorm({stats.norm.ppf(p / 2):.4f})")
    assert not part.check(f"{p * 1.01:.6f}")
    assert r"\mathrm{family}=\mathrm{poisson}" in problem.solution
    assert r"\frac" not in problem.solution and len(problem.solution) < 500


def test_a_wrong_step_on_long_data_is_shown_by_name(template):
    problem = template(CLINIC).draw(3)
    result = problem.grade({"b": problem.part("b").mistakes["dropped-offset"]})
    [shown] = contrasts(problem, "b", result.parts["b"])
    assert (shown.wrong, shown.right) == (r"\operatorname{zeros}(200)", r"\log \mathrm{years}")


def test_the_calculator_fits_the_students_data(template):
    problem = template(CLINIC).draw(3)
    lines = ["X = columns(ones(200), age, smoker)", "t = log(years)\n"]
    results = {}
    for line in (*lines, "fit = glm(visits, X, poisson, offset=t)", "coef(fit)"):
        results |= Calculator(problem, results).evaluate(line).results
    assert problem.part("b").check(results["ans"].value)


@pytest.mark.parametrize(
    ("key", "says"),
    [
        ("lm(x, ones(40))", "fitted model, not a number"),
        ("coef(x)", "needs a model from glm or lm"),
        ("mean(x + [1, 2])", "different lengths"),
        ("sum(log(x - 9))", "undefined"),
        ("sd(3)", "needs a vector"),
        ("1 + lm(x, ones(40))", "uses a fitted model as a number"),
        ("coef(lm(x, ones(39)))", "a row for each entry"),
        ("coef(glm(x, ones(40), family=poisson))", "negative response"),
        ("coef(glm(abs(x) + 1, ones(40), family=binomial))", "from 0 to 1"),
        ("argmax(x*u, u, 0, 1)", "single numbers in argmax"),
        ("[[2, 1], [1, 2]]^-1", r"inverse\(A\)"),
    ],
)
def test_a_misuse_is_reported_at_its_line(template, key, says):
    with pytest.raises(QuizgenError, match=rf"t\.yaml:\d+.*{says}"):
        template(keys=[key], draw={"x": "rnorm(40)"}).draw(0)


def test_too_many_rows_are_refused(template):
    with pytest.raises(QuizgenError, match="limit is 1 to 50,000"):
        template(keys=["mean(x)"], draw={"x": "rnorm(10^9)"}).draw(0)
