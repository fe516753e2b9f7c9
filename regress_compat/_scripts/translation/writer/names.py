"""MATLAB's names as Python's."""

from collections.abc import Container, Sequence
from keyword import iskeyword
from unicodedata import normalize

from regress_compat._language.syntax import IGNORED
from regress_compat._scripts.translation.code import names_in

USED_BY_THE_OUTPUT = names_in(
    """np plt matlab exact Struct Table colon mldivide abs bool dict float input int len list max
    min next perf_counter print range savemat sleep str sys tuple vars zip SystemExit ValueError"""
)


def python_name(name: str, taken: Container[str] = ()) -> str:
    """A name that Python or the output needs gets an underscore."""
    result = "".join(each if f"_{each}".isidentifier() else "_" for each in normalize("NFKC", name))
    if result != name or iskeyword(result) or result in USED_BY_THE_OUTPUT:
        result += "_"
        while result in taken:
            result += "_"
    return result


def parameter_names(inputs: Sequence[str], taken: Container[str]) -> list[str]:
    names = []
    for position, name in enumerate(inputs, start=1):
        if name == IGNORED:
            names.append(f"_{position}")
        else:
            names.append("*varargin" if name == "varargin" else python_name(name, taken))
    return names
