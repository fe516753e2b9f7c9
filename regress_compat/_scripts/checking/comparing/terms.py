"""The names of a model's coefficients, in one spelling for MATLAB and for statsmodels."""

import re
from typing import Any

_REWRITES = [
    (r"^(\(Intercept\)|Intercept|const)$", "1"),
    (r"\bC\((\w+)\)", r"\1"),
    (r"\[(?:T\.)?([^\]]+)\]", r"_\1"),
    (r"\bI\((\w+) \*\* (\d+)\)", r"\1^\2"),
]


def terms_of(model: Any) -> list[str]:
    """Such as g_b for g[T.b], with the factors of a product sorted. Empty without names."""
    names = getattr(model, "CoefficientNames", None)
    if names is None:
        names = getattr(getattr(model, "model", None), "exog_names", None) or []
    terms = []
    for name in map(str, names):
        for pattern, replacement in _REWRITES:
            name = re.sub(pattern, replacement, name)
        terms.append(":".join(sorted(name.split(":"))))
    return terms
