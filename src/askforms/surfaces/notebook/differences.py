"""What tells apart the asks of a queue that have the same title."""

import itertools
import os
from collections.abc import Iterator

from askforms.core import Ask, scalar_text
from askforms.core.values.text import cut
from askforms.core.widgets.registry import context_of, widget_of
from askforms.page.view import items_by_id

MOST_LINES = 500
#: How many differing lines are named, in how many characters each.
SHOWN, LENGTH = 3, 60


class Differences:
    """Compares all asks that were ever added, so that the last one left still says which it is."""

    def __init__(self) -> None:
        self._groups: dict[tuple[str, str | None], _Group] = {}
        self._group_of: dict[int, _Group] = {}

    def add(self, number: int, ask: Ask) -> None:
        group = self._groups.setdefault((ask.title, ask.agent), _Group())
        group.add(number, list(itertools.islice(_lines(ask), MOST_LINES)))
        self._group_of[number] = group

    def remove(self, number: int) -> None:
        self._group_of.pop(number).lines.pop(number)

    def of(self, number: int) -> str:
        """The first of what this ask shows and others of its title do not. It may be empty."""
        return self._group_of[number].describe(number)


class _Group:
    def __init__(self) -> None:
        self.lines: dict[int, list[str]] = {}
        self._common: set[str] | None = None
        #: The first two asks' lines, to see where a long line starts to differ.
        self._samples: list[list[str]] = []

    def add(self, number: int, lines: list[str]) -> None:
        self.lines[number] = lines
        self._common = set(lines) if self._common is None else self._common.intersection(lines)
        if len(self._samples) < 2 and lines not in self._samples:
            self._samples.append(lines)

    def describe(self, number: int) -> str:
        lines, common = self.lines[number], self._common or set()
        own = ((at, line) for at, line in enumerate(lines) if line not in common)
        return " · ".join(itertools.starmap(self._telling, itertools.islice(own, SHOWN)))

    def _telling(self, at: int, line: str) -> str:
        others = (lines[at] for lines in self._samples if at < len(lines) and lines[at] != line)
        shared = len(os.path.commonprefix([line, next(others, "")]))  # noqa: RUF071
        return cut(line if shared < LENGTH - 20 else f"…{line[shared - 20 :]}", LENGTH)


def _lines(ask: Ask) -> Iterator[str]:
    """What the ask shows, and then what its fields start from."""
    for item in items_by_id(ask).values():
        if (text := widget_of(item).text(context_of(ask, item))) is not None:
            for line in itertools.chain.from_iterable(map(str.splitlines, text.lines)):
                if words := line.split():
                    yield " ".join(words)
    for field in ask.inputs.values():
        yield field.label
        if not field.secret and (default := scalar_text(field.default())):
            yield f"{field.label}: {default}"
        if not field.secret and not field.binds_rows:
            yield from (option.label for option in field.options())
