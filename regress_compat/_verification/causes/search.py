"""What every search for a cause works with: the observations, and a limited supply of refits."""

import math
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np

from regress_compat._inputs.frames import frame_columns, is_frame, is_series, select_rows
from regress_compat._numerics.floats import Floats, Mask
from regress_compat._verification.calls import Call, Slot
from regress_compat._verification.matching.comparison import Comparison, Pairing
from regress_compat._verification.matching.places import as_numbers

MAX_SECONDS = 10.0
"""No refit starts after this time, which is about as long as a user waits at a prompt."""

MAX_REFITS = 500
MIN_REFITS = 5
CELLS_REFITTED = 20_000_000
"""A search that could refit without end stops when it has been through this many numbers."""


class Search:
    """The state of the search for the causes of one mismatch.

    Attributes
    ----------
    data
        The arguments that have an entry for each of the `count` observations.
    refits
        How many refits one kind of cause may use.
    notes
        What the user should know of the search, such as a limit that it met.
    """

    def __init__(self, pairings: Sequence[Pairing], comparison: Comparison) -> None:
        self.pairings = pairings
        self.comparison = comparison
        self.outputs = comparison.outputs
        self.call = comparison.outputs.call
        self.notes: list[str] = []
        self._deadline = time.monotonic() + MAX_SECONDS

        # The number of observations is the greatest length that two arguments share.
        arguments = self.call.arguments
        shapes = {slot: _shape(value) for slot, value in arguments.items()}
        lengths = Counter(shape[0] for shape in shapes.values() if shape and shape[0] > 1)
        self.count = max(lengths, key=lambda length: (lengths[length] > 1, length), default=0)
        self.data = {slot: arguments[slot] for slot in shapes if shapes[slot][:1] == (self.count,)}

        cells = sum(math.prod(shapes[slot]) for slot in self.data)
        self.refits = min(MAX_REFITS, max(MIN_REFITS, CELLS_REFITTED // max(cells, 1)))

    def fitted_data(self) -> dict[Slot, Floats]:
        """The first two data arguments, which are the predictors and the response in some order."""
        arrays = {}
        for slot in list(self.data)[:2]:
            array = as_numbers(self.data[slot])
            if array is not None and array.size and array.ndim <= 2:
                arrays[slot] = array
        return arrays

    def with_data(self, arrays: Mapping[Slot, Floats]) -> Call:
        """The call with other values for some data. A table keeps the names of its columns."""
        changes: dict[Slot, Any] = {}
        for slot, array in arrays.items():
            given = self.data[slot]
            labels = list(_columns(given))
            is_same_table = labels and array.shape == (self.count, len(labels))
            changes[slot] = dict(zip(labels, array.T, strict=True)) if is_same_table else array
        return self.call.with_arguments(changes)

    def with_columns(self, slot: Slot, is_kept: Mask) -> Call:
        """The call with only some columns of an array or a table, which keeps their names."""
        columns = _columns(self.data[slot])
        if len(columns) == len(is_kept):
            return self.call.with_arguments({slot: dict(compress(columns.items(), is_kept))})
        matrix = self.fitted_data()[slot].reshape(self.count, -1)
        return self.call.with_arguments({slot: matrix[:, is_kept]})

    @property
    def out_of_time(self) -> bool:
        return time.monotonic() > self._deadline

    def refit(self, call: Call) -> Comparison | None:
        """The comparison with another call. None if the function refuses it, or time is up."""
        outputs = None if self.out_of_time else call.attempt()
        return Comparison(self.pairings, outputs) if outputs else None

    def explains(self, call: Call) -> bool:
        comparison = self.refit(call)
        return comparison is not None and comparison.matches

    def gaps_of(self, call: Call) -> Floats | None:
        """`Comparison.gaps` for another call, if that gives a value for the same numbers."""
        comparison = self.refit(call)
        if comparison is None or comparison.misfits:
            return None
        is_alike = len(comparison.computed) == len(self.comparison.computed)
        return comparison.gaps() if is_alike else None


def without_row(value: Any, row: int) -> Any:
    """Data of any kind, less one observation."""
    if is_frame(value) or is_series(value):
        return select_rows(value, np.arange(_shape(value)[0]) != row)
    if isinstance(value, Mapping):
        return {name: without_row(column, row) for name, column in value.items()}
    if isinstance(value, list | tuple) and len(value) > 1:
        return [*value[:row], *value[row + 1 :]]
    array = np.asanyarray(value)
    axis = 1 if len(array) == 1 else 0  # a row vector
    return array.compress(np.arange(array.shape[axis]) != row, axis)


def _columns(value: Any) -> Mapping[Any, Any]:
    """The columns of a table of any kind. Anything else has none."""
    if isinstance(value, Mapping):
        return value
    return dict(frame_columns(value)) if is_frame(value) else {}


def _shape(value: Any) -> tuple[int, ...]:
    """The shape of an array or a table, with its observations first. Anything else has none."""
    columns = _columns(value)
    if columns:
        lengths = {_shape(column)[:1] for column in columns.values()}
        is_table = len(lengths) == 1 and () not in lengths
        return (*lengths.pop(), len(columns)) if is_table else ()
    if is_series(value):
        return (len(value),)
    if not isinstance(value, list | tuple | range | np.ndarray):
        return ()
    try:
        shape = np.shape(value)
    except (TypeError, ValueError):  # a ragged list
        return ()
    is_row = len(shape) == 2 and shape[0] == 1
    return shape[1:] if is_row else shape
