"""Lines such as 12,5, which may hold two whole numbers or one with a decimal comma."""

import re
from collections.abc import Collection, Sequence

from regress_compat._files.layout.file_rows import UNIT
from regress_compat._files.notation import is_number
from regress_compat._files.source import Source

_WHOLE_OR_DECIMAL = re.compile(r"[-+]?\d+(,\d+)?([eE][-+]?\d+)?")
_THOUSANDS_AND_POINT = re.compile(r",\d{3}\.")
_NAME_AND_UNIT = re.compile(rf"[^,]{{3,}}, ({UNIT})")
_ONLY_FIGURES = re.compile(r"[-+<>]*\d[\W\deE]*")
_REMARK = re.compile(r"(?<=\d)  +[^\W\d][^,]*$")
_LAST_NUMBER = re.compile(r"[^,]* ([-+]?\d+,\d+(\.\d+)?)")
"""In "S1 2,5", the comma may end the label "S1 2"."""
_ODD_PAIR = re.compile(r",0\d|^-0,|,\d\d+[eE]")
"""Nobody writes two numbers as 12,05 or -0,5 or 1,25e3."""
_SECTION = re.compile(r"\s*\[[A-Za-z ]{4,}\]")
"""A mark such as "[Data]" names no column."""
_DIGITS_AFTER_COMMA = re.compile(r"([-+]?\d+),(\d+$|\d{3}(?=\.)).*")
"""Decimals, or the three digits that follow a separator of thousands."""
_FEWEST_TELLING_DIGITS = 5


def check_lone_commas(source: Source, lines: dict[int, str]) -> None:
    """Refuse lines such as 12,5 if there is a sign that they are one column, not two."""
    stripped = {number: line.strip() for number, line in lines.items()}
    starts = {number: _REMARK.sub("", line) for number, line in stripped.items()}
    rows = {number: line for number, line in starts.items() if _ONLY_FIGURES.fullmatch(line)}
    if not any("," in row for row in rows.values()):
        _check_commas_after_labels(source, stripped)
        return
    figures = (row.lstrip("<>") for row in rows.values())
    if not all(_WHOLE_OR_DECIMAL.fullmatch(row) or is_number(row) for row in figures):
        return

    pairs = [number for number, row in rows.items() if "," in row]
    is_odd = any(map(_ODD_PAIR.search, rows.values())) or len(pairs) < len(rows)
    is_odd |= len(rows) > 2 and all(row.startswith("0,") for row in rows.values())
    is_odd |= any(re.search(r";\d", line) for line in lines.values())
    header = _header_above(min(rows), lines)
    if header is not None and not _SECTION.match(header):
        has_unit = bool(_NAME_AND_UNIT.fullmatch(header.strip()))  # "Length, mm"
        may_be_one_column = "," not in header or has_unit or (is_odd and ", " in header)
    else:
        may_be_one_column = is_odd
    if may_be_one_column:
        raise source.error(_one_or_two(pairs[0], rows[pairs[0]], rows.values()))
    if header is None and _may_end_with_decimals(list(rows.values())):
        doubt = _one_or_two(pairs[0], rows[pairs[0]], rows.values())
        source.warn(f"the commas are taken to separate two columns, but {doubt}")


def _header_above(first_row: int, lines: dict[int, str]) -> str | None:
    """The line just above, or else one word above an empty line or a comment such as the unit %."""
    if first_row - 1 in lines:
        return lines[first_row - 1]
    line = lines.get(first_row - 2, "").strip()
    return line if line.isalpha() else None


def _may_end_with_decimals(rows: list[str]) -> bool:
    """Whether the digits after the commas are written as decimals are, and scatter as they do."""
    pairs = list(map(_DIGITS_AFTER_COMMA.fullmatch, rows))
    before = [int(pair[1]) for pair in pairs if pair]
    after = [pair[2] for pair in pairs if pair]
    if len(after) < len(rows) or not _have_fixed_places(after):
        return False
    fractions = [float(f"0.{digits}") for digits in after]
    is_narrow = max(before) - min(before) <= 1  # then decimals need not take all their range
    is_scattered = is_narrow or max(fractions) - min(fractions) >= 0.5
    is_scattered &= not _is_sorted(fractions)
    is_index = len(set(before)) == len(before) and _is_sorted(before)
    return is_scattered and not is_index and len("".join(after)) >= _FEWEST_TELLING_DIGITS


def _have_fixed_places(decimals: list[str]) -> bool:
    """Whether all are equally long, but for closing zeros, which a spreadsheet leaves out."""
    lengths = list(map(len, decimals))
    full_count = lengths.count(max(lengths))
    has_closing_zero = any(digits[1:].endswith("0") for digits in decimals)
    return full_count == len(lengths) or (2 * full_count > len(lengths) and not has_closing_zero)


def _is_sorted(numbers: Sequence[float]) -> bool:
    return list(numbers) in (sorted(numbers), sorted(numbers, reverse=True))


def _check_commas_after_labels(source: Source, lines: dict[int, str]) -> None:
    """Refuse rows such as "S1 2,5" just below a header that has blanks and no comma."""
    matches = {
        number: _LAST_NUMBER.fullmatch(line) for number, line in lines.items() if "," in line
    }
    numbers = {number: match[1] for number, match in matches.items() if match}
    if numbers and len(numbers) == len(matches) and " " in lines.get(min(numbers) - 1, ""):
        raise source.error(_one_or_two(min(numbers), numbers[min(numbers)], numbers.values()))


def _one_or_two(line: int, text: str, others: Collection[str]) -> str:
    has_points = any(map(_THOUSANDS_AND_POINT.search, others))
    for_one = "Delimiter='space'" if has_points else "DecimalSeparator=','"
    return (
        f"{text!r} in line {line} may be one number or two. "
        f"Pass Delimiter=',' for two, or {for_one} for one."
    )
