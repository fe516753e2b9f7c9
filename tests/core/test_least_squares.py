"""Accuracy on every path through the core.

Repeating the rows makes a problem tall, and leaves its exact solution as it is.
"""

import tracemalloc

import numpy as np
import pytest
from data import random_problem, with_constant
from hypothesis import given, strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from oracle import exact_coefficients, exact_fit, rational

from regress_compat import regress
from regress_compat._numerics.least_squares.about_means import reduce_data
from regress_compat._numerics.least_squares.rows import Rows
from regress_compat._numerics.least_squares.solution import solve
from regress_compat._numerics.least_squares.solving.precise import SlicedMatrix


def designs():
    rng = np.random.default_rng(5)
    t = np.arange(21.0)
    noise = rng.normal(size=(21, 4))
    yield "centred", with_constant(noise)
    yield "large means", with_constant(noise + 300)
    yield "constant last", with_constant(noise + 300)[:, ::-1]
    yield "no constant", noise + 300
    yield "correlated", with_constant(noise + 8 * t[:, None] / 21)
    yield "nearly dependent", with_constant(noise, noise[:, 0] + 1e-9 * t**2)
    yield "timestamps", with_constant(1.7e9 + t, noise)
    yield "quintic", np.vander(t, 6, increasing=True)
    yield "cubic in years", np.vander(2000 + t, 4, increasing=True)


@pytest.mark.parametrize("design", [pytest.param(design, id=name) for name, design in designs()])
@pytest.mark.parametrize("noise", [1e-9, 1.0, 1e4])
@pytest.mark.parametrize(("copies", "order"), [(1, "C"), (100, "C"), (1000, "C"), (1000, "F")])
def test_against_exact_arithmetic(design, noise, copies, order):
    rng = np.random.default_rng(6)
    response = design @ (1 / np.abs(design).max(axis=0)) + noise * rng.normal(size=len(design))
    b, r, covariance = exact_fit(response, design)
    h = (rational(design) @ covariance * rational(design)).sum(axis=1).astype(float)
    b = b.astype(float)
    r = r.astype(float)
    unit_errors = covariance.diagonal().astype(float) ** 0.5

    fit = solve(
        Rows(np.asarray(np.tile(design, (copies, 1)), order=order), np.tile(response, (1, copies)))
    )
    lengths = np.linalg.norm(design, axis=0)
    assert_allclose(
        fit.coefficients[0] * lengths,
        b * lengths,
        rtol=5e-13,
        atol=(copies > 1) * 5e-13 * max(abs(b * lengths)),
    )
    assert_allclose(fit.residuals()[0], np.tile(r, copies), rtol=0, atol=2e-11 * np.linalg.norm(r))
    assert_allclose(fit.residual_norms(), np.linalg.norm(r) * copies**0.5, rtol=1e-11)
    centred = (
        design
        - design.mean(axis=0)
        * np.ptp(design, axis=0).astype(bool)
        * (design == 1).all(axis=0).any()
    )
    tolerance = 1e-13 * np.linalg.cond(centred / np.linalg.norm(centred, axis=0))
    row_norms = np.linalg.norm(fit.covariance_factor, axis=1)
    assert_allclose(row_norms * copies**0.5, unit_errors, rtol=tolerance)
    assert_allclose(fit.leverages() * copies, np.tile(h, copies), rtol=max(tolerance, 1e-12))


@given(st.integers(0, 999), st.sampled_from([1, 600]), st.sampled_from([0, 1e6]))
def test_weights_and_unused_rows(seed, copies, mean):
    response, design = random_problem(seed, 12, 3, mean)
    weights = np.random.default_rng(seed).uniform(0, 3, 12) * (np.arange(12) > 0)
    used = np.arange(12) != 4
    want = exact_coefficients(response[used], design[used], weights[used])
    response[[0, 4]] = [1e6, np.nan]
    rows = Rows(
        np.tile(design, (copies, 1)),
        np.tile(response, (1, copies)),
        *(np.tile(v, copies) for v in (weights, used)),
    )
    fit = solve(rows)
    assert_allclose(fit.coefficients[0], want, rtol=1e-10)
    assert_allclose(np.nansum(fit.leverages()), 3)


def test_a_column_that_is_constant_in_all_rows_but_one():
    response, design = random_problem(7, 5000, 3, 20)
    design[1234, 0] = 2
    for columns in design, np.c_[design, np.ones(5000)]:
        assert_allclose(
            regress(response, columns, nargout=1), np.linalg.lstsq(columns, response)[0], rtol=1e-9
        )


@pytest.mark.parametrize("twin", [1.0, 1e-5])
def test_many_columns(twin):
    _, design = random_problem(8, 2500, 80)
    design = np.rint(design * 2**20)
    design[:, -1] = design[:, -2] + np.rint(twin * design[:, -1])
    b = np.arange(80.0) - 40
    assert_array_equal(regress(design @ b, design, nargout=1), b)


@pytest.mark.parametrize("n", [30, 30_000])
def test_b_does_not_depend_on_nargout(n):
    response, design = random_problem(9, n, 5, 10)
    assert_array_equal(regress(response, design, nargout=1), regress(response, design).b)


@pytest.mark.parametrize(
    ("dtype", "holes"), [(np.float64, False), (np.float64, True), (np.float32, False)]
)
def test_no_copy_of_the_design(dtype, holes):
    response, design = random_problem(10, 200_000, 20)
    design = design.astype(dtype)
    design[::100, 3] = np.nan if holes else 0
    tracemalloc.start()
    result = regress(response, design)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert result.r.nbytes < kept and peak - kept < design.size * 8 / 4


@given(st.integers(0, 999), st.sampled_from([(2, 1e-22), (3, 1e-29)]))
def test_precise_products(seed, depth_and_error):
    depth, error = depth_and_error
    rng = np.random.default_rng(seed)
    scales = 10.0 ** rng.integers(-30, 30, 5)
    design = rng.normal(size=(9, 5)) * scales
    b = rng.normal(size=(1, 5)) / scales
    high, low = SlicedMatrix(design, depth).residuals(b @ design.T, (b, 0 * b))
    exact = rational(b @ design.T) - rational(b) @ rational(design.T)
    assert abs(rational(high) + rational(low) - exact).max() < error * np.abs(design * b).max()


@pytest.mark.parametrize("level", [1.0, 4.0])
def test_prediction_errors_far_from_the_origin(level):
    times = 1.7e15 + np.array([0.0, 1, 3, 4, 8, 9, 11]) * 100
    design = np.c_[times, np.full(7, level), np.cos(np.arange(7))]
    response = np.sin(np.arange(7))
    estimates = solve(Rows(design, response[None])).estimates()

    _, r, covariance = exact_fit(response, design)
    points = np.array([design[2], design[6] + [500, 0, 1], design[1] - design[0]])
    variances = (rational(points) @ covariance * rational(points)).sum(axis=1).astype(float)
    assert_allclose(estimates.unit_errors_at(points), variances**0.5, rtol=1e-12)
    assert_allclose(estimates.scale, float(r @ r / 4) ** 0.5)
    assert estimates.spans_constant


def test_dummies_give_the_means_of_their_groups():
    groups = np.repeat(np.eye(4), 4, axis=0)
    response = np.random.default_rng(11).integers(10, 99, 16)
    assert_array_equal(regress(response, groups, nargout=1), response.reshape(4, 4).mean(axis=1))


def test_the_remainder_of_a_nearly_perfect_fit():
    _, design = random_problem(12, 30, 4)
    response = design @ [1, 2, 3, 4] + 1e-8 * np.cos(np.arange(30) ** 2)
    _, r, _ = exact_fit(response, design)
    reduced = reduce_data(Rows(np.tile(design[:, 1:], (100, 1)), np.tile(response, (1, 100))))
    assert_allclose(reduced.remainders, float(100 * r @ r) ** 0.5, rtol=1e-6)


@pytest.mark.parametrize("copies", [1, 40])
@pytest.mark.parametrize("seed", range(6))
def test_dummies_beside_several_timestamps(seed, copies):
    rng = np.random.default_rng(seed)
    times = 1.7e9 + rng.normal(size=(30, 3))
    design = np.c_[times, np.eye(2)[np.arange(30) % 2]]
    response = times @ [1, -2, 3] + rng.normal(size=30)
    b, r, covariance = exact_fit(response, design)
    h = (rational(design) @ covariance * rational(design)).sum(axis=1).astype(float)

    fit = solve(Rows(np.tile(design, (copies, 1)), np.tile(response, (1, copies))))
    assert_allclose(fit.coefficients[0], b.astype(float), rtol=1e-9)
    assert_allclose(fit.residuals()[0, :30], r.astype(float), atol=1e-9)
    assert_allclose(fit.leverages()[:30] * copies, h, rtol=1e-4)
