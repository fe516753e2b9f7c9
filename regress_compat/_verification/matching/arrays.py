"""Setting a printed variable beside an array, a model's display, or the outputs it fits best."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from regress_compat._inputs.arrays import is_vector, size_of
from regress_compat._numerics.floats import Floats
from regress_compat._verification.calls import Outputs
from regress_compat._verification.matching.comparison import Piece, misfit_piece
from regress_compat._verification.matching.displays import beside_model, check_row_names
from regress_compat._verification.matching.places import Place, as_numbers, is_model
from regress_compat._verification.reading.printout import PrintedVariable

_MOST_COMBINED = 8
"""Every subset of this many outputs is tried. No function of the package has more."""

_WITHOUT_TABLE = ("regress", "polyfit", "robustfit", "glmfit", "nlinfit", "lscov", "lsqcurvefit")
"""Some of their outputs may by chance have as many numbers as a model's display."""

Positions = NDArray[np.intp]


class NamedVariable(NamedTuple):
    """A variable whose name says where its values are."""

    variable: PrintedVariable
    place: Place

    def piece(self, outputs: Outputs) -> Piece:
        piece = piece_beside(self.variable, self.variable.name, self.place.find(outputs))
        check_row_names(piece, self.place.whole_value(outputs))
        return piece


def piece_beside(variable: PrintedVariable, name: str, value: Any) -> Piece:
    """A printed variable beside a model, an array or None."""
    if is_model(value):
        return beside_model(variable, value)
    return _beside_array(variable, name, value)


class UnnamedVariable(NamedTuple):
    """Numbers of no known name. They are the first output, unless others agree with more."""

    variable: PrintedVariable

    def piece(self, outputs: Outputs) -> Piece:
        variable = self.variable
        arrays = _numeric_outputs(outputs, variable.name or "ans")[:_MOST_COMBINED]
        if not arrays:
            return _beside_array(variable, variable.title, None)

        if outputs.call.is_of(*_WITHOUT_TABLE) and variable.heading.is_of_model:
            misfit = (
                f"The printout is the display of a model, which {outputs.call.name} does not give. "
                "Check it against fitlm, fitglm, fitnlm or fit."
            )
            return misfit_piece(variable.title, misfit)

        pieces = [_beside_array(variable, each.name, each.array) for each in arrays]
        for piece, each in zip(pieces, arrays, strict=True):
            check_row_names(piece, each.value)
        for length in range(2, len(arrays) + 1):
            for group in combinations(arrays, length):
                if sum(each.array.size for each in group) == len(variable.numbers):
                    pieces += _combined(variable, group)

        def merit(piece: Piece) -> tuple[int, bool]:
            if piece.misfit:
                return 0, False
            return int(piece.agrees.sum()), piece.label(0).startswith(arrays[0].name)

        return max(pieces, key=merit)


class _NamedArray(NamedTuple):
    name: str
    array: Floats
    value: Any


def _numeric_outputs(outputs: Outputs, default_name: str) -> list[_NamedArray]:
    arrays = []
    for position, value in enumerate(outputs.values):
        array = as_numbers(value)
        if array is None or not array.size:
            continue
        if outputs.names:
            name = outputs.names[position]
        else:
            name = f"output {position + 1}" if position else default_name
        arrays.append(_NamedArray(name, array, value))
    return arrays


def _beside_array(variable: PrintedVariable, name: str, value: Floats | None) -> Piece:
    array = np.empty(0) if value is None else value
    if variable.is_percentage and array.size == 1:  # 4.5% may stand for 4.5 or for 0.045
        array = min(array, 100 * array, key=lambda each: abs(each.item() - variable.values[0]))
    count = len(variable.numbers)
    fitting = _printed_positions(variable, name, array)
    positions = np.arange(min(count, array.size)) if fitting is None else fitting

    piece = Piece(variable, array.flat[positions], lambda i: _label(name, array, positions[i]))
    if fitting is None:
        piece.misfit = _describe_misfit(variable, name, array)
        piece.is_cut_short = 0 < count < array.size and not variable.size
    elif 0 < count < array.size and not variable.is_display:
        left_out = array.size - count
        piece.notes.append(f"The printout leaves out {left_out} of the entries of {name}.")
    elif not (is_vector(array) or variable.is_display) and _has_other_width(variable, array):
        piece.notes.append(
            f"{name} is {size_of(array)}, but is printed with {variable.width} numbers in its "
            "first line. They were compared in reading order."
        )
    return piece


def _describe_misfit(variable: PrintedVariable, name: str, array: Floats) -> str:
    count = len(variable.numbers)
    if variable.size and _has_other_size(variable, array):
        printed = f"as {variable.size[0]} × {variable.size[1]}"
    else:
        printed = "with 1 number" if count == 1 else f"with {count} numbers"
    computed = f"has {array.size}" if is_vector(array) else f"is {size_of(array)}"
    return f"{name} is printed {printed}, but the computed one {computed}."


def _has_other_width(variable: PrintedVariable, array: Floats) -> bool:
    """Whether the paste has kept its line breaks, and they are not those of the array."""
    return 1 < variable.width < array.size and variable.width != array.shape[-1]


def _has_other_size(variable: PrintedVariable, array: Floats) -> bool:
    """Whether the paste states another size. A row is not told apart from a column."""
    size = variable.size
    if size is None or size == array.shape or math.prod(size) == array.size == 0:
        return False
    are_like_vectors = is_vector(array) and min(size) <= 1 and math.prod(size) == array.size
    return not are_like_vectors


def _printed_positions(variable: PrintedVariable, name: str, array: Floats) -> Positions | None:
    """Where the printed numbers are in the array, along its rows. None if they do not fit it."""
    count = len(variable.numbers)
    if count > array.size or _has_other_size(variable, array):
        return None
    lacks_variance = name == "stats" and count == 3 and array.size == 4  # as in old releases
    if count == array.size or lacks_variance:
        return np.arange(count)

    if variable.size and variable.ellipsis_at in (None, count, variable.width):
        # A live script shows the top left corner.
        rows, columns = variable.size
        shown_columns = min(variable.width or columns, columns)
        row, column = np.divmod(np.arange(count), shown_columns)
        return row * columns + column if (row < rows).all() else None
    if variable.ellipsis_at is not None:
        after = count - variable.ellipsis_at
        return np.r_[: variable.ellipsis_at, array.size - after : array.size]

    # A table such as that of `anova` leaves its NaN cells blank.
    known = np.flatnonzero(~np.isnan(array))
    return known if variable.is_display and count == len(known) else None


def _label(name: str, array: Floats, position: Any) -> str:
    """The name of an entry, with MATLAB's subscripts."""
    if array.size == 1:
        return name
    subscripts = [position] if is_vector(array) else list(np.unravel_index(position, array.shape))
    return f"{name}({','.join(str(subscript + 1) for subscript in subscripts)})"


def _combined(variable: PrintedVariable, group: Sequence[_NamedArray]) -> Iterator[Piece]:
    """Several outputs side by side, as coefficients and their bounds are, and one after another."""
    values = np.concatenate([each.array.ravel() for each in group])
    starts = np.cumsum([0, *(each.array.size for each in group)])

    def piece_in(order: Positions) -> Piece:
        def label(i: int) -> str:
            which = int(np.searchsorted(starts, order[i], "right")) - 1
            return _label(group[which].name, group[which].array, order[i] - starts[which])

        return Piece(variable, values[order], label)

    one_after_another = np.arange(len(values))
    heights = {len(np.atleast_1d(each.array)) for each in group}
    if len(heights) == 1:
        height = heights.pop()
        parts = np.split(one_after_another, starts[1:-1])
        yield piece_in(np.hstack([part.reshape(height, -1) for part in parts]).ravel())
    yield piece_in(one_after_another)
