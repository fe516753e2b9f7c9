"""Import options, as MATLAB's Import Tool writes them. `importing` reads a file by them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from regress_compat._calling.options import proper_name
from regress_compat._errors import InputError, InputTypeError
from regress_compat._files.layout.names import unique_names, valid_name
from regress_compat._inputs.scalars import as_choice, as_count, as_switch
from regress_compat._runtime.library import builtin
from regress_compat._runtime.parameters import described
from regress_compat._runtime.python_values import to_value
from regress_compat._runtime.table_parts import as_names, make_table, text_cell
from regress_compat._runtime.table_subscripts import chosen_variables
from regress_compat._values.forms import OperandError, Value, to_matrix
from regress_compat._values.kinds import ScriptObject, class_of
from regress_compat.matlab._files.arguments import (
    plain,
    plain_options,
)

_MOST_VARIABLES = 100_000
_TYPES = ("char", "double", "string", "categorical", "logical")
_LISTS = ("VariableNames", "VariableTypes", "SelectedVariableNames")
_RULES = {
    "VariableNamingRule": ("modify", "preserve"),
    "MissingRule": ("fill", "omitrow", "error"),
    "ImportErrorRule": ("fill", "omitrow", "error"),
}
_TEXT_RULES = {
    "ExtraColumnsRule": ("addvars", "ignore", "error"),
    "EmptyLineRule": ("skip", "read"),
    "ConsecutiveDelimitersRule": ("split", "join"),
    "LeadingDelimitersRule": ("keep", "ignore"),
}
_OF_TEXT = {"Delimiter": ",", "DataLines": [1, np.inf], "Encoding": "", "CommentStyle": ""}
_OF_SHEET = {"Sheet": "", "DataRange": "A1"}
_VARIABLE_OPTIONS = (
    "Type",
    "FillValue",
    "TreatAsMissing",
    "EmptyFieldRule",
    "WhitespaceRule",
    "TrimNonNumeric",
    "ThousandsSeparator",
    "DecimalSeparator",
)


@dataclass(frozen=True)
class ImportedVariable:
    """A column of the file, with the options of `setvaropts`."""

    name: str
    kind: str = "char"
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass
class ImportOptions(ScriptObject):
    """The variables, the positions of those that are `selected`, and the other properties."""

    variables: tuple[ImportedVariable, ...]
    settings: Mapping[str, Any]
    selected: tuple[int, ...] | None = None
    class_name: str = "DelimitedTextImportOptions"
    is_detected: bool = False

    def __setattr__(self, name: str, value: Any) -> None:
        """Python sets a property in place, as in `opts.Delimiter = ";"`. A script gets a copy."""
        if not name[0].isupper():
            vars(self)[name] = value
            return
        try:
            vars(self).update(vars(self.with_field(name, to_value(value))))
        except OperandError as error:
            raise InputError(f"{error}.") from None

    @property
    def is_for_sheet(self) -> bool:
        return "Sheet" in self.settings

    def get_field(self, name: str) -> Value:
        names = [variable.name for variable in self.variables]
        if name == "VariableNames":
            return text_cell(names, (1, -1))
        if name == "VariableTypes":
            return text_cell([variable.kind for variable in self.variables], (1, -1))
        if name == "SelectedVariableNames":
            return text_cell([names[j] for j in self.selected or range(len(names))], (1, -1))
        setting = self.settings[self._checked(name)]
        if name == "Delimiter":
            return text_cell(setting if isinstance(setting, list) else [setting], (1, -1))
        return np.array([setting], float) if isinstance(setting, list) else to_value(setting)

    def with_field(self, name: str, value: Value) -> "ImportOptions":
        if name == "SelectedVariableNames":
            return replace(self, selected=tuple(self.positions(value)))
        if name == "VariableNames":
            return self.with_names(as_names(value, name))
        if name == "VariableTypes":
            return self.with_types(range(len(self.variables)), as_names(value, name))
        if name == "DataLines" and class_of(value) == "double" and to_matrix(value).size > 2:
            raise OperandError("DataLines with several intervals are not supported")
        return self.changed_by({name: plain(value)})

    def changed_by(self, options: Mapping[str, Any]) -> "ImportOptions":
        settings = dict(self.settings)
        for name, setting in options.items():
            if name == "PreserveVariableNames":
                setting = "preserve" if as_switch(name, setting) else "modify"
                name = "VariableNamingRule"
            choices = (_RULES | _TEXT_RULES).get(self._checked(name))
            settings[name] = as_choice(name, setting, choices) if choices else setting
        return replace(self, settings=settings)

    def with_types(self, positions: Any, kinds: list[str]) -> "ImportOptions":
        if len(kinds) not in (1, len(positions)):
            raise OperandError(f"there are {len(positions)} variables, but {len(kinds)} types")
        variables = list(self.variables)
        for j, kind in zip(positions, kinds * len(positions), strict=False):
            variables[j] = replace(variables[j], kind=as_choice("the type", kind, _TYPES))
        return replace(self, variables=tuple(variables))

    def positions(self, selection: Value) -> list[int]:
        """Those of the variables that names, numbers or a mask choose."""
        place_of = {variable.name: j for j, variable in enumerate(self.variables)}
        table = make_table(dict.fromkeys(place_of, np.empty(0)))
        return [place_of[name] for name in chosen_variables(table, selection)]

    def shown(self, name: str | None) -> str:
        lines = [f"{key:>27}: {plain(self.get_field(key))}" for key in (*_LISTS, *self.settings)]
        return "\n".join([f"  {self.class_name} with properties:", "", *lines])

    def _checked(self, name: str) -> str:
        if name not in self.settings:
            known = ", ".join([*_LISTS, *self.settings])
            raise OperandError(f"{name} is not supported here. These import options have {known}")
        return name

    def with_names(self, names: list[str]) -> "ImportOptions":
        """More names than variables add variables."""
        if self.settings["VariableNamingRule"] == "modify":
            names = [valid_name(name) for name in names]
        names = unique_names(names + [variable.name for variable in self.variables[len(names) :]])
        variables = self.variables + (ImportedVariable(""),) * len(names)
        renamed = [replace(each, name=name) for name, each in zip(names, variables, strict=False)]
        return replace(self, variables=tuple(renamed))


def blank_options(is_for_sheet: bool, count: int) -> ImportOptions:
    rules = _RULES if is_for_sheet else _RULES | _TEXT_RULES
    settings = {name: choices[0] for name, choices in rules.items()}
    variables = tuple(ImportedVariable(f"Var{j + 1}") for j in range(count))
    if is_for_sheet:
        return ImportOptions(variables, _OF_SHEET | settings, None, "SpreadsheetImportOptions")
    return ImportOptions(variables, _OF_TEXT | settings)


def _made_by(pairs: tuple[Value, ...], is_for_sheet: bool) -> ImportOptions:
    names = ["NumVariables", "PreserveVariableNames", *_LISTS]
    names += blank_options(is_for_sheet, 0).settings
    count = plain_options(pairs, names).get("NumVariables", 1)
    options = blank_options(is_for_sheet, as_count("NumVariables", count, 0, _MOST_VARIABLES))
    given = {proper_name(plain(pairs[j]), names): pairs[j + 1] for j in range(0, len(pairs), 2)}
    for name in [*names[len(_LISTS) + 2 :], *names[1 : len(_LISTS) + 2]]:
        if name in given:
            options = options.with_field(name, given[name])
    return options


@builtin()
def delimitedTextImportOptions(*options: Value) -> ImportOptions:
    """Say how `readtable` is to read a text file.

    ::

        opts = delimitedTextImportOptions('NumVariables', 2, Name, value, ...)
        opts.DataLines = [2, Inf];  opts.VariableTypes = ["string", "double"];
    """
    return _made_by(options, is_for_sheet=False)


@builtin()
def spreadsheetImportOptions(*options: Value) -> ImportOptions:
    """Say how `readtable` is to read a sheet.

    ::

        opts = spreadsheetImportOptions('NumVariables', 2, Name, value, ...)
        opts.Sheet = "Sheet1";  opts.DataRange = "A2:B15";
    """
    return _made_by(options, is_for_sheet=True)


@builtin()
def setvartype(opts: Value, selection: Value, kinds: Value = None) -> ImportOptions:
    """Set the types of variables: `setvartype(opts, type)`, `setvartype(opts, variables, type)`."""
    positions = _as_import_options(opts).positions(":" if kinds is None else selection)
    return opts.with_types(positions, as_names(selection if kinds is None else kinds, "the type"))


@builtin()
def setvaropts(opts: Value, *arguments: Value) -> ImportOptions:
    """Set how some variables, or all, are read: `setvaropts(opts, variables, Name, value, ...)`.

    The options are Type, FillValue, TreatAsMissing, EmptyFieldRule, WhitespaceRule,
    TrimNonNumeric, ThousandsSeparator and DecimalSeparator.
    """
    has_selection = len(arguments) % 2
    positions = _as_import_options(opts).positions(arguments[0] if has_selection else ":")
    given = plain_options(arguments[has_selection:], _VARIABLE_OPTIONS)
    if "Type" in given:
        opts = opts.with_types(positions, [given.pop("Type")])
    return with_variable_options(opts, positions, given)


def with_variable_options(
    opts: ImportOptions, positions: list[int], given: Mapping[str, Any]
) -> ImportOptions:
    variables = list(opts.variables)
    for j in positions:
        variables[j] = replace(variables[j], options={**variables[j].options, **given})
    return replace(opts, variables=tuple(variables))


def _as_import_options(value: Value) -> ImportOptions:
    if not isinstance(value, ImportOptions):
        raise InputTypeError(f"opts must be import options, but it is {described(value)}.")
    return value
