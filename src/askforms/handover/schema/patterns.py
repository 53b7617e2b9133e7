"""Patterns that mean the same to every validator: in Python's `re`, and in ECMAScript."""

import re
import warnings

from askforms.core.schema.patterns import why_not_compiled

_SPACE = r"\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
_CLASSES = {"d": "0-9", "w": "A-Za-z0-9_", "s": _SPACE}
_WORD = "[A-Za-z0-9_]"
#: Python's `$` alone also matches before a last line break.
_END = r"$(?!\n)"
_OUTSIDE = {
    "$": _END,
    ".": r"[^\n\r\u2028\u2029]",
    r"\b": f"(?:(?<={_WORD})(?!{_WORD})|(?<!{_WORD})(?={_WORD}))",
    r"\B": f"(?:(?<={_WORD})(?={_WORD})|(?<!{_WORD})(?!{_WORD}))",
    "[^]": r"[\s\S]",
    "[]": "(?!)",
    **{same: same for same in (r"[\s\S]", r"[\S\s]")},
    **{mark: f"\\{mark}" for mark in "{}]"},
    **{f"\\{name}": f"[{members}]" for name, members in _CLASSES.items()},
    **{f"\\{name.upper()}": f"[^{members}]" for name, members in _CLASSES.items()},
}
_ESCAPE = r"\\x[0-9a-fA-F]{2}|\\u(?![dD][89a-fA-F])[0-9a-fA-F]{4}|\\."
_TOKEN = re.compile(
    rf"{_ESCAPE}|\[(?:\\.|[^]\\])*\]|\(\?(?:<?[=!]|:|<\w+>)?|\{{[0-9]+(?:,[0-9]*)?\}}|.", re.DOTALL
)
_MEMBER = re.compile(f"{_ESCAPE}|.", re.DOTALL)

NOT_BLANK = f"[^{_SPACE}]"
#: A character that UTF-16 writes as two.
DOUBLE = r"[^\u0000-\ud7ff\ue000-\uffff]"
DATE_SHAPED = f"^[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}{_END}"

_FOURTH = "(?:0[48]|[2468][048]|[13579][26])"
_DAY = (
    "(?:[0-9]{4}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)"
    f"|(?:0[13578]|1[02])-31)|(?:[0-9]{{2}}{_FOURTH}|(?:00|{_FOURTH})00)-02-29)"
)
_TIME = r"T(?:[01][0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9](?:\.[0-9]+)?)?(?:Z|[+-][0-9]{2}:[0-9]{2})"
#: A validator need not check a `format`, and one that does may refuse what a form accepts.
FORMATS = {
    "date": f"^{_DAY}{_END}",
    "date-time": f"^{_DAY}{_TIME}{_END}",
    "email": rf"^[^@{_SPACE}]+@(?=[^@][^.]*\.[^@])[^@{_SPACE}]+{_END}",
    "uri": f"^[A-Za-z][A-Za-z0-9+.-]*:[^{_SPACE}]+{_END}",
}


class _Unportable(Exception):
    """The two dialects have no common way to write it."""


def portable(pattern: str) -> str | None:
    r"""A form's pattern in what both dialects read alike, or `None` if it cannot be.

    >>> portable(r"^(?<year>\d{4})$"), portable(r"(a)\1")
    ('^([0-9]{4})$(?!\\n)', None)
    """
    try:
        written = "".join(map(_token, _TOKEN.findall(pattern)))
        with warnings.catch_warnings(action="error"):
            re.compile(written)
    except (_Unportable, re.error, Warning, OverflowError, RecursionError):
        return None
    return None if why_not_compiled(written, "u") else written


def _token(token: str) -> str:
    if token in _OUTSIDE:
        return _OUTSIDE[token]
    if token == "(?":  # flags
        raise _Unportable
    if token.startswith("(?<") and token.endswith(">"):
        return "("
    if token[0] == "[":
        return _class(token[1:-1])
    return _escape(token) if token[0] == "\\" else token


def _class(inside: str) -> str:
    members = _MEMBER.findall(inside)
    is_set = [member[1:] in _CLASSES for member in members]
    written = []
    for n, member in enumerate(members):
        if is_set[n]:
            written.append(_CLASSES[member[1]])
        elif member in ("[", r"\-") or (member == "-" and any(is_set[max(0, n - 1) : n + 2])):
            written.append(f"\\{member[-1]}")
        else:
            written.append(_escape(member) if member[0] == "\\" else member)
    return f"[{''.join(written)}]"


def _escape(escape: str) -> str:
    mark = escape[1:]
    if len(mark) > 1 or mark in "tnvfr^$\\.*+?()[]{}|/":
        return escape
    if mark.isalnum():
        raise _Unportable
    return mark


def dates_from(day: str, *, later: bool, inclusive: bool) -> str:
    """Finds the dates on one side of `day`, among texts that are shaped as dates."""
    ways = [day] if inclusive else []
    for at, digit in enumerate(day):
        if digit.isdigit() and digit != ("9" if later else "0"):
            low, high = (int(digit) + 1, 9) if later else (0, int(digit) - 1)
            ways.append(f"{day[:at]}[{low}-{high}]")
    return f"^(?:{'|'.join(ways)})" if ways else "(?!)"
