"""What is known of a value before the program runs. It says how Python holds the value.

    element                       shape         In Python
    float, int, bool, complex     scalar        a number
                                  row, column   a 1-D array, of any length
                                  matrix        a 2-D array, of any size
    float                         empty         `[]`, as a 1-D array that a vector may grow from
                                  brackets      `[]`, as a 0 × 0 array
    text, string                                a str
    texts (a cell array)          row, column   a list of str
    strings (a string array)      row, column   a list of str
    list (a cell array)           row           a list, whose items are of the one kind in `fields`
    sheet (a cell array)          texts, any    a 2-D array of objects, as `xlsread` gives it
    struct                                      a `Struct` with `fields`; any others are exact
    result                                      a model or struct of the package's, with 1-D vectors
                                  options       a set of options of the package's
                                  model         a linear, generalised or nonlinear model
                                  curve         a curve from `fit`
    lines                                       a list of pyplot's lines
    figure                                      a figure of pyplot's
    table                                       a `Table`
    function                                    a Python function
    none                                        None, for a variable that is not set
    any                                         an exact value, as `regress_compat.exact` has it

A kind follows from the code wherever it can, so that it holds for other data too. Only where it
cannot, as for what a file holds, is it taken from the run.
"""

import math
from dataclasses import dataclass, replace

from regress_compat._language.tree import Node

GAPS = "gaps"
COMPLETE = "complete"

_NOT_EXACT = ("string", "strings", "function", "sheet")
_REAL = ("float", "int", "bool")


@dataclass(frozen=True)
class ValueKind:
    """The kind of a value.

    Attributes
    ----------
    varies
        The size of an array, or the value of a whole number, depends on the values in the data.
        So it may be 1 or 0 in another run.
    least
        No element is less than this.
    constant
        The value of a number that the script fixes.
    is_python
        A number may be Python's own, which cannot be divided by zero.
    function
        The definition of a function.
    has_elements
        A vector whose length varies is never empty.
    marks
        What a mask marks: `GAPS`, or the `COMPLETE` rows.
    may_be_brackets
        A matrix may still be the [] from which it grows.
    may_be_complex
        Floats come from a root, logarithm or power, and so would be complex for negative data.
    is_whole_result
        They are all that such a function gave. So if NumPy holds them as complex, one of them is.
    """

    element: str = "any"
    shape: str = "any"
    varies: bool = False
    least: float = -math.inf
    constant: float | None = None
    is_python: bool = False
    function: Node | None = None
    has_elements: bool = False
    marks: str = ""
    may_be_brackets: bool = False
    may_be_complex: bool = False
    is_whole_result: bool = False
    fields: tuple[tuple[str, "ValueKind"], ...] = ()

    @property
    def is_numeric(self) -> bool:
        return self.element in (*_REAL, "complex") and not self.is_empty

    @property
    def is_real(self) -> bool:
        return self.element in _REAL and not self.is_empty

    @property
    def is_empty(self) -> bool:
        return self.shape in ("empty", "brackets")

    @property
    def is_number(self) -> bool:
        return self.is_real and self.shape == "scalar"

    @property
    def is_vector(self) -> bool:
        return self.is_real and self.shape in ("row", "column")

    @property
    def is_matrix(self) -> bool:
        return self.is_real and self.shape == "matrix"

    @property
    def is_array(self) -> bool:
        return self.is_numeric and self.shape != "scalar"

    @property
    def is_text(self) -> bool:
        return self.element in ("text", "string")

    @property
    def is_steady(self) -> bool:
        """Whether a number is fixed by the script and the sizes of the data."""
        return self.constant is not None or (self.element == "int" and not self.varies)

    @property
    def is_exact(self) -> bool:
        """Whether `regress_compat.exact` reads the Python value as the script's."""
        if self.element == "struct":
            return all(kind.is_exact for _, kind in self.fields)
        return self.shape not in ("row", "empty") and self.element not in _NOT_EXACT

    @property
    def hides_complex(self) -> bool:
        """Whether a value may hold or give numbers, and its kind cannot say if they are real."""
        return self.element in ("any", "function", "struct", "table")

    @property
    def is_ever_complex(self) -> bool:
        """Whether it is complex for these data, or may be for others."""
        return self.may_be_complex or self.element == "complex"

    @property
    def may_seem_complex(self) -> bool:
        """Whether NumPy may hold real numbers as complex. MATLAB never does."""
        return self.may_be_complex and not self.is_whole_result

    @property
    def item(self) -> "ValueKind | None":
        """The kind of a list's items, if it has had any."""
        return self.fields[0][1] if self.element == "list" and self.fields else None

    def shaped(self, shape: str, *, varies: bool = False) -> "ValueKind":
        """The kind of some of the elements, or of the same ones in another shape."""
        return ValueKind(
            self.element, shape, varies, self.least, may_be_complex=self.may_be_complex
        )


ANY = ValueKind()
VARYING = ValueKind(varies=True)
"""A value of which the run does not even tell the size."""
NOT_SET = ValueKind("none")
TEXT = ValueKind("text")
TRUTH = ValueKind("bool", "scalar", least=0, is_python=True)
NUMBER = ValueKind("float", "scalar")
SHEET_OF_TEXTS = ValueKind("sheet", "texts")
SHEET = ValueKind("sheet")
LINES = ValueKind("lines")
FIGURE = ValueKind("figure")
BRACKETS = ValueKind("float", "brackets")
EMPTY_LIST = ValueKind("list", "row", varies=True)

TURNED = {"row": "column", "column": "row"}


def whole_number(*, least: float = -math.inf, varies: bool = False) -> ValueKind:
    return ValueKind("int", "scalar", varies, least, is_python=True)


def joined(a: ValueKind, b: ValueKind) -> ValueKind | None:
    """The kind of a value that is of either kind, or None if Python holds the two differently."""
    if a == b or b == NOT_SET:
        return a
    if a == NOT_SET:
        return b
    for empty, other in ((a, b), (b, a)):
        grows_into = other.is_vector if empty.shape == "empty" else other.is_matrix
        if empty.is_empty and grows_into and other.element == "float":
            return replace(other, varies=True, has_elements=False, may_be_brackets=True)
    if a.element == b.element == "struct":
        return _joined_structs(a, b)
    if a.element == b.element == "list":
        return list_of(a, b.item) if b.item else a

    element = _joined_element(a, b)
    if element is None or a.shape != b.shape or a.function is not b.function:
        return VARYING if a.is_exact and b.is_exact else None
    varies = a.varies or b.varies or (a.shape == "scalar" and a.constant != b.constant)
    constant = a.constant if a.constant == b.constant else None
    least = joined_least(a.least, b.least)
    is_python = a.is_python or b.is_python
    return replace(
        ValueKind(element, a.shape, varies, least, constant, is_python, a.function),
        may_be_brackets=a.may_be_brackets or b.may_be_brackets,
        has_elements=a.has_elements and b.has_elements,
        may_be_complex=a.may_be_complex or b.may_be_complex,
        is_whole_result=are_whole_results(a, b),
    )


def are_whole_results(*kinds: ValueKind) -> bool:
    """The `is_whole_result` of a value that has all the numbers of these, or of one of them."""
    doubtful = [kind for kind in kinds if kind.may_be_complex]
    return bool(doubtful) and all(kind.is_whole_result for kind in doubtful)


def list_of(before: ValueKind, item: ValueKind) -> ValueKind | None:
    """The kind of a list once it has a further item, or None if that is held in another way."""
    kind = joined(before.item or item, item)
    return None if kind is None else replace(before, fields=(("item", kind),))


def _joined_element(a: ValueKind, b: ValueKind) -> str | None:
    """A number may be an int or a float, but an array has one type."""
    elements = {a.element, b.element}
    if len(elements) == 1:
        return a.element
    if a.shape == "scalar" and elements <= {"int", "float", "complex"}:
        return "complex" if "complex" in elements else "float"
    return None


def joined_least(a: float, b: float) -> float:
    return a if a == b else coarse_least(min(a, b))


def coarse_least(least: float) -> float:
    """Only a few bounds are kept, so that a loop that counts up or down settles at once."""
    return next((bound for bound in (1, 0) if least >= bound), -math.inf)


def _joined_structs(a: ValueKind, b: ValueKind) -> ValueKind | None:
    first = dict(a.fields)
    second = dict(b.fields)
    fields = []
    for name in first | second:
        kind = joined(first.get(name, VARYING), second.get(name, VARYING))
        if kind is None:
            return None
        fields.append((name, kind))
    return ValueKind("struct", varies=a.varies or b.varies, fields=tuple(fields))
