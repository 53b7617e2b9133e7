"""The code in a poll's link: short enough to type, and too long to guess at the allowed rate."""

import re
import secrets

#: No vowel, so that a code spells no word, and no digit, for which a phone changes its keyboard.
_LETTERS = "bcdfghjkmnpqrstvwxz"
_LENGTH = 8


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))


def is_code(text: object) -> bool:
    return isinstance(text, str) and re.fullmatch(f"[{_LETTERS}]{{{_LENGTH}}}", text) is not None


def as_meant(typed: str) -> str:
    """Without the capitals, spaces and full stops that a phone adds."""
    return re.sub("[^a-z0-9]", "", typed.lower())[: 2 * _LENGTH]


def link_to(base: str, code: str) -> str:
    """`base` ends in a slash."""
    return f"{base}p/{code}"
