"""Which output, or part of one, a printed name stands for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from regress_compat._errors import RegressCompatError
from regress_compat._inputs.conversion import as_floats
from regress_compat._numerics.floats import Floats
from regress_compat._verification.calls import Outputs
from regress_compat._verification.reading.printout import PrintedVariable

R_SQUARED = ("r2", "r^2", "rsquare", "rsquared")
_R_SQUARED_FIELDS = [
    ("rsquared", "Ordinary"),
    ("rsquared",),
    ("rsquare",),
    ("rsq",),
    ("r_squared",),
]
_STATS = {"f": 2, "p": 3, "s2": 4, "s^2": 4} | dict.fromkeys(R_SQUARED, 1)
"""What papers call the entries of the `stats` of `regress`."""

_PATH = re.compile(r"(?P<names>[^(']*)(?:\((?P<subscripts>[^()]*)\))?(?P<transpose>'?)")
_SUBSCRIPT = re.compile(r"(?P<first>[1-9][0-9]*)(?::(?P<last>[1-9][0-9]*))?|:")


class Place(NamedTuple):
    """An output, then fields within it, then MATLAB's subscripts and transpose.

    `is_row` says how a vector lies when it has two subscripts.
    """

    output: int
    fields: tuple[str, ...] = ()
    subscripts: str = ""
    transposed: bool = False
    is_row: bool = False
    response: int = 0

    def find(self, outputs: Outputs) -> Any:
        """The numbers there, or the model. None if there is neither."""
        value = self.whole_value(outputs)
        if is_model(value):
            return value

        array = as_numbers(value)
        if array is not None and self.subscripts:
            array = _subscript(array, self.subscripts, self.is_row)
        return array.T if array is not None and self.transposed else array

    def whole_value(self, outputs: Outputs) -> Any:
        """What is there as it is, without the subscripts and the transpose."""
        value = outputs.value(self.output, self.response)
        for name in self.fields:
            value = _field(value, name)
        return value


def is_model(value: Any) -> bool:
    """Whether this is a fitted model, which can list the numbers of its display."""
    return hasattr(type(value), "_displayed_numbers")


def as_numbers(value: Any) -> Floats | None:
    if value is None:
        return None
    try:
        return as_floats("an output", value)
    except RegressCompatError:
        return None


def place_of(
    variable: PrintedVariable, name: str, outputs: Outputs, called: Sequence[str]
) -> Place | None:
    """Where the values are of a variable that stands for `name`.

    `called` are the names that the paste's own call gives to the outputs.
    """
    for place in _candidates(name, variable.is_display, outputs, called):
        value = place.find(outputs)
        if is_model(value):
            if variable.is_display:
                return place
            continue
        if variable.is_display and not (place.fields or _is_output(name, outputs, called)):
            continue

        # The registry's orientation is the usual one, but some outputs follow an input's.
        if place.subscripts and (value is None or value.size != len(variable.numbers)):
            turned = place._replace(is_row=not place.is_row)
            other = turned.find(outputs)
            if other is not None and other.size == len(variable.numbers):
                return turned
        if value is not None:
            return place
    return None


def _is_output(name: str, outputs: Outputs, called: Sequence[str]) -> bool:
    return name in called or _spelling(name, outputs.names) is not None


def _candidates(
    name: str, is_display: bool, outputs: Outputs, called: Sequence[str]
) -> Iterator[Place]:
    """The output of that name, or else a field of any output, or else what a paper means by it."""
    path = _PATH.fullmatch(name)
    if not path:  # a field of something subscripted, which no output is
        return
    head, *fields = path["names"].split(".")

    def place(output: int, *names: str) -> Place:
        declaration = outputs.call.declaration
        declared = declaration.outputs[output : output + 1] if declaration else ()
        is_row = not names and any(each.is_row for each in declared)
        return Place(output, names, path["subscripts"] or "", bool(path["transpose"]), is_row)

    own_name = _spelling(head, outputs.names)
    if head in called:
        yield place(called.index(head), *fields)
        return
    if own_name:
        yield place(outputs.names.index(own_name), *fields)
        return

    everywhere = range(len(outputs.values))
    yield from (place(output, head, *fields) for output in everywhere)
    if fields or is_display:  # the head may be the user's own name for an output
        yield from (place(output, *fields) for output in everywhere)

    if path["subscripts"]:  # F(3, 20) is no part of F
        return
    word = (fields[-1] if fields else head).lower()
    if word in _STATS and "stats" in outputs.names:
        yield Place(outputs.names.index("stats"), subscripts=str(_STATS[word]))
    if word in R_SQUARED:
        yield from (Place(output, names) for names in _R_SQUARED_FIELDS for output in everywhere)


def _spelling(word: str, names: Sequence[str]) -> str | None:
    """The name that is this word, in any letter case if need be. MATLAB's `in` is `in_`."""
    if word in names:
        return word
    return next((name for name in names if name.lower().removesuffix("_") == word.lower()), None)


def _field(value: Any, word: str) -> Any:
    if value is None or isinstance(value, np.ndarray | np.generic | int | float):
        return None
    if isinstance(value, Mapping):
        name = _spelling(word, [key for key in value if isinstance(key, str)])
        return value[name] if name else None
    name = _spelling(word, dir(value))
    return getattr(value, name, None) if name else None


def _subscript(array: Floats, subscripts: str, is_row: bool) -> Floats | None:
    """`array(subscripts)` as in MATLAB, or None if they do not fit it."""
    slices = []
    for subscript in subscripts.replace(" ", "").split(","):
        ends = _SUBSCRIPT.fullmatch(subscript)
        if not ends:
            return None
        if ends["first"]:
            slices.append(slice(int(ends["first"]) - 1, int(ends["last"] or ends["first"])))
        else:
            slices.append(slice(None))

    if len(slices) == 1:
        return array.ravel("F")[slices[0]]
    if array.ndim < 2:
        array = array.reshape((1, -1) if is_row else (-1, 1))
    return array[tuple(slices)] if len(slices) == array.ndim else None
