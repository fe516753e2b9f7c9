"""Which encoding turns a file's bytes into text. chardet decides."""

import re
from codecs import BOM_UTF8
from io import BytesIO
from typing import BinaryIO

from regress_compat._errors import FileWarning, warn

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030", "cp1252"]
_STRETCH_BYTES = 1 << 16
_LEAST_CONFIDENCE_IN_CHINESE = 0.0025
"""chardet gives a word in GBK more, even a lone Greek letter, and most pairs such as "³·" less."""


def decoded(data: bytes) -> str:
    """The text of a file. A stray byte becomes U+FFFD."""
    return data.decode(encoding_of(BytesIO(data)), errors="replace")


def encoding_of(file: BinaryIO) -> str:
    """The likeliest encoding."""
    words = _words_beyond_ascii(file)
    if not words:
        return "utf-8"
    import chardet

    guess = chardet.detect(words, include_encodings=_ENCODINGS)
    if guess["encoding"] == "GB18030" and guess["confidence"] < _LEAST_CONFIDENCE_IN_CHINESE:
        example = words.split()[0].decode("gb18030", errors="replace")
        warn(
            FileWarning(
                f"the file is read as GBK, which gives {example!r}, but it could be Windows-1252. "
                "If it is, save it as UTF-8, or give the reader Encoding='windows-1252'."
            )
        )
    return guess["encoding"] or "utf-8"


def _words_beyond_ascii(file: BinaryIO) -> bytes:
    """The first such words, each once and between blanks.

    Rows of numbers and repeated labels would drown them.
    """
    stretches = iter(lambda: file.read(_STRETCH_BYTES), b"")
    stretch = next((each for each in stretches if not each.isascii()), b"")
    if b"\0" in stretch:  # in UTF-16 and UTF-32 every character takes several bytes
        return stretch
    if stretch.startswith(BOM_UTF8):
        return BOM_UTF8
    stretch += file.readline(_STRETCH_BYTES)
    words = (word for word in re.split(rb"[\0-/:-?]+", stretch) if not word.isascii())
    return b"".join(b" %b " % word for word in dict.fromkeys(words))
