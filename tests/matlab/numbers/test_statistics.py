"""Statistics against SciPy, NumPy and their definitions, on data in awkward units."""

import statistics

import numpy as np
import pytest
from hypothesis import given, strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, signal, stats

from regress_compat import InputError, matlab, run_script

NAN = np.nan


@st.composite
def samples(draw, least=6, most=30):
    """Well-scaled data, and exactly the same as timestamps, years and tiny and huge amounts."""
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    rows = draw(st.integers(least, most))
    plain = np.round(random.normal(size=(rows, 4)) @ random.normal(size=(4, 4)) * 2**20)
    return plain, plain * [1, 2.0**-20, 2.0**-90, 2.0**60] + [1.7e12, 2020, 0, 0]


def test_variances_of_whole_numbers_are_exact():
    assert (matlab.var([1, 3]), matlab.std([1, 4, 7]), matlab.cov([1, 4, 7])) == (2, 3, 9)
    assert matlab.var([0.1] * 7) == 0
    assert matlab.var([1, 2, 4], [1, 1, 2]) == 1.6875


@given(samples())
def test_moments_keep_their_digits(sample):
    plain, X = sample
    assert_allclose(matlab.var(X), [statistics.variance(each) for each in X.T], rtol=1e-12)
    assert_allclose(matlab.skewness(X, 0), stats.skew(plain, bias=False), atol=1e-8)
    assert_allclose(matlab.kurtosis(X), stats.kurtosis(plain, fisher=False), rtol=1e-8)
    assert_allclose(matlab.normalize(X), stats.zscore(plain, ddof=1), atol=1e-8)
    assert_allclose(matlab.corr(X), np.corrcoef(plain.T), atol=1e-12)
    assert_allclose(matlab.detrend(X)[:, 0], signal.detrend(plain[:, 0]), atol=1e-3)


@given(samples(), st.floats(0, 100))
def test_percentiles_with_gaps(sample, p):
    X = sample[0]
    X[0, 1] = X[3, 1] = NAN
    assert_allclose(matlab.prctile(X, p), np.nanpercentile(X, p, 0, method="hazen"), atol=1e-7)
    assert_allclose(matlab.iqr(X), stats.iqr(X, 0, nan_policy="omit", interpolation="hazen"))
    assert_allclose(matlab.nanmedian(X), np.nanmedian(X, 0))
    assert_allclose(matlab.nanmean(X, 2), np.nanmean(X, 1))
    assert_allclose(matlab.nanstd(X), np.nanstd(X, 0, ddof=1))
    assert_allclose(matlab.nanvar(X, 1), np.nanvar(X, 0))
    assert_allclose(matlab.cov(X, "omitrows"), np.cov(np.delete(X, [0, 3], 0).T))
    assert_allclose(matlab.cov(X, "partialrows")[0, 0], X[:, 0].var(ddof=1))


@pytest.mark.parametrize("name", ["median", "mode", "var", "std", "iqr", "cov", "skewness"])
def test_nothing_has_no_statistic(name):
    assert np.isnan(getattr(matlab, name)([]))


def test_two_empty_variables_are_still_two():
    assert_array_equal(matlab.cov([], []), np.full((2, 2), NAN))


@given(samples(), st.sampled_from(["both", "left", "right"]))
def test_tests_and_their_tails(sample, tail):
    x, y = sample[0].T[:2]
    side = {"both": "two-sided", "left": "less", "right": "greater"}[tail]
    expected = stats.pearsonr(x, y, alternative=side)
    assert_allclose(matlab.corr(x, y, Tail=tail, nargout=2), tuple(expected), rtol=1e-7)
    expected = stats.kendalltau(x, y, method="exact", alternative=side)
    assert_allclose(matlab.corr(x, y, Type="Kendall", Tail=tail, nargout=2), tuple(expected))

    for ours, expected in [
        (matlab.ttest(x, 5, Tail=tail, nargout=4), stats.ttest_1samp(x, 5, alternative=side)),
        (
            matlab.ttest2(x, y[1:], Tail=tail, nargout=4),
            stats.ttest_ind(x, y[1:], alternative=side),
        ),
        (
            matlab.ttest2(x, y, 0.05, tail, "unequal", nargout=4),
            stats.ttest_ind(x, y, equal_var=False, alternative=side),
        ),
    ]:
        h, p, ci, details = ours
        assert_allclose([p, details.tstat, details.df], [expected[1], expected[0], expected.df])
        assert_allclose(ci, expected.confidence_interval())
        assert h == (expected.pvalue <= 0.05)


@pytest.mark.parametrize("kind", ["Spearman", "Kendall"])
def test_few_tied_observations_are_permuted(kind):
    x = [1, 2, 2, 4, 5]
    y = [2, 1, 3, 3, 9]
    function = stats.spearmanr if kind == "Spearman" else stats.kendalltau
    test = stats.permutation_test([y], lambda y: function(x, y)[0], permutation_type="pairings")
    assert_allclose(matlab.corr(x, y, Type=kind, nargout=2), [test.statistic, test.pvalue])


def test_rank_correlations_of_many_observations():
    """The p-values are those of R's cor.test, with continuity = TRUE for Kendall."""
    x = np.arange(1, 21)
    y = x * 8 % 23
    assert_allclose(matlab.corr(x, y, Type="Spearman", nargout=2), [0.368421053, 0.110623298])
    assert_allclose(
        matlab.corr(x // 3, y // 4, Type="Spearman", nargout=2), [0.161602063, 0.496082116]
    )
    assert_allclose(
        matlab.corr(x // 3, y // 4, Type="Kendall", nargout=2), [0.1246428, 0.504378704]
    )


@pytest.mark.parametrize("name", ["cov", "corr", "corrcoef", "partialcorr"])
@pytest.mark.parametrize("shape", [(9, 5), (300, 37)])
def test_matrices_are_exactly_symmetric_so_that_eig_sorts_them(name, shape):
    result = getattr(matlab, name)(np.random.default_rng(0).normal(size=shape))
    assert_array_equal(result, result.T)


def test_pairwise_rows():
    X = np.array([[1, 2, NAN], [2, 1, 4], [NAN, 5, 1], [4, 4, 2], [5, 9, 7]])
    rho = matlab.corr(X, Rows="pairwise")
    assert rho[0, 1] == pytest.approx(stats.pearsonr([1, 2, 4, 5], [2, 1, 4, 9])[0])
    assert np.isnan(matlab.corr(X)[0, 1])


@given(samples(least=8))
def test_partial_correlations_are_those_of_residuals(sample):
    plain, X = sample
    controls = np.column_stack([np.ones(len(X)), plain[:, 2:] / 2**20])
    residuals = plain[:, :2] - controls @ np.linalg.lstsq(controls, plain[:, :2])[0]
    rho = np.corrcoef(residuals.T)[0, 1]
    degrees = len(X) - 4
    p = 2 * stats.t.sf(abs(rho) * np.sqrt(degrees / (1 - rho**2)), degrees)
    repeated = np.column_stack([X, X[:, 3], np.ones(len(X))])
    for arguments in [(X,), (repeated,), (X[:, :2], repeated[:, 2:])]:
        ours = np.array(matlab.partialcorr(*arguments, nargout=2))
        assert_allclose(ours[:, 0, 1], [rho, p], rtol=1e-5)


@given(samples(least=3, most=12), st.booleans())
def test_principal_components(sample, is_economical):
    X = sample[0]
    with_gap = np.vstack([X, [1, 2, NAN, 4]])
    coeff, score, latent, tsquared, explained, mu = matlab.pca(
        with_gap, Economy=is_economical, nargout=6
    )
    count = min(len(X) - 1, 4) if is_economical else 4
    variances = np.linalg.eigvalsh(np.cov(X.T))[::-1]
    assert_allclose(latent, variances[:count], atol=1e-12 * variances[0])
    assert_allclose(score[:-1] @ coeff.T + mu, X, atol=1e-6)
    assert (coeff.max(axis=0) == np.abs(coeff).max(axis=0)).all()
    assert np.isnan(score[-1]).all() and explained.sum() == pytest.approx(100)
    assert np.nansum(tsquared) == pytest.approx((len(X) - 1) * min(len(X) - 1, 4))


@pytest.mark.parametrize("A", [[[0.8, 0.5], [0.7, 0.4], [0.6, -0.6]], [[0.8, 0.5], [0.8, -0.5]]])
def test_varimax_finds_the_best_angle(A):
    def criterion(B):
        return np.var(B**2 / (B**2).sum(axis=1, keepdims=True), axis=0).sum()

    def loss(angle):
        rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        return -criterion(A @ rotation)

    B, T = matlab.rotatefactors(A, nargout=2)
    assert_allclose(B, A @ T)
    assert criterion(B) == pytest.approx(
        -optimize.fminbound(loss, 0, np.pi / 2, full_output=True)[1]
    )


def test_analysis_of_variance_of_timestamps_with_gaps():
    y = np.array([1, 4, 2, NAN, 7, 9, 8, 3, 30])
    p, table, details = matlab.anova1(y + 1.7e12, [5, 5, 5, 2, 2, 2, 9, 9, NAN], "off", nargout=3)
    assert p == pytest.approx(stats.f_oneway([1, 4, 2], [7, 9], [8, 3]).pvalue, rel=1e-10)
    assert (table[1][0], details.gnames, details.n.tolist()) == ("Groups", list("259"), [2, 3, 2])


def test_counts_and_dummies(capsys):
    assert matlab.tabulate([3, 1, 3, 3, NAN]).tolist() == [[1, 1, 25], [2, 0, 0], [3, 3, 75]]
    run_script("tabulate({'b', 'a', 'b', 'b'})")
    assert capsys.readouterr().out.split()[3:] == ["b", "3", "75.00%", "a", "1", "25.00%"]
    assert_array_equal(matlab.dummyvar([3, 1, NAN]), [[0, 0, 1], [1, 0, 0], [NAN] * 3])


def test_windows_and_their_ends():
    x = [4, 8, 6, NAN, -2, -3]
    assert_array_equal(matlab.movmean(x, 2, "omitnan"), [4, 6, 7, 6, -2, -2.5])
    assert_array_equal(matlab.movsum(x, 3, Endpoints="discard"), [18, NAN, NAN, NAN])
    assert_array_equal(matlab.movmin(x, 3, Endpoints=1), [1, 4, 6, -2, -3, -3])
    assert_array_equal(matlab.movmax(x, 99), [8] * 6)
    assert_array_equal(matlab.smooth(x, 4), [4, 6, 7, 2, -2.5, -3])


@given(samples(least=9))
def test_local_fits(sample):
    y = sample[0][:, 0]
    assert_allclose(matlab.smooth(y, 7, "sgolay", 3), signal.savgol_filter(y, 7, 3), atol=1e-6)
    x = sample[0][:, 1]
    for method, degree in [("lowess", 1), ("loess", 2)]:
        expected = []
        for centre in x:
            d = np.abs(x - centre)
            weights = np.clip(1 - (d / np.sort(d)[6]) ** 3, 0, 1) ** 3
            expected.append(np.polyfit(x - centre, y, degree, w=np.sqrt(weights))[-1])
        assert_allclose(matlab.smooth(x + 1.7e12, y, 7, method), expected, atol=1e-3)


def test_filling_and_dropping():
    x = [NAN, 1, NAN, 5, NAN]
    assert_array_equal(matlab.fillmissing(x, "linear"), [-1, 1, 3, 5, 7])
    assert_array_equal(matlab.fillmissing(x, "previous"), [NAN, 1, 1, 5, 5])
    assert_array_equal(matlab.fillmissing(x, "next"), [1, 1, 5, 5, NAN])
    assert_array_equal(matlab.fillmissing(x, "nearest"), [1, 1, 5, 5, 5])
    assert_array_equal(matlab.fillmissing(x, "movmean", 3), [1, 1, 3, 5, 5])
    assert_array_equal(
        matlab.fillmissing([[NAN, 1], [2, NAN]], "constant", [7, 8]), [[7, 1], [2, 8]]
    )
    assert matlab.rmmissing(["a", "", "b"]) == ["a", "b"]


def test_scaling():
    X = np.array([[1.0, 5], [2, 5], [NAN, 5], [5, 5]])
    assert_array_equal(matlab.normalize(X, "range", [2, 10]), [[2, 2], [4, 2], [NAN, 2], [10, 2]])
    assert_array_equal(matlab.normalize(X, "zscore", "robust")[:, 0], [-1, 0, NAN, 3])
    assert_array_equal(matlab.normalize(X, "norm", 1)[0], [0.125, 0.25])
    assert_array_equal(matlab.normalize(X, 2, "center", "mean", "scale", 2)[0], [-1, 1])
    Y, settings = matlab.mapminmax(X.T, nargout=2)
    assert_array_equal(Y, [[-1, -0.5, NAN, 1], [5, 5, 5, 5]])
    assert_array_equal(matlab.mapminmax("reverse", Y, settings), X.T)


def test_distributions_by_name():
    assert matlab.cdf("Normal", 30, 0, 2, "upper") == pytest.approx(stats.norm.sf(15), rel=1e-12)
    assert matlab.pdf("T", 2, 1e9) == pytest.approx(stats.norm.pdf(2))
    assert matlab.icdf("chi2", 0.95, 3) == pytest.approx(stats.chi2.ppf(0.95, 3))
    interval = matlab.normfit([1, 2, 6], nargout=4)[3]
    assert_allclose(interval, np.sqrt(14 / stats.chi2.ppf([0.975, 0.025], 2)))


def test_clusters_and_autocorrelations():
    tree = matlab.linkage([[0, 0], [10, 0], [1, 0], [12, 0], [30, 0]])
    assert matlab.cluster(tree, "maxclust", 3).tolist() == [1, 2, 1, 2, 3]
    assert len(set(matlab.cluster(tree, Cutoff=1.5, Criterion="distance"))) == 4
    assert_allclose(matlab.autocorr([1, 2, 3, 4], NumLags=2), [1, 0.25, -0.3])


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("var", (np.eye(3), 2), "w must be 0, 1"),
        ("corr", ([1, 2, 3], [1, 2]), "3 and 2"),
        ("pca", (np.eye(3), "Algorithm", "als"), "als"),
        ("smooth", ([1, 2, 3], 3, "rloess"), "rloess"),
        ("quantile", ([1, 2], 1.5), "from 0 to 1"),
        ("prctile", ([1, 2], 50, "Method", "approximate"), "Method"),
        ("dummyvar", ([0, 1],), "positive whole"),
        ("cdf", ("Weibull", 1), "Weibull"),
    ],
)
def test_refusals(name, arguments, message):
    with pytest.raises(InputError, match=message):
        getattr(matlab, name)(*arguments)


@pytest.mark.parametrize("dtype", [None, object, "string", "category"])
def test_a_gap_in_a_column_of_texts_is_missing(dtype):
    labels = ["a", "a", None, "b", "b"]
    if dtype is not None:
        labels = pytest.importorskip("pandas").Series(labels, dtype=dtype)
    assert matlab.ismissing(labels).tolist() == [False, False, True, False, False]
    assert matlab.rmmissing(labels) == ["a", "a", "b", "b"]
    assert matlab.grpstats([1, 2, 9, 4, 5], labels).tolist() == [1.5, 4.5]


def test_a_list_beside_a_text_is_no_gap():
    assert matlab.numel(["a", [[1], [1, 2]]]) == 2
