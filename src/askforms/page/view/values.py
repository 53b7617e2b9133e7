"""Values as the page holds them. JavaScript would round a number or retype it, so it holds text."""

import contextlib
import json
from decimal import Decimal, InvalidOperation
from typing import Any

from askforms.core import parse_number, scalar_text
from askforms.core.widgets.inputs import Input
from askforms.core.widgets.rows import enum_of

#: Stands for a secret's default, which never leaves Python.
KEPT = {"kept": True}


def held(value: Any) -> Any:
    """A number as text that parses back to the same value and type. Anything else as it is."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return value
    text = scalar_text(value)
    return f"{text}.0" if isinstance(value, float) and text.lstrip("-").isdigit() else text


def start_of(entry: Input) -> Any:
    """What a field starts from, or `None` if it starts unanswered."""
    default = entry.default()
    return KEPT if entry.secret and default else held(default)


def read_value(entry: Input, sent: Any) -> Any:
    """The value that the page submits for a field. Text that is no number is left for gate 3."""
    if entry.secret and sent == KEPT:
        return entry.default()
    if not (isinstance(sent, dict) and isinstance(text := sent.get("typed"), str)):
        return sent
    number = parse_number(text.strip())
    if number is None:
        return text if text.strip() else None
    for declared in (entry.default(), *(enum_of(entry.schema) or entry.row_values or ())):
        if declared == number and held(declared) == text:
            return declared
    if entry.schema["type"] == "integer" and isinstance(number, float) and number.is_integer():
        # From the digits, since a float is a whole number long after it has stopped being exact.
        with contextlib.suppress(InvalidOperation):  # an exponent of twenty digits
            if (exact := Decimal(text.strip())) == exact.to_integral_value():
                return int(exact)
        return text
    return number


def sendable(value: Any) -> Any:
    """`value` as strict JSON that UTF-8 can carry: half a surrogate pair becomes U+FFFD."""
    text = json.dumps(value, allow_nan=False, ensure_ascii=False)
    try:
        text.encode()
    except UnicodeEncodeError:
        return json.loads(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    return value
