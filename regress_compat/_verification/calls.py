"""A call of the function that is being checked, which can be run quietly and varied."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

from regress_compat._calling.declaration import Declaration, declaration_of
from regress_compat._display.console import silenced
from regress_compat._errors import collecting_warnings

Slot = int | str
"""The position or the keyword of an argument."""


@dataclass(frozen=True)
class Outputs:
    """What a call gave.

    Attributes
    ----------
    values
        The outputs in order. If `by_response`, each is a tuple with an entry for each response.
    names
        The names of all the outputs that the function can give, if it names them.
    printed
        What the package would have printed during the call.
    """

    call: "Call"
    values: tuple[Any, ...]
    names: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    printed: str = ""
    by_response: bool = False

    def value(self, position: int, response: int = 0) -> Any:
        """The output at a position, or None if the call did not give that many."""
        if position >= len(self.values):
            return None
        value = self.values[position]
        return value[min(response, len(value) - 1)] if self.by_response else value

    def named(self, name: str) -> Any:
        """The output of this name, or None."""
        return self.value(self.names.index(name)) if name in self.names else None


@dataclass(frozen=True)
class Call:
    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: Mapping[str, Any]

    def unwrapped(self) -> "Call":
        """The same call, made on the function behind a `partial`, a method or `step(mdl, ...)`."""
        function = self.function
        if isinstance(function, partial):
            keywords = {**function.keywords, **self.kwargs}
            return Call(function.func, (*function.args, *self.args), keywords).unwrapped()
        if not self.declaration:
            return self
        if inspect.ismethod(function):
            return Call(function.__func__, (function.__self__, *self.args), self.kwargs)
        method = getattr(type(self.args[0]), self.name, None) if self.args else None
        return replace(self, function=method) if method and declaration_of(method) else self

    def normalised(self) -> Self:
        """The same call with each option as a keyword under its exact name, if that is known."""
        if not self.declaration:
            return self
        args, kwargs = self.declaration.parameters.normalise(self.args, self.kwargs)
        return replace(self, args=args, kwargs=kwargs)

    @property
    def declaration(self) -> Declaration | None:
        """What the registry knows of the function, or None if it is the user's own."""
        return declaration_of(self.function)

    @property
    def name(self) -> str:
        return getattr(self.function, "__name__", "the function")

    def is_of(self, *names: str) -> bool:
        """Whether the function is the package's own of one of these names."""
        return self.declaration is not None and self.name in names

    @property
    def arguments(self) -> dict[Slot, Any]:
        arguments: dict[Slot, Any] = dict(enumerate(self.args))
        for keyword, value in self.kwargs.items():
            arguments[keyword] = value
        return arguments

    @property
    def leaves_nargout_open(self) -> bool:
        return "nargout" in self._parameters and self.given("nargout") is None

    @property
    def response(self) -> Any:
        """The argument that the function calls y, or None."""
        named = {self.name_of(slot).lower(): value for slot, value in self.arguments.items()}
        return named.get("y", named.get("ydata"))

    def name_of(self, slot: Slot) -> str:
        if isinstance(slot, str):
            return slot
        return self._positional[slot] if slot < len(self._positional) else f"argument {slot + 1}"

    def argument_at(self, position: int) -> Any:
        """The argument for the parameter at a position, even if it was given by keyword."""
        if position < len(self.args):
            return self.args[position]
        return self.kwargs.get(self.name_of(position))

    def given(self, option: str) -> Any:
        """The value that the call gives to an option, in any letter case, or None."""
        return self.arguments.get(self._slot_of(option))

    def takes(self, option: str) -> bool:
        """Whether the function has this option, or may have it among its `**keywords`."""
        names = list(self._parameters)
        if self.declaration:
            names = [*self.declaration.parameters.positional, *self.declaration.parameters.defaults]
        takes_any = any(each.kind == each.VAR_KEYWORD for each in self._parameters.values())
        return takes_any or option.lower() in map(str.lower, names)

    def with_arguments(self, changes: Mapping[Slot, Any]) -> Self:
        args = tuple(changes.get(position, value) for position, value in enumerate(self.args))
        keywords = {slot: value for slot, value in changes.items() if isinstance(slot, str)}
        return replace(self, args=args, kwargs={**self.kwargs, **keywords})

    def with_option(self, option: str, value: Any) -> Self:
        return self.with_arguments({self._slot_of(option): value})

    def run(self) -> Outputs:
        """Call the function. What the package prints or warns of is kept, and not shown."""
        with collecting_warnings() as warnings, silenced() as lines:
            result = self.function(*self.args, **self.kwargs)

        declaration = self.declaration
        is_list = isinstance(result, list) and len(result) > 0
        by_response = is_list and (
            declaration.for_each_response if declaration else hasattr(result[0], "_fields")
        )
        each = [_as_tuple(one) for one in result] if by_response else [_as_tuple(result)]
        names = getattr(each[0], "_fields", ())
        if declaration and declaration.outputs:
            names = tuple(output.name for output in declaration.outputs)
        return Outputs(
            call=self,
            values=tuple(zip(*each, strict=True)) if by_response else tuple(each[0]),
            names=names,
            warnings=tuple(dict.fromkeys(map(str, warnings))),
            printed="\n".join(lines),
            by_response=by_response,
        )

    def attempt(self) -> Outputs | None:
        """`run` for a call that the user did not make, and which the function is free to refuse."""
        try:
            return self.run()
        except Exception:
            return None

    def _slot_of(self, option: str) -> Slot:
        """Where the call gives an option, or else the keyword that would give it."""
        for slot in [*self.arguments, *self._parameters]:
            if self.name_of(slot).lower() == option.lower():
                return slot
        return option

    @cached_property
    def _parameters(self) -> Mapping[str, inspect.Parameter]:
        try:
            return inspect.signature(self.function).parameters
        except (TypeError, ValueError):  # some built-in functions have no signature
            return {}

    @cached_property
    def _positional(self) -> list[str]:
        parameters = self._parameters.values()
        return [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]


def with_all_outputs(outputs: Outputs) -> Outputs:
    """As many outputs as the function declares, or as it will give for these arguments.

    For example, `polyval` declares `delta`, but gives it only if the call has `S`.
    """
    call = outputs.call
    if call.declaration and call.declaration.parameters.has_nargout:
        for count in range(len(outputs.names), len(outputs.values), -1):
            more = call.with_option("nargout", count).attempt()
            if more:
                return more
    return outputs


def _as_tuple(result: Any) -> tuple[Any, ...]:
    return result if isinstance(result, tuple) else (result,)
