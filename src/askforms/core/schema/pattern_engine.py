"""The engine for ECMAScript patterns: regress, or under Pyodide, which lacks it, the browser's."""

import re
import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from askforms.core.values.text import SURROGATE

#: Whether a pattern is found in a text, or `None` if this engine cannot tell.
Find = Callable[[str], bool | None]

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_CHANGED_BY_UNICODE_FLAG = re.compile(r"\\[pP]|\\u\{")


def encodable(text: str) -> str:
    """`text` with lone surrogates, which Rust refuses, moved to a private plane."""
    return text if text.isascii() else SURROGATE.sub(lambda m: chr(ord(m[0]) + 0xF0000), text)


@lru_cache(maxsize=256)
def compile_pattern(pattern: str, flags: str) -> Find:
    """The search for `pattern`, or a `ValueError` that says what is wrong."""
    try:
        import regress
    except ImportError:
        if "pyodide" not in sys.modules:
            raise ValueError("no pattern can be checked here. Install regress") from None
        return _in_browser(encodable(pattern), flags)
    try:
        find = regress.Regex(encodable(pattern), flags).find
    except regress.RegressError as error:
        raise ValueError(str(error).lower()) from None
    return lambda text: find(encodable(text)) is not None


def _in_browser(pattern: str, flags: str) -> Find:
    # regress reads an emoji as one character, which the browser does only with the flag `u`.
    plain, whole = _regexp(pattern, flags), None
    try:
        if "u" in flags or not _CHANGED_BY_UNICODE_FLAG.search(pattern):
            whole = _regexp(pattern, flags if "u" in flags else flags + "u")
    except ValueError:
        pass
    always = bool(_ASTRAL.search(pattern) or _SURROGATE_ESCAPE.search(pattern))

    def find(text: str) -> bool | None:
        text = encodable(text)
        regexp = whole if always or _ASTRAL.search(text) else plain
        return None if regexp is None else bool(regexp.test(text))

    return find


def _regexp(pattern: str, flags: str) -> Any:
    from pyodide.code import run_js
    from pyodide.ffi import JsException

    try:
        return run_js("RegExp").new(pattern, flags)
    except JsException as error:
        raise ValueError(error.message.rpartition(": ")[2].lower()) from None
