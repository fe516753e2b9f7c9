"""Splitting lines into fields, and finding the separator that does it."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from regress_compat._files.cells import BLANKS
from regress_compat._files.notation import is_number
from regress_compat._files.source import Source

_SEPARATORS = "\t;|,，"
"""In order of preference, so that 1,5;2,5 is two numbers."""

_QUOTED = re.compile(r'"[^"]*"')
_WORD = re.compile(r'"([^"]*)"(?!\S)|(\S+)')
_CHARACTERS_OF_NUMBERS = frozenset("0123456789.+-eE")
_DIGIT = re.compile(r"\d")
_COMMENT = re.compile(r"[#%!]\s*[^\W\d]")
_KEY = re.compile(r"[^\W\d][^\t;|,，:=]*[:=] ")
_KEY_AND_DECIMAL = re.compile(r"[^\t;|,，]*[:=] ?-?\d+,\d+")


def split_line(line: str, separator: str) -> list[str]:
    """The fields of a line on its own."""
    if '"' not in line:
        return line.split(None if separator == BLANKS else separator)
    if separator == BLANKS:
        return [quoted or word for quoted, word in _WORD.findall(line)]
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def split_lines(
    source: Source, first: int, lines: list[str], separator: str
) -> Iterator[list[str]]:
    """The fields of each line, where `first` is the number of the first.

    A quoted field may run on over further lines, which then have no fields of their own.
    """
    if separator == BLANKS or not any('"' in line for line in lines):
        yield from (split_line(line, separator) for line in lines)
        return

    ended = [line + "\n" for line in lines]
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for fields in reader:
            taken = ended[done : reader.line_num]
            runs_on = len(taken) > 1 or (fields and fields[-1].endswith("\n"))
            if runs_on:
                # A stray quotation mark would swallow rows, so this record is read again strictly.
                next(csv.reader(taken, delimiter=separator, skipinitialspace=True, strict=True))
            yield fields
            yield from ([] for _ in taken[1:])
            done = reader.line_num
    except csv.Error:
        raise source.error(
            f"a quotation mark in line {first + done} is not closed at the end of a field."
        ) from None


def find_separator(lines: Sequence[str]) -> str:
    """The separator that most of these lines vote for. In a tie the lowest line decides."""
    votes = {line: _vote(line) for line in lines}
    others = [line for line in lines if not _is_note(line, votes[line])]
    if sum(bool(votes[line]) or is_number(line) for line in others) > 1:
        lines = others
    prose = [line for line in lines if votes[line] == BLANKS and _is_mostly_words(line)]
    others = [line for line in lines if line not in prose]
    if sum(bool(votes[line]) or is_number(line) for line in others) >= max(len(prose), 2):
        lines = others
    counts = Counter(filter(None, map(votes.get, reversed(lines))))
    if not counts:
        return _separator_of_words(lines)

    winner = counts.most_common(1)[0][0]
    mixes_tabs_and_spaces = counts["\t"] and counts[BLANKS]
    if winner in ("\t", BLANKS) and mixes_tabs_and_spaces:
        rows = [line for line in votes if votes[line] and all(map(is_number, line.split()))]
        return min((winner, "\t", BLANKS), key=lambda separator: _disorder(rows, separator))
    return winner


def _separator_of_words(lines: Sequence[str]) -> str:
    """The separator if no number stands beside one. Above a single column, settings show it."""
    heading = list(takewhile(lambda line: not is_number(line), lines))
    settings = "".join(heading[:-1]) if len(heading) < len(lines) else ""
    if ", " in "".join(heading):  # as in a sentence, or in "Length, mm"
        settings = settings.replace(",", "")
    text = _QUOTED.sub("", settings + "".join(lines[-1:]))
    return next((separator for separator in _SEPARATORS if separator in text), "\t")


def _is_note(line: str, vote: str | None) -> bool:
    """Whether the blanks or the comma of a line belong to its own text: "Gain: 2,5"."""
    has_key = vote == BLANKS and _KEY.match(line)
    return bool(has_key or _COMMENT.match(line) or _KEY_AND_DECIMAL.fullmatch(line))


def _is_mostly_words(line: str) -> bool:
    """Whether a line is like "Values are means of 3 runs"."""
    words = line.split()
    number_count = sum(map(is_number, words))
    return len(words) - number_count > 2 * number_count


def find_separator_beside_decimal_commas(lines: Sequence[str]) -> str:
    """The separator, given that commas mark decimals. It is a comma only if fields are quoted."""
    separator = find_separator([line.replace(",", ".") for line in lines])
    has_quoted_fields = any('",' in line or ',"' in line for line in lines)
    return "," if separator == "\t" and has_quoted_fields else separator


def _vote(line: str) -> str | None:
    """The separator that leaves most of a line's digits in numbers, or None if the line is mute."""
    others = set(line) - _CHARACTERS_OF_NUMBERS
    if len(others) == 1:
        mark = others.pop()
        if mark in _SEPARATORS + BLANKS and mark in line.strip(mark):
            return mark

    digits = len(_DIGIT.findall(line))
    if not digits:
        return None
    scores = {
        mark: _digits_in_numbers(split_line(line, mark)) for mark in _SEPARATORS if mark in line
    }
    best = max(scores, key=scores.__getitem__, default="")
    score = scores.get(best, 0)
    if score == digits:
        is_one_quoted_field = best == "," and "," not in _QUOTED.sub("", line)
        return None if is_one_quoted_field else best

    # Blanks also occur within text, so they need stronger evidence than the other separators.
    words = split_line(line.rstrip("; \t"), BLANKS)
    numbers = [word for word in words if is_number(word)]
    if score == 0:
        return BLANKS if numbers and len(words) > 1 else None
    blanks_explain_all = len(numbers) > 1 and _digits_in_numbers(numbers) == digits
    if blanks_explain_all and (best == "," or numbers == words):
        return BLANKS
    holds_every_comma = best == "," and "".join(numbers).count(",") == line.count(",")
    is_in_columns = len(numbers) > 1 or "  " in line.strip()
    return BLANKS if holds_every_comma and is_in_columns else best


def _digits_in_numbers(fields: Sequence[str]) -> int:
    return len(_DIGIT.findall("".join(filter(is_number, fields))))


def _disorder(lines: Sequence[str], separator: str) -> tuple[int, int]:
    """How many different lengths the rows have, and how many of their fields are not numbers."""
    rows = [split_line(line, separator) for line in lines]
    lengths = {len(row) for row in rows}
    words = [field for row in rows for field in row if field.strip() and not is_number(field)]
    return len(lengths), len(words)
