"""Keep text from data, forms and people from giving orders to the terminal."""

import re

# C0 and C1 controls but for tab and line feed, line separators, direction marks, lone surrogates.
_ORDERS = re.compile(
    "[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


def escape_controls(text: str) -> str:
    r"""`text` with each character that a terminal would obey written out, as in `\x1b`."""
    return _ORDERS.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """`escape_controls` for a label, where a line break could pass for another option."""
    return escape_controls(text).replace("\n", "\\n").replace("\t", " ")


def escape_json(text: str) -> str:
    """Compact JSON text that means the same, with those characters as escapes."""
    return _ORDERS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
