"""Reading and saving data."""

import re
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from regress_compat._errors import FileError, RegressCompatError
from regress_compat._runtime.paths import existing_path, working_folder
from regress_compat._scripts.translation.code import PythonCode, bare, call, listed, quoted
from regress_compat._scripts.translation.general import as_exact, exact_call, with_outputs
from regress_compat._scripts.translation.idioms.fits import declaration_named, split_pairs
from regress_compat._scripts.translation.idioms.library import library_call
from regress_compat._scripts.translation.idioms.rules import CallSite, rule
from regress_compat._scripts.translation.kinds import ANY, SHEET, SHEET_OF_TEXTS, ValueKind

_SUFFIXES = (".mat", ".xls", ".xlsx", ".txt", ".csv")
_MAT_FILE = re.compile(r"\w[\w-]*(\.mat)?")


def _found(name: object, *suffixes: str) -> Path | None:
    try:
        return existing_path(name, suffixes) if isinstance(name, str) else None
    except FileError:
        return None


def _relative_name(name: object, *suffixes: str) -> PythonCode | None:
    """The name of a file as it is on the disk, if that lies within the script's folder."""
    path = _found(name, *suffixes)
    if path is None or not path.is_relative_to(working_folder()):
        return None
    return quoted(path.relative_to(working_folder()).as_posix())


def with_local_name(code: PythonCode) -> PythonCode:
    """A path from another computer stands for the file of that name beside the script."""
    if not isinstance(code.literal, str):
        return code
    path = PureWindowsPath(code.literal)
    if not path.anchor or (
        Path(code.literal.replace("\\", "/")).parent.is_dir() and not path.drive
    ):
        return code
    is_beside = _found(code.literal, *_SUFFIXES) == _found(path.name, *_SUFFIXES)
    return quoted(path.name, code.kind) if is_beside and path.name else code


@rule("xlsread", outputs=3)
@rule("load", "readmatrix", "readtable", "textread")
def reader(site: CallSite) -> PythonCode | None:
    """The package's readers want a name just as it is on the disk. Those of `matlab` do not."""
    name = _relative_name(site.arguments[0].literal) if site.arguments else None
    kind = site.seen[0] if site.seen else ANY
    is_read_alike = kind.element == "table" if site.name == "readtable" else kind.is_array
    if name is None or not is_read_alike:
        return None
    options = site.arguments[1:]
    are_plain = all(each.literal is not None or each.text in ("True", "False") for each in options)
    if not are_plain or (options and site.name in ("load", "textread")):
        return None
    declaration = declaration_named(site.name)
    assert declaration is not None
    (_, *positional), pairs = split_pairs(site.arguments, declaration)
    if site.name == "readtable" and (positional or "TextType" in pairs):
        return None
    keywords = [f"{option}={each}" for option, each in pairs.items()]
    keywords += [f"nargout={max(site.nargout, 1)}"] if site.name == "xlsread" else []
    text = call(site.name, name, *positional, *keywords).text
    template = "{}.ravel()" if kind.is_vector else "{}"
    outputs = [(replace(kind, varies=False), template), (SHEET_OF_TEXTS, "{}"), (SHEET, "{}")]
    return with_outputs(text, outputs[: max(site.nargout, 1)])


@rule("csvread")
def csvread(site: CallSite) -> PythonCode | None:
    """A field that is empty is 0 to MATLAB, and an error to NumPy."""
    name = _relative_name(site.arguments[0].literal) if site.arguments else None
    corner = [each.literal for each in site.arguments[1:]]
    if name is None or not (site.seen and site.seen[0].is_matrix) or corner[1:] not in ([], [0]):
        return None
    skipped = [f"skiprows={site.arguments[1]}"] if corner and corner[0] != 0 else []
    # In Latin-1 any heading can be read, and so skipped.
    options = ['delimiter=","', *skipped, *['encoding="latin-1"'] * bool(skipped), "ndmin=2"]
    return call("np.loadtxt", name, *options, kind=ValueKind("float", "matrix"))


@rule("save", outputs=0)
def save(site: CallSite) -> PythonCode | None:
    """`save file a b`, where the variables hold numbers."""
    words = [each.literal for each in site.arguments if isinstance(each.literal, str)]
    if len(words) < max(len(site.arguments), 2) or not _MAT_FILE.fullmatch(words[0]):
        return None
    if not all(name.isascii() and site.scope.is_set(name) for name in words[1:]):
        return None
    values = {name: site.scope.read(name) for name in words[1:]}
    if not all(each.kind.element == "float" and each.kind.is_real for each in values.values()):
        return None
    entries = [f"{quoted(name)}: {as_exact(_as_double(each))}" for name, each in values.items()]
    filename = quoted(f"{words[0].removesuffix('.mat')}.mat")
    return call("savemat", filename, f"{{{listed(entries)}}}", 'oned_as="column"')


def _as_double(code: PythonCode) -> PythonCode:
    """A number of Python's own may be an int, which would be saved as one."""
    return call("float", code, kind=code.kind) if code.kind.is_python else code


def _holds_doubles(site: CallSite) -> bool:
    """A script gets integer classes as doubles. The package's `load` keeps them, to overflow."""
    from regress_compat._files.readers.load import load

    name, *words = [each.literal for each in site.arguments]
    if any(kind.is_empty for kind in site.seen) or None in words:
        return False
    try:
        values = vars(load(str(_found(name, ".mat")), *words)).values()
    except RegressCompatError:
        return False
    return all(isinstance(each, str) or getattr(each, "dtype", "") == "float64" for each in values)


def loaded(site: CallSite) -> PythonCode:
    """What `load` reads, where it made variables of the kinds that were seen.

    That is a matrix, or a struct of the variables. The form "flat" says that its rows are 1-D,
    and "saved" that all its numbers are 2-D.
    """
    kinds = site.seen
    name = site.arguments[0].literal if site.arguments else "matlab"
    is_mat = str(name).lower().endswith(".mat") or _found(f"{name}.mat") is not None
    is_text = any(str(each.literal).lower() == "-ascii" for each in site.arguments)
    if len(kinds) == 1 and kinds[0].is_real and (is_text or not is_mat):
        plain = None if site.scope.is_general else reader(site) or library_call(site)
        return plain or exact_call("load", site.arguments, kinds)
    struct = ValueKind("struct")
    are_plain = all(kind.is_numeric or kind.element == "text" for kind in kinds)
    if site.scope.is_general or not are_plain:
        return exact_call("load", site.arguments, [struct]).of_kind(struct)
    file = _relative_name(name, ".mat")
    is_free = "load" not in site.scope.program.variable_names
    if file is not None and is_free and _holds_doubles(site):
        return replace(call("load", file, *site.arguments[1:], kind=struct), form="saved")
    return replace(call("matlab.load", *map(bare, site.arguments), kind=struct), form="flat")
