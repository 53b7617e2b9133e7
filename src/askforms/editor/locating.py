"""From a problem's location to its place in the text."""

from functools import cached_property
from typing import Any

from askforms.core import Problem, effective_item
from askforms.core.gates.versions import layout_of
from askforms.core.messages.wording import Steps
from askforms.core.widgets.layout import entries
from askforms.editor.outline import Span, Step

Path = tuple[Step, ...]


class Locator:
    """Finds the problems of one form in its text."""

    def __init__(self, form: Any, span: Span) -> None:
        self._form = form | {"layout": layout_of(form)} if isinstance(form, dict) else form
        self._span = span

    def in_form(self, problem: Problem) -> Span:
        """Where a problem is that lies in a layout item, a schema or the example."""
        side, *steps = problem.location or ("",)
        key: Path = problem.params.get("key", ())
        if isinstance(side, str) and side in self._items:
            path = self._items[side]
            item = self._value(path)
            while (drawn := effective_item(item)) is not None and drawn is not item:
                path, item = (*path, "fallback"), item["fallback"]
            is_written = key and isinstance(item, dict) and key[0] in item
            return self._span.at(*path, *(key if is_written else ("widget",)))
        if side not in ("data", "answer"):
            return self._in_value(problem.location)
        span = self._span.at(side)
        for step in steps:
            span = span.at("properties", step) if isinstance(step, str) else span.at("items")
        return span.at(*key)

    def in_example(self, problem: Problem) -> Span:
        """Where a problem of gate 2 is. Its data is the example."""
        if problem.location[:1] == ("data",):
            return self._in_value(("example", *problem.location[1:]))
        return self.in_form(problem)

    def _in_value(self, location: Steps) -> Span:
        return self._span.at(*(0 if step is ... else step for step in location))

    def _value(self, path: Path) -> Any:
        value = self._form
        for step in path:
            value = value[step]
        return value

    @cached_property
    def _items(self) -> dict[str, Path]:
        """The path of each address. The core walks a copy, in which no two entries are one."""
        paths: dict[int, Path] = {}

        def copied(value: Any, path: Path) -> Any:
            if isinstance(value, dict):
                value = {key: copied(inner, (*path, key)) for key, inner in value.items()}
            elif isinstance(value, list):
                value = [copied(inner, (*path, index)) for index, inner in enumerate(value)]
            elif isinstance(path[-1], int):
                value = object()
            paths[id(value)] = path
            return value

        layout = self._form.get("layout") if isinstance(self._form, dict) else None
        walked = entries(copied(layout, ("layout",)))
        return {entry.address: paths[id(entry.written)] for entry in walked}
