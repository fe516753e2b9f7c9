"""The starts that `fit` finds for itself, and the order and signs of what they lead to."""

import math
import runpy
import tomllib

import numpy as np
import pytest
from data import ROOT
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import erf

from regress_compat import ConvergenceWarning, InputError, coeffvalues, fit
from regress_compat._numerics.starts.library.peaks import matlab_start

STUDY = runpy.run_path(str(ROOT / "benchmarks" / "starts.py"))
YEARS = np.arange(1950.0, 2021)
SECONDS = np.sort(np.random.default_rng(0).uniform(0, 4e5, 200))
MICROSECONDS = np.linspace(1e-7, 5e-6, 60)
NIGHTS = np.concatenate([24 * day + np.arange(0, 5, 0.25) for day in (0, 1, 2, 6, 7, 11)])


def noise(count, deviation, seed=1):
    return np.random.default_rng(seed).normal(0, deviation, count)


def peak(t, height, centre, width):
    return height * np.exp(-(((t - centre) / width) ** 2))


def coefficients(*arguments, **options):
    return coeffvalues(fit(*arguments, nargout=1, **options))


@pytest.mark.parametrize("number", range(len(STUDY["MODELS"])))
def test_each_model_of_the_study_reaches_the_optimum(number):
    setting = STUDY["SETTINGS"][number % len(STUDY["SETTINGS"])]
    assert STUDY["reaches_optimum"](STUDY["MODELS"][number], setting, 1000)


@pytest.mark.parametrize("frequency", [0.4, 2.7, 6.1, 11.0])
def test_waves_in_data_with_gaps(frequency):
    wave = 2 * np.sin(frequency * NIGHTS + 0.3)
    assert_allclose(coefficients(NIGHTS, wave, "sin1"), [2, frequency, 0.3], rtol=1e-8)
    assert_allclose(coefficients(NIGHTS, wave + 5, "fourier1")[[0, 3]], [5, frequency], rtol=1e-8)


def test_uneven_points_show_a_wave_that_is_faster_than_their_mean_spacing():
    t = np.random.default_rng(2).uniform(0, 1, 60)
    assert_allclose(coefficients(t, np.sin(300 * t + 1), "sin1"), [1, 300, 1], rtol=1e-8)


@pytest.mark.parametrize("harmonics", range(2, 9))
def test_a_fourier_series_of_one_wave_takes_its_frequency_and_not_a_fraction(harmonics):
    t = np.arange(120.0)
    for frequency in (0.31, 0.47, 0.62):
        found = coefficients(t, 1 + np.sin(frequency * t), f"fourier{harmonics}")
        assert_allclose(found[[2, -1]], [1, frequency], rtol=1e-6)


@pytest.mark.parametrize("model", ["gauss1", "a*exp(-((x-b)/c)^2)"])
def test_a_narrow_line_in_a_long_shuffled_record(model):
    t = np.random.default_rng(3).permutation(100_000).astype(float)
    found = coefficients(t, peak(t, 30, 71_234.4, 2) + noise(len(t), 1), model)
    assert_allclose(found, [30, 71_234.4, 2], atol=2)


def test_a_faint_line_that_no_single_point_shows():
    t = np.arange(50_000.0)
    found = coefficients(t, peak(t, 2, 9000, 40) + noise(len(t), 1), "gauss1")
    assert abs(found[1] - 9000) < 10


@pytest.mark.parametrize(
    ("model", "t", "values"),
    [
        ("a*exp(-exp(-b*(x-c)))", YEARS, 1e9 * np.exp(-np.exp(-0.1 * (YEARS - 1980)))),
        ("a/(1+(a/b-1)*exp(-c*(x-1950)))", YEARS, 1e9 / (1 + 20 * np.exp(195 - 0.1 * YEARS))),
        ("1/(a+b*exp(-c*x))", YEARS, 1e9 / (1 + 20 * np.exp(195 - 0.1 * YEARS))),
        ("a*log(x-b)+c", YEARS, 3 * np.log(YEARS - 1940) + 2),
        ("a+b*max(x-c,0)", YEARS, 3 + np.maximum(YEARS - 1990.5, 0)),
        ("a*exp(-((x-b)/c)^2)", YEARS, peak(YEARS, 1e-200, 1980, 9)),
        ("a*exp(-b/(1.38e-23*x))", YEARS / 5, np.exp(-8e-20 / 1.38e-23 * 5 / YEARS)),
        ("1-exp(-a*x^b)", MICROSECONDS, 1 - np.exp(-((MICROSECONDS / 2e-6) ** 2.5))),
        (
            lambda a, b, x: np.array([a * (1 - math.exp(-each / b)) for each in x]),
            MICROSECONDS,
            4 - 4 * np.exp(-MICROSECONDS / 1e-6),
        ),
        (
            lambda a, period, phase, c, x: a * np.sin(2 * np.pi * x / period + phase) + c,
            1.7e9 + SECONDS,
            20 + 5 * np.sin(2 * np.pi * SECONDS / 86400),
        ),
        (
            lambda a, b, x: peak(x, a, x.mean(), b),
            np.arange(5000.0),
            peak(np.arange(5000.0), 3, 2499.5, 700),
        ),
    ],
)
def test_own_models_in_any_units(model, t, values):
    assert_allclose(fit(t, values, model, nargout=1)(t), values, atol=1e-7 * np.ptp(values))


def test_an_own_surface_in_map_coordinates():
    points = np.random.default_rng(4).uniform(0, 1000, (300, 2))
    heights = 7 * np.exp(-((points - [400, 300]) ** 2).sum(axis=1) / 150**2)
    found = coefficients(points + np.array([5e5, 4e6]), heights, "a*exp(-((x-b)^2+(y-c)^2)/d^2)")
    assert_allclose(found, [7, 500_400, 4_000_300, 150], rtol=1e-8)


@pytest.mark.parametrize("unit", [1e-9, 1.0, 1e9])
def test_of_equal_fits_the_positive_one_is_chosen(unit):
    t = np.linspace(0, 10, 50)
    found = coefficients(unit * t, peak(t, 2, 4, 1.5), "a*exp(-(x-b)^2/c^2)")
    assert_allclose(found, [2, 4 * unit, 1.5 * unit])
    found = coefficients(unit * t, 3 * erf((t - 4) / 2), "a*erf((x-b)/c)")
    assert_allclose(found, [3, 4 * unit, 2 * unit])
    found = coefficients(unit * t, 2 * np.sin(3 * t + 1), lambda a, b, c, x: a * np.sin(b * x + c))
    assert_allclose(found, [2, 3 / unit, 1])


@pytest.mark.parametrize(
    "want",
    [[1, -3, 5, -0.5], [-1, -3, -5, -0.5], [1, 0.5, -5, -2], [5, -2, -1, 0.5], [9, -1, 1, 1]],
)
def test_the_order_of_two_exponentials(want):
    t = np.linspace(0, 3, 40)
    a, b, c, d = want
    assert_allclose(coefficients(t, a * np.exp(b * t) + c * np.exp(d * t), "exp2"), want)


def test_the_tallest_peak_and_the_strongest_wave_come_first():
    t = np.arange(100.0)
    peaks = peak(t, 1, 15, 3) + peak(t, 4, 50, 5) + peak(t, 2.5, 80, 4)
    assert_allclose(coefficients(t, peaks, "gauss3"), [4, 50, 5, 2.5, 80, 4, 1, 15, 3])
    assert_allclose(coefficients(t, -peaks, "gauss3")[1::3], [50, 80, 15])
    waves = np.sin(0.3 * t) + 3 * np.sin(1.1 * t + 2)
    assert_allclose(coefficients(t, waves, "sin2"), [3, 1.1, 2, 1, 0.3, 0], atol=1e-9)


def test_matlabs_start_for_peaks_is_the_one_that_it_printed():
    case = tomllib.loads(
        next((ROOT / "fixtures").rglob("fit-gauss2-copper-start.toml")).read_text("utf-8")
    )["data"]
    start = matlab_start(np.array(case["x"]), np.array(case["y"]), 2)
    assert_allclose(start.ravel(), case["start"], rtol=1e-13)


def test_bounds_choose_among_the_optima():
    t = np.arange(300.0)
    waves = 3 * np.sin(1.1 * t) + np.sin(0.3 * t)
    found = coefficients(t, waves, "sin1", Lower=[0, 0.1, -4], Upper=[9, 0.6, 4])
    assert_allclose(found[:2], [1, 0.3], rtol=0.03)
    peaks = peak(t, 1, 60, 9) + peak(t, 2, 200, 9)
    found = coefficients(t, peaks, "gauss2", Upper=[9, 150, 99, 9, 300, 99])
    assert_allclose(found, [1, 60, 9, 2, 200, 9])


def test_bounds_give_each_of_many_peaks_its_place():
    t = np.arange(400.0)
    peaks = np.array([[1, 40, 4], [3, 110, 9], [2, 135, 6], [5, 220, 3], [1, 290, 12], [4, 350, 5]])
    lower = [[0, centre - 60, 0] for centre in peaks[:, 1]]
    upper = [[9, centre + 20, 99] for centre in peaks[:, 1]]
    values = sum(peak(t, *each) for each in peaks)
    found = coefficients(t, values, "gauss6", Lower=np.ravel(lower), Upper=np.ravel(upper))
    assert_allclose(found, peaks.ravel())


def test_bounds_choose_the_order_the_sign_and_the_phase_of_waves():
    t = np.arange(300.0)
    waves = np.array([[1, 0.3, 5], [-2, 0.9, 1], [4, 2.1, 4]])
    values = sum(a * np.sin(b * t + c) for a, b, c in waves)
    lower = [0, 0, 0, -9, 0.5, 0, 0, 1.5, 0]
    upper = [9, 0.5, 2 * np.pi, 0, 1.5, 2 * np.pi, 9, 3, 2 * np.pi]
    assert_allclose(coefficients(t, values, "sin3", Lower=lower, Upper=upper), waves.ravel())


@pytest.mark.parametrize("start", [None, [727, 5e-4, 1e-270, 0.3075]])
def test_a_spare_exponential_on_years_stops_where_floats_end(start):
    values = YEARS + noise(len(YEARS), 0.7, seed=5)
    with pytest.warns(ConvergenceWarning, match="Normalize='on'"):
        f, gof, output = fit(YEARS, values, "exp2", StartPoint=start)
    assert (np.ptp(f.confint(), axis=0) > 0).all()
    assert output.exitflag < 0
    assert gof.sse <= fit(YEARS, values, "exp1").gof.sse


def test_a_model_that_always_fails_raises_its_own_error():
    with pytest.raises(KeyError, match="rate"):
        fit(YEARS, YEARS, lambda a, x: a * {}["rate"])
    with pytest.raises(InputError, match="row 2 "):
        fit([5, 0, 1, 2], [1, 2, 3, 4], "a*log(x)", Exclude=[1])


def test_results_repeat():
    values = 5 / (1 + 9 * np.exp(-SECONDS / 5e4)) + noise(len(SECONDS), 0.1)
    model = "a/(1 + b*exp(-c*x))"
    assert_array_equal(coefficients(SECONDS, values, model), coefficients(SECONDS, values, model))


@pytest.mark.parametrize("seed", [555004, 555026, 555101])
def test_a_users_own_wave_does_not_end_at_an_alias_of_the_gaps(seed):
    assert STUDY["reaches_optimum"]("a*sin(b*x+c)+d", "gaps", seed)


@pytest.mark.parametrize(("model", "seed"), [("sin4", 13), ("sin6", 10), ("sin7", 109)])
def test_several_waves_that_all_have_aliases(model, seed):
    assert STUDY["reaches_optimum"](model, "gaps", seed)


def test_peaks_that_look_like_one_with_dips_cut_out():
    assert STUDY["reaches_optimum"]("gauss5", "plain", 128)


@pytest.mark.parametrize("seed", [18, 146, 152])
def test_a_steep_gompertz_curve_is_told_from_its_mirror_image(seed):
    assert STUDY["reaches_optimum"]("gompertz", "long", seed)
