"""Pasted lines that the script can print, but did not: the verdict of a branch not taken."""

import re

from regress_compat._verification.matching.comparison import Piece, misfit_piece

_NUMBER = re.compile(r"[-+]?\d[\d.]*(?:[eE][-+]?\d+)?")


def other_verdicts(pasted: list[str], printable: list[str], written: list[str]) -> list[Piece]:
    could_print = {each for each in map(_wording, printable) if any(map(str.isalpha, each))}
    not_printed = could_print.difference(map(_wording, written))
    return [
        misfit_piece(line, f"The printout has {line!r}, but this run did not print that line.")
        for line in map(str.strip, pasted)
        if _wording(line) in not_printed
    ]


def _wording(text: str) -> str:
    return "".join(_NUMBER.sub("#", text).split())
