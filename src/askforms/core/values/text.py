"""Text and equality as the format defines them, which is as JavaScript does."""

import re
from collections.abc import Hashable
from itertools import repeat
from json.encoder import encode_basestring

from askforms.core.values.numbers import is_number, number_text

#: What is shown in place of a secret.
MASK = "••••••"

WHITESPACE = (
    "\t\n\v\f\r \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)
SURROGATE = re.compile("[\ud800-\udfff]")


def trim(text: str) -> str:
    """`text` without the whitespace at its ends."""
    return text.strip(WHITESPACE)


def length(text: str) -> int:
    """The length in UTF-16 code units, in which an emoji counts as two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def cut(text: str, limit: int) -> str:
    """`text`, ended with `…` if it is longer than `limit`. No character is split."""
    if length(text[: limit + 1]) <= limit:
        return text
    kept = text[: limit - 1]
    while length(kept) >= limit:
        kept = kept[:-1]
    return kept + "…"


def is_scalar(value: object) -> bool:
    """Whether `value` is a string, a boolean or a finite number."""
    return isinstance(value, str | bool) or is_number(value)


def is_missing(value: object) -> bool:
    """Whether `value` is null or empty text. `0`, `False` and `[]` are values."""
    return value is None or (isinstance(value, str) and not value)


def identity(scalar: Hashable) -> Hashable:
    """A key under which `1` and `1.0` are the same, and `True` is neither."""
    return (scalar,) if scalar is True or scalar is False else scalar


def scalar_text(value: object) -> str:
    """The text of a scalar, and `""` for anything else.

    >>> scalar_text(2.0), scalar_text(1e-7), scalar_text(True), scalar_text([1])
    ('2', '1e-7', 'true', '')
    """
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    return number_text(value) if isinstance(value, int | float) and is_number(value) else ""


def prose(value: object) -> str:
    """Any value as the format writes it. `display` has the text for people to compare."""
    return json_text(value) if isinstance(value, list | dict) else scalar_text(value)


def json_text(value: object, *, spaced: bool = False) -> str:
    """Compact JSON, with numbers as `scalar_text` writes them.

    >>> json_text({"a": [1.0, None, "é"]})
    '{"a":[1,null,"é"]}'
    """
    text = _write(value, " " if spaced else "")
    return text if text.isascii() else SURROGATE.sub(lambda m: f"\\u{ord(m[0]):04x}", text)


def _write(value: object, space: str) -> str:
    if isinstance(value, str):
        return encode_basestring(value)
    if isinstance(value, list):
        return "[" + f",{space}".join(map(_write, value, repeat(space))) + "]"
    if isinstance(value, dict):
        keys, values = map(encode_basestring, value), map(_write, value.values(), repeat(space))
        return "{" + f",{space}".join(map(f":{space}".join, zip(keys, values, strict=True))) + "}"
    return scalar_text(value) or "null"
