"""Comparing one of a script's values with Python's, both as plain data."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress_compat._scripts.checking.child.messages import python_names
from regress_compat._scripts.checking.comparing.numbers import Tolerance, differing, oriented
from regress_compat._scripts.checking.comparing.plain import (
    OPTIONS,
    CharacterRows,
    ModelNumbers,
    NotComparable,
    Plain,
    SeveralOutputs,
    TableColumns,
)
from regress_compat._scripts.checking.comparing.wording import first_differing, first_place, summary


@dataclass
class PartMismatch:
    """A variable, or a part of one such as `s.b` or `c{2}`, that differs.

    `place` has the subscripts of its first entry that does, from 0, if it has several.
    """

    path: str
    expected: Plain
    actual: Plain
    detail: str
    place: tuple[int, ...] | None = None

    def __str__(self) -> str:
        return f"{self.path} {self.detail}"


@dataclass
class ValueComparison:
    """The comparison of one variable. It ends at the first part that differs.

    Attributes
    ----------
    is_strict
        A part that Python lacks, or holds in a form that cannot be compared, is a mismatch.
    compared
        How many parts were compared.
    skipped
        Why each of the other parts was not.
    """

    tolerance: Tolerance
    is_strict: bool
    compared: int = 0
    mismatch: PartMismatch | None = None
    skipped: dict[str, str] = field(default_factory=dict)

    @property
    def agrees(self) -> bool:
        return self.compared > 0 and self.mismatch is None

    def add(self, path: str, expected: Plain, actual: Plain) -> None:
        if self.mismatch is not None:
            return
        if isinstance(expected, NotComparable):
            self.skipped[path] = f"it is {expected.what}"
        elif isinstance(actual, NotComparable) and actual == OPTIONS and type(expected) is dict:
            self.skipped[path] = f"it is {actual.what}"
        elif isinstance(actual, NotComparable):
            self._cannot_compare(path, expected, actual)
        elif _is_empty(expected) or expected is None:
            is_missing = expected is None and _is_nan(actual)
            self._decide(path, expected, actual, _is_empty(actual) or actual is None or is_missing)
        elif isinstance(expected, np.ndarray):
            self._add_numbers(path, expected, actual)
        elif isinstance(expected, str):
            self._add_text(path, expected, actual)
        elif isinstance(expected, list):
            self._add_items(path, expected, actual)
        else:
            self._add_fields(path, expected, actual)

    def _decide(
        self, path: str, expected: Plain, actual: Plain, agrees: bool, detail: str = ""
    ) -> None:
        self.compared += 1
        if not agrees:
            detail = detail or f"is {summary(expected)}, but in Python {summary(actual)}"
            self.mismatch = PartMismatch(path, expected, actual, detail)

    def _cannot_compare(self, path: str, expected: Plain, actual: Plain) -> None:
        if self.is_strict:
            self._decide(path, expected, actual, agrees=False)
        else:
            self.skipped[path] = f"it is {summary(expected)}, but in the port {summary(actual)}"

    def _add_numbers(self, path: str, expected: NDArray[Any], actual: Plain) -> None:
        numbers = as_numbers(actual)
        if numbers is None and isinstance(actual, dict) and path not in actual:
            self._cannot_compare(path, expected, actual)
            return
        if numbers is None:
            self._decide(path, expected, actual, agrees=False)
            return
        ours = oriented(expected)
        theirs = oriented(numbers)
        if ours.shape != theirs.shape:
            self._decide(path, expected, actual, agrees=False)
            return
        differs = differing(ours, theirs, self.tolerance)
        self.compared += 1
        if differs.any():
            detail = first_differing(ours, theirs, differs)
            place = first_place(differs) if ours.size > 1 else None
            self.mismatch = PartMismatch(path, expected, actual, detail, place)

    def _add_text(self, path: str, expected: str, actual: Plain) -> None:
        text = actual
        if isinstance(actual, list) and all(isinstance(each, str) for each in actual):
            is_one_text = len(actual) == 1 or all(len(each) == 1 for each in actual)
            text = "".join(actual) if is_one_text else None
        self._decide(path, expected, actual, isinstance(text, str) and text == expected)

    def _add_items(self, path: str, expected: list[Plain], actual: Plain) -> None:
        items = _as_items(actual, expected)
        if items is None and isinstance(actual, dict):
            self._cannot_compare(path, expected, actual)
        elif items is None:
            self._decide(path, expected, actual, agrees=False)
        else:
            for number, (ours, theirs) in enumerate(zip(expected, items, strict=True), 1):
                if isinstance(expected, CharacterRows) and isinstance(theirs, str):
                    theirs = theirs.ljust(len(ours))
                place = f"({number})" if isinstance(ours, dict) else f"{{{number}}}"
                self.add(path + place, ours, theirs)

    def _add_fields(self, path: str, expected: dict[str, Plain], actual: Plain) -> None:
        if isinstance(expected, ModelNumbers) and isinstance(actual, ModelNumbers):
            actual = actual.in_order_of(expected)
        fields = _as_fields(actual, expected, renames=not self.is_strict)
        if fields is None:
            is_outputs = isinstance(actual, SeveralOutputs) and isinstance(expected, ModelNumbers)
            if is_outputs:
                self._decide(path, expected, actual, agrees=False)
            else:
                self._cannot_compare(path, expected, actual)
            return
        for name, ours in expected.items():
            part = f"{path}.{name}"
            key = name if name in fields else name_in(fields, name)
            if key is not None:
                self.add(part, ours, fields[key])
            elif self.is_strict and not isinstance(ours, NotComparable):
                self._decide(part, ours, None, agrees=False, detail="is missing in Python")
            else:
                self.skipped[part] = "the port does not have it"


def compare_values(
    name: str, expected: Plain, actual: Plain, tolerance: Tolerance, *, is_strict: bool = False
) -> ValueComparison:
    comparison = ValueComparison(tolerance, is_strict)
    comparison.add(name, expected, actual)
    return comparison


def name_in(variables: dict[str, Any], name: str, taken: Collection[str] = ()) -> str | None:
    """What Python calls a script's variable. `taken` has the script's other names."""
    present = [each for each in python_names(name) if each in variables]
    candidates = [each for each in present if each == name or each not in taken]
    # `std` may be the function, and `std_` the variable.
    with_data = [each for each in candidates if not isinstance(variables[each], NotComparable)]
    return next(iter(with_data + candidates), None)


def as_numbers(value: Plain) -> NDArray[Any] | None:
    """An array, a list of numbers or of rows, or a table of numbers, as one array."""
    if isinstance(value, np.ndarray):
        return value
    if not isinstance(value, list | TableColumns):
        return None
    items = value.values() if isinstance(value, TableColumns) else value
    parts = [np.array(np.nan) if each is None else as_numbers(each) for each in items]
    arrays = [part for part in parts if part is not None]
    if len(arrays) < len(parts):
        return None
    if len({part.shape for part in arrays}) > 1:
        arrays = [oriented(part) for part in arrays]
    if len({part.shape for part in arrays}) > 1:
        return None
    stacked = np.array(arrays)
    return stacked.T if isinstance(value, TableColumns) else stacked


def _is_empty(value: Plain) -> bool:
    if isinstance(value, np.ndarray):
        return value.size == 0
    return isinstance(value, str | list | dict) and not value


def _is_nan(value: Plain) -> bool:
    return isinstance(value, np.ndarray) and value.size == 1 and bool(np.isnan(value).all())


def _as_items(actual: Plain, expected: list[Plain]) -> list[Plain] | None:
    """Python's value as a list that is as long as a cell array, or None."""
    if isinstance(actual, TableColumns):
        columns = [_as_items(each, expected) for each in actual.values()]
        rows = [list(row) for row in zip(*[each or [] for each in columns], strict=False)]
        actual = columns[0] if len(columns) == 1 else rows
    if isinstance(actual, np.ndarray) and actual.size != 1 and len(expected) > 1:
        actual = [np.asarray(each) for each in oriented(actual)]
    if isinstance(actual, str) and len(expected) > 1:
        actual = list(actual)
    if isinstance(actual, list) and len(actual) == 1 < len(expected):
        actual = actual[0]  # A row, as a list of one row.
    if isinstance(actual, list) and len(actual) == len(expected):
        return actual
    return [actual] if len(expected) == 1 and not isinstance(actual, list) else None


def _as_fields(
    actual: Plain, expected: dict[str, Plain], *, renames: bool
) -> dict[str, Plain] | None:
    """Python's value with the fields of a struct, a table or a model, or None."""
    if isinstance(actual, list) and len(actual) == 1 and isinstance(actual[0], dict):
        return actual[0]
    if isinstance(expected, ModelNumbers) and isinstance(actual, np.ndarray) and renames:
        return {"Estimate": actual}
    if not (isinstance(expected, TableColumns) and renames):
        return actual if isinstance(actual, dict) else None

    # pandas keeps the headings that MATLAB rewrites, so columns may be paired by position.
    if isinstance(actual, np.ndarray) and actual.ndim == 2:
        actual = TableColumns({str(j): column for j, column in enumerate(actual.T)})
    if not isinstance(actual, dict):
        return None
    pairs = zip(expected, actual, strict=False)
    in_place = {ours: actual[theirs] for ours, theirs in pairs if theirs not in expected}
    return in_place | actual if len(actual) == len(expected) else actual
