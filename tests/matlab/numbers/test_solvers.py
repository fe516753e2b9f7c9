"""Searches, interpolation and integrals against SciPy and closed forms."""

import math

import numpy as np
import pytest
from hypothesis import given, strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize

from regress_compat import (
    ConvergenceWarning,
    InputError,
    MissingDataWarning,
    RegressCompatWarning,
    matlab,
    optimset,
    run_script,
)

NAN = np.nan


@given(st.integers(0, 10**6))
def test_the_simplex_takes_the_path_of_scipys(seed):
    start = np.random.default_rng(seed).normal(size=3) * [1, 0, 2]
    x, value, iterations, calls, is_at_limit = optimize.fmin(
        optimize.rosen, start, full_output=True, disp=False
    )
    ours = matlab.fminsearch(optimize.rosen, start, optimset(Display="off"), nargout=4)
    assert ours[2] == (not is_at_limit)
    if not is_at_limit:
        assert_allclose([*ours[0], ours[1]], [*x, value], atol=1e-9)
        assert (ours[3].iterations, ours[3].funcCount) == (iterations, calls)


def test_the_simplex_keeps_out_of_complex_values():
    with pytest.warns(RegressCompatWarning, match="complex"):
        x = matlab.fminsearch(lambda x: (np.emath.sqrt(x) - 0.1) ** 2, 5)
    assert x == pytest.approx(0.01, abs=1e-4)


def test_options_and_further_arguments_in_a_script(capsys):
    workspace = run_script("""
        options = optimset('fminsearch');
        options.TolX = 1e-9;
        x = fminsearch(@(x, c) norm(x - c), [0 0], options, [1 2]);
        [~, ~, flag] = fminsearch('(x - 5)^2', 0, struct('MaxIter', 3));
    """)
    assert_allclose(workspace["x"], [[1, 2]], atol=1e-8)
    assert workspace["flag"] == 0
    assert "increase MaxIter" in capsys.readouterr().out


def test_fminbnd_prints_matlabs_steps(capsys):
    k = np.arange(-10, 11)

    def f(x):
        return np.sum((k + 1) ** 2 * np.cos(k * x) * np.exp(-(k**2) / 2))

    assert matlab.fminbnd(f, 1, 3, optimset(Display="iter")) == pytest.approx(2.0061, abs=5e-5)
    rows = [line.split() for line in capsys.readouterr().out.splitlines()[2:13]]
    assert [row[3] for row in rows] == ["initial", "golden", "golden"] + ["parabolic"] * 8
    assert rows[-1][:3] == ["11", "2.00603", "-0.682773"]


def test_inline_functions_and_fitted_curves_are_functions():
    workspace = run_script("""
        a = fzero(inline('x^2 - 4'), 1);
        b = fzero(fit([1; 2; 3], [-1; 1; 3], 'poly1'), 1);
    """)
    assert_allclose([workspace["a"], workspace["b"]], [2, 1.5])


@given(st.floats(0.1, 1e6), st.floats(-50, 50))
def test_zeros_have_every_digit(a, guess):
    assert matlab.fzero(lambda x: x**3 - a, guess) == pytest.approx(np.cbrt(a), rel=1e-14)


@pytest.mark.parametrize(("f", "flag"), [("x^2 + 1", -3), ("tan(x)", -5), ("2 + atan(x)", -6)])
def test_a_failed_search_says_so(f, flag, capsys):
    assert matlab.fzero(f, 1, nargout=3)[2] == flag
    assert capsys.readouterr().out


@pytest.mark.parametrize("unit", [1, 1e-12, 1e12])
def test_fsolve_in_any_units(unit):
    quiet = optimset(Display="off")

    def circle_and_line(x):
        return [unit * (x @ x - 25), unit * (x[1] - x[0] - 1)]

    x, _, flag = matlab.fsolve(circle_and_line, [1, 1], quiet, nargout=3)
    assert_allclose([*x, flag], [3, 4, 1])
    assert matlab.fsolve(lambda x: unit * (x**2 + 1), 1, quiet, nargout=3)[2] != 1


def test_linear_programs():
    A = [[1, -1, 1], [3, 2, 4], [3, 2, 0]]
    x, cost, flag, _, prices = matlab.linprog([-5, -4, -6], A, [20, 42, 30], lb=[0] * 3, nargout=5)
    assert_allclose([*x, cost, flag], [0, 15, 3, -78, 1])
    assert_allclose([*prices.ineqlin, *prices.lower], [0, 1.5, 0.5, 1, 0, 0])
    assert matlab.linprog([1], [[1]], [5], nargout=3)[2] == -3


@given(st.lists(st.integers(-12, 12), min_size=6, max_size=6))
def test_a_linear_program_in_any_units(exponents):
    x_units, row_units, cost_unit = np.split(10.0 ** np.array(exponents), [2, 5])
    A = np.array([[1, 2], [4, 0], [0, 4]]) * row_units[:, None] / x_units
    f = [-2, -3] * cost_unit / x_units
    x, cost, flag, _, prices = matlab.linprog(f, A, [8, 16, 12] * row_units, lb=[0, 0], nargout=5)
    assert_allclose([*(x / x_units), *(cost / cost_unit), flag], [4, 2, -14, 1])
    assert_allclose(prices.ineqlin * row_units / cost_unit, [1.5, 0.125, 0], atol=1e-12)


@pytest.mark.parametrize("start", [[0, 1e-17], 1e-18])
def test_a_root_in_small_units(start):
    assert_allclose(matlab.fzero(lambda u: u**2 - 2e-36, start), 2**0.5 * 1e-18, rtol=1e-13)


def test_a_tolerance_below_eps_is_obeyed():
    root = matlab.fzero(lambda u: u**3 - 2e-54, [-1, 1], {"TolX": 1e-32})
    assert_allclose(root, 2 ** (1 / 3) * 1e-18, rtol=1e-12)


def test_interpolation_outside_and_beside_gaps():
    x = [1, 2, 3, 4, 5]
    assert_array_equal(
        matlab.interp1(x, [1, 4, NAN, 16, 25], [0, 2, 2.5, 4, NAN]), [NAN, 4, NAN, 16, NAN]
    )
    assert_allclose(matlab.interp1(x, np.square(x), [0, 7], "spline"), [0, 49], atol=1e-12)
    assert_array_equal(matlab.interp1(x, x, [1.5, 9], "nearest", "extrap"), [2, 5])
    with pytest.warns(MissingDataWarning):
        assert matlab.spline(x, [1, 4, NAN, 16, 25], 3) == pytest.approx(9)
    with pytest.warns(RegressCompatWarning, match="evenly"):
        assert matlab.interp1([1, 2, 4, 5], [1, 8, 64, 125], 3, "cubic") == pytest.approx(27)


@pytest.mark.parametrize("count", [3, 4, 7])
def test_cubic_convolution_is_exact_for_parabolas(count):
    x = 2000 + 0.1 * np.arange(count)
    q = np.linspace(x[0], x[-1], 11)
    assert_allclose(matlab.interp1(x, (x - 2001) ** 2, q, "cubic"), (q - 2001) ** 2)
    V = np.outer(x - 1999, (x - 2001) ** 2)
    assert_allclose(matlab.interp2(x, x, V, q, q, "cubic"), (q - 1999) * (q - 2001) ** 2)


def test_end_conditions():
    x = np.array([0, 1, 3, 4, 7.0])
    assert matlab.fnval(matlab.csape(x, x**3), 5) == pytest.approx(125)
    for conds, order in [("clamped", 1), ("second", 2)]:
        pp = matlab.csape(x, [2, *x**3, -1], conds)
        assert_allclose(matlab.ppval(matlab.fnder(pp, order), [0, 7]), [2, -1])
    assert matlab.makima(range(6), [0, 0, 0, 1, 1, 1], [1.5, 2.5]).tolist() == [0, 0.5]


@pytest.mark.parametrize("method", ["linear", "nearest", "v4"])
def test_scattered_map_coordinates_keep_their_values(method):
    x, y, v = np.random.default_rng(0).random((3, 30)) + np.array([[5e6], [4e7], [0]])
    assert_allclose(matlab.griddata(x, y, v, x, y, method), v, atol=1e-8)


@pytest.mark.parametrize(
    ("f", "a", "b", "exact"),
    [
        (np.log, 0, 1, -1),
        (lambda x: x**-0.5, 0, 4, 4),
        (lambda x: np.abs(x - 0.3), 1, 0, -0.29),
        (lambda x: np.exp(-x * x), -np.inf, np.inf, math.sqrt(math.pi)),
        (lambda x: np.exp(1j * x), 0, math.pi, 2j),
        (lambda x: x - 1.7e9, 1.7e9, 1.7e9 + 10, 50),
        (np.exp, 2, 2, 0),
    ],
)
def test_integrals(f, a, b, exact):
    assert matlab.integral(f, a, b) == pytest.approx(exact, rel=1e-6)


def test_other_integrators():
    assert matlab.quad(lambda x, c: c * x, 0, 2, [], [], 3) == pytest.approx(6)
    assert matlab.dblquad(lambda x, y: x * y**2, 0, 2, 0, 3) == pytest.approx(18)
    with pytest.warns(ConvergenceWarning):
        matlab.integral(lambda x: 1 / x, 0, 1)


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("fzero", (np.exp, [0, 1]), "differ in sign"),
        ("fminsearch", (lambda x: x, [1, 2]), "one number"),
        ("fminsearch", (lambda x: x * 1j, 1), "complex"),
        ("integral", (lambda x: 1, 0, 1), "ArrayValued"),
        ("interp1", ([1, 1, 2], [1, 2, 3], 1), "1 is repeated"),
        ("interp1", ([1, 2], [1, 2, 3], 1), "2 sample points, but 3"),
        ("griddata", ([0, 1, 0], [0, 0, 1], [1, 2, 3], 0, 0, "cubic"), "cubic"),
    ],
)
def test_refusals(name, arguments, message):
    with pytest.raises(InputError, match=message):
        getattr(matlab, name)(*arguments)


@pytest.mark.parametrize(("origin", "unit"), [(1.7e9, 2), (1.7e12, 12), (1.7e12, 2e3), (0, 1e-9)])
def test_fsolve_on_timestamps_and_in_tiny_units(origin, unit):
    def solved(f, start):
        return matlab.fsolve(f, start, optimset("Display", "off"), nargout=3)

    def since(t):
        return (t - origin) / unit

    t, _, flag = solved(lambda t: np.exp(since(t)) - 2, origin)
    assert (since(t), flag) == (pytest.approx(math.log(2), abs=1e-4), 1)
    x, _, flag = solved(
        lambda x: [1e-9 * (np.exp(since(x[0])) - 2), x[1] - since(x[0])], [origin, 1]
    )
    assert (x[1], flag) == (pytest.approx(math.log(2), abs=1e-4), 1)
    assert solved(lambda t: np.exp(since(t)) + 2, origin)[2] < 1
    assert solved(lambda t: since(t) ** 2 + 0.01, origin)[2] < 1


def test_fminbnd_on_timestamps():
    t = matlab.fminbnd(lambda t: np.cosh((t - 1.7e12 - 90) / 100), 1.7e12, 1.7e12 + 400)
    assert t - 1.7e12 == pytest.approx(90, abs=0.01)


def test_a_minimum_in_tiny_units_is_found_unless_a_tolerance_is_given():
    def f(x):
        return 1e-12 * np.sum(np.cosh(x / 1e-9 - 3))

    with pytest.warns(RegressCompatWarning, match="TolX"):
        assert_allclose(matlab.fminsearch(f, [1e-9, 2e-9]), 3e-9, rtol=1e-3)
    with pytest.warns(RegressCompatWarning, match="TolX"):
        assert_allclose(matlab.fminbnd(f, 0, 1e-8), 3e-9, rtol=1e-3)
    # The first simplex has a point 5% from the start, and is already within 1e-4.
    assert_allclose(matlab.fminsearch(f, 1e-9, optimset("TolX", 1e-4)), 1.05e-9)


@pytest.mark.parametrize("name", ["ode23", "ode45", "ode15s", "ode23s"])
def test_an_ode_in_tiny_units(name):
    solve = getattr(matlab, name)
    with pytest.warns(RegressCompatWarning, match="AbsTol"):
        _, y = solve(lambda t, y: [y[1], -y[0]], [0, 5, 10], [1e-9, 0], nargout=2)
    assert_allclose(y[-1], [1e-9 * math.cos(10), -1e-9 * math.sin(10)], rtol=0.03)


def test_an_integral_in_tiny_units():
    assert_allclose(matlab.integral(lambda t: np.exp(-t / 1e-9), 0, np.inf), 1e-9, rtol=1e-4)
    assert_allclose(matlab.quad(lambda x: 1e-9 / (1e-6 + x**2), -1, 2), 3.14009e-6, rtol=1e-4)
    assert abs(matlab.integral(lambda x: np.sin(x) ** 2 + np.cos(x) ** 2 - 1, 0, 9)) < 1e-14


@pytest.mark.parametrize("lower", [-np.inf, 0])
def test_a_density_that_is_zero_at_the_first_points(lower):
    assert_allclose(matlab.integral(lambda x: matlab.normpdf(x, 2020, 5), lower, np.inf), 1)
    assert_allclose(matlab.integral(lambda e: np.exp(-e / 4e-21), np.inf, 0), -4e-21, rtol=1e-5)
    assert matlab.integral(lambda x: 0 * x, lower, np.inf) == 0


def test_a_search_from_zero_does_not_end_at_its_first_tiny_steps():
    t = np.arange(1995.0, 2020)
    y = 0.3 * (t - 1995) + np.sin(t)
    with pytest.warns(RegressCompatWarning, match="TolX"):
        b = matlab.fminsearch(lambda b: np.sum((y - b[0] - b[1] * t) ** 2), [0, 0])
    assert_allclose(b[::-1], np.polyfit(t, y, 1), rtol=1e-3)
