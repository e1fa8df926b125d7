"""Models that students fit by mistake, fitted by statsmodels to the student's own file."""

import io
import os
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import optimize, stats
from scipy.spatial.distance import pdist
from statsmodels.genmod.families import Binomial, Poisson

SEEDS = int(os.environ.get("QUIZGEN_TEST_SEEDS", 2))
BEES, PIPES, TICKS = "temperature + native", "leaks ~ age + lined", "ticks ~ weight + treated"


def poisson(formula, data, **options):
    return smf.glm(formula, data, family=Poisson(), **options).fit()


def line(formula, data):
    return smf.ols(formula, data).fit()


def counts(v, d):
    fit = poisson(f"bees ~ {BEES}", d)
    yield "coefficients", "straight-line", line(f"bees ~ {BEES}", d).params
    yield "coefficients", "logged-counts", line(f"np.log(bees + 1) ~ {BEES}", d).params
    yield "coefficients", "logged-counts", line(f"np.log(bees) ~ {BEES}", d[d.bees > 0]).params
    yield "ratio", "wrong-scale", fit.params.native
    yield "interval", "wrong-scale", fit.conf_int().loc["native"]
    yield "interval", "one-tail-for-two", np.exp(fit.conf_int(0.1).loc["native"])


def offset(v, d):
    yield "coefficients", "dropped-offset", poisson(PIPES, d).params
    yield "coefficients", "unlogged-offset", poisson(PIPES, d, offset=d.km).params
    yield "coefficients", "exposure-as-covariate", poisson(f"{PIPES} + km", d).params[:3]
    yield "coefficients", "exposure-as-covariate", poisson(f"{PIPES} + np.log(km)", d).params[:3]
    yield "coefficients", "unweighted-rates", poisson("I(leaks/km) ~ age + lined", d).params


def factor(v, d):
    yield "coefficients", "factor-as-number", poisson("nests ~ habitat + hectares", d).params
    for other in {1, 2, 3} - {int(v.reference)}:
        fit = poisson(f"nests ~ C(habitat, Treatment({other})) + hectares", d)
        yield "coefficients", "wrong-reference-level", fit.params[:3]


def logistic(v, d):
    formula = "passed ~ hours + tutored"
    learner = pd.DataFrame({"hours": [v.studied], "tutored": [1]})
    fit, straight = smf.glm(formula, d, family=Binomial()).fit(), line(formula, d)
    p = fit.predict(learner)
    yield "odds_ratio", "straight-line", np.exp(straight.params.tutored)
    yield "odds_ratio", "wrong-scale", fit.params.tutored
    yield "probability", "odds-for-probability", p / (1 - p)
    yield "probability", "wrong-scale", np.log(p / (1 - p))
    yield "probability", "straight-line", straight.predict(learner)


def predict(v, d):
    new = pd.DataFrame({"wind": [v.speed], "gusty": [1]})
    day = poisson("faults ~ wind + gusty", d).get_prediction(new)
    yield "mean", "eta-for-mean", np.log(day.predicted_mean)
    yield "interval", "eta-for-mean", np.log(day.conf_int())
    yield "interval", "interval-on-wrong-scale", day.predicted_mean + [-1.96, 1.96] * day.se_mean


def nested(v, d):
    small, large = (poisson(f"admissions ~ pollution{more}", d) for more in ("", " + season"))
    fall = small.deviance - large.deviance
    yield "statistic", "missing-factor-two", large.llf - small.llf
    yield "p", "wrong-parameter-count", stats.chi2.sf(fall, 4)
    yield "p", "wrong-tail", stats.chi2.cdf(fall, 3)


def overdispersion(v, d):
    fit = poisson(TICKS, d)
    yield "dispersion", "n-for-residual-df", fit.pearson_chi2 / len(d)
    yield "dispersion", "deviance-for-pearson", fit.deviance / fit.df_resid
    yield "corrected", "missing-square-root", fit.bse.treated * fit.pearson_chi2 / fit.df_resid


def credible(v, _):
    shape, rate = v.a + v.x.sum(), v.b + len(v.x)
    yield "interval", "rate-for-scale", stats.gamma.interval(0.95, shape, scale=rate)
    yield "interval", "one-tail-for-two", stats.gamma.interval(0.9, shape, scale=1 / rate)


def wald(v, _):
    mle, variance = v.total / v.n, v.total / v.n**2
    yield "interval", "variance-for-se", stats.norm.interval(0.95, mle, variance)
    yield "interval", "t-for-z", stats.t.interval(0.95, v.n - 1, mle, variance**0.5)


def profile(v, _):
    def gap(t):
        return v.n * np.log(v.n / v.total / t) - v.n + v.total * t - 3.84

    mle = v.n / v.total
    yield "interval", "missing-factor-two", [optimize.brentq(gap, mle, end) for end in (1e-6, 99)]
    yield "interval", "wald-for-likelihood", stats.norm.interval(0.95, mle, mle / v.n**0.5)


WRONG = {
    "glm/fit-counts": counts,
    "glm/fit-offset": offset,
    "glm/fit-factor": factor,
    "glm/fit-logistic": logistic,
    "glm/predict": predict,
    "glm/nested-test": nested,
    "glm/overdispersion": overdispersion,
    "bayes/credible-interval": credible,
    "likelihood/wald-interval": wald,
    "likelihood/profile-interval": profile,
}


@pytest.mark.parametrize("id", WRONG)
def test_a_wrong_model_is_rejected_and_named(id, problems, evaluate):
    for problem in problems(id, SEEDS):
        values = SimpleNamespace(**{name: evaluate(x)[()] for name, x in problem.values.items()})
        data = next((pd.read_csv(io.StringIO(text)) for text in problem.files.values()), None)
        for part, mistake, value in WRONG[id](values, data):
            typed = ", ".join(f"{x:#.7g}" for x in np.ravel(value))
            result, where = problem.grade({part: typed}).parts[part], (problem.seed, mistake)
            assert (result.points, mistake in result.mistakes) == (0, True), where


def test_a_classmates_interval_seldom_has_the_width_that_would_follow_through(problems):
    drawn = problems("glm/fit-counts", 30)
    files = (pd.read_csv(io.StringIO(problem.files["bees.csv"])) for problem in drawn)
    errors = np.array([poisson(f"bees ~ {BEES}", data).bse["native"] for data in files])
    # At a rate ratio of 2, this gap moves an end of the interval by its tolerance of 0.01.
    assert np.mean(pdist(errors[:, None]) < 0.0025) < 0.09
