"""The table of the rules for calls, by the name of MATLAB's function."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from regress_compat._names import MODULE_OF
from regress_compat._scripts.translation.code import PythonCode
from regress_compat._scripts.translation.kinds import ValueKind

if TYPE_CHECKING:
    from regress_compat._scripts.translation.writer.scope import CodeScope


@dataclass
class CallSite:
    """A call of a function.

    Attributes
    ----------
    seen
        The kind of each output in the run.
    seen_arguments
        The kind of each argument in the run. Only for a drawing command with no comma list.
    names
        For each argument, the variable that it is, or "". Only for a function that uses them.
    computed_characters
        Those in the run's text arguments that the script does not write out in the call.
    first_column
        If the first argument is a table, the name that its first variable had in the run.
    """

    name: str
    arguments: list[PythonCode]
    nargout: int
    seen: list[ValueKind]
    scope: CodeScope
    seen_arguments: Sequence[ValueKind] = ()
    names: Sequence[str] = ()
    computed_characters: frozenset[str] = frozenset()
    first_column: str = ""

    @property
    def kinds(self) -> list[ValueKind]:
        return [each.kind for each in self.arguments]

    def only_argument(self) -> PythonCode | None:
        """The argument, if there is one, and it holds real numbers."""
        is_one = len(self.arguments) == 1 and self.arguments[0].kind.is_real
        return self.arguments[0] if is_one else None


Rule = Callable[[CallSite], PythonCode | None]

RULES: dict[str, tuple[Rule, int]] = {}
"""Each rule, with the most outputs that it can give."""

_ROUND_DIFFERENTLY = (
    "sum",
    "mean",
    "corr",
    "var",
    "median",
    "linspace",
    "trapz",
)
"""NumPy's may differ from the library's in the last bit."""

NOTHING = PythonCode("")
"""What a rule gives for a command that Python does not need."""


def rule(*names: str, outputs: int = 1) -> Callable[[Rule], Rule]:
    def register(function: Rule) -> Rule:
        RULES.update(dict.fromkeys(names, (function, outputs)))
        return function

    return register


def plain_call(site: CallSite) -> PythonCode | None:
    if site.name not in RULES or any(each.form == "list" for each in site.arguments):
        return None
    if site.scope.decisions.sums_to_last_bit and site.name in _ROUND_DIFFERENTLY:
        return None
    if site.name in MODULE_OF and site.name in site.scope.program.variable_names:
        return None  # The variable would hide the package's function.
    function, most_outputs = RULES[site.name]
    return function(site) if site.nargout <= most_outputs else None
