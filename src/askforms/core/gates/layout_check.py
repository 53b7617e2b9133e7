"""Gate 1 for the layout: each item against the schemas, then the items against each other."""

import functools
from collections.abc import Callable, Iterator

from askforms.core.errors import Problem
from askforms.core.gates.binding import bind_findings
from askforms.core.gates.condition_check import Source, condition_findings
from askforms.core.gates.item_check import key_findings
from askforms.core.gates.scope_check import Scope, scope_findings
from askforms.core.gates.versions import additions, unmarked
from askforms.core.messages.wording import Steps, closest, either, few, hint, kind_of, show
from askforms.core.schema.paths import Schema
from askforms.core.values.text import cut
from askforms.core.widgets.definition import Widget
from askforms.core.widgets.layout import LayoutEntry, is_input
from askforms.core.widgets.registry import CATALOG, CATALOG_VERSION, NAMES, widget_of
from askforms.core.widgets.rows import LayoutItem

_GUESSED = 50  # Looking for a near miss is slow.
#: A code, the key of the item that is wrong, and why.
_Finding = tuple[str, Steps, str]


def _problem(entry: LayoutEntry, code: str, key: Steps, message: str) -> Problem:
    item = entry.item or entry.written
    field = item.get("field") if isinstance(item, dict) else None
    about = f" (field {show(field)})" if isinstance(field, str) else ""
    if not about and entry.item:
        about = f" ({entry.item['widget']})"
    return Problem.at((entry.address,), code, f": {message}", name=entry.address + about, key=key)


def item_problems(scope: Scope, data: Schema, version: int) -> Iterator[Problem]:
    """The problems of each entry of a scope taken alone, and of fields that are used twice."""
    fields = scope.fields
    used: dict[str, str] = {}
    inputs = collectors(scope.entries)

    @functools.cache
    def source(name: str) -> Source | None:
        item = inputs[name].item if name in inputs else None
        if name not in fields or (item and widget_of(item).kind_for(None).needs_kernel):
            return None  # The value of an embedded widget may have any type.
        return Source(fields[name], item)

    for entry in scope.entries:
        written, item = entry.written, entry.item
        if not isinstance(written, dict):
            message = f'An item is an object like {{"widget": "text"}}, not {kind_of(written)}.'
            yield _problem(entry, "dialect", (), message)
        elif not isinstance(written.get("widget"), str):
            message = 'An item needs "widget", the name of a widget.'
            yield _problem(entry, "dialect", ("widget",), message)
        elif item is None:
            message = _why_unknown(written["widget"], version)
            yield _problem(entry, "unknown-widget", ("widget",), message)
        else:
            found = [
                *(("dialect", *finding) for finding in key_findings(item)),
                *_field_findings(item, scope, used, entry.address),
                *(("dialect", *finding) for finding in scope_findings(item, scope)),
                *(("bad-bind", *finding) for finding in bind_findings(item, data)),
                *_when_findings(item, scope, source, version),
                *(_addition_findings(item, version) or _values_findings(item, fields)),
            ]
            yield from (_problem(entry, *finding) for finding in found)


def program_only_problems(entries: list[LayoutEntry]) -> Iterator[Problem]:
    """The entries that name a widget which shows the program's own objects."""
    for entry in entries:
        written = entry.item or entry.written
        name = written.get("widget") if isinstance(written, dict) else None
        if isinstance(name, str) and name in NAMES and CATALOG[name].program_only:
            message = f'A definition cannot use "{name}". Only Python code can, with ui.{name}.'
            yield _problem(entry, "unknown-widget", ("widget",), message)


def _addition_findings(item: LayoutItem, version: int) -> list[_Finding]:
    return [
        ("dialect", (name,), unmarked(name, since))
        for name, since in additions(item)
        if since > version
    ]


def _values_findings(item: LayoutItem, fields: Schema) -> Iterator[_Finding]:
    field, values = item.get("field"), item.get("values")
    node = fields.get(field) if isinstance(field, str) else None
    if node is None or not isinstance(values, dict) or "values" not in widget_of(item).keys:
        return
    node = node.get("items", node)
    node = node.get("properties", {}).get("verdict", node)
    if node["type"] != "string":
        yield "dialect", ("values",), '"values" is for choices of the type "string".'
    elif choices := dict.fromkeys(node.get("enum", ())):
        for text in (text for text in values if text not in choices):
            message = f'{show(text)} in "values" is not one of the choices.'
            yield "dialect", ("values", text), message + hint(text, choices, "Use")


def _why_unknown(name: str, version: int) -> str:
    if name in CATALOG and CATALOG[name].since > version:
        return unmarked(name, CATALOG[name].since)
    if name in CATALOG:
        return f'This "{name}" needs a catalog newer than {CATALOG_VERSION}. Give it a "fallback".'
    if meant := [widget.name for widget in CATALOG.values() if name in widget.aliases]:
        return f'"{name}" is not a widget. Did you mean "{meant[0]}"?'
    advice = hint(name, CATALOG) or f" Use {either(CATALOG, limit=len(CATALOG))}."
    return f"{show(name)} is not a widget.{advice}"


def _field_findings(
    item: LayoutItem, scope: Scope, used: dict[str, str], address: str
) -> Iterator[_Finding]:
    widget, name = CATALOG[item["widget"]], item.get("field")
    key, fields = ("field",), scope.fields
    if not is_input(item) and not (widget.field_optional and "field" in item):
        if "field" in item:
            yield "unknown-field", key, f'"{widget.name}" collects nothing, so it takes no "field".'
    elif not isinstance(name, str):
        yield "unknown-field", key, f'"{widget.name}" needs "field", the name of an answer field.'
    else:
        if name not in fields:
            yield "unknown-field", key, _no_such_field(name, scope)
        elif not widget.fills(fields[name]):
            yield "bad-pairing", key, _why_unpaired(widget, fields[name])
        if used.setdefault(name, address) != address:
            yield "dup-field", key, f"{used[name]} already collects this field."


def _no_such_field(name: str, scope: Scope) -> str:
    advice = hint(name, scope.fields, "Use")
    if scope.outer is None:
        return f"{show(name)} is not a field of the answer.{advice}"
    if any(name in around.fields for around in scope.outer.outwards()):
        advice = " An item in a list can name only the fields of its own entry."
    return f"{show(name)} is not a field of an entry of {show(scope.at[-2])}.{advice}"


def _why_unpaired(widget: Widget, node: Schema) -> str:
    takes = few((pairing.description for pairing in widget.answers), len(widget.answers))
    fitting = [other.name for other in CATALOG.values() if other.fills(node)]
    advice = f" For this field, use {either(fitting)}." if fitting else ""
    return f'"{widget.name}" needs a field of the type {takes}.{advice}'


def _when_findings(
    item: LayoutItem, scope: Scope, source: Callable[[str], Source | None], version: int
) -> Iterator[_Finding]:
    for name, condition in item["when"].items() if isinstance(item.get("when"), dict) else ():
        key, start = ("when", name), f'In "when", {show(name)}'
        if name not in scope.fields:
            yield "unknown-field", key, f'In "when", {_no_such_field(name, scope)}'
        if name == item.get("field"):
            yield "dialect", key, f"{start} is the item's own field, so it could never be shown."
        for within, why in condition_findings(condition, source(name), version):
            yield "dialect", (*key, *within), f"{start} {why}"


def paging_problems(layout: list[object], entries: list[LayoutEntry]) -> Iterator[Problem]:
    """Pages take over the form's buttons, so only one item can have them, and nothing holds it."""
    top, first = {id(written) for written in layout}, None
    for entry in entries:
        if not (entry.item and entry.shown and widget_of(entry.item).paged):
            continue
        name = entry.item["widget"]
        if id(entry.written) not in top:
            fix = "Put it at the top level of the layout, with any group or list inside a step."
            yield _problem(entry, "dialect", (), f'"{name}" cannot be inside another item. {fix}')
        elif first is not None:
            message = f'A form can have only one "{name}". Move these into the first.'
            yield _problem(entry, "dialect", (), message)
        else:
            first = entry


def collectors(entries: list[LayoutEntry]) -> dict[str, LayoutEntry]:
    """The entry of the first input that names each field."""
    found: dict[str, LayoutEntry] = {}
    for entry in entries:
        if entry.item and is_input(entry.item) and isinstance(entry.item.get("field"), str):
            found.setdefault(entry.item["field"], entry)
    return found


def attempts(entries: list[LayoutEntry], fields: Schema) -> dict[str, str]:
    """By field, the address of an entry that means to collect it, but misspells a name."""
    found: dict[str, str] = {}
    for entry in entries:
        written = entry.item or entry.written
        while isinstance(written, dict) and "field" not in written and entry.item is None:
            written = written.get("fallback")
        if isinstance(written, dict) and isinstance(name := written.get("field"), str):
            if entry.item is None:
                found.setdefault(name, entry.address)
            elif name not in fields and len(found) < _GUESSED and (near := closest(name, fields)):
                found.setdefault(near, entry.address)
    return found


def _own_when(entry: LayoutEntry) -> list[str]:
    return list((entry.item or {}).get("when", ()))


def dependency_problems(
    entries: list[LayoutEntry], inputs: dict[str, LayoutEntry]
) -> Iterator[Problem]:
    """In a layout whose items are sound: conditions on fields never asked for, and circles."""
    for entry in entries:
        for name in _own_when(entry):
            if name not in inputs:
                message = f'"when" waits for {show(name)}, but no input collects that field.'
                yield _problem(entry, "unknown-field", ("when", name), message)
    if circle := _find_circle(inputs):
        names = cut(" → ".join(map(show, circle)), 200)
        message = f'These fields wait for each other through "when", so none is shown: {names}.'
        yield _problem(inputs[circle[0]], "dialect", ("when",), message)


def _find_circle(inputs: dict[str, LayoutEntry]) -> list[str]:
    cleared: set[str] = set()
    trail: dict[str, None] = {}
    pending = [iter(inputs)]
    while pending:
        name = next(pending[-1], None)
        if name is None:
            pending.pop()
            if trail:
                cleared.add(trail.popitem()[0])
        elif name in trail:
            return [*list(trail)[list(trail).index(name) :], name]
        elif name in inputs and name not in cleared:
            trail[name] = None
            pending.append(iter([*_own_when(inputs[name]), *inputs[name].when]))
    return []
