"""Reading a paste from a book again, if it does not match as it stands.

A page number looks like one more entry, and a decimal comma like a comma between two. So the paste
is first taken as it stands, and is read otherwise only if that makes more of it fit.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from regress_compat._errors import InputError
from regress_compat._verification.result import Verification

_DECIMALS = r"[0-9]\.[0-9]{2}"
_OUTPUT_LINE = rf"(?=.*(?:{_DECIMALS}|[0-9]/[0-9])).*[0-9)] *|.*[=*] *"
"""A row of numbers, or the name or the common factor above it."""
_NOT_A_TITLE = [
    rf".*{_DECIMALS}|[-0-9/ ]*/[-0-9/ ]*$",
    r"(?:-?[0-9]++ ++)++-?[0-9]++ *$|(?:0|NaN|Inf)\b",  # entries without decimals
    r"-(?! ?[0-9]++ ?-)",  # a negative entry or a further term, unlike the page number -12-
    r"Columns? [0-9]|[0-9 至第]*+列|[0-9]++[×x][0-9]",  # MATLAB's own headings
]
_TITLE_LINE = rf"(?!{'|'.join(_NOT_A_TITLE)})[^=:;,>%+*^\n]{{1,100}}"
_PAGE_BREAK = re.compile(
    rf"^(?>(?:{_OUTPUT_LINE})$)(?P<lines>(?:(?:\n *+)++{_TITLE_LINE}$){{1,4}})", re.MULTILINE
)
"""A few plain lines in the middle of a variable, or straight after it."""
_PAGE_NUMBER = re.compile(r"(?<![A-Za-z0-9.])[1-9][0-9]{0,3}(?![A-Za-z0-9.])")
_MOST_PAGE_NUMBERS = 2
"""One at the foot of a page, and one at the head of the next."""
_END_OF_VARIABLE = re.compile(r"\s*+(?:\w++ ?=|>>|\Z)")

_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9])")


class _Reading(NamedTuple):
    text: str
    skipped: list[str]
    notes: list[str]


def check_best_reading(text: str, check: Callable[[str], Verification]) -> Verification:
    """The result for the text as it stands, unless another reading fits the result better."""
    best = None
    try:
        best = check(text)
    except InputError as error:
        refusal = error

    if best and not best.skipped:
        return best
    for reading in _other_readings(text):
        with suppress(InputError):
            result = check(reading.text)
            if best is None or _merit(result) > _merit(best):
                skipped = [*result.skipped, *reading.skipped]
                best = replace(result, skipped=skipped, notes=[*reading.notes, *result.notes])
    if best is None:
        raise refusal
    return best


def _merit(result: Verification) -> tuple[int, int]:
    """Fewer misfits, and then more numbers that agree. Dropping a wrong number gains nothing."""
    return -len(result.misfits), result.compared - len(result.differences)


def _other_readings(text: str) -> Iterator[_Reading]:
    notes = []
    if _DECIMAL_COMMA.search(text) and not re.search(_DECIMALS, text):
        text = _DECIMAL_COMMA.sub(".", text)
        notes = ["The commas between digits were read as decimal points."]
        yield _Reading(text, [], notes)

    headers: list[str] = []

    def without_header(page_break: re.Match[str]) -> str:
        lines = page_break["lines"]
        if not _PAGE_NUMBER.search(lines) or _may_be_entries(page_break):
            return page_break[0]
        headers.append(f'"{" ".join(lines.split())}" (taken for a page header)')
        return page_break[0].removesuffix(lines) + "\n" * lines.count("\n")

    text = _PAGE_BREAK.sub(without_header, text)
    if headers:
        yield _Reading(text, headers, notes)


def _may_be_entries(page_break: re.Match[str]) -> bool:
    """Whether the lines are a column of whole numbers, or all that stands under a name."""
    lines = page_break["lines"]
    is_after_name = page_break[0].removesuffix(lines).rstrip().endswith("=")
    is_last = _END_OF_VARIABLE.match(page_break.string, page_break.end()) is not None
    is_column = sum(line.strip().isdigit() for line in lines.splitlines()) > _MOST_PAGE_NUMBERS
    return is_column or (is_after_name and is_last)
