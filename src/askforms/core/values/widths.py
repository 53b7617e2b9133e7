"""Text in columns, where a Chinese character takes two and an accent none."""

import unicodedata


def width_of(text: str) -> int:
    """The columns that `text` takes in a terminal.

    >>> width_of("Name"), width_of("名前")
    (4, 4)
    """
    if text.isascii():
        return len(text)
    return sum(map(_columns, text))


def _columns(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1


def padded(text: str, width: int) -> str:
    """`text`, with spaces after it up to `width` columns."""
    return text + " " * (width - width_of(text))
