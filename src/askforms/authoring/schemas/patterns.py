"""A foreign schema's `pattern`, as the JavaScript regular expression that it means."""

import re

_ESCAPE = re.compile(r"\\(?:(?P<sign>[pP])(?P<letter>[A-Z])|(?P<mark>[^A-Za-z0-9])|.)", re.DOTALL)
_UNICODE = re.compile(r"(?<!\\)(?:\\\\)*\\(?:[pP][{A-Z]|u\{)")


def as_javascript(pattern: str) -> tuple[str, str]:
    r"""`pattern` with the commonest of Python's and Rust's own syntax mended, and its flags.

    >>> as_javascript(r"(?i)^[\pL\_]+$")
    ('(?i:^[\\p{L}\\x5f]+$)', 'u')
    """
    mended = re.sub(r"(?s)^\(\?([ims]+)\)(.*)", r"(?\1:\2)", pattern.replace("(?P<", "(?<"))
    # Only where it is needed, since the flag forbids much that patterns get away with.
    return (_ESCAPE.sub(_strictly, mended), "u") if needs_unicode(pattern) else (mended, "")


def needs_unicode(pattern: object) -> bool:
    """Whether it names a class such as `\\p{L}`, which a form's own `pattern` reads as letters."""
    return isinstance(pattern, str) and _UNICODE.search(pattern) is not None


def _strictly(escape: re.Match[str]) -> str:
    if escape["letter"]:
        return f"\\{escape['sign']}{{{escape['letter']}}}"
    if mark := escape["mark"]:
        return f"\\x{ord(mark):02x}" if mark.isascii() else mark
    return escape[0]
