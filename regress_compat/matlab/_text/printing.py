"""Printing to the command window, to files and to text."""

from typing import Any

import numpy as np

from regress_compat._containers.structs import Struct
from regress_compat._display.number_formats import STYLES
from regress_compat._errors import InputError, InputTypeError
from regress_compat._runtime.argument_names import argument_name
from regress_compat._runtime.characters import as_row, text_down_columns
from regress_compat._runtime.display import DisplayFormat, shown_bare, shown_unnamed, shown_variable
from regress_compat._runtime.library import builtin
from regress_compat._runtime.open_files import OpenFiles
from regress_compat._runtime.parameters import Text, as_text, as_whole, described
from regress_compat._runtime.printf import formatted, parse_template, unescaped
from regress_compat._runtime.session import current_session
from regress_compat._values.forms import Value, from_array
from regress_compat._values.kinds import (
    Container,
    StringArray,
    class_of,
    items_of,
    like,
    object_array,
    one_item,
    shape_of,
)
from regress_compat.matlab._text.texts import Switch, as_list_like, as_texts, each_text

_STYLE_OF_WORD = {style.lower(): style for style in STYLES} | {"rat": "rational"}


@builtin(outputs=0)
def disp(X: Value, *, row: Switch = False) -> None:
    """Print a value without its name, in the current `format`.

    ``disp(X)``. From Python, ``row=True`` says that a vector is a row.

    >>> matlab.disp([0.5, 12], row=True)
        0.5000   12.0000
    """
    session = current_session()
    text = shown_bare(_as_row_vector(X) if row else X)
    session.before_disp(X)
    session.write(text)


@builtin(outputs=0, text=["name"])
def display(X: Value, name: Text | None = None, *, row: Switch = False) -> None:
    """Print a value under its name, as a statement without a semicolon does.

    ``display(X)``, ``display(X, name)``. From Python, ``row=True`` says that a vector is a row.

    >>> matlab.display([1, 2, 3], "x", row=True)
    x =
         1     2     3
    """
    name = name or argument_name(0)
    value = _as_row_vector(X) if row else X
    current_session().write(shown_variable(name, value) if name else shown_unnamed(value))


def _as_row_vector(value: Value) -> Value:
    """Of a struct, each vector that it holds."""
    if isinstance(value, Struct):
        return Struct(**{name: _as_row_vector(field) for name, field in vars(value).items()})
    if isinstance(value, np.ndarray | Container) and shape_of(value)[1:] == (1,):
        return like(value, items_of(value).T)
    return value


@builtin(outputs=0)
def format_(*style: Value) -> None:
    """Set how the command window shows numbers and spaces its lines.

    ``format(style)`` with short, long, shortG, longG, shortE, longE, shortEng, longEng, bank, rat,
    hex or +; ``format("compact")``, ``format("loose")``; ``format()`` or ``format("default")``.
    """
    form = current_session().state(DisplayFormat)
    words = " ".join(as_text(each, "style") for each in style).lower().split()
    if words in ([], ["default"]):
        words = ["short", "loose"]
    spacings = [word for word in words if word in ("compact", "loose")]
    numeric = "".join(word for word in words if word not in spacings)
    if numeric and numeric not in _STYLE_OF_WORD:
        raise InputError(
            f"the style must be compact, loose, default or one of {', '.join(STYLES)}, "
            f"but it is {' '.join(words)!r}."
        )
    if numeric:
        form.style = _STYLE_OF_WORD[numeric]
    if spacings:
        form.is_compact = spacings[-1] == "compact"


@builtin()
def fprintf(first: Value, *rest: Value, nargout: int = 0) -> Any:
    """Write formatted text to the command window or to an open file.

    ``fprintf(format, A, ...)``, ``fprintf(fid, format, A, ...)``, where 1 is the command window and
    2 its errors. The output is the number of bytes. See `sprintf` for the format.
    """
    file_id = 1
    if class_of(first) == "double" and rest:
        file_id = as_whole(first, "the file's number")
        first = rest[0]
        rest = rest[1:]
    text = formatted(_as_format(first), rest)
    current_session().state(OpenFiles).write(file_id, text)
    return len(text.encode("utf-8", "replace")) if nargout else None


@builtin()
def sprintf(format: Value, *A: Value) -> Any:
    r"""Format numbers and text.

    ``sprintf(format, A, ...)``. The elements are taken down the columns, and the format is used
    again until they run out. A number that does not suit its field, as 1.5 for %d, gets %e.

    >>> matlab.sprintf("%d: %5.2f|", [[1, 2], [0.5, np.inf]])
    '1:  0.50|2:   Inf|'
    """
    text = formatted(_as_format(format), A)
    if isinstance(format, StringArray):
        return StringArray(one_item(text))
    return as_row(text)


def _as_format(value: Value) -> str:
    if class_of(value) == "char":
        return text_down_columns(value)
    if class_of(value) == "double":
        raise InputTypeError(
            f"the format must be text, such as '%g\\n', but it is {described(value)}."
        )
    return as_text(value, "the format")


@builtin()
def compose(format: Value, *A: Value) -> Any:
    """Format each row of some arrays as its own piece of text.

    ``compose(format, A, ...)``. Where a row has more values than the format has fields, the result
    has more columns. ``compose(text)`` only replaces escapes.

    >>> matlab.compose("x%d", [1, 2, 3])
    ['x1', 'x2', 'x3']
    """
    if not A:
        return as_list_like(each_text(unescaped, as_texts(format, "format")), format)
    template = as_text(format, "format")
    conversions = parse_template(template).conversions
    fields = sum(1 + (each.width == "*") + (each.precision == "*") for each in conversions)
    rows = _rows_of_values(A)
    if not fields or rows.shape[1] % fields:
        raise InputError(
            f"each row must fill the format's {fields} fields, but it has {rows.shape[1]} values."
        )
    groups = rows.reshape(len(rows), rows.shape[1] // fields, fields)
    texts = np.empty(groups.shape[:2], object)
    for place in np.ndindex(texts.shape):
        texts[place] = formatted(template, groups[place])
    return as_list_like(texts, format)


def _rows_of_values(arrays: tuple[Value, ...]) -> Any:
    """The arrays side by side, with a number or a piece of text in each place."""
    blocks = []
    for array in arrays:
        if class_of(array) in ("double", "logical"):
            numbers = items_of(array)
            block = object_array([from_array(each) for each in numbers.ravel("F")], numbers.shape)
        else:
            block = as_texts(array, "A", by_rows=True)
        if block.ndim > 2 or any(each is None for each in block.flat):
            raise InputError("each array must be a matrix with no missing strings.")
        blocks.append(block)
    heights = {len(block) for block in blocks} - {1}
    if len(heights) > 1:
        raise InputError(f"the arrays must have as many rows, but they have {sorted(heights)}.")
    height = heights.pop() if heights else 1
    return np.hstack([np.broadcast_to(block, (height, block.shape[1])) for block in blocks])
