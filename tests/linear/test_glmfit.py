import pickle
import pickletools

import numpy as np
import pandas as pd
import pytest
from data import LINE, dataset, reference, x, y
from hypothesis import given, strategies as st
from numpy.testing import assert_allclose
from scipy import integrate, optimize, special, stats as distributions

from regress_compat import (
    ConditioningWarning,
    ConvergenceWarning,
    InputError,
    MatlabDiffersWarning,
    RankDeficientWarning,
    RegressCompatWarning,
    SeparationWarning,
    glmfit,
    glmval,
    statset,
)

R = reference("generalised")
cars = dataset("carsmall")
complete = ~np.isnan(cars["MPG"] + cars["Horsepower"])
MPG, CYLINDERS, POWER, WEIGHT, TIME = (
    cars[name][complete] for name in ("MPG", "Cylinders", "Horsepower", "Weight", "Acceleration")
)
X = np.c_[WEIGHT / 1000, TIME]
COUNTS = np.c_[MPG // 10, CYLINDERS + 1]
CASES = {
    "normal": (MPG, "normal", "identity", {}),
    "normal_log": (MPG, "normal", "log", {}),
    "logit": (MPG > 24, "binomial", "logit", {}),
    "probit": (COUNTS, "binomial", "probit", {}),
    "comploglog": (COUNTS, "binomial", "comploglog", {}),
    "quasibinomial": (
        COUNTS,
        "binomial",
        (lambda m: np.log(m / (1 - m)), "@(m) 1./(m.*(1-m))", lambda e: 1 / (1 + np.exp(-e))),
        {"EstDisp": "on"},
    ),
    "poisson": (POWER, "poisson", "log", {"Offset": np.log(CYLINDERS)}),
    "poisson_root": (POWER, "poisson", 0.5, {"Constant": "off"}),
    "gamma": (MPG, "gamma", "reciprocal", {}),
    "gamma_log": (MPG, "gamma", "log", {}),
    "inverse_gaussian": (MPG, "inverse gaussian", -2, {}),
}


@pytest.mark.parametrize("name", CASES)
def test_against_r(name):
    response, distr, link, options = CASES[name]
    b, dev, stats = glmfit(X, response, distr, "link", link, **options)
    options = {key: value for key, value in options.items() if key != "EstDisp"}
    yhat, below, above = (part[:2] for part in glmval(b, X, link, stats, **options))
    want = R[name]
    assert_allclose(
        [*np.c_[b, stats.se, stats.t].flat], np.delete(want[:-6], np.s_[3::4]), rtol=1e-8
    )
    assert_allclose(stats.p, want[3:-6:4], rtol=1e-5)
    assert_allclose([dev, stats.s**2, *yhat], want[-6:-2], rtol=1e-8)
    assert_allclose(
        np.c_[stats.residp, stats.residd][:3].ravel(), R[f"{name}_residuals"], rtol=1e-7
    )
    eta = glmval(b, X, "identity", **options)[:2]
    width = want[-2:] * distributions.t.ppf(0.975, stats.dfe if stats.estdisp else np.inf)
    ends = [glmval([1], eta + side * width, link, Constant="off") for side in (-1, 1)]
    assert_allclose([yhat - below, yhat + above], np.sort(ends, axis=0), rtol=1e-8)


def test_weights_against_r():
    b, dev, stats = glmfit(
        np.vstack([X, X[:2]]), [*MPG, np.nan, 5], "gamma", [], [], [], [*CYLINDERS, 1, 0]
    )
    assert_allclose([*b, *stats.se, dev], R["weighted"], rtol=1e-8)
    assert np.isnan(stats.resid[-2:]).all()


def test_loglog_mirrors_comploglog():
    mirrored = np.c_[COUNTS[:, 1] - COUNTS[:, 0], COUNTS[:, 1]]
    assert_allclose(
        glmfit(X, mirrored, "binomial", "loglog", nargout=1), R["comploglog"][:12:4], rtol=1e-8
    )


@pytest.mark.parametrize(
    ("name", "variance"),
    [
        ("probit", lambda m: m * (1 - m)),
        ("poisson_root", lambda m: m),
        ("gamma", lambda m: m**2),
        ("inverse_gaussian", lambda m: m**3),
    ],
)
def test_anscombe_residuals_from_their_definition(name, variance):
    response, distr, link, options = CASES[name]
    b, _, stats = pickle.loads(pickle.dumps(glmfit(X, response, distr, link, **options)))
    trials = response[0, 1] if distr == "binomial" else 1
    observed = response.flat[0] / trials
    mean = glmval(b, X[0], link, **options)[0]
    gap = integrate.quad(lambda m: variance(m) ** (-1 / 3), mean, observed)[0]
    assert_allclose(
        [stats.resida[0], stats.resid[0]],
        [gap * trials**0.5 / variance(mean) ** (1 / 6), trials * (observed - mean)],
    )


@pytest.mark.parametrize("link", ["logit", "probit", "comploglog"])
@pytest.mark.parametrize("t", [x, np.array([1, 2, 3, 3, 5, 6])])
def test_separation(link, t):
    with pytest.warns(SeparationWarning):
        b = glmfit(t, x > 3, "binomial", Link=link, nargout=1)
    assert_allclose(glmval(b, t[[0, -1]], link), [0, 1], atol=1e-6)


def test_extreme_probabilities_alone_are_no_separation():
    b = glmfit([-900, 1, 2, 3, 4, 900], [0, 0, 1, 0, 1, 1], "binomial", nargout=1)
    assert_allclose(b, glmfit([1, 2, 3, 4], [0, 1, 0, 1], "binomial", nargout=1))


def test_a_link_that_can_leave_the_range():
    b = glmfit(x, [9, 1, 1, 1, 2, 30], "poisson", "identity", nargout=1)
    assert_allclose(np.c_[x**0, x].T @ ([9, 1, 1, 1, 2, 30] / (b[0] + b[1] * x) - 1), 0, atol=1e-7)


def test_deficient_rank_limits_and_no_predictors():
    with pytest.warns(RankDeficientWarning):
        assert_allclose(glmfit(np.c_[x, x], y, nargout=1), [*LINE, 0])
    with pytest.warns(ConvergenceWarning):
        glmfit(X, COUNTS, "binomial", Options=statset(MaxIter=1), B0=[0, 0, 0])
    assert_allclose(glmfit([], y, "poisson", nargout=1), [np.log(y.mean())])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((x, y, "binomial"), "successes and trials"),
        ((x, y - 4, "poisson"), "row 1 "),
        ((x, y - 3, "gamma"), "positive"),
        ((x, y, "beta"), "one of"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(InputError, match=message):
        glmfit(*arguments)


BOUNDED = {
    "log-binomial": ("binomial", "log", lambda mu: mu),
    "own link": ("binomial", (np.log, np.reciprocal, np.exp), lambda mu: mu),
    "identity binomial": ("binomial", "identity", np.ones_like),
    "identity Poisson": ("poisson", "identity", np.ones_like),
    "root Poisson": ("poisson", 0.5, lambda mu: 2 * np.sqrt(mu)),
}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", BOUNDED)
def test_an_optimum_on_the_boundary(name, seed):
    """These likelihoods are concave, so the Karush-Kuhn-Tucker conditions prove a maximum."""
    distr, link, slope = BOUNDED[name]
    rng = np.random.default_rng(seed)
    design = np.c_[np.ones(25), rng.uniform(-1, 1, (25, 2))]
    trend = design @ [0.5, 0.9, 0.2]
    if distr == "poisson":
        observed = rng.poisson(9 * np.maximum(trend - 0.4, 0))
    else:
        observed = rng.binomial(10, np.clip(trend, 0, 1)) / 10

    years = 2000 + design[:, 1:]
    mu = glmval(glmfit(years, observed, distr, link, nargout=1), years, link)
    is_at_0 = mu < 1e-8
    is_at_1 = (mu > 1 - 1e-8) & (distr == "binomial")
    assert (mu > 0).all() and (is_at_0 | is_at_1).any()

    derivatives = observed / mu - 1
    if distr == "binomial":
        assert (mu < 1).all()
        derivatives = observed / mu - (1 - observed) / (1 - mu)
    outward_normals = np.vstack([-design[is_at_0], design[is_at_1]])
    gradient = (derivatives * slope(mu)) @ design
    assert optimize.nnls(outward_normals.T, gradient)[1] < 1e-6


def test_standard_errors_on_the_boundary_come_with_a_warning():
    groups = [0, 0, 0, 1, 1, 1]
    with pytest.warns(ConditioningWarning, match="rows 1, 2, 3 "):
        b = glmfit(groups, [0, 0, 0, 2, 3, 7], "poisson", "identity").b
    assert_allclose(b, [0, 4], atol=1e-9)


def test_a_dose_of_zero_without_a_constant():
    doses = np.array([0, 1, 2, 4])
    assert_allclose(glmfit(doses, [0, 3, 3, 8], "poisson", "identity", Constant="off").b, [2])
    with pytest.raises(InputError, match="no coefficients"):
        glmfit(doses, [1, 3, 3, 8], "poisson", "identity", Constant="off")


def test_a_separation_names_its_coefficient():
    with pytest.warns(SeparationWarning, match="coefficient 3 "):
        b = glmfit(np.c_[[0, 0, 1, 1, 0, 0], x > 4], [1, 3, 5, 7, 0, 0], "poisson", nargout=1)
    assert_allclose(np.exp(b), [2, 3, 0], atol=1e-9)


@pytest.mark.parametrize("start", [[500, -300], [-80, 0], [0, 1e6]])
def test_a_far_start_reaches_the_same_optimum(start):
    groups = [0, 0, 1, 1]
    assert_allclose(np.exp(glmfit(groups, [1, 3, 5, 7], "poisson", B0=start).b), [2, 3])


def test_tiny_rates_are_no_separation():
    b = glmfit([0, 0, 1, 1], 1e-20 * np.array([1, 3, 5, 7]), "poisson", nargout=1)
    assert_allclose(np.exp(b), [2e-20, 3])


def test_a_surprise_far_in_the_tail_of_a_probit():
    """At the optimum, the last row has a probability under 1e-20."""
    t = np.array([-1, 0, 1, 12])
    counts = np.array([[1600, 10_000], [5000, 10_000], [8400, 10_000], [0, 1]])

    def minus_log_likelihood(b):
        eta = b[0] + b[1] * t
        failures = counts[:, 1] - counts[:, 0]
        return -counts[:, 0] @ special.log_ndtr(eta) - failures @ special.log_ndtr(-eta)

    best = optimize.minimize(minus_log_likelihood, [0, 1], method="Powell", tol=1e-12)
    assert_allclose(glmfit(t, counts, "binomial", "probit", nargout=1), best.x, atol=1e-6)


@pytest.mark.filterwarnings("ignore::regress_compat.MatlabDiffersWarning")
@given(
    st.sampled_from([name for name in CASES if name != "poisson_root"]),
    st.sampled_from([0, 2000, 1.7e9]),
    st.sampled_from([1e-18, 1, 1e12]),
)
def test_origin_and_units_change_no_error_or_bound(name, origin, unit):
    response, distr, link, options = CASES[name]
    offset = {"Offset": options.get("Offset")}
    b, dev, stats = glmfit(X, response, distr, link, **options)

    moved = (X + origin) * unit
    result = pickle.loads(pickle.dumps(glmfit(moved, response, distr, link, **options)))
    assert_allclose([*result.b[1:] * unit, result.dev], [*b[1:], dev], rtol=2e-5)
    assert_allclose(result.stats.se[1:] * unit, stats.se[1:], rtol=2e-5)
    assert_allclose(
        tuple(glmval(result.b, moved, link, result.stats, **offset)),
        tuple(glmval(b, X, link, stats, **offset)),
        rtol=2e-5,
    )


def test_bounds_follow_a_covb_that_the_user_gives():
    b, _, stats = glmfit(x, y)
    plain = glmval(b, x, "identity", stats).dyhi
    stats.covb = 4 * stats.covb
    assert_allclose(glmval(b, x, "identity", stats).dyhi, 2 * plain)
    assert_allclose(glmval(b, x, "identity", vars(stats)).dyhi, 2 * plain)

    b, _, stats = glmfit(x + 1e7, y)
    with pytest.warns(ConditioningWarning, match="too few digits"):
        glmval(b, x + 1e7, "identity", vars(stats))


@pytest.mark.parametrize(("link", "bounds"), [(-1, [1 / 3, np.inf]), (0.5, [0, 9])])
def test_bounds_stop_at_the_end_of_a_power_link(link, bounds):
    stats = {"covb": [[(2 / special.ndtri(0.975)) ** 2]], "estdisp": False, "dfe": 5}
    yhat, below, above = glmval([1], [1], link, stats, Constant="off")
    assert_allclose([*(yhat - below), *(yhat + above)], bounds)


@pytest.mark.parametrize("shape", [(6,), (6, 1)])
def test_outputs_follow_the_orientation_of_y(shape):
    b, _, stats = glmfit(x, y.reshape(shape), "poisson")
    for_each_row = [stats.resid, stats.residp, stats.residd, stats.resida, stats.wts]
    assert {values.shape for values in [*for_each_row, *glmval(b, x, "log", stats)]} == {shape}
    assert b.shape == stats.se.shape == stats.beta.shape == (2, *shape[1:])


def test_a_pickle_names_nothing_private():
    stored = pickle.dumps(glmfit(x, y, "poisson"))
    texts = [text for _, text, _ in pickletools.genops(stored) if isinstance(text, str)]
    assert {text for text in texts if "regress_compat" in text} == {"regress_compat"}


@pytest.mark.filterwarnings("ignore::regress_compat.MatlabDiffersWarning")
@pytest.mark.parametrize("far", [999999, 1e9, 1e12, 1e20])
@pytest.mark.parametrize("link", ["logit", "probit", "comploglog"])
def test_a_far_row_that_agrees_with_the_others_changes_nothing(link, far):
    outcomes = 1.0 * (MPG > 22)
    b, dev, stats = glmfit(X, outcomes, "binomial", link)
    got = glmfit(np.r_[X, [[far, 15]]], np.r_[outcomes, 0], "binomial", link)
    assert_allclose([*got.b, got.dev, *got.stats.se], [*b, dev, *stats.se], rtol=1e-6)


def test_a_far_row_that_disagrees_holds_its_slope_near_zero_and_is_no_separation():
    outcomes = 1.0 * (MPG > 22)
    b = glmfit(np.r_[X, [[1e12, 15]]], np.r_[outcomes, 1], "binomial", nargout=1)
    assert_allclose(b[[0, 2]], glmfit(TIME, outcomes, "binomial", nargout=1), rtol=1e-6)
    assert 0 < b[1] < 1e-10


def test_the_best_of_several_maxima_is_found():
    t = np.arange(7.0)
    response = np.array([9, 0.1, 0.1, 0.1, 0.1, 3, 8])
    shapes = np.exp(np.linspace(-6, 6, 120001)[:, None] * t)
    least = (response @ response - (shapes @ response) ** 2 / (shapes**2).sum(axis=1)).min()
    with pytest.warns(MatlabDiffersWarning, match="several maxima"):
        assert_allclose(glmfit(t, response, "normal", "log", B0=[-2, 0.7]).dev, least)
    assert glmfit(t, response, "normal", "log", B0=[-2, 0.7], as_matlab=True).dev > least + 1


@pytest.mark.filterwarnings("ignore::regress_compat.MatlabDiffersWarning")
@pytest.mark.parametrize("seed", [39, 60, 301])
def test_a_maximum_that_fits_only_a_few_rows(seed):
    rng = np.random.default_rng(seed)
    t = rng.normal(size=10)
    response = rng.lognormal(0, 1.2, 10)
    # Each curve is a shape from a grid, times a level that has a closed form.
    shapes = np.exp(np.linspace(-60, 60, 12_001)[:, None] * t)
    least = (response @ response - (shapes @ response) ** 2 / (shapes**2).sum(axis=1)).min()
    assert glmfit(t, response, "normal", "log").dev <= least * (1 + 1e-9)


@pytest.mark.parametrize("seed", [4, 5, 6])
def test_the_search_puts_no_pole_among_the_rows(seed):
    rng = np.random.default_rng(seed)
    t = rng.normal(size=10)
    b = glmfit(t, rng.lognormal(0, 1.2, 10), "normal", "reciprocal", nargout=1)
    assert (glmval(b, t, "reciprocal") > 0).all()


def test_unpacking_three_predictions_is_noticed():
    with pytest.warns(RegressCompatWarning, match="nargout"):
        _yhat, _lower, _upper = glmval([0, 1], [1, 2, 3], "logit")
    first, _, _ = glmval([0, 1], [0, 2, 3], "logit", nargout=1)
    assert first == 0.5


def test_glmval_matches_a_table_by_name():
    table = pd.DataFrame(X, columns=["weight", "time"])
    b, _, stats = glmfit(table, MPG, "gamma", "log")
    stats = pickle.loads(pickle.dumps(stats))
    yhat = glmval(b, table[["time", "weight"]], "log", stats).yhat
    assert_allclose(yhat, np.exp(b[0] + X @ b[1:]))
    with pytest.raises(InputError, match="do not match"):
        glmval(b, table.rename(columns={"time": "power"}), "log", stats)


@pytest.mark.parametrize("seed", [34, 63])
@pytest.mark.filterwarnings("ignore::regress_compat.MatlabDiffersWarning")
def test_the_highest_maximum_of_a_large_inverse_gaussian_sample(seed):
    u = np.linspace(0, 1, 300)
    response = np.random.default_rng(seed).gamma(0.7, 1 / 0.7, 300)
    # Each line is a shape from a grid, times a level that has a closed form.
    shapes = 1 - u + np.exp(np.linspace(-12, 12, 241))[:, None] * u
    means = shapes * ((response / shapes**2).sum(axis=1) / (1 / shapes).sum(axis=1))[:, None]
    least = ((response - means) ** 2 / means**2 / response).sum(axis=1).min()
    assert glmfit(u, response, "inverse gaussian", "identity").dev <= least * (1 + 1e-9)


@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        ([[1, 9], [3, 7], [4, 6], [10, 0]], "not the failures"),
        ([[1, 3, 4, 9], [10, 10, 10, 10]], "Transpose"),
    ],
)
def test_counts_in_another_layout_are_named(counts, cause):
    with pytest.raises(InputError, match=cause):
        glmfit([1, 2, 3, 4], counts, "binomial")
