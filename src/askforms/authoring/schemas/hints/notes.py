"""What `Annotated` says of a type: limits from `annotated_types`, a description, a widget."""

import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from askforms.authoring.schemas.hints.base import Dumping, Invalid, Type
from askforms.authoring.schemas.pairing import Moves
from askforms.authoring.schemas.starts import Start
from askforms.authoring.using import widget_in
from askforms.core.messages.message import Message, say
from askforms.core.values.numbers import is_multiple

#: By the limit's own name: the schema's keyword, the message, and whether a value is within it.
_BOUNDS: dict[str, tuple[str, str, Callable[[Any, Any], bool]]] = {
    "gt": ("exclusiveMinimum", "above", operator.gt),
    "ge": ("minimum", "min", operator.ge),
    "lt": ("exclusiveMaximum", "below", operator.lt),
    "le": ("maximum", "max", operator.le),
    "multiple_of": ("multipleOf", "multiple", lambda n, step: is_multiple(float(n), float(step))),
}
_LENGTHS = {"min_length": ("min", operator.ge), "max_length": ("max", operator.le)}


class Noted(Type):
    def __init__(self, inner: Type, notes: Iterable[object]) -> None:
        self._inner, self.opaque = inner, inner.opaque
        self._said: dict[str, Any] = {}
        self._limits: dict[str, Any] = {}
        self._tests: list[Callable[[Any], bool]] = []
        for note in _unpacked(notes):
            if isinstance(text := getattr(note, "documentation", note), str):
                self._said["description"] = text
            elif (widget := widget_in(note)) is not None:
                self._said |= widget.marks()
            elif type(note).__module__ == "annotated_types":
                names = [name for name in (*_BOUNDS, *_LENGTHS) if hasattr(note, name)]
                self._limits |= {name: getattr(note, name) for name in names}
                self._tests += [note.func] if hasattr(note, "func") else []

    def schema(self, definitions: dict[str, Any]) -> dict[str, Any]:
        schema = self._inner.schema(definitions)
        for node in schema.get("anyOf", [schema]):
            counted = {"string": "Length", "array": "Items", "object": "Properties"}
            for name, limit in self._limits.items():
                if name in _LENGTHS and node.get("type") in counted:
                    node[_LENGTHS[name][0] + counted[node["type"]]] = limit
                elif name in _BOUNDS and type(limit) in (int, float):
                    node[_BOUNDS[name][0]] = limit
        return schema | self._said

    def holds(self, value: object) -> bool:
        return self._inner.holds(value)

    def _start(self, value: Any, how: Dumping) -> Start:
        return self._inner.start(value, how)

    def load(self, given: Any, start: Start | None, moves: Moves) -> Any:
        # An untouched value too: nothing held it to these limits when it was assigned.
        value = self._inner.load(given, start, moves)
        if value is not None and (wording := self._broken(value)) is not None:
            raise Invalid.of(wording)
        return value

    def _broken(self, value: Any) -> Message | None:
        for name, limit in self._limits.items():
            try:
                if name in _LENGTHS and not _LENGTHS[name][1](len(value), limit):
                    unit = "Length" if isinstance(value, str | bytes) else "Items"
                    return say(_LENGTHS[name][0] + unit, limit=limit)
                if name in _BOUNDS and not _BOUNDS[name][2](value, limit):
                    key = _BOUNDS[name][1]
                    key = f"moment.{key}" if hasattr(limit, "isoformat") else key
                    return say(key, limit=limit if type(limit) in (int, float) else str(limit))
            except (TypeError, ValueError):  # a member of a union to which it does not apply
                continue
        return None if all(test(value) for test in self._tests) else say("not-accepted")


def _unpacked(notes: Iterable[Any]) -> Iterator[Any]:
    for note in notes:
        grouped = getattr(note, "__is_annotated_types_grouped_metadata__", False)
        yield from _unpacked(note) if grouped else [note]
