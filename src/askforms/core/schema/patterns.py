"""ECMAScript patterns, searched so that none can freeze the caller.

`regress` cannot be interrupted. So only a search that is provably short runs here; any other runs
in a child process with a deadline.
"""

import json
import sys
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from askforms.core.limits import PATTERN_SECONDS
from askforms.core.schema.pattern_cost import search_cost
from askforms.core.values.text import SURROGATE

_MAX_LENGTH = 10_000
_STEPS = 5e7  # A few tenths of a second, should the bound ever be reached.
_SECONDS_PER_TEXT = 5e-5


def _encodable(text: str) -> str:
    """`text` with lone surrogates, which Rust refuses, moved to a private plane."""
    return text if text.isascii() else SURROGATE.sub(lambda m: chr(ord(m[0]) + 0xF0000), text)


@lru_cache(maxsize=256)
def _compile(pattern: str, flags: str) -> Any:
    import regress

    return regress.Regex(_encodable(pattern), flags)


def why_not_compiled(pattern: str, flags: str = "") -> str | None:
    """What is wrong with `pattern`, if anything."""
    import regress

    if len(pattern) > _MAX_LENGTH:
        return f"it is longer than the limit of {_MAX_LENGTH:,} characters"
    try:
        _compile(pattern, flags)
    except regress.RegressError as error:
        return "write (?<name>…) for (?P<name>…)" if "(?P<" in pattern else str(error).lower()
    return None


class Searcher:
    """Runs the searches of one check, and stops at the first that takes too long."""

    def __init__(self, flags: str = "") -> None:
        self._flags = flags
        self._steps = _STEPS
        self._gave_up = False

    def search(self, wanted: Iterable[tuple[str, str]]) -> dict[tuple[str, str], bool | None]:
        """Whether each pattern is found in its text.

        The search that ran out of time gives `None`, and those never started are left out.
        """
        by_pattern: dict[str, list[str]] = {}
        for pattern, text in dict.fromkeys(wanted):
            by_pattern.setdefault(pattern, []).append(text)
        found: dict[tuple[str, str], bool | None] = {}
        risky: dict[str, list[str]] = {}
        for pattern, texts in by_pattern.items():
            cost = search_cost(pattern, max(map(len, texts))) * len(texts)
            if cost <= self._steps:
                self._steps -= cost
                find = _compile(pattern, self._flags).find
                found.update({(pattern, t): find(_encodable(t)) is not None for t in texts})
            else:
                risky[pattern] = texts
        if risky and not self._gave_up:
            pairs = [(pattern, text) for pattern, texts in risky.items() for text in texts]
            seconds = PATTERN_SECONDS + _SECONDS_PER_TEXT * len(pairs)
            results = _search_in_child(risky, self._flags, seconds)
            found.update(zip(pairs, [*results, None], strict=False))
            self._gave_up = len(results) < len(pairs)
        return found


def _search_in_child(jobs: dict[str, list[str]], flags: str, seconds: float) -> list[bool]:
    import subprocess

    import regress

    folder = str(Path(regress.__file__).parent.parent)
    work = [[_encodable(pattern), list(map(_encodable, texts))] for pattern, texts in jobs.items()]
    command = [sys.executable, "-I", "-S", str(Path(__file__).with_name("pattern_child.py"))]
    # Windows has no timer for processor time, so there the clock is the only deadline.
    patience = seconds + (3 if sys.platform == "win32" else 30)
    request = json.dumps([folder, seconds, flags, work]).encode()
    pipe = subprocess.PIPE
    try:
        child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    except OSError:
        return []
    with child:
        try:
            output, _ = child.communicate(request, timeout=patience)
        except subprocess.TimeoutExpired:
            child.kill()
            output, _ = child.communicate()
        finally:  # Also on an interrupt, after which `subprocess` itself would not wait.
            child.kill()
            child.wait()
    return [flag == ord("1") for flag in output]
