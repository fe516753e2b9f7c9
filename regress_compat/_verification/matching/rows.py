"""Which of a model's coefficients each printed row stands for."""

import re
from collections.abc import Sequence
from typing import Any

from regress_compat._verification.matching.predictors import NUMBERED, name_key
from regress_compat._verification.reading.displays import row_name_of

_SHORTEST_ABBREVIATION = 3
_NUMBERED_FACTOR = re.compile(r"(?<![^:])[xX]_?([0-9]+)(?![^:^_])")
"""The x2 in x2, x1:x2, x2^2 and the level x2_76."""


def in_own_names(rows: Sequence[str], model: Any) -> list[str]:
    """The rows, with x1, x2, … replaced by the names of the model's predictors.

    If there are as many numbers as predictors, they go by rank, as x1 and x3 do after a search.
    """
    predictors = list(getattr(model, "PredictorNames", ()))
    is_numbered = any(NUMBERED.fullmatch(name_key(name)) for name in predictors)
    if is_numbered or not hasattr(model, "addTerms"):
        return list(rows)

    numbers = sorted({int(number) for row in rows for number in _NUMBERED_FACTOR.findall(row)})
    if len(numbers) == len(predictors):
        names = dict(zip(numbers, predictors, strict=True))
    else:
        names = dict(enumerate(_variables_of(model), 1))

    def own_name(factor: re.Match[str]) -> str:
        return names.get(int(factor[1]), factor[0])

    return [_NUMBERED_FACTOR.sub(own_name, row) for row in rows]


def position_of(row: str, names: Sequence[str]) -> int | None:
    """The one name that is this row's: exactly, or else in any letter case and order of factors."""
    for spell in (str, row_name_of, _factors):
        wanted = spell(row)
        found = [j for j, name in enumerate(names) if spell(name) == wanted]
        if len(found) == 1:
            return found[0]
    return None


def completed(
    positions: Sequence[int | None], rows: Sequence[str], names: Sequence[str]
) -> list[int]:
    """The positions of all the coefficients, with those of the rows first.

    Rows of no known name take those that are left: Pressure takes press, and others go in order.
    """
    left = [j for j in range(len(names)) if j not in positions]
    filled = list(positions)
    for i, row in enumerate(rows):
        alike = [j for j in left if _is_abbreviation(row, names[j])]
        if filled[i] is None and len(alike) == 1:
            filled[i] = alike[0]
            left.remove(alike[0])
    return [left.pop(0) if position is None else position for position in filled] + left


def taken_in_order(unknown: Sequence[str]) -> str:
    """The note for rows whose names could not be checked."""
    listed = ", ".join(unknown[:10])
    return f"The fit has no coefficient named {listed}, so these go by likeness or by their order."


def is_left_out(row: str, model: Any) -> bool:
    """Whether the model could have had this term from its variables, and has not.

    Other names may be MATLAB's for the same columns. So may x1^2, unless the model has products.
    """
    if not hasattr(model, "addTerms"):
        return False
    terms = list(model.CoefficientNames)
    factors = _factors(row)
    if factors in map(_factors, terms):
        return False
    if row in ("Intercept", model.ResponseName) and row != "y":
        return True
    if row in _levels_of(model):  # The first level has no coefficient.
        return True

    variables = set(map(name_key, _variables_of(model)))
    has_products = any(re.search("[:^]", term) for term in terms)
    bases = {factor.partition("^")[0] for factor in factors}
    return name_key(row) in variables or (has_products and bases <= variables)


def _is_abbreviation(first: str, second: str) -> bool:
    """Whether one word is the start of the other."""
    short, long = sorted([name_key(first), name_key(second)], key=len)
    return len(short) >= _SHORTEST_ABBREVIATION and long.isalpha() and long.startswith(short)


def _variables_of(model: Any) -> list[str]:
    return [name for name in model.VariableNames if name != model.ResponseName]


def _levels_of(model: Any) -> set[str]:
    """The name that each level of a categorical predictor would have as a term."""
    info = model.VariableInfo
    variables = zip(model.VariableNames, info["Range"], info["IsCategorical"], strict=True)
    return {f"{name}_{level}" for name, levels, is_one in variables if is_one for level in levels}


def _factors(term: str) -> frozenset[str]:
    return frozenset(map(name_key, term.split(":")))
