"""From a problem's path to its place in the text."""

import re
from functools import cached_property
from typing import Any

from askforms.core import Problem, effective_item
from askforms.core.widgets.layout import entries
from askforms.editor.outline import Span, Step

Path = tuple[Step, ...]

_INDEX = re.compile(r"\[(\d*)\]")
_PLACE = re.compile(r'^(?: \(field ".*?"\)| \([a-z-]+\))?:? ')
_ADVICE = re.compile(r"\. (?:Did you mean|Use) ")
_NAMED = re.compile(r'^\w+|"([^"]*)"|data(?:\.\w+(?:\[\])?)+')
_INSIDE = ("when", "options", "requires", "required", "enum")


class Locator:
    """Finds the problems of one form in its text."""

    def __init__(self, form: Any, span: Span) -> None:
        self._form, self._span = form, span

    def in_form(self, problem: Problem) -> Span:
        """Where a problem is whose path is an address, or leads into a schema or the example."""
        if problem.path in self._items:
            path = self._items[problem.path]
            item = self._value(path)
            while (drawn := effective_item(item)) is not None and drawn is not item:
                path, item = (*path, "fallback"), item["fallback"]
            return self._span.at(*path, *(_culprit(item, problem) or ("widget",)))
        side = re.split(r"[.\[]", problem.path)[0]
        if not isinstance(self._form, dict) or side not in self._form:
            return self._span
        is_schema = side in ("data", "answer")
        path = (side, *_follow(self._form[side], problem.path[len(side) :], is_schema))
        return self._span.at(*path, *(_culprit(self._value(path), problem) if is_schema else ()))

    def in_example(self, problem: Problem) -> Span:
        """Where a problem of gate 2 is. Its data is the example."""
        path = re.sub(r"^data\b", "example", problem.path)
        return self.in_form(Problem(path, problem.code, problem.message))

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


def _follow(value: Any, rest: str, is_schema: bool) -> Path:
    """The steps for a path such as `.rows[2].id`, as far as they exist. A name may hold a dot."""
    if index := _INDEX.match(rest):
        step: Step = "items" if is_schema else int(index[1] or 0)
        there = range(len(value)) if isinstance(value, list) else value
        if isinstance(there, range | dict) and step in there:
            return (step, *_follow(value[step], rest[index.end() :], is_schema))
    elif isinstance(value, dict):
        via, named = (("properties",), value.get("properties")) if is_schema else ((), value)
        named = named if isinstance(named, dict) else {}
        for name in sorted(named, key=len, reverse=True):
            after = rest[len(name) + 1 :]
            if rest.startswith(f".{name}") and after[:1] in ("", ".", "["):
                return (*via, name, *_follow(named[name], after, is_schema))
    return ()


def _culprit(node: Any, problem: Problem) -> Path:
    """The key of an item or schema that the message is about, going by what it names first."""
    if not isinstance(node, dict):
        return ()
    if problem.code == "unknown-widget":
        return ("widget",)
    names: dict[str, Path] = {}
    for key, value in node.items():
        if isinstance(value, str) and key != "widget":
            names.setdefault(value, (key,))
        elif key in _INSIDE and isinstance(value, dict | list):
            for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
                words = (word for word in (step, inner) if isinstance(word, str))
                names.update(dict.fromkeys(words, (key, step)))
    names.update({key: (key,) for key in node})
    said = _ADVICE.split(_PLACE.sub("", problem.message.removeprefix(problem.path)))[0]
    if found := [names[word] for m in _NAMED.finditer(said) if (word := m[1] or m[0]) in names]:
        return max((path for path in found if path[0] == found[0][0]), key=len)
    return ("field",) if problem.code in ("bad-pairing", "dup-field") else ()
