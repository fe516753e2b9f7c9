"""Which predictor each name in an equation stands for."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from regress_compat._numerics.floats import Floats
from regress_compat._verification.matching.curve_values import Curve

NUMBERED = re.compile(r"x[0-9]+")
_MOST_TRIED_ALONE = 30
"""In a wider design, columns are not tried one by one as the equation's only variable."""


class Binding(NamedTuple):
    """The values of the names that are known, and a note if one of them was a guess."""

    values: dict[str, Floats]
    note: str = ""


def bindings(names: Sequence[str], curve: Curve) -> Iterator[Binding]:
    """The ways to read the names, the plainest first.

    A design may hold columns that were made from others. In [1, u, u², v] a paper's x2 is v, and
    in [1, u, ln u] its x is u. So after all the columns come those that are no product of others,
    and then each column alone.
    """
    everything = list(range(curve.predictors.shape[1]))
    yield _bind(names, curve, everything)
    if curve.design is None or len(everything) < 2:
        return
    basic = _basic_columns(curve.predictors)
    if basic != everything:
        yield _bind(names, curve, basic)
    if len(everything) <= _MOST_TRIED_ALONE:
        yield from (_bind(names, curve, [column]) for column in everything)


def names_a_predictor(name: str, curve: Curve) -> bool:
    key = name_key(name)
    return key == "x" or bool(NUMBERED.fullmatch(key)) or key in map(name_key, curve.labels)


def _bind(names: Sequence[str], curve: Curve, columns: list[int]) -> Binding:
    data = [curve.predictors[:, j] for j in columns]
    labels = [curve.labels[j] for j in columns] if curve.labels else []
    exact = dict(zip(labels, data, strict=False))
    known = {name_key(label): column for label, column in exact.items()}
    if not any(NUMBERED.fullmatch(name_key(label)) for label in curve.labels):
        known = {f"x{number}": column for number, column in enumerate(data, 1)} | known

    note = ""
    keys = {name_key(name) for name in names}
    if len(data) == 1:
        known.setdefault("x", data[0])
        stems = {key.rstrip("0123456789") for key in keys}
        is_unnamed = set(map(name_key, labels)) <= {"x", "x1"}
        is_symbol = all(len(stem) == 1 for stem in stems) and stems.isdisjoint(known)
        if (is_unnamed or is_symbol) and len(stems) == 1 and not stems & {"x", "y"}:
            known[stems.pop()] = data[0]
            note = f"{min(names, key=len)} is taken to be the only predictor."

    values = {}
    for name in names:
        key = name_key(name)
        if name in exact or key in known:
            values[name] = exact.get(name, known.get(key))
        elif key[-1:] in tuple("23456789") and key[:-1] in known and f"{key[:-1]}1" not in keys:
            values[name] = known[key[:-1]] ** int(key[-1])  # Excel's x2 has lost its superscript
    return Binding({name: value for name, value in values.items() if value is not None}, note)


def name_key(name: str) -> str:
    """The same text for x1, X_1, x(:,1) and x_i1, and for "Model Year" and Model_Year."""
    key = re.sub("[_ ():,]", "", name).lower()
    return re.sub(r"^xi?([0-9]*)i?$", r"x\1", key)


def _basic_columns(X: Floats) -> list[int]:
    """The columns that are not the product of two others, or the square of another.

    With random weights w, column k is the product of i and j if Σ w·Xi·Xj = Σ w·Xk.
    """
    weights = np.random.default_rng(0).uniform(1, 2, len(X))
    products = X.T @ (weights[:, None] * X)
    basic = []
    for k, total in enumerate(weights @ X):
        others = np.delete(np.delete(products, k, 0), k, 1)
        if not np.isclose(others, total, rtol=1e-10, atol=0).any():
            basic.append(k)
    return basic
