"""`check_port` on ports as people write them: no false pass, and no false alarm."""

import pickle

import numpy as np
import pytest
from hypothesis import given, strategies as st

from regress_compat import FileError, InputError, InputTypeError, ScriptError, check_port
from regress_compat._scripts.checking.comparing.numbers import Tolerance, agree
from regress_compat._scripts.checking.comparing.plain import plain_python
from regress_compat._scripts.checking.comparing.values import compare_values

DATA = "x = (1:7)'; y = [2.1 3.9 6.2 7.8 10.4 11.7 14.9]';\n"
PORTED = "import numpy as np; x = np.r_[1:8]; y = np.r_[2.1, 3.9, 6.2, 7.8, 10.4, 11.7, 14.9]\n"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(script_lines, port_lines, **options):
    """The data are on line 1 of each side."""
    return check_port(DATA + "\n".join(script_lines), PORTED + "\n".join(port_lines), **options)


def found(result):
    return [(each.name, each.line, each.trap) for each in result.differences]


def test_the_report():
    result = check(
        ["z = y(1:3) / std(y);", "total = sum(z);", "slope = 2;", "f = @(t) t;"],
        ["z = y[:3] / y.std()", "total = z.sum()", "gradient = 2"],
    )
    assert not result
    assert str(result) == (
        "Mismatch from line 2 on. 2 variables agree.\n\n"
        "Line 2: z = y(1:3) / std(y);\n"
        "Port, line 2: z = y[:3] / y.std()\n"
        "  z differs in 3 of 3 entries: (1) is 0.46606, but in Python 0.5034.\n"
        "    MATLAB     0.46606     0.86554       1.376\n"
        "    Python      0.5034     0.93489      1.4862\n"
        "  Likely trap: NumPy and SciPy divide by n, and MATLAB by n − 1. Add ddof=1.\n\n"
        "Computed from what differs, and so different: total.\n"
        "Not compared: slope (the port has no such name, but its gradient has this value).\n"
        "Not compared: f (it is a function)."
    )
    assert str(pickle.loads(pickle.dumps(result))) == str(result)


def test_the_step_at_fault_of_a_variable_that_is_set_again():
    result = check(
        ["x = x - mean(x);", "x = x / std(x);", "b = x \\ y;", "x = 0:2;", "yy = b * x;"],
        ["x = x - x.mean()", "x = x / x.std()", "b = x@y / (x@x)", "x = np.r_[:3]", "yy = b * x"],
    )
    assert found(result) == [("x", 3, "n for n - 1")]
    assert result.following == ["b", "yy"]


def test_a_wrong_result_that_is_overwritten_is_no_pass():
    result = check(
        ["p = polyfit(x, y, 1);", "p = polyfit(x, y, 2);"],
        ["p = np.polyfit(x, y, 1)[::-1]", "p = np.polyfit(x, y, 2)"],
    )
    assert found(result) == [("p", 2, "reversed")]


def test_another_style_is_no_difference():
    script = [
        "u = x - mean(x); u = u / std(u);",
        "e = zeros(7, 1); best = inf; s = 0;",
        "for i = 1:7, k = x ~= i; p = polyfit(x(k), y(k), 1); e(i) = y(i) - polyval(p, i);",
        "  if abs(e(i)) < best, best = abs(e(i)); end",
        "end",
        "for j = 1:7, d = y(j) - 8; s = s + d^2; end",
        "lambda = half(4); tic; t = toc; fprintf('s = %.4f after %g\\n', s, t)",
        "function y = half(x), y = x / 2; end",
    ]
    port = [
        "def half(x):\n    y = x / 2\n    return y",
        "def analyse():",
        "    u = (x - x.mean()) / x.std(ddof=1); e = []; best = None",
        "    for i in range(7):",
        "        k = np.arange(7) != i; p = np.polyfit(x[k], y[k], 1)",
        "        e.append(y[i] - np.polyval(p, i + 1))",
        "        best = min(map(abs, e))",
        "    d = y - 8; s = d @ d; lambda_ = half(4); t = 0.5",
        "    print(f's = {s:.2f} after {t}')",
        "if __name__ == '__main__':\n    analyse()",
    ]
    result = check(script, port)
    assert result, result
    assert sorted(result.agreeing) == ["best", "e", "k", "lambda", "p", "s", "u", "x", "y"]
    assert sorted(result.not_compared) == ["d", "i", "j", "t"]


@pytest.mark.parametrize(("second", "names"), [("y[2]", []), ("y[1]", ["z"])])
def test_an_array_that_the_port_makes_at_its_full_size(second, names):
    script = ["z(1) = y(1);", "z(2) = y(3); z(3) = y(5)"]
    result = check(script, ["z = np.zeros(3)", "z[0] = y[0]", f"z[1] = {second}", "z[2] = y[4]"])
    assert [each.name for each in result.differences] == names


def test_in_a_loop_the_first_pass_that_differs_counts():
    result = check(
        [
            "s = 0; c = 0;\nfor i = 2:4\nt = s + 1;\nu = std(y(1:i));\ns = s + u * t;\nend",
            "for i = 1:7, c = c + y(i); end",
        ],
        [
            "s = c = 0\nfor i in 2, 3, 4:\n t = s + 1\n u = y[:i].std()\n s += u * t",
            "for i in range(1, 7): c += y[i - 1]",
        ],
    )
    assert found(result) == [("u", 5, "n for n - 1"), ("c", 8, "range end")]
    assert result.following == ["s", "t"]


def test_a_loop_that_only_ends_rightly_is_no_pass():
    result = check(
        ["for i = 1:3, m = mean(y(i:end)), end"], ["for i in range(1, 3): m = y[i:].mean()"]
    )
    assert found(result) == [("m", 2, "index off by one")]


def test_the_line_that_set_the_wrong_entry():
    result = check(
        ["v = zeros(1, 3);", "v(1) = 1;", "v(2) = 2;", "v(3) = 3;"],
        ["v = np.array([1, 0, 0])", "v[1] = 5", "v[2] = 3"],
    )
    assert [(each.line, each.port_line) for each in result.differences] == [(4, 3)]


def test_the_last_step_of_an_iteration_is_rounding():
    script = ["a = 1;", "for k = 1:6, step = (a^2 - 2) / (2 * a); a = a - step; end"]
    assert check(script, ["a = 1", "for k in range(6): step = a / 2 - 1 / a; a -= step"])


@pytest.mark.parametrize("fit", ["polyfit(t, y, 2)", "[t.^2 t t.^0] \\ y"])
def test_a_coefficient_that_is_tiny_beside_the_others_is_compared(fit):
    script = ["t = 1e7 * x;", f"p = {fit};"]
    port = ["t = 1e7 * x", "p = np.polyfit(t, y, 2)"]
    assert check(script, port)
    assert [each.name for each in check(script, [*port, "p[0] = 0"]).differences] == ["p"]


@pytest.mark.parametrize(("divisor", "is_right"), [(5, True), (7, False)])
def test_the_variance_in_stats_is_compared_in_small_units(divisor, is_right):
    script = ["v = (x + y / 1e4) * 1e-6;", "[b, ~, ~, ~, stats] = regress(v, [x.^0 x]);"]
    port = [
        "from scipy.stats import f",
        "v = (x + y / 1e4) * 1e-6; b = np.polyfit(x, v, 1)[::-1]",
        "sse = np.sum((v - b[0] - b[1] * x) ** 2); sst = 7 * v.var(); F = 5 * (sst / sse - 1)",
        f"stats = [1 - sse / sst, F, 1 - f.cdf(F, 1, 5), sse / {divisor}]",
    ]
    assert bool(check(script, port)) == is_right


@pytest.mark.parametrize(("level", "is_right"), [(10, True), (20, False)])
def test_a_timestamp_is_judged_by_the_span_of_the_data(level, is_right):
    script = ["t = 1.7e9 + 60 * x; p = polyfit(t, y, 1); reached = (10 - p(2)) / p(1);"]
    port = [f"t = 1.7e9 + 60 * x; p = np.polyfit(t, y, 1); reached = ({level} - p[1]) / p[0]"]
    assert bool(check(script, port)) == is_right


@pytest.mark.parametrize(("factor", "is_right"), [(2, True), (2.05, False)])
def test_a_year_from_a_solver_is_judged_by_the_span_of_the_data(factor, is_right):
    script = [
        "t = 2000 + x; b = nlinfit(t, y, @(b, t) b(1) * exp(b(2) * (t - 2000)), [3 0.2]);",
        "fprintf('doubles by %.2f\\n', 2007 + log(2) / b(2))",
    ]
    port = [
        "from scipy.optimize import curve_fit",
        "t = 2000 + x; b = curve_fit(lambda t, a, k: a * np.exp(k * (t - 2000)), t, y, [3, .2])[0]",
        f"print('doubles by %.2f' % (2007 + np.log({factor}) / b[1]))",
    ]
    assert bool(check(script, port)) == is_right


def test_large_printed_counts_must_be_equal():
    script = ["n = 2500000; fprintf('total %d\\n', n + 1)"]
    assert check(script, ["n = 2500000; print('total', n + 1)"])
    assert not check(script, ["n = 2500000; print('total', n + 2)"])


def test_a_small_variable_in_brackets_beside_a_large_one_is_compared():
    script = ["C = 4.7e-12; R = 1e6; both = [R C];"]
    assert check(script, ["C = 4.7e-12; R = 1e6; both = [R, C]"])
    assert not check(script, ["C = 4.7e-12; R = 1e6; both = [R, 1000 * C]"])


@pytest.mark.parametrize(("terms", "is_right"), [("I(x**2) + x + g", True), ("x + g", False)])
def test_the_terms_of_a_statsmodels_formula_may_be_in_another_order(terms, is_right):
    pytest.importorskip("statsmodels")
    script = [
        "g = {'a'; 'b'; 'b'; 'a'; 'b'; 'a'; 'a'};",
        "mdl = fitlm(table(x, g, y), 'y ~ x^2 + g');",
    ]
    port = [
        "import pandas as pd, statsmodels.formula.api as smf",
        f"mdl = smf.ols('y ~ {terms}', pd.DataFrame(dict(x=x, y=y, g=list('abbabaa')))).fit()",
    ]
    result = check(script, port)
    assert bool(result) == is_right
    assert ("mdl" in result.agreeing) == is_right


@pytest.mark.parametrize(("function", "is_right"), [("mean", True), ("median", False)])
def test_a_small_column_beside_timestamps_is_compared(function, is_right):
    script = ["D = [1.7e12 + x, y / 100]; m = mean(D);"]
    port = [f"D = np.c_[1.7e12 + x, y / 100]; m = np.{function}(D, axis=0)"]
    assert bool(check(script, port)) == is_right


@pytest.mark.parametrize(("origin", "is_right"), [(2000, True), (0, False)])
def test_normalised_curves_differ_by_their_means(origin, is_right):
    script = ["f = fit(2000 + x, y, 'poly1', 'Normalize', 'on');"]
    port = [
        "from regress_compat import fit",
        f"f = fit({origin} + x, y, 'poly1', Normalize='on', nargout=1)",
    ]
    assert bool(check(script, port)) == is_right


def test_the_least_eigenvalue_of_dependent_columns_is_noise():
    script = ["X = [x / 3, y, x / 3 + y]; e = eig(cov(X));"]
    port = ["X = np.c_[x / 3, y, x / 3 + y]; e = np.linalg.eigvalsh(np.cov(X.T)); e[0] = -3e-15"]
    assert check(script, port)


def test_independent_faults_are_all_reported():
    script = [
        "[m, k] = max(y);",
        "w = x(k - 1);",
        "s.a = std(y);",
        "s.b = 1;",
        "v = x / 2;",
        "z = v; z(1) = 0;",
        "n = x / 4;",
        "h = zeros(7, 1); h(:) = y;",
    ]
    port = [
        "k = y.argmax(); m = y[k]; w = x[k - 2]",
        "s = {'a': y.std(), 'b': 1}",
        "v = x / 2; z = v; z[0] = 0",
        "n = x / 4; n = n * 2",
        "h = np.zeros_like(x); h[:] = y",
    ]
    assert found(check(script, port)) == [
        ("k", 2, "position from 0"),
        ("w", 3, "index off by one"),
        ("s", 4, "n for n - 1"),
        ("v", 6, "shared array"),
        ("n", 8, "changed later"),
        ("h", 9, "integer array"),
    ]


def test_rounding_errors_are_no_difference_but_tiny_units_are():
    script = [
        "X = [ones(7, 1) x x.^2]; b = X \\ (2 * x); r = 2 * x - X * b; sse = r' * r;",
        "m = sum(y - mean(y));",
        "c = y * 1e-18; d = c - mean(c); big = [1e6 1e-6];",
    ]
    port = [
        "X = np.c_[np.ones(7), x, x**2]; b = np.linalg.inv(X.T @ X) @ X.T @ (2 * x)",
        "r = 2 * x - X @ b; sse = r @ r; m = 1e-14",
        "c = y * 1e-18; d = c - np.median(c); big = [1e6, 2e-6]",
    ]
    result = check(script, port)
    assert [each.name for each in result.differences] == ["d", "big"]
    assert {"b", "r", "sse", "m"} <= set(result.agreeing)


def test_other_libraries(tmp_path):
    pytest.importorskip("statsmodels")
    (tmp_path / "sales.csv").write_text("Year,Total Sales,Kind\n1,2.1,a\n2,3.9,b\n3,6.2,a\n")
    script = [
        "T = readtable('sales.csv'); kinds = T.Kind; mdl = fitlm(x, y); bare = fitlm(x, y);",
        "[beta, r] = nlinfit(x, y, @(b, x) b(1) * x.^b(2), [1 1]); stats = 3;",
    ]
    port = [
        "import pandas as pd, statsmodels.api as sm; from scipy import optimize, stats",
        "T = pd.read_csv('sales.csv'); kinds = T.Kind",
        "mdl = sm.OLS(y, sm.add_constant(x)).fit(); bare = sm.OLS(y, x).fit()",
        "beta, _ = optimize.curve_fit(lambda x, a, b: a * x**b, x, y)",
        "r = y - beta[0] * x**beta[1]",
    ]
    result = check(script, port)
    assert found(result) == [("bare", 2, "no constant")]
    assert result.agreeing == ["x", "y", "T", "kinds", "mdl", "beta", "r"]
    assert list(result.not_compared) == ["stats"]


def test_a_number_that_is_only_printed():
    result = check(["fprintf('sd = %.4f\\n', std(y))"], ["print(f'sd = {y.std():.2f}')"])
    assert found(result) == [("", 2, None)]
    assert "'sd = 4.5059', but the Python prints 'sd = 4.17'" in str(result)


def test_a_port_that_stops():
    result = check(["x = x / 2;", "q = x.^2;", "x = x + 1;"], ["x = x / 2", "q = x^2", "x = x + 1"])
    assert not result and not result.differences
    assert "its line 3: q = x^2" in result.error and "A power is x**2" in result.error
    assert result.not_compared == {"q": "the port stopped without setting it"}


def test_nothing_compared_is_no_pass():
    result = check_port("for i = 1:3, end\nf = @sin;", "i = 3; f = abs")
    assert not result
    assert str(result).startswith("Nothing could be compared.")


def test_tolerance():
    assert found(check(["a = pi;"], ["a = 3.1416"])) == [("a", 2, "few digits")]
    assert check(["a = pi;"], ["a = 3.1416"], tolerance=1e-4)


def test_bad_input(tmp_path):
    (tmp_path / "a.m").write_text("x = 1;")
    with pytest.raises(ScriptError, match="line 1"):
        check_port("x = [1 2] * [3 4];", "x = 1")
    with pytest.raises(FileError, match=r"no file 'b\.py'"):
        check_port("a.m", "b.py")
    with pytest.raises(FileError, match=r"Name the \.m file first"):
        check_port("a.m", "a.m")
    with pytest.raises(InputTypeError, match="it is a int"):
        check_port("a.m", 3)
    with pytest.raises(InputError, match="tolerance"):
        check_port("a.m", "x = 1", tolerance=2)


@given(st.integers(0, 1000), st.integers(-60, 60), st.sampled_from([0, 2000, 1.7e9]))
def test_units_and_origin_never_hide_a_difference(seed, exponent, origin):
    generator = np.random.default_rng(seed)
    units = 10.0 ** (exponent + generator.integers(-3, 4, 3))
    steps = generator.uniform(1, 2, (8, 3)).cumsum(axis=0)
    ours = (origin + steps) * units
    assert agree(ours, ours * (1 + 1e-15 * generator.standard_normal((8, 3))), Tolerance(1e-6))
    steps[generator.integers(8), generator.integers(3)] += 0.01
    assert not agree(ours, (origin + steps) * units, Tolerance(1e-6))


@pytest.mark.parametrize(
    ("expected", "actual"),
    [
        (np.ones(3), 1),
        (np.ones((2, 3)), np.ones(6)),
        (np.ones((2, 3)), np.ones((3, 2))),
        (np.nan, 0),
        (np.inf, -np.inf),
        (np.inf, 1e308),
        (1j, -1j),
        (1700000000.5, 1700000001.5),
        (np.empty(0), 0),
        (0, None),
        (0, []),
        (1, "1"),
        ("ab", "ab "),
        (["a", "b"], ["b", "a"]),
        (["a", 1], ["a", 1, 2]),
        ({"a": 1}, {"a": 2}),
    ],
    ids=str,
)
def test_values_that_differ(expected, actual):
    comparison = compare_values("v", plain_python(expected), plain_python(actual), Tolerance(1e-6))
    assert comparison.mismatch is not None


def test_a_list_that_holds_itself():
    items = ["a"]
    items += [items, items]
    assert plain_python(items) == ["a", ("a part of itself",), ("a part of itself",)]


def test_a_missing_windows_path_is_named_as_the_script_wrote_it():
    with pytest.raises(ScriptError) as caught:
        check_port(r"x = load('E:\work\sales.txt');", "x = 1")
    assert r"there is no file 'E:\work\sales.txt'." in str(caught.value)


def test_printed_lines_without_a_twin_are_listed():
    script = "j = 3; fprintf('x%d is not significant\\n', j); disp('done'); disp(pi)"
    result = check_port(script, "j = 3; print(f'drop column {j}'); print('done')")
    assert result
    assert result.notes[0].splitlines()[1:] == ["    x3 is not significant", "    3.1416"]
    assert result.notes[1].splitlines()[1:] == ["    drop column 3"]


EACH_WEEK = "for k = 1:3, fprintf('week %d: %.2f\\n', k, y(k) / 7), end"
VERDICT = "if y(1) > 2, disp('high'), else, fprintf('low by %.1f\\n', 2 - y(1)), end"


@pytest.mark.parametrize(
    ("script", "port", "expected", "actual"),
    [
        ("fprintf('x%d is weak\\n', 3)", "print('x2 is weak')", "x3 is weak", "x2 is weak"),
        (EACH_WEEK, "for k in 1, 2: print(f'week {k}: {y[k-1] / 7:.2f}')", "week 3: 0.89", None),
        (
            EACH_WEEK,
            "for k in 1, 2, 3, 4: print(f'week {k}: {y[k-1] / 7:.2f}')",
            None,
            "week 4: 1.11",
        ),
        (VERDICT, "print('low by -0.1')", None, "low by -0.1"),
        ("fprintf('r = %.2f\\n', 0.5)", "print('r = nan')", "r = 0.50", "r = nan"),
        ("std(y)", "print(f'{y.std():.4f}')", "4.5059", "4.1716"),
        ("s = std(y)", "print(y[0]); sd = y.std(); print(f'sd {sd:.3f}')", "4.5059", "sd 4.172"),
        (
            "fprintf('末周 %.2f\\n', y(end))",
            "print('Last week', y[-2])",
            "末周 14.90",
            "Last week 11.7",
        ),
        (
            "fprintf('best year %d\\n', 2018)",
            "print('Best year: 2019')",
            "best year 2018",
            "Best year: 2019",
        ),
        (
            "fprintf('阶 %d, %.3f\\n', 2, pi)",
            "print('3.142 at order 1')",
            "阶 2, 3.142",
            "3.142 at order 1",
        ),
    ],
)
def test_a_wrong_printout_is_no_pass(script, port, expected, actual):
    result = check([script], [port])
    assert not result
    assert [(each.line, each.expected, each.actual) for each in result.differences] == [
        (2, expected, actual)
    ]


EQUATION = "fprintf('y = %.4f', 1.2345); fprintf(' %+.4f*x%d', [2.3456 1 -3.4567 2]); disp(' ')"
TEST = "if y(1) > 99, disp('significant'), else, disp('not significant'), end"
PASSED = "if y(1) > 0, disp('通过'), else, disp('不通过'), end"
DAYS = "for k in {}: print(f'{{y[k-1] / 7:.3f}} a day in W{{k}}', k)"


@pytest.mark.parametrize(
    ("script", "port", "actual"),
    [
        ("fprintf('%d rows\\n', 7)", "print(y, 'rows')", "[ 2.1 3.9 6.2 7.8 10.4 11.7 14.9] rows"),
        ("fprintf('k=%d i=%d\\n', 1, 9)", "print('So k =', [], 'i = 9')", "So k = [] i = 9"),
        (EQUATION, "print('y = 1.2345 + 2.3456 x1')", "y = 1.2345 + 2.3456 x1"),
        (
            EQUATION,
            "print('y = 1.23 + 1.23 x0 + 2.35 x1 - 3.46 x2')",
            "y = 1.23 + 1.23 x0 + 2.35 x1 - 3.46 x2",
        ),
        (EQUATION, "print('y=1.2345+2.3456x1+3.4567x2')", "y=1.2345+2.3456x1+3.4567x2"),
        (EACH_WEEK, DAYS.format("1, 2"), None),
        (EACH_WEEK, DAYS.format("2, 3"), None),
        (EACH_WEEK, DAYS.format("1, 2, 3, 4"), "1.114 a day in W4 4"),
        (TEST, "print('significant')", "significant"),
        (TEST, "print('The slope is significant.')", "The slope is significant."),
        (PASSED, "print('一致性检验不通过')", "一致性检验不通过"),
    ],
)
def test_a_wrong_line_in_other_words_is_no_pass(script, port, actual):
    assert [each.actual for each in check([script], [port]).differences] == [actual]


@pytest.mark.parametrize(
    ("script", "port"),
    [
        ("fprintf('%d rows\\n', 7)", "print([len(y)], 'rows')"),
        ("fprintf('last %.0f\\n', y(end))", "print('last', y[-1:])"),
        ("fprintf('y = %.2f\\n', y)", "print('y =', y)"),
        ("fprintf('y = %.2f\\n', 0.25)", "print('y =', y); print('Mean y = 0.25')"),
        (EQUATION, "print('y = 1.2345 + 2.3456 x1 - 3.4567 x2')"),
        (EQUATION, "print('y = f(x) = 1.23 + 2.35*x1 + -3.46*x2, R2 = 0.987')"),
        (EQUATION, "print('y = 1.2345 + 2.3456 x1'); print('  - 3.4567 x2')"),
        (EACH_WEEK, DAYS.format("1, 2, 3")),
        (EACH_WEEK, DAYS.format("[3]")),
        (EACH_WEEK, DAYS.format("1, 2") + "\nprint('Last, 3:', y[2] / 7)"),
        (TEST, "print('The slope is not significant.')"),
        (TEST, 'print("The slope isn\'t significant")'),
        (TEST, "print('Is it significant?'); print('No, insignificant')"),
        (PASSED, "print('一致性检验通过')"),
        ("disp([2.25 -0.125])", "print('intercept', -0.125); print('slope', 2.25)"),
        ("fprintf('sse %.4f\\n', 0.224)", "print('Saved figure 1')"),
        (PASSED, "print('CR < 0.1 则通过，否则不通过'); print('OK')"),
    ],
)
def test_a_right_line_in_other_words_is_no_difference(script, port):
    result = check(["n = 1;", script], ["n = 1", port])
    assert result, result


def test_a_printout_in_another_style_is_no_difference():
    script = [
        "m = mean(y)",
        "y' * 1000.5",
        "fprintf('Share %.4f\\n', y(1) / sum(y)); fprintf('Spread %.4f\\n', std(y));",
        EACH_WEEK,
        VERDICT,
    ]
    port = [
        "m = y.mean(); print('The mean is', m); print(y * 1000.5)",
        "print(f'{y[0] / y.sum():.2%} in all, {y.var():.3f} and {y.std(ddof=1):.2f}')",
        "for k in 1, 2, 3, 3: print(f'week {k}: {y[k-1] / 7:.4f}')",
        "print('high')",
    ]
    result = check(script, port)
    assert result, result
    assert "2101.05" not in "".join(result.notes)


@pytest.mark.parametrize(("factor", "is_right"), [(1, True), (2, False)])
def test_a_tail_from_a_survival_function(factor, is_right):
    script = [
        "p = 1 - fcdf(150, 4, 19); for k = 1:2, q(k) = 2 * (1 - tcdf(12 * k, 30)); end",
        "fprintf('p = %.6e\\n', 1 - fcdf(150, 4, 19))",
    ]
    port = [
        f"from scipy import stats; p = {factor} * stats.f.sf(150, 4, 19)",
        "q = 2 * stats.t.sf([12, 24], 30); print(f'p = {p:.6e}')",
    ]
    result = check(script, port)
    assert [each.name for each in result.differences] == ([] if is_right else ["p"])


def test_rounding_in_one_variable_does_not_excuse_the_printout():
    script = ["e = sum(y - mean(y)); fprintf('e = %g\\nsd = %.4f\\n', e, std(y))"]
    port = "e = 3e-15; print(f'e = {{e}}'); print(f'sd = {{y.std(ddof={}):.4f}}')"
    assert check(script, [port.format(1)])
    assert found(check(script, [port.format(0)])) == [("", 2, None)]


FORECASTS = (
    "for k = 1:4, fprintf('%d: low %.2f, high %.2f ± %.2f\\n', 2020+k, y(k)/7, y(k)/3, pi), end"
)


@pytest.mark.parametrize(
    ("line", "is_right"),
    [
        ("{2021 + k}: low {y[k] / 7:.2f}, high {y[k] / 3:.2f}", True),
        ("{2021 + k}: high {y[k] / 3:.2f}, low {y[k] / 7:.2f}", True),
        ("{2024 - k}: low {y[3 - k] / 7:.2f}, high {y[3 - k] / 3:.2f}", True),
        ("{2021 + k} {y[k] / 7:.2f} after {y[k - 1] / 7:.2f} {y[k] / 3:.2f} 3.14", True),
        ("{2020 + k}: low {y[k] / 7:.2f}, high {y[k] / 3:.2f}", False),
        ("{2022 + k} {y[k] / 7:.2f} {y[k] / 3:.2f}", False),
        ("{2021 + k}年 {y[:4][k - 1] / 7:.2f} 至 {y[k] / 3:.2f}", False),
        ("{2021 + k}: low {y[k] / 3:.2f}, high {y[k] / 7:.2f}", False),
    ],
)
def test_a_table_in_other_words_keeps_its_rows_and_labels(line, is_right):
    result = check([FORECASTS], [f"for k in range(4): print(f'{line}')"])
    assert bool(result) == is_right, result


def test_a_table_may_be_numbered_from_0_or_sorted():
    script = ["v = [3.25 1.25 2.25]; fprintf('item %d has %.2f\\n', [1:3; v])"]
    assert check(script, ["v = [3.25, 1.25, 2.25]", "for row in enumerate(sorted(v)): print(*row)"])


@pytest.mark.parametrize(("count", "is_right"), [(7, True), (6, False)])
def test_a_count_in_a_line_with_a_further_number(count, is_right):
    script = ["fprintf('n = %d, df = %d\\n', 7, 5)"]
    assert bool(check(script, [f"print('df: 5; n: {count}; k: 2; rows: 7')"])) == is_right


@pytest.mark.parametrize(
    ("script", "port"),
    [
        ("r = D(end, :); r(2) = 2 * r(2);", "r = D[-1].copy(); r[1] *= {}"),
        ("r = [1.6e12 0.02];", "r = [1.6e12, 0.01 * {}]"),
        ("for k = 1:2, r(k) = D(3, k) * k; end", "r = D[2] * [1, {}]"),
    ],
)
def test_a_small_entry_in_a_row_with_a_timestamp_is_compared(script, port):
    ours = ["D = [1.7e12 + x, y / 1000];", script]
    theirs = "D = np.c_[1.7e12 + x, y / 1000]"
    assert check(ours, [theirs, port.format(2)])
    assert not check(ours, [theirs, port.format(3)])


def test_the_solver_is_not_blamed_where_the_estimates_agree():
    script = ["[b, r, ~, ~, mse] = nlinfit(x, y, @(b, x) b(1) * x.^b(2), [1 1]);"]
    port = [
        "from scipy.optimize import curve_fit",
        "b = curve_fit(lambda x, a, k: a * x**k, x, y)[0]",
        "r = y - b[0] * x**b[1]; mse = r @ r / 7",
    ]
    assert found(check(script, port)) == [("mse", 2, None)]


RANKS = "disp([2 3 1 4])"
TABLE = "fprintf('%d %.2f\\n', [2021:2023; 1.25 3.75 2.5])"
PASSING = "for n = {'Ann', 'Di'}, fprintf('%s passed\\n', n{1}), end"
SIGNS = "s = '+-'; for k = 1:2, fprintf('%d %s\\n', k, s(k)), end"
TOP_THREE = "fprintf('%d  %d  %.4f\\n', 1, 102, 0.8916, 2, 104, 0.8108, 3, 103, 0.421)"
COST = "fprintf('n = %d, cost = %.2f\\n', 6, 32300)"
YEARS = "np.c_[[2025, 2026], [2500000.5, 3000000.5]].round()"
SHOW = "from regress_compat.matlab import disp; disp"
LINE = "fprintf('y = %.3f*x + %.3f\\n', 1.234, 5.678)"


@pytest.mark.parametrize(
    ("script", "right", "wrong"),
    [
        ("disp(56)", "print('total', 56)", "print('total', 19)"),
        ("fprintf('最优: %d\\n', 2)", "print('best', 2)", "print('best', 1)"),
        ("disp(0.21)", "print('21%')", "print(-0.21)"),
        (RANKS, "print('n = 4', [2, 3, 1, 4])", "print('n = 4'); print([4, 1, 3, 2])"),
        (RANKS, "for k in range(4): print(k, [2, 3, 1, 4][k])", "print(np.r_[2, 3, 1])"),
        (RANKS, "print('Part 1')", "for k in range(4): print('No.', k + 1, [1, 2, 0, 3][k])"),
        ("disp([1 2; 3 4] / 8)", "print([[.125, .25], [.375, .5]])", "print(.125, .375, .25, .5)"),
        ("disp((1:30) / 7)", "print(np.r_[1:31] / 7)", "print(np.r_[30:0:-1] / 7)"),
        (TABLE, "print([2021, 2022, 2023], [1.25, 3.75, 2.5])", "print(2021, 1.25, 2022, 3.75)"),
        (
            TABLE,
            "print(2021, 1.25, 2022, 3.75, 2023, 2.5)",
            "print(2021, 2.5, 2022, 1.25, 2023, 3.75)",
        ),
        ("disp(['kept ' mat2str(4:6)])", "print('kept', [4, 5, 6])", "print('kept', [5, 6])"),
        ("disp([2 4])", "print(2, [2, 4])", "print([2, 3, 4, 6])"),
        (PASSING, "print('Ann passed'); print('Di passed')", "print('Di passed\\nAnn passed')"),
        (PASSING, "print('Passed: Ann, Di')", "print('Ann passed\\nDi passed\\nEd passed')"),
        ("disp(['Best: ' char(67)])", "print('best =', ['C'])", "print('Best: B')"),
        ("disp([2025 2.5e6; 2026 3e6] + [0 .5])", f"print({YEARS})", f"print({YEARS} - [1, 0])"),
        (SIGNS, "print('1 +\\n2 -')", "print('1 -\\n2 +')"),
        (COST, "print('n: 6'); print('cost: 32,300.00')", "print('k = 1; cost: 33,800.00; n = 6')"),
        ("fprintf('I = %g A\\n', 1.52346e-7)", "print('I = 152.3 nA')", "print('I = 125.3 nA')"),
        ("disp('most'); disp(y(7))", "print('most: 14.9')", "print('least: 14.9\\nmost: 2.1')"),
        ("disp(y' * 999.9)", f"{SHOW}(y[None] * 999.9)", f"{SHOW}(y[None] * 999)"),
        (
            "c = {'B', 'C'}; fprintf('%s wins with %.2f\\n', c{1}, 9.25)",
            "print('B wins with 9.250')",
            "print('C wins with 9.250')",
        ),
        (
            "c = {'北京', '上海'}; disp(['最优的是' c{1}])",
            "print('最优的是北京')",
            "print('最优的是上海')",
        ),
        (
            "disp(['leap: ' num2str(2008:4:2016)])",
            "print('leap:', [2008, 2012, 2016])",
            "print('leap:', [2005, 2009, 2013, 2017])",
        ),
        (
            "fprintf('%.4f %.4f\\n', 0.4, 0.6, 0.1, 0.9)\nfprintf('prob %.4f\\n', 0.424)",
            "print(np.array([[0.4, 0.6], [0.1, 0.9]])); print('prob 0.4240')",
            "print(np.array([[0.4, 0.1], [0.6, 0.9]])); print('prob 0.4240')",
        ),
        (
            "disp(reshape(y(1:6), 3, [])')",
            "print(y[:6].reshape(-1, 3))",
            "print(y[:6].reshape(3, -1))",
        ),
        (
            TOP_THREE,
            "print('101 0.1573 4\\n102 0.8916 1\\n103 0.4210 3\\n104 0.8108 2')",
            "print('1  102  0.8916\\n2  104  0.8108')",
        ),
        ("c = {'a', 'b'}; disp(strjoin(c, ' > '))", "print('a > b')", "print('b > a')"),
        (
            TOP_THREE,
            "print('a 102 0.8916\\nb 104 0.8108\\nc 103 0.4210')",
            "print('a 102 0.8916\\nb 104 0.8108')",
        ),
        (
            "fprintf('%d  %s  %.2f\\n', 1, 'c', 0.79, 2, 'a', 0.68, 3, 'b', 0.47)",
            "print('  name  score\\n2    c   0.79\\n0    a   0.68\\n1    b   0.47')",
            "print('1  c  0.79\\n3  a  0.68\\n2  b  0.47')",
        ),
        (
            "fprintf('F = %.2f, p = %.3g\\n', 13.77, 4.24e-5)",
            "print('F(3, 20) = 13.77, p = 4.24e-05')",
            "print('F(3, 20) = 17.37, p = 4.24e-05')",
        ),
        (
            "disp([1 -0.83 0.175; -0.83 1 -0.412; 0.175 -0.412 1])",
            "print('r = -0.830\\nr = 0.175\\nr = -0.412')",
            "print(np.eye(3))",
        ),
        (LINE, "print('y = 5.678 + 1.234*x')", "print('y = 1.234 + 5.678*x')"),
    ],
)
def test_printed_numbers_count_in_their_order(script, right, wrong):
    assert check([script], [right])
    assert [each.line for each in check([script], [wrong]).differences] == [2]


def test_a_list_that_the_port_leaves_out_is_named():
    result = check(["n = 1;", RANKS], ["n = 1; print(x[:4].sum(), 'in all'); print(y)"])
    assert result
    assert result.notes[0].endswith("\n    2     3     1     4")


@pytest.mark.parametrize(
    ("script", "port", "shown"),
    [
        ("disp('Ann passed')", "print('Ann passed'); print('Ed passed')", "Ed passed"),
        ("fprintf('C = %.3e F\\n', 5.4e-12)", "print('C = 0.0000 F')", "C = 5.400e-12 F"),
        ("disp(3)\ndisp(1)", "print(1); print(3)", "1"),
        ("fprintf('at %.1f h\\n', 5.5)", "print('at 5.4 h')", "at 5.4 h"),
        ("fprintf('in %.1f\\n', 2031.4)", "print('in 2031.5')", "in 2031.5"),
        ("fprintf('trucks: %d\\n', 340)", "print('trucks:', 339.8)", "trucks: 339.8"),
        ("fprintf('at %.3f\\n', 4428240.424)", "print('at 4428238.890')", "at 4428238.890"),
        ("disp(4)", "print(4.4)", "4.4"),
        ("disp(0.25)", "print('0.25 *')", "0.25 *"),
    ],
)
def test_a_printout_that_is_not_the_same_never_passes_without_a_note(script, port, shown):
    result = check([script], [port])
    assert f"\n    {shown}" in "".join(result.notes)


def test_degrees_of_freedom_are_not_compared_with_a_data_frame():
    pytest.importorskip("pandas")
    result = check(["df = 5;"], ["import pandas as pd; df = pd.DataFrame(dict(x=x, y=y))"])
    assert result and list(result.not_compared) == ["df"]


@pytest.mark.parametrize(("position", "is_right"), [(2, True), (3, False)])
def test_the_hours_of_one_day_are_judged_by_their_span(position, is_right):
    port = [f"t = 739000 + x / 24; peak = t[{position}]"]
    assert bool(check(["t = 739000 + x / 24; peak = t(3);"], port)) == is_right


@pytest.mark.parametrize(("function", "is_right"), [("mean", True), ("median", False)])
def test_map_coordinates_are_judged_by_their_span(function, is_right):
    port = [f"north = 4428240 + np.sin(y); centre = np.{function}(north)"]
    assert bool(check(["north = 4428240 + sin(y); centre = mean(north);"], port)) == is_right


@pytest.mark.parametrize(("position", "is_right"), [(0, True), (1, False)])
def test_a_forecast_far_beyond_the_timestamps_is_judged_by_its_distance(position, is_right):
    port = [f"t = 1.7e9 + 60 * x; empty = t[{position}] + 1e5 / 3"]
    assert bool(check(["t = 1.7e9 + 60 * x; empty = t(1) + 1e5 / 3;"], port)) == is_right


@pytest.mark.parametrize(
    "script",
    [
        "disp([x y r])",
        "fprintf('方案%d 得分%.1f 排名%d\\n', [x y r]')",
        "T = table(cellstr(char(x + 96)), y, r)",
    ],
)
@pytest.mark.parametrize("order", ["range(len(y))", "np.argsort(-y)"])
@pytest.mark.parametrize(
    ("ranks", "is_right"),
    [
        ("np.argsort(np.argsort(-y)) + 1", True),
        ("np.argsort(-y) + 1", False),
        ("np.argsort(np.argsort(y)) + 1", False),
        ("np.argsort(np.argsort(-y))", False),
    ],
)
def test_a_printed_rank_stands_beside_its_score(script, order, ranks, is_right):
    scores = "[4.1, 8.7, 1.5, 6.3, 5.2]"
    setup = f"x = (1:5)'; y = {scores}'; [~, k] = sort(-y); r = x; r(k) = x;"
    port = [
        f"x = np.arange(1, 6); y = np.array({scores}); place = {ranks}",
        f"for i in {order}: print(f'plan {{i + 1}}: {{y[i]}}, rank {{place[i]}}')",
    ]
    assert (
        bool(check_port(f"{setup}\n{script}", "\n".join(["import numpy as np", *port]))) == is_right
    )


@pytest.mark.parametrize(
    ("script", "port", "is_right"),
    [
        ("fprintf('trucks: %d\\n', ceil(11.5))", "print('trucks:', 11.5)", False),
        ("fprintf('trucks: %d\\n', ceil(11.5))", "print('trucks:', 12.0)", True),
        ("fprintf('trucks: %.0f\\n', 11.6)", "print('trucks:', 11.6)", True),
        ("fprintf('passed: %d\\n', y(1) > 100)", "print('passed:', y[0] > 100)", True),
        ("fprintf('passed: %d\\n', y(1) > 100)", "print('passed:', y[0] < 100)", False),
    ],
)
def test_a_printed_count_or_logical_is_exact(script, port, is_right):
    assert bool(check([script], [port])) == is_right
