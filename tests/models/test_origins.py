"""Powers and products of years and timestamps, against exact arithmetic and centred fits."""

import pickle
import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracle import inverse, rational

from regress_compat import (
    ConditioningWarning,
    MatlabDiffersWarning,
    RankDeficientWarning,
    RegressCompatWarning,
    fitglm,
    fitlm,
    leverage,
    regstats,
    report,
    stepwiseglm,
    stepwiselm,
    x2fx,
)

pytestmark = pytest.mark.filterwarnings("ignore::regress_compat.MatlabDiffersWarning")

K = np.arange(30.0)
Z = np.cos(3 * K)
GROUP = np.array(["a", "b", "c"] * 10)
Y = (K - 15) ** 2 / 100 + (K - 12) ** 3 / 2000 + K * Z / 50 + np.sin(7 * K) / 100
CLOCKS = {
    "seconds": 1.7e9 + 10 * K,
    "milliseconds": 1.7e12 + 250 * K,
    "days": 738000 + K / 24,
    "years": 2000 + K / 12,
    "negative": -4e8 + K,
    "tiny binary unit": 2.0**-20 + 2.0**-40 * K,
}
IS_B = (GROUP == "b") * 1
IS_C = (GROUP == "c") * 1
MODELS = {
    "y ~ t^2": lambda t, z: [t, t**2],
    "y ~ t^3": lambda t, z: [t, t**2, t**3],
    "y ~ t*z + t^2": lambda t, z: [t, z, t * z, t**2],
    "y ~ t^2 + t:z": lambda t, z: [t, t * z, t**2],
    "y ~ t*g + t^2": lambda t, z: [t, IS_B, IS_C, t * IS_B, t * IS_C, t**2],
}


class Exact:
    def __init__(self, columns):
        X = np.column_stack([rational(np.ones(30)), *columns])
        self.inverse = inverse(X.T @ X)
        self.b = self.inverse @ (X.T @ rational(Y))
        self.fitted = X @ self.b
        self.sse = ((rational(Y) - self.fitted) ** 2).sum()
        self.mse = float(self.sse) / (30 - len(self.b))
        self.se = np.sqrt(self.mse * self.inverse.diagonal().astype(float))
        self.leverages = ((X @ self.inverse) * X).sum(axis=1).astype(float)


def table_of(t):
    return {"t": t, "z": Z, "g": GROUP, "y": Y}


@pytest.mark.parametrize("fitter", [fitlm, fitglm])
@pytest.mark.parametrize("formula", MODELS)
@pytest.mark.parametrize("clock", CLOCKS)
def test_a_model_is_the_exact_fit(fitter, formula, clock):
    t = CLOCKS[clock]
    exact = Exact(MODELS[formula](rational(t), rational(Z)))
    model = fitter(table_of(t), formula)
    assert_allclose(model.SSE, float(exact.sse), rtol=1e-8)
    assert_allclose(model.Coefficients.Estimate, exact.b.astype(float), rtol=1e-7)
    assert_allclose(model.Coefficients.SE, exact.se, rtol=1e-7)
    assert_allclose(model.Diagnostics.Leverage, exact.leverages, rtol=1e-7)

    predicted, bounds = model.predict(table_of(t), nargout=2)
    assert_allclose(predicted, exact.fitted.astype(float), atol=1e-8)
    widths = (bounds[:, 1] - bounds[:, 0]) / np.sqrt(exact.leverages)
    assert_allclose(widths, widths[0], rtol=1e-6)

    explained = np.var(Y) * 30 - float(exact.sse)
    F = explained / (len(exact.b) - 1) / exact.mse
    assert_allclose(model.coefTest(nargout=2)[1], F, rtol=1e-7)


@pytest.mark.parametrize("clock", CLOCKS)
def test_each_kind_of_sums_of_squares(clock):
    t = rational(CLOCKS[clock])
    model = fitlm(table_of(CLOCKS[clock]), "y ~ t^3")
    powers = [t, t**2, t**3]
    in_turn = -np.diff([float(Exact(powers[:k]).sse) for k in range(4)])
    whole = Exact(powers).sse
    last = [float(Exact(powers[:k] + powers[k + 1 :]).sse - whole) for k in range(3)]
    for sstype, expected in {"h": in_turn, 1: in_turn, 2: last, 3: last}.items():
        assert_allclose(model.anova("components", sstype).SumSq[:3], expected, rtol=1e-7)


@pytest.mark.parametrize("clock", CLOCKS)
def test_regstats_and_leverage(clock):
    t = rational(CLOCKS[clock])
    exact = Exact([t, t**2, t**3])
    powers = [[0], [1], [2], [3]]
    stats = regstats(Y, CLOCKS[clock], powers)
    assert_allclose(stats.mse, exact.mse, rtol=1e-8)
    assert_allclose(stats.beta, exact.b.astype(float), rtol=1e-7)
    assert_allclose(stats.tstat.se, exact.se, rtol=1e-7)
    assert_allclose(leverage(CLOCKS[clock], powers), exact.leverages, rtol=1e-8)


@pytest.mark.parametrize("search", [stepwiselm, stepwiseglm])
@pytest.mark.parametrize("start", ["linear", "poly33"])
@pytest.mark.parametrize("clock", CLOCKS)
def test_a_search_takes_the_steps_that_it_takes_near_zero(search, start, clock):
    near, far = (
        search(np.column_stack([t, Z]), Y, start, Upper="poly33", Verbose=0)
        for t in (K, CLOCKS[clock])
    )
    assert "x1^3" in far.CoefficientNames
    assert far.CoefficientNames == near.CoefficientNames
    assert_allclose(far.SSE, near.SSE, rtol=1e-6)


def test_counts_against_newtons_method_near_zero():
    counts = np.round(np.exp(3 - (K - 15) ** 2 / 80) + 1 + Z)
    X = np.vander(K - 15, 3)
    b = np.polyfit(K - 15, np.log(counts), 2)
    for _ in range(20):
        mu = np.exp(X @ b)
        covariance = np.linalg.inv(X.T @ (mu[:, None] * X))
        b += covariance @ X.T @ (counts - mu)
    deviance = 2 * np.sum(counts * np.log(counts / mu) - counts + mu)
    ours = fitglm(CLOCKS["seconds"], counts, "quadratic", Distribution="poisson")
    assert_allclose(ours.Deviance, deviance, rtol=1e-9)
    assert_allclose(ours.Coefficients.tStat[2], b[0] / np.sqrt(covariance[0, 0]), rtol=1e-6)


def test_a_robust_fit_with_a_gap_is_stored_whole():
    y = np.where(K == 4, 50, np.where(K == 9, np.nan, Y))
    near = fitlm(K, y, "poly3", RobustOpts="on")
    far = pickle.loads(pickle.dumps(fitlm(CLOCKS["seconds"], y, "poly3", RobustOpts="on")))
    assert_allclose(far.Fitted, near.Fitted, atol=1e-7)
    assert_allclose(far.Coefficients.Estimate[3], near.Coefficients.Estimate[3] / 1e3, rtol=1e-6)


def test_matlabs_own_fit_is_named_and_can_be_had():
    with pytest.warns(MatlabDiffersWarning, match="as_matlab=True"):
        assert fitlm(CLOCKS["seconds"], Y, "quadratic").NumEstimatedCoefficients == 3
    with pytest.warns(RankDeficientWarning):
        theirs = fitlm(CLOCKS["seconds"], Y, "quadratic", as_matlab=True)
    assert theirs.NumEstimatedCoefficients < 3


def test_columns_for_the_users_own_fit_warn_if_rounding_spoils_them():
    assert x2fx(2000 + K, "quadratic")[1].tolist() == [1, 2001, 2001**2]
    with pytest.warns(ConditioningWarning, match="Subtract each column's mean"):
        x2fx(CLOCKS["seconds"], "quadratic")


@pytest.mark.parametrize("fitter", [fitlm, fitglm])
def test_dates_as_text_are_not_taken_for_a_trend_silently(fitter):
    sales = {"day": ["2024-01-01", "2024-01-02", "2024-01-04"], "y": [2.0, 4, 5]}
    with pytest.warns(RegressCompatWarning, match="day holds dates as text"):
        fitter(sales)


def test_the_same_time_in_two_units_is_still_dependent():
    t = CLOCKS["seconds"]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        model = fitlm(np.column_stack([t, t / 86400]), Y, "quadratic")
    assert RankDeficientWarning in [each.category for each in caught]
    assert model.NumEstimatedCoefficients == 3
    assert_allclose(model.SSE, float(Exact([rational(K), rational(K**2)]).sse), rtol=1e-6)


def test_a_report_has_the_inflation_of_the_columns_as_given():
    t = rational(CLOCKS["seconds"])
    exact = Exact([t, t**2])
    inflation = exact.inverse[1, 1] * ((t - t.sum() / 30) ** 2).sum()
    listing = report(fitlm(CLOCKS["seconds"], Y, "quadratic"))
    assert_allclose(listing.vif[1], float(inflation), rtol=1e-6)
