"""Outliers, errors of forecasts, extracted text, and functions of whole tables."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import interpolate, stats

from regress_compat import InputError, ScriptError, matlab, run_script


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("v = rmoutliers([5 6 4 50 5]);", [[5, 6, 4, 5]]),
        ("v = rmoutliers([5 1; 6 2; 4 -90; 50 3; 5 2]);", [[5, 1], [6, 2], [5, 2]]),
        ("v = isoutlier([5 6 4 50 5; 1 2 3 2 NaN], 2);", [[0, 0, 0, 1, 0], [0, 0, 0, 0, 0]]),
        ("v = isoutlier(1:4, 'percentiles', [25 75]);", [[1, 0, 0, 1]]),
        ("v = rmse([1 2; 3 4], [4; 7]);", [[12.5**0.5, 6.5**0.5]]),
        ("v = mape([1 5 NaN], [2 4 1], 'omitnan');", 37.5),
        ("format +\nformat + % signs only\nv = 1 + 2;", 3),
        ("v = sumsqr([1 2; NaN 3]);", 14),
        ("[low, high] = bounds([3 NaN 1 7]); v = [low high];", [[1, 7]]),
        ("v = minmax([3 1 2; 9 8 7]);", [[1, 3], [7, 9]]),
        ("v = linsolve([2 0; 0 4], [2; 2]);", [[1], [0.5]]),
        ("v = lsqminnorm([3 4], 25);", [[3], [4]]),
        ("v = bin2dec(dec2bin(12.5));", 12),
        ("v = findstr([1 2], [1 2 1 2]);", [[1, 3]]),
        ("v = findstr('banana', \"an\");", [[2, 4]]),
        ("v = interp2([1 3; 5 7], 'bilinear');", [[1, 2, 3], [3, 4, 5], [5, 6, 7]]),
        ("v = size(interp2(magic(4), 2, 'bicubic'));", [[13, 13]]),
        ("v = dummyvar({'b'; 'a'; 'b'});", [[1, 0], [0, 1], [1, 0]]),
        ("v = dummyvar({[1; 2], {'m'; 'm'}});", [[1, 0, 1], [0, 1, 1]]),
        ("v = discretize([-1 0 1 1.5 2 NaN], [0 1 2]);", [[np.nan, 1, 2, 2, 2, np.nan]]),
        ("v = findgroups({'b', '', 'a', 'b'});", [[2, np.nan, 1, 2]]),
        ("v = findgroups(categorical({'b'; 'a'}, {'c', 'b', 'a'}));", [[1], [2]]),
        ("v = splitapply(@(a, b) sum(a .* b), 1:3, [4 5 6], [2 1 2]);", [[10, 22]]),
        ("[~, v] = splitapply(@max, [1; 9; 3; 7], [1; 1; 2; NaN]);", [[2], [1]]),
        ("v = grpstats([1 2; 3 NaN; 8 9], {'b'; 'b'; 'a'});", [[2, 2], [8, 9]]),
        ('v = size(extract("none", digitsPattern));', [[0, 1]]),
        ("v = full([1 2]) + issparse(1);", [[1, 2]]),
        ("v = str2num(char(extract({'wine12', 'wine7'}, digitsPattern)));", [[12], [7]]),
        ("v = double(extract('a1 b22', digitsPattern) + \"\");", [[1], [22]]),
        ('v = double(extract(["1-2"; "3-4"], digitsPattern));', [[1, 2], [3, 4]]),
        ('v = double(extractBetween("f(1) g(25)", "(", ")"));', [[1], [25]]),
        ("T = normalize(table([1; 2; 3], [6; 4; 2])); v = T{:,:};", [[-1, 1], [0, 0], [1, -1]]),
        ("T = fillmissing(table([1; NaN; 3]), 'linear'); v = T{:,:};", [[1], [2], [3]]),
        ("T = flipud(sqrt(table([1; 4], [9; 16]))); v = T{:,:};", [[2, 4], [1, 3]]),
        ('T = table(1, 2); T.Properties.VariableNames(2) = "b"; v = T.b;', 2),
        ("v = linprog(-1, 1, 3, [], [], 0, 9, 1, optimset('Display', 'off'));", 3),
    ],
)
def test_values(code, expected):
    value = run_script(code).v
    assert np.shape(value) == np.shape(expected)
    assert_allclose(value, expected, atol=1e-12)


@pytest.mark.parametrize("seed", range(5))
def test_the_bounds_of_outliers_are_scipys(seed):
    A = 1e9 + np.random.default_rng(seed).standard_t(2, (41, 3))
    low, high = np.percentile(A, [25, 75], axis=0, method="hazen")
    uppers = {
        "median": np.median(A, 0) + 3 * stats.median_abs_deviation(A, scale="normal"),
        "mean": A.mean(0) + 3 * A.std(0, ddof=1),
        "quartiles": high + 1.5 * (high - low),
    }
    for method, upper in uppers.items():
        found, L, U, _ = matlab.isoutlier(A, method, nargout=4)
        assert_allclose(U, upper, rtol=1e-14)
        assert_array_equal(found, (A < L) | (upper < A))


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("isoutlier(1:9, 'grubbs')", "the method must be one of"),
        ("isoutlier(1:9, 'median', 'SamplePoints', 1:9)", "'SamplePoints' is not supported"),
        ('extract(["1 2", "3"], digitsPattern)', "one gives 1 and another 2"),
        ("normalize(table([1; 2]), 2)", "a table takes no dimension"),
        ("x = 1:3; x(0)", "MATLAB counts from 1"),
    ],
)
def test_refusals(code, message):
    with pytest.raises(ScriptError, match=message):
        run_script(code)


def test_rmpath_undoes_addpath(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "twice.m").write_text("function y = twice(x)\ny = 2*x;")
    (tmp_path / "main.m").write_text("addpath lib\na = twice(2);\nrmpath lib\nb = twice(2);")
    with pytest.raises(ScriptError, match="line 4") as caught:
        run_script(tmp_path / "main.m")
    assert caught.value.workspace["a"] == 4


def test_a_spline_surface_keeps_a_cubic():
    code = """
    x = [0 1 3 4 7]; y = [2 3 5 6]; f = @(x, y) x'.^3 * (y.^2 - y) + x' * y.^3;
    v = fnval(csape({x, y}, f(x, y)), {0:0.5:7, 1:6}); exact = f(0:0.5:7, 1:6);
    """
    workspace = run_script(code)
    assert_allclose(workspace.v, workspace.exact, atol=1e-9)


def test_a_spline_surface_is_scipys():
    random = np.random.default_rng(0)
    x, y, xq, yq = [np.sort(random.random(count)) for count in (7, 5, 4, 3)]
    xq = np.clip(xq, x[0], x[-1])
    yq = np.clip(yq, y[0], y[-1])
    Z = random.random((7, 5))
    code = "v = fnval(csape({x, y}, Z, 'not-a-knot'), {xq, yq});"
    v = run_script(code, x=x, y=y, Z=Z, xq=xq, yq=yq).v
    assert_allclose(v, interpolate.RectBivariateSpline(x, y, Z)(xq, yq), atol=1e-9)


def test_each_name_is_the_librarys_own():
    assert {getattr(matlab, name).__module__ for name in matlab.__all__} == {matlab.__name__}


@pytest.mark.parametrize("seed", range(3))
def test_statistics_of_groups_are_numpys(seed):
    random = np.random.default_rng(seed)
    X = 2000 + random.normal(size=(40, 2))
    X[3, 0] = np.nan
    group = random.permutation(np.arange(40) % 4) * 10
    functions = {
        "mean": np.nanmean,
        "median": np.nanmedian,
        "min": np.nanmin,
        "max": np.nanmax,
        "var": lambda X, axis: np.nanvar(X, axis, ddof=1),
        "sem": lambda X, axis: stats.sem(X, axis, nan_policy="omit"),
        "range": lambda X, axis: np.nanmax(X, axis) - np.nanmin(X, axis),
    }
    results = matlab.grpstats(X, group, list(functions), nargout=len(functions))
    for result, function in zip(results, functions.values(), strict=True):
        assert_allclose(result, [function(X[group == each], axis=0) for each in (0, 10, 20, 30)])


def test_a_flat_vector_beside_a_square_matrix_is_refused():
    A = np.array([[1.0, 2], [3, 6]])
    sums = matlab.sum(A)
    for call in (lambda: matlab.bsxfun(matlab.rdivide, A, sums), lambda: matlab.max(sums, A)):
        with pytest.raises(InputError, match="row or a column"):
            call()
    assert matlab.rdivide(A, sums[None, :]).tolist() == [[0.25, 0.25], [0.75, 0.75]]


def test_a_data_frame_stands_for_its_numbers_where_no_table_is_taken():
    frame = pytest.importorskip("pandas").DataFrame([[1, 2.5], [2, 1.0], [4, 7.0], [5, 3.0]])
    np.testing.assert_allclose(matlab.corr(frame), frame.corr())
    np.testing.assert_allclose(matlab.cov(frame), frame.cov())
    assert list(matlab.head(frame, 2, nargout=1)) == ["0", "1"]


@pytest.mark.parametrize("name", ["grpstats", "rmse", "mldivide", "minus"])
def test_the_same_rows_in_another_order_are_refused(name):
    y = pytest.importorskip("pandas").Series([3.0, 1.0, 2.0])
    with pytest.raises(InputError, match="indexes"):
        getattr(matlab, name)(y, y.sort_values())
    assert matlab.ismember(y, y.sort_values()).all()
