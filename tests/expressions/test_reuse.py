"""On long data, a bound function keeps the parts that a move of one coefficient leaves alone."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from regress_compat import FormulaFunction, str2func
from regress_compat._language.expression import bind_expression

X = np.linspace(0.1, 5, 1500)

MODELS = {
    "@(b,x) b(1)*exp(-b(2)*x) + b(3)*sin(b(4)*x)": (
        lambda b: b[0] * np.exp(-b[1] * X) + b[2] * np.sin(b[3] * X)
    ),
    "@(b,x) b(1)*exp(-b(2)*x) + sum(b)*exp(-b(2)*x) + b(end)*x": (
        lambda b: (b[0] + b.sum()) * np.exp(-b[1] * X) + b[3] * X
    ),
    "@(b,x) [x, x.^b(1)]*b(2:3) + b(4)*(x > b(1))": (
        lambda b: b[1] * X + b[2] * X ** b[0] + b[3] * (b[0] < X)
    ),
    "@(b,x) b(1)*x.^b(2)/mean(x.^b(2))": lambda b: b[0] * X ** b[1] / np.mean(X ** b[1]),
    "b1*exp(-b2*exp(-b3*x)) + b4": lambda b: b[0] * np.exp(-b[1] * np.exp(-b[2] * X)) + b[3],
}


@pytest.mark.parametrize("text", MODELS)
def test_any_sequence_of_moves_gives_the_values_of_the_formula(text):
    function = str2func(text) if text.startswith("@") else FormulaFunction(text, ["x"])
    bound = function.bind(X)
    rng = np.random.default_rng(0)
    base = rng.uniform(0.5, 2, 4)
    for _ in range(200):
        point = base.copy()
        point[rng.choice(4, rng.choice([0, 1, 1, 1, 2, 4]), replace=False)] *= rng.uniform(0.9, 1.1)
        values = bound(point)
        assert_allclose(values, MODELS[text](point), rtol=1e-12, atol=1e-13)
        values[:] = np.nan  # the caller may overwrite the result and its own argument
        if rng.random() < 0.3:
            base = point.copy()
        point[:] = np.nan


def test_the_jacobian_is_right_wherever_the_values_were_last_taken():
    function = str2func("@(b,x) b(1)*exp(-b(2)*exp(-b(3)*x))")
    values, jacobian = bind_expression(function, X)
    rng = np.random.default_rng(0)
    for _ in range(50):
        last = rng.uniform(0.5, 2, 3)
        a, b, c = point = last * rng.choice([1, 1, 1, 1.1], 3)
        values(last)[:] = np.nan
        inner = np.exp(-c * X)
        outer = np.exp(-b * inner)
        expected = [outer, -a * inner * outer, a * b * X * inner * outer]
        assert_allclose(jacobian(point), expected, rtol=1e-12)
