"""A linear model's least absolute residuals, against a search of every vertex."""

from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose

from regress_compat import fit

Y = np.ravel(
    [
        [-2.7, -1.8, 5.4, -12.2, 2.7, 2.9, 2.9, 0.6, 8.4, 6.1],
        [2.7, 5.4, 6.5, 5.5, 10.4, 8.7, 6.0, 14.6, 7.1, 10.3],
        [10.9, 14.0, 11.1, 13.1, 13.0, 14.4, 14.5, 14.0, 17.1, 18.8],
    ]
)


@pytest.mark.parametrize("model", ["poly2", "a*x^2 + b*x + c"])
@pytest.mark.parametrize(("origin", "unit"), [(0, 1), (1990, 1), (1990, 1e-9)])
def test_a_nearly_flat_edge_is_followed_to_its_end(origin, unit, model):
    x = np.arange(1.0, 31)
    design = np.vander(x, 3)
    triples = np.array(list(combinations(range(30), 3)))
    curves = np.linalg.solve(design[triples], Y[triples, None])[..., 0] @ design.T
    best = curves[np.abs(curves - Y).sum(axis=1).argmin()]

    curve, _, output = fit(origin + x, unit * Y, model, Robust="LAR")
    assert output.exitflag > 0
    assert_allclose(curve(origin + x) / unit, best, atol=0.01)
