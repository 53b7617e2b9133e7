"""Keep text from data, forms and people from giving orders to the terminal."""

import re

# C0 and C1 controls but for tab and line feed, line separators, direction marks, lone surrogates.
_ORDERS = re.compile(
    "[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


def harmless(text: str) -> str:
    r"""`text` with each character that a terminal would obey written out, as in `\x1b`."""
    return _ORDERS.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """`harmless`, for a label: a line break in one could pass for another option or question."""
    return harmless(text).replace("\n", "\\n").replace("\t", " ")


def harmless_json(text: str) -> str:
    """Compact JSON text that means the same, with those characters as escapes."""
    return _ORDERS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
