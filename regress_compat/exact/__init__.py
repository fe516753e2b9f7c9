"""MATLAB's language and functions, on values that have MATLAB's exact size and class.

A translated script calls this where no plain Python is right for every value. Every function that a
script can call is here under its name: `exact.sum(A)`, `exact.regress(y, X, nargout=2)`. A name
that Python reserves gets an underscore, as in `exact.and_`.

Unlike `regress_compat.matlab`, it never flattens a result. A 1-D array is always a column, a row is
1 × n, and cell, string and struct arrays are objects of their own. No result shares memory with an
argument, and no argument is changed.

>>> from regress_compat import exact
>>> exact.sum([[1, 2], [3, 4]])
array([[4., 6.]])
>>> s = exact.part(None).field("a").index(3).assign(7)
>>> exact.field(s, "a")
array([[0., 0., 7.]])
"""

from functools import partial
from keyword import iskeyword
from typing import Any

from regress_compat._names import MODULE_OF
from regress_compat.exact._calls import call, function, handle, options, outputs, register
from regress_compat.exact._control import (
    ERRORS,
    caught,
    columns,
    counting,
    is_true,
    matches_case,
    show,
)
from regress_compat.exact._labels import typeset, typeset_each
from regress_compat.exact._parts import (
    assign,
    cells,
    content,
    contents,
    end,
    field,
    fields,
    grown,
    index,
    matrix,
    part,
    row,
)
from regress_compat.matlab._index import MODULE_OF_BUILTIN

__all__ = [
    "ERRORS",
    "assign",
    "call",
    "caught",
    "cells",
    "columns",
    "content",
    "contents",
    "counting",
    "end",
    "field",
    "fields",
    "function",
    "grown",
    "handle",
    "index",
    "is_true",
    "matches_case",
    "matrix",
    "options",
    "outputs",
    "part",
    "register",
    "row",
    "show",
    "typeset",
    "typeset_each",
]


def __getattr__(name: str) -> Any:
    matlab_name = name[:-1] if name.endswith("_") and iskeyword(name[:-1]) else name
    if matlab_name not in MODULE_OF_BUILTIN and matlab_name not in MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return partial(call, matlab_name)
