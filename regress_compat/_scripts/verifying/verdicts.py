"""Pasted lines that the script can print, but did not: the verdict of a branch not taken."""

import re

from regress_compat._verification.matching.comparison import Piece, misfit_piece

_PRINTED_TEXT = re.compile(r"""\b(?:disp|fprintf) ?\( ?(['"])(.+?)\1 ?[,)]""")
_NUMBER_OR_FORMAT = re.compile(r"%[-+ 0-9.]*[difeg]|[-+]?\d[\d.]*(?:[eE][-+]?\d+)?")
_BLANKS = re.compile(r"\\[nrt]|\s")


def other_verdicts(pasted: list[str], code: list[str], written: list[str]) -> list[Piece]:
    texts = (match[2] for line in code for match in _PRINTED_TEXT.finditer(line))
    could_print = {_wording(text) for text in texts if any(map(str.isalpha, _wording(text)))}
    not_printed = could_print.difference(map(_wording, written))
    return [
        misfit_piece(line, f"The printout has {line!r}, but this run did not print that line.")
        for line in map(str.strip, pasted)
        if _wording(line) in not_printed
    ]


def _wording(text: str) -> str:
    return _BLANKS.sub("", _NUMBER_OR_FORMAT.sub("#", text))
