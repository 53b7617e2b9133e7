"""ECMAScript patterns, searched so that none can freeze the caller.

The engine cannot be interrupted. So only a search that is provably short runs here. Any other runs
in a child process with a deadline. Where there is none, as in a browser, or where the engine is
known to go wrong, it runs by a method that does not backtrack.
"""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from askforms.core.limits import PATTERN_SECONDS
from askforms.core.schema.pattern_cost import nests_repeated_groups, search_cost
from askforms.core.schema.pattern_engine import compile_pattern, encodable
from askforms.core.schema.pattern_positions import is_supported, search_by_positions
from askforms.core.values.clock import work_time

_MAX_LENGTH = 10_000
_STEPS = 5e7  # A few tenths of a second, should the bound ever be reached.
_SECONDS_PER_TEXT = 5e-5
_SECONDS_PER_TEXT_HERE = 5e-3
_IN_BROWSER = sys.platform == "emscripten"

_Found = tuple[tuple[str, str], bool | None]

#: The message for a search that gave no result.
UNDECIDED = "pattern.browser" if _IN_BROWSER else "pattern.slow"


def why_not_compiled(pattern: str, flags: str = "") -> str | None:
    """What is wrong with `pattern`, if anything."""
    if len(pattern) > _MAX_LENGTH:
        return f"it is longer than the limit of {_MAX_LENGTH:,} characters"
    try:
        compile_pattern(pattern, flags)
    except ValueError as error:
        return "write (?<name>…) for (?P<name>…)" if "(?P<" in pattern else str(error)
    return None


class Searcher:
    """Runs the searches of one check, and stops at the first that takes too long."""

    def __init__(self, flags: str = "") -> None:
        self._flags = flags
        self._steps = _STEPS
        self._gave_up = False

    def search(self, wanted: Iterable[tuple[str, str]]) -> dict[tuple[str, str], bool | None]:
        """Whether each pattern is found in its text.

        The search that could not be decided gives `None`, and those never started are left out.
        """
        by_pattern: dict[str, list[str]] = {}
        for pattern, text in dict.fromkeys(wanted):
            by_pattern.setdefault(pattern, []).append(text)
        found: dict[tuple[str, str], bool | None] = {}
        risky: dict[str, list[str]] = {}
        for pattern, texts in by_pattern.items():
            cost = search_cost(pattern, max(map(len, texts))) * len(texts)
            is_trap = nests_repeated_groups(pattern)
            if cost <= self._steps and not is_trap:
                self._steps -= cost
                find = compile_pattern(pattern, self._flags)
                found.update({(pattern, text): find(text) for text in texts})
            elif _IN_BROWSER or (is_trap and is_supported(pattern)):
                found.update(self._by_positions(pattern, texts))
            else:
                risky[pattern] = texts
        if risky and not self._gave_up:
            pairs = [(pattern, text) for pattern, texts in risky.items() for text in texts]
            seconds = PATTERN_SECONDS + _SECONDS_PER_TEXT * len(pairs)
            results = _search_in_child(risky, self._flags, seconds)
            found.update(zip(pairs, [*results, None], strict=False))
            self._gave_up = len(results) < len(pairs)
        return found

    def _by_positions(self, pattern: str, texts: list[str]) -> Iterator[_Found]:
        deadline = work_time() + PATTERN_SECONDS
        for text in texts:
            if self._gave_up:
                return
            deadline = min(deadline + _SECONDS_PER_TEXT_HERE, work_time() + PATTERN_SECONDS)
            found = search_by_positions(pattern, self._flags, text, deadline)
            self._gave_up = found is None
            yield (pattern, text), found


def _search_in_child(jobs: dict[str, list[str]], flags: str, seconds: float) -> list[bool]:
    import subprocess

    import regress

    folder = str(Path(regress.__file__).parent.parent)
    work = [[encodable(pattern), list(map(encodable, texts))] for pattern, texts in jobs.items()]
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
