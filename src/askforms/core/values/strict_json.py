"""Read JSON, and say in a person's words what is wrong with it."""

import json
import math
import re
import unicodedata
from typing import Any

from askforms.core.limits import MAX_VALUE_DEPTH
from askforms.core.values.numbers import parse_number, why_not_held
from askforms.core.values.syntax import (
    CONFLICT,
    CURLY_QUOTES,
    FENCE,
    error_at,
    repeated_key,
    too_deep,
)

_TOKEN = re.compile(
    r'(?P<string>"(?:[^"\\]++|\\.)*+"?)(?P<colon>\s*+:)?|[\[\]{}]|(?P<number>-?\d[\d.eE+-]*)'
    r"|(?P<constant>NaN|-?Infinity)",
    re.DOTALL,
)
# By what stands where the parser stopped. The first that matches is the cause.
_CAUSES = {
    r"<{7}|={7}|>{7}": CONFLICT,
    r"//|/\*|#": "JSON has no comments. Remove this one",
    f"[{CURLY_QUOTES}]": 'This is a curly quote. Use a straight one: "',
    "'": 'JSON has no single quotes. Use double ones: "',
    "```": FENCE,
    r"(True|False|None)\b": "Write true, false or null, in lower case",
    r"\Z": "The text ends too early. A closing bracket or brace may be missing",
}
_REWORDED = {
    "Expecting value": "A value should come here. Text needs double quotes",
    "Expecting property name": "A key in double quotes should come here",
    "Expecting ':'": "A colon should come here",
    "Expecting ','": "A comma or a closing bracket should come here",
    "Unterminated string": "This text has no closing quote",
    "Invalid control": "This text lacks its closing quote, or holds a line break or tab. "
    "Write those as \\n and \\t",
    "Invalid \\": "A backslash in text must be doubled: \\\\",
    "Extra data": "More text follows the end of the value. There can be only one",
}


def parse_json(
    text: str, *, max_depth: int = MAX_VALUE_DEPTH, allow_nan: bool = False, exact: bool = False
) -> Any:
    """The value of `text`. Nothing is lost: no repeated key, and no digit of an integer.

    Raises `ParseError`. `allow_nan` lets in `NaN` and `Infinity`, which Python's `json` writes.
    `exact` refuses a fraction that a float would change, as one that a person typed must be.
    """
    try:
        value = json.loads(text, parse_int=parse_number)
    except json.JSONDecodeError as error:
        raise error_at(text, *_explain(text, error)) from None
    except RecursionError:
        _refuse_losses(text, max_depth, allow_nan, exact)
        raise
    _refuse_losses(text, max_depth, allow_nan, exact)
    return value


def is_json(text: str) -> bool:
    """Whether `text` has JSON's syntax. No value is built, so a repeated key does no harm."""
    try:
        # `int` refuses NaN, and `len` takes digits of any length.
        json.loads(text, parse_constant=int, parse_int=len, object_pairs_hook=len)
    except (ValueError, RecursionError):
        return False
    return True


def _refuse_losses(text: str, max_depth: int, allow_nan: bool, exact: bool) -> None:
    """Find what `json` passes over in silence, or reports with no position."""
    open_keys: list[dict[str, int]] = []
    for token in _TOKEN.finditer(text):
        written, at = token[0], token.start()
        if token["colon"]:
            key = json.loads(token["string"]) if "\\" in written else token["string"][1:-1]
            if (first := open_keys[-1].setdefault(key, at)) != at:
                raise error_at(text, at, repeated_key(key, text.count("\n", 0, first) + 1))
        elif token["number"]:
            if not written.lstrip("-").isdigit() and math.isinf(float(written)):
                raise error_at(text, at, "This number is too large")
            if exact and why_not_held(written):
                raise error_at(text, at, "This number cannot be kept as it is written. Round it")
        elif token["constant"] and not allow_nan:
            raise error_at(text, at, "JSON has no NaN or infinity. Write a number or null")
        elif written in "[{":
            open_keys.append({})
            if len(open_keys) > max_depth:
                raise error_at(text, at, too_deep(max_depth))
        elif written in "]}":
            open_keys.pop()


def _explain(text: str, error: json.JSONDecodeError) -> tuple[int, str]:
    at = error.pos
    before, rest = text[:at].rstrip(), text[at : at + 80]
    if "trailing comma" in error.msg or (before.endswith(",") and rest.startswith(("]", "}"))):
        return text.rindex(",", 0, at + 1), "JSON allows no trailing comma. Remove this one"
    if not error.msg.startswith("Invalid"):
        for pattern, cause in _CAUSES.items():
            if re.match(pattern, rest):
                return at, cause
        if not rest[0].isprintable():
            name = unicodedata.name(rest[0], "control character").lower()
            return at, f"This is an invisible character, U+{ord(rest[0]):04X} ({name}). Remove it"
        if rest[0].isdigit() and re.search(r"(?<![\d.])0\Z", text[max(0, at - 2) : at]):
            return at - 1, "A number cannot have a leading zero. To keep it, add double quotes"
    reworded = (reason for start, reason in _REWORDED.items() if error.msg.startswith(start))
    return at, next(reworded, error.msg)
