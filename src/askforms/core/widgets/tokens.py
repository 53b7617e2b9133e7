"""Cutting typed text into pieces, where a backslash protects the character after it."""

import re

from askforms.core.values.text import trim

_ESCAPED = re.compile(r"\\([|,=:\\])")
_PIECES = {mark: re.compile(rf"(?:[^\\{mark}]++|\\.?)*+", re.DOTALL) for mark in "|,=:"}


def split(text: str, separator: str, most: int = -1) -> list[str]:
    """`text` cut at each separator that no backslash protects, at most `most` times."""
    if "\\" not in text:
        return text.split(separator, most)
    pieces: list[str] = []
    start = 0
    while len(pieces) != most:
        match = _PIECES[separator].match(text, start)
        if match is None or match.end() == len(text):
            break
        pieces.append(match[0])
        start = match.end() + 1
    return [*pieces, text[start:]]


def filled_pieces(text: str, separator: str) -> list[str]:
    """The pieces of `text` that are not blank."""
    return [piece for piece in split(text, separator) if trim(piece)]


def token(piece: str) -> str:
    """A piece without its protecting backslashes, trimmed."""
    return trim(_ESCAPED.sub(r"\1", piece))
