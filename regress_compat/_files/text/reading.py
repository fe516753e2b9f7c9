"""A text file as cells.

The file is read in blocks of lines. A sample of the first block decides how fields are written.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import dropwhile, islice
from typing import NamedTuple, TextIO

import numpy as np

from regress_compat._files.cells import (
    BLANKS,
    EMPTY,
    MISSING,
    NUMBER,
    TEXT,
    CellOrigin,
    Cells,
    Integers,
    KnownTexts,
)
from regress_compat._files.notation import Notation, find_notation
from regress_compat._files.source import Source, check_text_size
from regress_compat._files.text.aligned import realign
from regress_compat._files.text.encoding import encoding_of
from regress_compat._files.text.lone_commas import check_lone_commas
from regress_compat._files.text.parser import Block, FieldParser, Parsed
from regress_compat._files.text.separators import (
    find_separator,
    find_separator_beside_decimal_commas,
    split_line,
    split_lines,
)

_BLOCK_LENGTH = 1 << 17
"""The characters read at a time: few enough that their lines stay in the processor's cache."""
_SAMPLED_LINES = 12
"""The sample has this many lines from the top of the first block, and as many spread over it."""
_SAMPLED_LENGTH = 2000
"""The characters of a sampled line that are looked at. This only bounds the time."""
_MOST_QUOTED_LINES = 1000
"""How far a block is extended in search of a closing quotation mark."""

_LINE_OF_NUMBERS = re.compile(r"^[ \t]*[-+.0-9][-+.,;|0-9eE \t]*$", re.MULTILINE)
_LINE_WITH_NUMBER = re.compile(r"^.*[\t;|, ]-?[0-9]", re.MULTILINE)
_TITLE = re.compile(r"[^\W\d][^\s,]*( [^\s,]+)+ [^\W\d]+( [^\s,]+)*(?<![\d.]) *")
_DECLARED_SEPARATOR = re.compile(r'"?sep=([\t;|,: ])"?\n', re.IGNORECASE)


class TextOptions(NamedTuple):
    """What the caller said about a text file. Whatever is empty is found from the file."""

    separator: str = ""
    decimal: str = ""
    encoding: str = ""
    comment: str = ""
    skipped_lines: int = 0


def read_text(source: Source, options: TextOptions) -> Cells:
    """The cells of every line that has any."""
    return _TextFile(source, options).cells()


class _TextFile:
    def __init__(self, source: Source, options: TextOptions) -> None:
        self._source = source
        self._options = options
        self._encoding = options.encoding or self._find_encoding()

        blocks = self._read_blocks()
        self._first_block = next(blocks, Block(1, "", []))
        self._has_more_blocks = next(blocks, None) is not None
        self._last_block = self._first_block

        sample = _sample(self._first_block)
        self._separator = options.separator or self._find_separator(sample)
        self._parser = FieldParser(source, self._separator, self._find_notation(sample))

    def cells(self) -> Cells:
        parts = []
        known_texts = []
        line_numbers = [np.empty(0, np.intp)]
        height = 0
        width = 0
        has_spare_blanks = False
        for block in self._blocks_with_heading_apart():
            parsed, lines = self._parse(block)
            parts.append(parsed)
            self._last_block = block
            line_numbers.append(lines)
            known_texts += [KnownTexts(j, lines, texts) for j, texts in parsed.texts.items()]
            height += len(lines)
            width = max(width, parsed.numbers.shape[1])
            check_text_size(self._source, height, width)
            if self._separator == BLANKS and not has_spare_blanks:
                # Lines above the first that holds only numbers may be shorter than later ones.
                is_top = block.first == self._first_block.first and block is not self._first_block
                may_be_short = is_top and NUMBER in parsed.kinds
                has_spare_blanks = _has_spare_blanks(block, parsed, width + may_be_short)

        origin = CellOrigin(
            self._source, self._fetch_rows, self._separator, self._fetch_lines, known_texts
        )
        numbers, kinds, _ = _stack(parts, height, width)
        cells = Cells(origin, numbers, kinds, np.concatenate(line_numbers))
        if self._separator == BLANKS and (not kinds.all() or TEXT in kinds[-1:]):
            return realign(cells, self._parser, has_spare_blanks)
        return cells

    def _parse(self, block: Block) -> tuple[Parsed, Integers]:
        """The rows of a block that are not empty, and the number of the line of each."""
        numbers, kinds, texts = self._parser.parse(block)
        lines = np.arange(block.first, block.first + len(block.lines))
        if len(numbers) < len(lines):  # NumPy has skipped the blank lines
            lines = lines[
                [bool(line and split_line(line, self._separator)) for line in block.lines]
            ]
        if kinds.shape == (len(block.lines), 1) and '""' in block.text:
            # In a single column, this is how a gap is told from an empty line.
            kinds[[line == '""' for line in block.lines]] = MISSING
        if kinds.size and kinds.all():
            return Parsed(numbers, kinds, texts), lines
        is_filled = kinds.any(axis=1)
        texts = {j: column[is_filled] for j, column in texts.items()}
        return Parsed(numbers[is_filled], kinds[is_filled], texts), lines[is_filled]

    def _find_encoding(self) -> str:
        with open(self._source.path, "rb") as file:
            return encoding_of(file)

    def _find_separator(self, sample: dict[int, str]) -> str:
        declared = _DECLARED_SEPARATOR.match(self._first_block.text)
        if declared:
            return declared[1]
        lines = list(sample.values())
        if self._options.decimal == ",":
            return find_separator_beside_decimal_commas(lines)
        separator = find_separator(lines)
        if separator == "," and not self._options.decimal:
            check_lone_commas(self._source, sample)
        return separator

    def _find_notation(self, sample: dict[int, str]) -> Notation:
        if self._options.decimal:
            return Notation(self._options.decimal, grouped=True)
        if self._separator == BLANKS:  # the point of "Table 2. Yield of wheat" tells nothing
            sample = dict(dropwhile(lambda entry: _TITLE.fullmatch(entry[1]), sample.items()))
        rows = ((number, split_line(line, self._separator)) for number, line in sample.items())
        return find_notation(self._source, rows)

    def _read_blocks(self) -> Iterator[Block]:
        first = 1
        try:
            with open(self._source.path, encoding=self._encoding) as file:
                while first <= self._options.skipped_lines and file.readline():
                    first += 1
                for text in iter(lambda: _read_whole_lines(file), ""):
                    block = Block.of(first, self._cleaned(first, text))
                    yield block
                    first += len(block.lines)
        except UnicodeError:
            raise self._source.error(
                f"the text is not {self._encoding}. Name another Encoding."
            ) from None

    def _cleaned(self, first: int, text: str) -> str:
        """The text without its byte-order mark, its end-of-file mark and its comments."""
        text = text.removeprefix("\ufeff").removesuffix("\x1a")
        if "\0" in text:
            line = first + text.count("\n", 0, text.index("\0"))
            raise self._source.error(
                f"line {line} has a NUL, so this is not text. "
                "If it is UTF-16, pass Encoding='utf-16-le'."
            )
        comment = self._options.comment
        if comment and comment in text:
            return re.sub(f"{re.escape(comment)}.*", "", text)
        return text

    def _blocks(self) -> Iterator[Block]:
        """Every block. The file is opened again only if a block after the first is wanted."""
        yield self._first_block
        if self._has_more_blocks:
            blocks = self._read_blocks()
            next(blocks)
            yield from blocks

    def _blocks_with_heading_apart(self) -> Iterator[Block]:
        """A heading would keep NumPy from parsing the numbers of the first block."""
        blocks = self._blocks()
        block = next(blocks)
        numbers = _LINE_OF_NUMBERS.search(block.text) or _LINE_WITH_NUMBER.search(block.text)
        heading = block.text[: numbers.start()] if numbers else ""
        if heading and heading.count('"') % 2 == 0:
            count = heading.count("\n")
            yield Block(block.first, heading, block.lines[:count])
            yield Block(block.first + count, block.text[len(heading) :], block.lines[count:])
        else:
            yield block
        yield from blocks

    def _locate(self, wanted: list[int]) -> Iterator[tuple[Block, list[int]]]:
        """The blocks that hold the lines with these rising numbers, and their places in each."""
        first, last = self._first_block, self._last_block
        past_first = first.first + len(first.lines)
        are_at_the_ends = bisect_left(wanted, past_first) >= bisect_left(wanted, last.first)
        blocks = iter([first, last]) if are_at_the_ends else self._blocks()
        done = 0
        while done < len(wanted):
            block = next(blocks)
            end = bisect_left(wanted, block.first + len(block.lines))
            if end > done:
                yield block, [number - block.first for number in wanted[done:end]]
            done = end

    def _fetch_lines(self, wanted: list[int]) -> Iterator[str]:
        for block, places in self._locate(wanted):
            yield from (block.lines[i] for i in places)

    def _fetch_rows(self, wanted: list[int]) -> Iterator[list[str]]:
        for block, places in self._locate(wanted):
            if '"' in block.text:
                rows = split_lines(self._source, block.first, block.lines, self._separator)
                needed = list(islice(rows, places[-1] + 1))
                yield from (needed[i] for i in places)
            else:
                yield from (split_line(block.lines[i], self._separator) for i in places)


def _read_whole_lines(file: TextIO) -> str:
    """The next block's text, which ends neither within a line nor within quotation marks."""
    text = file.read(_BLOCK_LENGTH) + file.readline()
    if '"' not in text or text.count('"') % 2 == 0:
        return text
    parts = [text]
    for line in islice(file, _MOST_QUOTED_LINES):
        parts.append(line)
        if line.count('"') % 2:
            break
    return "".join(parts)


def _sample(block: Block) -> dict[int, str]:
    """Some lines by their numbers, among them the first that may show each decimal mark."""
    filled = [i for i, line in enumerate(block.lines) if line.strip()]
    stride = len(filled) // _SAMPLED_LINES + 1
    chosen = {*filled[:_SAMPLED_LINES], *filled[::-stride]}
    for pattern in (r",\d", r"\.\d"):
        mark = re.search(pattern, block.text)
        if mark:
            chosen.add(block.text.count("\n", 0, mark.start()))
    return {block.first + i: _shortened(block.lines[i]) for i in sorted(chosen)}


def _shortened(line: str) -> str:
    if len(line) < _SAMPLED_LENGTH:
        return line
    return line[:_SAMPLED_LENGTH].rstrip("0123456789.eE+-")


def _has_spare_blanks(block: Block, parsed: Parsed, width: int) -> bool:
    """Whether a block has short rows, and more blanks than one between each two fields."""
    field_count = np.count_nonzero(parsed.kinds)
    row_count = len(parsed.kinds)
    if field_count == row_count * width:
        return False
    characters = np.frombuffer(block.text.encode(), np.uint8)
    blank_count = np.count_nonzero(characters == ord(" "))
    return "\t" in block.text or bool(blank_count > field_count - row_count)


def _stack(parts: list[Parsed], height: int, width: int) -> Parsed:
    """The parts one below the other, padded on the right. Each is freed once it is copied."""
    numbers = np.empty((height, width))
    kinds = np.full((height, width), EMPTY, np.uint8)
    bottom = height
    while parts:
        part = parts.pop()
        part_height, part_width = part.numbers.shape
        rows = slice(bottom - part_height, bottom)
        numbers[rows, :part_width] = part.numbers
        numbers[rows, part_width:] = np.nan
        kinds[rows, :part_width] = part.kinds
        bottom = rows.start
    return Parsed(numbers, kinds)
