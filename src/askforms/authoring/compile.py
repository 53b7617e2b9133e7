"""Items to an ordinary form and its data."""

import dataclasses
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from askforms.authoring.conditions import spelt_conditions
from askforms.authoring.deferring import with_deferred
from askforms.authoring.definition import Compiled, Definition
from askforms.authoring.items import Bound, Call, Item
from askforms.authoring.shapes import Choices, Shape, Together
from askforms.authoring.values.foreign import type_name
from askforms.core import FormError, Problem, v1
from askforms.core.gates.versions import MARKER, needed_version
from askforms.core.limits import MAX_FORM_BYTES
from askforms.core.messages.locales import ENGLISH, spoken
from askforms.core.messages.message import say
from askforms.core.messages.wording import path_text
from askforms.core.values.safe_copy import json_size
from askforms.core.values.text import is_missing
from askforms.core.widgets.numbers_in_text import NUMBERS
from askforms.core.widgets.registry import widget_of

DEFAULT_TITLE = say("title.default")
MAX_TITLE = 120

_EXAMPLE_ROWS = 5
_EXAMPLE_TEXT = 600


def compile_items(
    items: Iterable[Item],
    *,
    title: str | None = None,
    id: str = "form",
    version: int = 1,
    shape: Shape | None = None,
    part: str = "",
) -> Compiled:
    """The form that draws `items`. What is wrong with it is reported by `ui` call.

    For the items of a live function, `part` keeps the names of their data apart from all others.
    """
    entries = with_deferred(checked_items(Call("form"), items), within_live=bool(part))
    if not entries:
        raise Call("form").error("the list of items is empty. Add one, such as ui.text('name')")
    parts, scope = _Parts(part), _Scope()
    layout = [parts.add(item, scope) for item in entries]
    scope.spell_conditions()
    # A form is never asked without what its items show. A model's data is only starting values.
    shown = [name for name, b in parts.bound.items() if shape is None and not is_missing(b.value)]
    needed = needed_version(layout)
    definition = {
        **({MARKER: needed} if needed > 1 else {}),
        "version": version,
        "title": DEFAULT_TITLE.text(ENGLISH) if title is None else title,
        "data": _object({name: bound.schema for name, bound in parts.bound.items()}, shown),
        "answer": scope.schema(),
        "layout": layout,
        "example": {
            name: _example(b.value, b.schema) if b.example is None else b.example
            for name, b in parts.bound.items()
        },
    }
    try:
        checked = Definition.checked(definition, id, own=True)
    except FormError as error:
        raise FormError(reworded(error.problems, parts.places)) from None
    for entry in parts.with_numbers:
        entry[NUMBERS] = True
    if shape is None:
        choices, own = choices_of(entries), [i.shape for i in inputs_among(entries) if i.shape]
        shape = Together((choices, *own)) if own else choices if choices.converts else None
    data = {name: bound.value for name, bound in parts.bound.items()}
    made = dataclasses.replace(checked, shape=shape)
    if parts.live:
        made = dataclasses.replace(made, live=parts.live, items=entries)
    return Compiled(made, data, parts.places, fresh=True)


def checked_items(call: Call, items: Iterable[Item] | Item) -> tuple[Item, ...]:
    entries = [items] if isinstance(items, Item) else call.listed("items", items)
    for position, entry in enumerate(entries, 1):
        if not isinstance(entry, Item):
            fix = "Wrap text in ui.markdown(…)" if isinstance(entry, str) else "Use askforms.ui"
            kind = type_name(entry)
            raise call.error(f"item {position} has the type {kind}, and is not a ui item. {fix}")
    return tuple(entries)


def reworded(problems: Iterable[Problem], places: Mapping[str, str]) -> list[Problem]:
    """The problems, naming the calls that the author wrote in place of the paths made for them."""

    def by_call(problem: Problem) -> Problem:
        for depth in range(2 * problem.location.count(...) + 2, 0, -1):
            if call := places.get(path_text(problem.location[:depth])):
                return problem.moved((call, *problem.location[depth:]))
        return problem

    return list(map(by_call, problems))


def inputs_among(items: Iterable[Item]) -> Iterator[Item]:
    """The items that collect a field of this scope, in groups and tabs too."""
    for item in items:
        if item.schema is not None:
            yield item
        if item.sections and not widget_of(item.keys).opens_scope:
            for section in item.sections:
                yield from inputs_among(section)


def choices_of(items: Iterable[Item], anchor: str | None = None) -> Choices:
    """What gives the choices and the ids of these items back as the caller wrote them."""
    inputs = {item.keys["field"]: item for item in inputs_among(items)}
    within = {
        field: choices_of(item.sections[0], item.keys.get("anchor"))
        if item.sections
        else item.keys["like"]
        for field, item in inputs.items()
        if widget_of(item.keys).opens_scope
    }
    stands_for = {field: item.stands_for for field, item in inputs.items() if item.stands_for}
    long_ids = {field: item.long_ids for field, item in inputs.items() if item.long_ids}
    return Choices(stands_for, long_ids or None, within or None, anchor)


class _Scope:
    """Gathers the fields of the form, or of one entry of a list."""

    def __init__(self) -> None:
        self.entries: list[tuple[dict[str, Any], Item]] = []
        self._items: dict[str, Item] = {}
        self._schemas: dict[str, Any] = {}

    def add_field(self, item: Item, schema: dict[str, Any]) -> None:
        field = item.keys["field"]
        if earlier := self._items.get(field):
            message = f"{item.call}: {earlier.call} has the same field. Give each its own name"
            raise FormError([Problem(item.call, "dup-field", message)])
        self._items[field], self._schemas[field] = item, schema

    def schema(self) -> dict[str, Any]:
        return _object(self._schemas, [name for name, item in self._items.items() if item.required])

    def spell_conditions(self) -> None:
        for entry, item in self.entries:
            if "when" in entry:
                entry["when"] = spelt_conditions(item, self._items)


class _Parts:
    """Gathers the data, and the call behind each path, while the items are walked."""

    def __init__(self, part: str) -> None:
        self.live: dict[str, Item] = {}
        self._suffix = part and f"__{part}"
        self.bound: dict[str, Bound] = {}
        self.places: dict[str, str] = {}
        self.with_numbers: list[dict[str, Any]] = []
        self._count = 0

    def add(self, item: Item, scope: _Scope, at: str = "answer") -> dict[str, Any]:
        is_single = item.shape or item.live or (item.schema and widget_of(item.keys).program_only)
        if is_single and at.endswith("[]"):
            message = f"{item.call} cannot be part of an entry. Put it beside the list of entries"
            raise FormError([Problem(item.call, "dialect", message)])
        if item.worded and spoken() != ENGLISH:
            item = dataclasses.replace(item, bound=item.bound | item.worded())
        item = _with_room_for_default(item)
        entry, widget = dict(item.keys), widget_of(item.keys)
        if spoken() != ENGLISH and (ours := _names_of_blanks(item)):
            entry["labels"] = ours | entry.get("labels", {})
        scope.entries.append((entry, item))
        if entry.pop(NUMBERS, False):
            self.with_numbers.append(entry)
        self._count += 1
        self.places[f"layout#{self._count}"] = item.call
        if item.live is not None:
            self.live[f"layout#{self._count}"] = item
        paths = {key: self._bind(item, key) for key in item.bound}
        schema = {**(item.schema or {}), **_taken(paths, "defaultFrom")}
        if item.schema is not None:
            scope.add_field(item, schema)
            at = f"{at}.{entry['field']}"
            self.places[at] = item.call
        if "from" in paths:
            entry["options"] = _taken(paths, "from")
        entry.update(paths)
        if widget.opens_scope:
            scope, at = _Scope(), f"{at}[]"
        sections = [[self.add(child, scope, at) for child in section] for section in item.sections]
        if widget.opens_scope:
            scope.spell_conditions()
            schema["items"] = scope.schema() if sections else {"type": "object"}
        if widget.sections:
            entry.update(widget.sections.write(entry, sections))
        return entry

    def _bind(self, item: Item, key: str) -> str:
        stem = re.sub(r"\W", "_", item.keys.get("field") or item.keys["widget"], flags=re.ASCII)
        stem = stem.strip("_0123456789")[:60] or "rows"
        stem += {"bind": "", "from": "", "defaultFrom": "_default"}.get(key, f"_{key}")
        name, count = stem + self._suffix, 1
        while name in self.bound:
            count += 1
            name = f"{stem}_{count}{self._suffix}"
        self.bound[name] = item.bound[key]
        self.places[f"data.{name}"] = self.places[f"example.{name}"] = item.call
        return f"data.{name}{item.bound[key].suffix}"


def _names_of_blanks(item: Item) -> dict[str, str]:
    """The choices `None` and `""` are shown by words of ours."""
    names = {None: say("receipt.none"), "": say("entry.empty")}
    blanks = ((text, one) for text, one in item.stands_for.items() if one is None or one == "")
    return {text: names[one].text() for text, one in blanks}


def _with_room_for_default(item: Item) -> Item:
    """The item, with a default that names very many rows moved to the data, which may be larger."""
    default = (item.schema or {}).get("default")
    if v1.active() or type(default) is not list or json_size(default) <= MAX_FORM_BYTES // 4:
        return item
    schema = {key: value for key, value in (item.schema or {}).items() if key != "default"}
    kind = schema.get("items", {}).get("type", "object")  # A scope has yet to get its `items`.
    moved = Bound(default, {"type": "array", "items": {"type": kind}})
    return dataclasses.replace(item, schema=schema, bound=item.bound | {"defaultFrom": moved})


def _taken(paths: dict[str, str], key: str) -> dict[str, str]:
    return {key: paths.pop(key)} if key in paths else {}


def _object(properties: dict[str, Any], required: list[str]) -> dict[str, Any]:
    return {
        "type": "object",
        **({"required": required} if required else {}),
        "properties": properties,
    }


def _example(value: Any, schema: Mapping[str, Any], depth: int = 0) -> Any:
    """A small sample of the data, so that the definition stays small and holds no file."""
    if schema.get("type") == "file":
        return None if value is None else "example"
    if isinstance(value, str):
        return value[:_EXAMPLE_TEXT]
    if isinstance(value, list):
        sample = value[: _EXAMPLE_ROWS if depth < 4 else 0]
        return [_example(row, schema.get("items", {}), depth + 1) for row in sample]
    if isinstance(value, dict):
        declared, keys = schema.get("properties", {}), list(value)[: 20 if depth < 4 else 0]
        return {key: _example(value[key], declared.get(key, {}), depth + 1) for key in keys}
    return value
