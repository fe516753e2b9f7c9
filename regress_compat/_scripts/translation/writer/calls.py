"""A call of a function by its name: a plain form, then the library, then the general form."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from regress_compat._language import tree
from regress_compat._names import MODULE_OF
from regress_compat._runtime.argument_names import USES_ARGUMENT_NAMES
from regress_compat._scripts.translation.code import (
    Precedence,
    PythonCode,
    listed,
    names_in,
    number,
    quoted,
)
from regress_compat._scripts.translation.general import (
    attribute_or_none,
    exact_call,
    may_give_complex,
)
from regress_compat._scripts.translation.idioms.files import with_local_name
from regress_compat._scripts.translation.idioms.fits import declaration_named, package_call
from regress_compat._scripts.translation.idioms.library import group_of, library_call
from regress_compat._scripts.translation.idioms.rules import NOTHING, CallSite, plain_call
from regress_compat._scripts.translation.idioms.streams import note_state
from regress_compat._scripts.translation.kinds import TRUTH, VARYING, ValueKind, whole_number
from regress_compat._scripts.translation.writer.drawing import (
    EVERY_FIGURE,
    current_handle,
    note_window,
    plain_pause,
    pyplot_call,
)
from regress_compat.matlab._index import MODULE_OF_BUILTIN, find_builtin

if TYPE_CHECKING:
    from regress_compat._scripts.translation.writer.expressions import ExpressionWriter
    from regress_compat._scripts.translation.writer.scope import CodeScope

_WITHOUT_EFFECT = frozenset(["clc", "home", "more", "beep", "echo", "pack", "dbstop", "addpath"])
_READ_THE_WORKSPACE = frozenset(["save", "who", "whos", "exist", "input"])
_OPEN_WINDOWS = frozenset(["stepwise", "rstool", "nlintool", "polytool", "cftool"])
_GIVE_REALS = names_in("abs angle fminbnd fminsearch fzero imag norm real")
_TAKE_A_NAME = names_in(
    """nlinfit nlpredci nlintool lsqcurvefit lsqnonlin feval fzero fminbnd fminsearch fsolve ode15s
    ode23 ode23s ode45 quad quadl"""
)
"""These may be given the name of a function as text."""


def function_call(
    expressions: ExpressionWriter,
    node: tree.Node,
    name: str,
    first: list[PythonCode],
    nodes: Sequence[tree.Node],
    nargout: int,
) -> PythonCode:
    """`name(first..., nodes...)`. For no outputs, the code has a kind if it gives `ans`."""
    scope = expressions.scope
    functions = scope.functions
    handle = current_handle(scope, name, nodes)
    if handle is None:
        arguments = [*first, *expressions.parts(nodes)]
    else:
        arguments = [handle, *expressions.parts(nodes[1:])]
    is_method = any(each.kind.element == "result" for each in arguments) and name in MODULE_OF
    own = None if first or (is_method and name not in scope.file.functions) else functions.own(name)
    if own is not None:
        return functions.call(own, arguments, node, nargout)
    if name in _TAKE_A_NAME:
        arguments = [functions.named_by_text(each) for each in arguments]
    if name == "feval" and arguments and arguments[0].kind.element == "function":
        return functions.call(arguments[0], arguments[1:], node, nargout)
    if name == "inline" and (formula := functions.of_formula(node, arguments)):
        return formula
    if name in _WITHOUT_EFFECT:
        return NOTHING
    arguments = _as_python_takes_them(name, arguments)
    known = _about_the_scope(scope, name, arguments)
    if known is not None:
        return known

    site = CallSite(
        name, arguments, nargout, _seen_outputs(expressions, node, name, nargout), scope
    )
    if name in USES_ARGUMENT_NAMES:
        site.names = [_variable_in(scope, each) for each in nodes]
    if _draws(name) or (name == "autocorr" and not nargout):
        site.computed_characters = expressions.recording.computed_characters(*nodes)
        if len(nodes) == len(arguments):
            site.seen_arguments = [expressions.seen(each)[0] for each in nodes]
        drawn = pyplot_call(site, node)
        if drawn is not None:
            return drawn
    if name == "pause" and (wait := plain_pause(site)):
        return wait
    if name == "anova1" and [each.literal for each in arguments[2:]] != ["off"]:
        scope.program.draws = True  # It opens two figures, and the script may go on to label them.
        scope.decisions.library_figures.add(EVERY_FIGURE)
    if name in _OPEN_WINDOWS:
        scope.program.draws = True
        draws_too = any(map(_draws, set(expressions.recording.calls.values()) - {"close", "clf"}))
        # A window of the package's would become pyplot's current figure, and get the next plot.
        if draws_too and (scope.decisions.library_figures or not note_window(scope)):
            scope.decisions.library_figures.add(EVERY_FIGURE)
            return _general(site)
    site.first_column = expressions.recording.first_column(*nodes[:1])
    code = expressions.plain(node, lambda: _plain(site)) or _general(site)
    note_state(site, code)
    if name in _GIVE_REALS and not code.form:
        return replace(code, form="real")
    expressions.may_be_complex |= code.kind.hides_complex and may_give_complex(name, arguments)
    return code


def _as_python_takes_them(name: str, arguments: list[PythonCode]) -> list[PythonCode]:
    """With the name of a file as it is here, and strings as plain text where that is the same."""
    if group_of(name) == "_files" and name != "fullfile":
        arguments = [*map(with_local_name, arguments[:1]), *arguments[1:]]
    if _takes_strings_as_text(name):
        return [_as_characters(each) for each in arguments]
    return arguments


def _seen_outputs(
    expressions: ExpressionWriter, node: tree.Node, name: str, nargout: int
) -> list[ValueKind]:
    """Their kinds in the run. A bare call has one if it gives `ans`."""
    counts = expressions.recording.counts(node)
    gives_ans = counts == {1} or (not counts and _gives_a_value(name))
    if gives_ans and not (nargout or counts):
        return [VARYING]  # Else the call would be taken for one that has nothing to show.
    return expressions.seen(node, nargout or int(gives_ans))


def _variable_in(scope: CodeScope, node: tree.Node) -> str:
    return node.name if isinstance(node, tree.Name) and scope.is_set(node.name) else ""


def _plain(site: CallSite) -> PythonCode | None:
    code = plain_call(site)
    if code is not None:
        return code
    is_method = bool(site.arguments) and site.kinds[0].element == "result"
    if site.name in MODULE_OF_BUILTIN and not (is_method and site.name == "feval"):
        return library_call(site)
    return None if _draws(site.name) else package_call(site)


def _general(site: CallSite) -> PythonCode:
    scope = site.scope
    name = site.name
    keywords = [f"nargout={site.nargout}"] if site.nargout != 1 else []
    declared = find_builtin(name)
    if site.nargout == 0 and declared is not None and not declared.takes_nargout:
        keywords = [] if site.seen or not declared.most_outputs else keywords
    if any(site.names):
        keywords.append(f"names=[{listed(map(quoted, site.names))}]")
    if name in _READ_THE_WORKSPACE:
        keywords.append(f"workspace={_workspace(site)}")

    arguments = [scope.functions.as_handle(each) for each in site.arguments]
    seen = [VARYING] * len(site.seen) if scope.decisions.all_general else site.seen
    attribute = attribute_or_none(name) if name in MODULE_OF_BUILTIN or name in MODULE_OF else None
    if attribute is None:
        return exact_call("call", [quoted(name), *arguments], seen, *keywords, like=name)
    return exact_call(attribute, arguments, seen, *keywords, like=name)


def _workspace(site: CallSite) -> str:
    """The variables that a function may read, as a dictionary."""
    scope = site.scope
    names = [*scope.flow.variables, *scope.shared]
    words = [each.literal for each in site.arguments]
    if site.name == "save" and all(isinstance(each, str) and "*" not in each for each in words):
        chosen = [each for each in words if not str(each).startswith("-")][1:]
        names = [name for name in names if name in chosen or not chosen]
    if site.name == "exist" and words and isinstance(words[0], str):
        names = [name for name in names if name == words[0]]
    for name in names:
        scope.needs_none(name)
    entries = [f"{quoted(name)}: {scope.expressions.argument(scope.read(name))}" for name in names]
    return f"{{{listed(entries)}}}"


def _about_the_scope(scope: CodeScope, name: str, arguments: list[PythonCode]) -> PythonCode | None:
    """`nargin`, `nargout` and `exist(name, 'var')`, which no function could answer."""
    words = [each.literal for each in arguments]
    if name in ("nargin", "nargout") and not arguments:
        # A function file that is run by itself is given nothing, and nothing is wanted of it.
        is_script = scope.definition is None
        return number(0) if is_script else PythonCode(name, whole_number(least=0, varies=True))
    if name in ("narginchk", "nargoutchk"):
        return NOTHING
    if name == "mfilename" and not arguments and scope.file.path is not None:
        return quoted(scope.file.path.stem)
    if name != "exist" or words[1:] != ["var"] or not isinstance(words[0], str):
        return None
    test = PythonCode("False", TRUTH)
    if scope.is_set(words[0]):
        scope.needs_none(words[0])
        test = PythonCode(f"{scope.name_of(words[0])} is not None", TRUTH, Precedence.COMPARISON)
    return PythonCode(f"int({test})", whole_number(least=0), form="exists", parts=(test,))


def _as_characters(code: PythonCode) -> PythonCode:
    element = {"string": "text", "strings": "texts"}.get(code.kind.element)
    return code if element is None else code.of_kind(replace(code.kind, element=element))


def _takes_strings_as_text(name: str) -> bool:
    """Whether "text" and 'text' are the same to a function, and give the same."""
    if name in ("fullfile", "fileparts", "table", "categorical", "addvars"):
        return False
    groups = ("", "_drawing", "_files", "_solvers", "_statistics", "_tables")
    is_known = name.partition(".")[0] in MODULE_OF or name in MODULE_OF_BUILTIN
    return name in ("fprintf", "warning", "error", "input") or (
        is_known and group_of(name) in groups
    )


def _draws(name: str) -> bool:
    if name in MODULE_OF_BUILTIN:
        return group_of(name) == "_drawing"
    declaration = declaration_named(name) if name in MODULE_OF else None
    takes_axes = declaration is not None and "ax" in declaration.parameters.defaults
    return takes_axes or name.startswith("plot")


def _gives_a_value(name: str) -> bool:
    """Whether a bare call that never ran is likely to give `ans`."""
    declared = find_builtin(name)
    if declared is None:
        return name in MODULE_OF and not _draws(name) and name not in _OPEN_WINDOWS
    return declared.most_outputs > 0 and not declared.takes_nargout and not _draws(name)
