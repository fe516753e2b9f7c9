"""A matrix as plain rows, where the command window would split it or hide its small entries."""

import math

import numpy as np

from regress_compat._scripts.checking.comparing.numbers import ROUNDING, SHORTEST_SERIES, largest
from regress_compat._values.forms import Value, is_real, to_matrix

_MOST_ENTRIES = 5000


def plain_rows(value: Value, text: str) -> str:
    """Each entry to five digits, if `text` shows it with a factor or in parts. Otherwise ""."""
    is_laid_out = "e+" in text or "*" in text or "Column" in text
    if not (is_laid_out and is_real(value) and value.ndim <= 2 and value.size <= _MOST_ENTRIES):
        return ""
    matrix = to_matrix(value)
    sizes = np.where(np.isfinite(matrix), np.abs(matrix), 0.0)
    scales = sizes
    axis = 1 if len(matrix) == 1 else 0
    if matrix.shape[axis] >= SHORTEST_SERIES:
        scales = np.maximum(sizes, np.median(sizes, axis=axis, keepdims=True))
    scales = np.where(scales < ROUNDING * largest(matrix), largest(matrix), scales)
    rows = (map(_entry, row, row_scales) for row, row_scales in zip(matrix, scales, strict=True))
    return "".join(f"{'  '.join(row)}\n" for row in rows)


def _entry(number: float, scale: float) -> str:
    if not math.isfinite(number) or (number.is_integer() and abs(number) < 1e15):
        return f"{number:.0f}"
    exponent = math.floor(math.log10(scale))
    if -3 <= exponent <= 4:
        return f"{number:.{max(4 - exponent, 1)}f}"
    return f"{number / 10.0**exponent:.4f}e{exponent:+03d}"
