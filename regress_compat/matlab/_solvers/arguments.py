"""What the solvers are given: the user's function, and the options from `optimset`."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np

from regress_compat._containers.structs import Struct
from regress_compat._errors import InputError
from regress_compat._functions.everyday.text import inline, str2func
from regress_compat._functions.nonlinear.optimset import OptimOptions
from regress_compat._inputs.scalars import as_choice, as_count, as_positive, as_switch
from regress_compat._runtime.parameters import as_function, as_numbers, described, text_or_none
from regress_compat._runtime.python_values import to_value
from regress_compat._runtime.session import current_session
from regress_compat._values.forms import Value
from regress_compat._values.kinds import FunctionHandle

_DISPLAYS = ("notify", "off", "none", "final", "iter")


def as_function_or_formula(value: Value, name: str) -> FunctionHandle:
    """A handle, a function's name, a fitted curve, or text such as "x^2 - 2"."""
    text = text_or_none(value)
    if text is None or current_session().folder is not None:
        return as_function(value, name)
    return to_value(str2func(text) if text.lstrip().startswith("@") else inline(text))


Formula = Annotated[Any, as_function_or_formula]


def numbers_from(function: FunctionHandle, *arguments: Value) -> Any:
    """A function's first output, as an array of MATLAB's size."""
    return as_numbers(function.call(arguments, 1)[0], "the function's value")


class ScalarFunction:
    """A user's function that gives one number, with its further arguments and a count of calls."""

    def __init__(
        self, function: FunctionHandle, extra: Sequence[Value], options: "SearchOptions"
    ) -> None:
        self.calls = 0
        self._function = function
        self._extra = extra
        self._refuses_nan = options.checks_values

    def __call__(self, x: Value) -> Any:
        """The value at x, which may be complex."""
        self.calls += 1
        value = numbers_from(self._function, x, *self._extra)
        if value.size != 1:
            raise InputError(f"the function must give one number, but gave {described(value)}.")
        if self._refuses_nan and (np.isnan(value) or np.iscomplexobj(value)):
            raise InputError(f"the function gave {value.item():g}, and FunValCheck is on.")
        return value.flat[0]

    def real(self, x: Value) -> Any:
        value = self(x)
        if isinstance(value, complex):
            raise InputError(
                f"the function gave the complex number {value:g}. Look for the root, power or "
                "logarithm of a negative number."
            )
        return value


class SearchOptions:
    """The options from `optimset` or a struct. As in MATLAB, a solver reads only its own."""

    def __init__(self, options: Value, default_display: str = "notify") -> None:
        options = vars(options) if isinstance(options, Struct) else options
        self._given = OptimOptions.accept(getattr(options, "wrapped", options)).given
        display = text_or_none(self._given.get("Display", default_display)) or ""
        display = "final" if display.lower() == "on" else display.removesuffix("-detailed")
        self._display = as_choice("Display", display, _DISPLAYS)
        self.checks_values = as_switch("FunValCheck", self._given.get("FunValCheck"))
        self.shows_iterations = self._display == "iter"

    def tolerance(self, name: str, default: float) -> float:
        given = self._given.get(OptimOptions.SYNONYMS[name], default)
        return as_positive(name, given, or_zero=True)

    def is_given(self, name: str) -> bool:
        return OptimOptions.SYNONYMS[name] in self._given

    def limit(self, name: str, default: int) -> int:
        return as_count(name, self._given.get(OptimOptions.SYNONYMS[name], default))

    def show_iteration(self, line: str) -> None:
        if self.shows_iterations:
            current_session().write(f"{line}\n")

    def show_ending(self, message: str, succeeded: bool) -> None:
        if self._display in ("final", "iter") or (self._display == "notify" and not succeeded):
            current_session().write(f"\n{message}\n\n")


def output_struct(**fields: Any) -> Struct:
    """A solver's `output`, with its counts as doubles."""
    return Struct(**{name: to_value(each) for name, each in fields.items()})
