"""Write out the characters that cannot be seen, so that none hides a part of a text or gives
orders to a terminal. The page has the same rule, and both run `tests/cases/invisible.json`.
"""

import json
import re
from collections.abc import Callable

# Controls but for tab and line feed, line separators, lone surrogates, annotation marks, and
# Unicode's Default_Ignorable_Code_Point. Ranges, since categories vary with Python's version.
_INVISIBLE = (
    r"[\0-\x08\x0b-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f"
    r"\u200b-\u200f\u2028-\u202e\u2060-\u206f\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0"
    r"\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)

_EMOJI = (
    r"\xa9\xae\u203c\u2049\u2122\u2139\u2194-\u21aa\u231a-\u23ff\u24c2\u25aa-\u27bf"
    r"\u2934\u2935\u2b05-\u2b55\u3030\u303d\u3297\u3299\U0001f000-\U0001faff"
)
_RIGHT_TO_LEFT = r"\u05d0-\u05f4\u0620-\u08ff"
_JOINING = r"\u0620-\u0dff\u1000-\u109f\u1780-\u17b3\u17b6-\u17ff\u1820-\u18aa"
_UNSPACED = r"\u0e01-\u0eff\u1000-\u109f\u1780-\u17b3\u17b6-\u17ff"
_IDEOGRAPH = r"\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_FLAGS = "|".join(
    "".join(chr(0xE0000 + ord(letter)) for letter in region)
    for region in ("gbeng", "gbsct", "gbwls")
)

# Where such a character is part of the spelling. Each needs a visible one before it, so no run of
# them can carry a message.
_SPELLING = "|".join(
    [
        rf"(?<=[{_EMOJI}])(?:\ufe0f?\u200d(?=[{_EMOJI}])|[\ufe0e\ufe0f])",
        r"(?<=[0-9#*])\ufe0f(?=\u20e3)",  # a keycap
        rf"(?<=\U0001f3f4)(?:{_FLAGS})\U000e007f",
        rf"(?<=[{_JOINING}])[\u200c\u200d]",  # Persian, and the scripts of India
        rf"(?<=[{_RIGHT_TO_LEFT}])[\u061c\u200e\u200f]",
        rf"(?<=[{_UNSPACED}])\u200b(?=[{_UNSPACED}])",  # between words of Thai or Khmer
        rf"(?<=[{_IDEOGRAPH}])[\ufe00-\ufe02\U000e0100-\U000e01ef]",
        r"(?<=[\u1820-\u18aa])[\u180b-\u180f]",  # Mongolian
    ]
)


def reveal(text: str) -> str:
    r"""`text` with each character that cannot be seen written out, as in `\x1b`.

    >>> print(reveal("ad\u200bmin"))
    ad\u200bmin
    """
    return _spell_out(text, lambda character: ascii(character)[1:-1])


def escape_controls(text: str) -> str:
    """`reveal` for lines of text, in which CRLF is an ordinary line end."""
    return reveal(text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """`escape_controls` for a label, where a line break could pass for another option."""
    return escape_controls(text).replace("\n", "\\n").replace("\t", " ")


def escape_json(text: str) -> str:
    """JSON text that means the same, with those characters as escapes."""
    return _spell_out(text, lambda character: json.dumps(character)[1:-1])


def _spell_out(text: str, spell: Callable[[str], str]) -> str:
    if not re.search(_INVISIBLE, text):  # many times faster, and nearly always so
        return text
    pattern = f"(?={_INVISIBLE})(?:{_SPELLING}|(.))"
    return re.sub(pattern, lambda found: spell(found[1]) if found[1] else found[0], text)
