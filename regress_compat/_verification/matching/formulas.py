"""Whether the formula in a display is the model's."""

from collections.abc import Mapping
from itertools import permutations

import numpy as np

from regress_compat._numerics.floats import Floats
from regress_compat._verification.reading.equation_parser import read_expression
from regress_compat._verification.reading.expressions import evaluate, variables_in

_POINTS = 20
_MOST_RENAMED = 5
"""Every order of this many predictors is tried, if the two formulas call them by other names."""


def is_same_formula(printed: str, own: str, coefficients: Mapping[str, str]) -> bool | None:
    """Whether two formulas agree for any values of their symbols. None if that cannot be told.

    `coefficients` has the model's name for each printed one.
    """
    printed_tree = read_expression(printed)
    own_tree = read_expression(own)
    if printed_tree is None or own_tree is None:
        return True if printed.replace(" ", "") == own.replace(" ", "") else None

    own_names = variables_in(own_tree)
    values = _trial_values([*own_names, *coefficients.values()])
    expected = evaluate(own_tree, values, {})

    known = {name: name for name in own_names if name not in coefficients.values()}
    known |= coefficients
    printed_names = variables_in(printed_tree)
    unknown = [name for name in printed_names if name not in known]
    used = {known[name] for name in printed_names if name in known}
    unused = [name for name in own_names if name not in used]
    if len(unused) > _MOST_RENAMED or not np.isfinite(expected).any():
        return None

    for order in permutations(unused, len(unknown)):
        meanings = known | dict(zip(unknown, order, strict=True))
        found = evaluate(printed_tree, {name: values[meanings[name]] for name in printed_names}, {})
        if np.allclose(found, expected, rtol=1e-9, atol=0, equal_nan=True):
            return True
    return False


def _trial_values(names: list[str]) -> dict[str, Floats]:
    """Positive values near 1, at which powers, logarithms and exponentials are all moderate."""
    generator = np.random.default_rng(0)
    return {name: generator.uniform(0.5, 1.5, _POINTS) for name in names}
