"""The lines that are written, and the imports that they need."""

import ast
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from regress_compat._language.script import statements as st
from regress_compat._names import MODULE_OF
from regress_compat._scripts.translation.layout import INDENT, WIDTH, laid_out
from regress_compat._scripts.translation.linting import lint_note

_DIRECTIVE = re.compile(r"(coding)(?=[:=])|(?:^|#)\s*(?i:noqa|ruff:|flake8:|isort:|fmt:|type:)")
_STRING = re.compile(r'(?<!f)"(?:[^"\\]++|\\.)*+"')
_LIBRARY_CALL = re.compile(r"(?<![\w.])(?:exact|matlab)\.\w+")
_PRINT_IN_LAYOUT = frozenset(["matlab.disp", "matlab.display"])
_MAY_DISPLAY = re.compile(r"exact\.|matlab\.(disp|head|tail|summary)|nargout=0")
_DEFAULT_FORMATS = ("matlab.format()", 'matlab.format("short")')


class WrittenLine(NamedTuple):
    """A statement or a heading, before it is broken to fit. With no code, a comment or a blank."""

    depth: int
    code: str = ""
    comment: str = ""
    statement: st.Statement | None = None

    @property
    def is_blank(self) -> bool:
        return not (self.code or self.comment)

    @property
    def is_plain(self) -> bool:
        """Whether it does without `exact` and `matlab`, other than to print a value."""
        return self._library_calls() <= _PRINT_IN_LAYOUT

    @property
    def prints_in_layout(self) -> bool:
        return bool(self._library_calls() & _PRINT_IN_LAYOUT)

    def _library_calls(self) -> set[str]:
        may_call = "exact." in self.code or "matlab." in self.code
        return set(_LIBRARY_CALL.findall(_STRING.sub("", self.code))) if may_call else set()


BLANK = WrittenLine(0)


def comment_text(text: str) -> str:
    """A comment for Python. Nothing in it can end its line or instruct a tool."""
    text = "".join(each if each.isprintable() else " " for each in text.expandtabs(4)).rstrip()
    text = _DIRECTIVE.sub(
        lambda match: "coding " if match[1] else f"({match[0].strip('# ')})", text
    )
    if not text.strip():
        return ""
    return f"#{text}" if text.startswith(" ") else f"# {text}"


def comment_lines(comment: st.Comment, depth: int) -> list[WrittenLine]:
    if comment.kind == "section":
        return [WrittenLine(depth, comment=comment_text(f"%% {comment.text.strip()}"))]
    texts = [comment_text(each) for each in comment.text.split("\n")]
    return [WrittenLine(depth, comment=text) for text in texts if text]


def without_idle_formats(lines: list[WrittenLine]) -> list[WrittenLine]:
    """Without each `format` after which the library prints nothing, or that sets the default."""
    first = next((line for line in lines if ".format(" in line.code), BLANK)
    if first.code in _DEFAULT_FORMATS and not first.depth:
        lines = [line for line in lines if line is not first]
    printing = [k for k, line in enumerate(lines) if _MAY_DISPLAY.search(line.code)]
    in_function = any(line.code.startswith("def ") for line in lines) and any(
        lines[k].depth for k in printing
    )
    last = len(lines) if in_function else max(printing, default=-1)
    return [
        line
        for k, line in enumerate(lines)
        if k <= last or line.depth or not line.code.startswith("matlab.format(")
    ]


def as_file(
    lines: Sequence[WrittenLine], own_names: Collection[str]
) -> list[tuple[str, st.Statement | None]]:
    """Each line of the file, imports too, with the statement that it comes from."""
    texts: list[tuple[str, st.Statement | None]] = []
    for line in _spaced(lines):
        if not line.code:
            texts.append((INDENT * line.depth + line.comment if line.comment else "", None))
            continue
        broken = laid_out(line.code, line.depth)
        if line.comment:
            broken[0] += f"  {line.comment}"
        texts += [(each, line.statement) for each in broken]
    try:
        nodes = list(ast.walk(ast.parse("\n".join(text for text, _ in texts))))
    except (SyntaxError, RecursionError, MemoryError):  # Nested too deeply. The check will say so.
        nodes = []
    names = {node.id for node in nodes if type(node) is ast.Name}
    imports = [*lint_note(nodes), *_import_lines(names.difference(own_names))]
    if imports:
        first = next(text for text, _ in texts if not text.startswith("#"))
        imports += ["", ""] if first.startswith("def ") else [""]
    return [*[(text, None) for text in imports], *texts]


def _spaced(lines: Sequence[WrittenLine]) -> list[WrittenLine]:
    """No blank line follows another or a heading, but a `def` has them on both sides."""
    gaps = [0] * (len(lines) + 1)
    open_depths: list[int] = []
    for position, line in enumerate(lines):
        if line.is_blank:
            gaps[position + 1] = max(gaps[position], 1)
            continue
        while open_depths and line.depth <= open_depths[-1]:
            gaps[position] = max(gaps[position], 1 if open_depths.pop() else 2)
        if line.code.startswith("def "):
            first = position
            while first and lines[first - 1].comment and not lines[first - 1].code:
                if lines[first - 1].depth != line.depth:
                    break
                first -= 1
            gaps[first] = max(gaps[first], 1 if line.depth else 2)
            open_depths.append(line.depth)

    result: list[WrittenLine] = []
    for line, gap in zip(lines, gaps, strict=False):
        if not line.is_blank:
            is_first = not result or result[-1].code.endswith(":")
            result += [*[BLANK] * (0 if is_first else gap), line]
    return result


def _import_lines(names: Collection[str]) -> list[str]:
    """The imports for the names that some code uses and does not define."""
    lines = ["import matplotlib.pyplot as plt"] if "plt" in names else []
    lines += ["import numpy as np"] if "np" in names else []
    ours = [name for name in (*MODULE_OF, "exact", "matlab") if name in names]
    ours.sort(key=lambda name: (name[0].islower(), name.lower()))
    lines += _package_import(ours) if ours else []
    lines += ["from scipy.io import savemat"] if "savemat" in names else []
    laws = [name for name in ("chi2", "norm") if name in names]
    lines += [f"from scipy.stats import {', '.join(laws)}"] if laws else []
    standard = ["import sys"] if "sys" in names else []
    timing = [name for name in ("perf_counter", "sleep") if name in names]
    standard += [f"from time import {', '.join(timing)}"] if timing else []
    return [*standard, *[""] * bool(standard and lines), *lines]


def _package_import(names: list[str]) -> list[str]:
    line = f"from regress_compat import {', '.join(names)}"
    if len(line) <= WIDTH:
        return [line]
    return ["from regress_compat import (", *[f"{INDENT}{name}," for name in names], ")"]
