"""Take the values that secret fields start from out of a form, which may be broken."""

from collections.abc import Iterator
from typing import Any

from askforms.core import resolve_path, walk
from askforms.core.schema.paths import is_valid_path
from askforms.core.widgets.registry import widget_of
from askforms.core.widgets.rows import LayoutItem, listed
from askforms.editor.locating import Path
from askforms.editor.remarks import Remark

_STAND_IN = "example"


def remove_secrets(form: dict[str, Any]) -> list[Remark]:
    """Change `form`, and its example, in place."""
    found = _from_scope(form, form.get("layout"), form.get("answer"), ("answer",), {})
    return [
        Remark(path, f'The secret that "{path[-1]}" starts with is left out of the text.')
        for path in dict.fromkeys(found)
    ]


def _from_scope(
    form: dict[str, Any], layout: Any, schema: Any, at: Path, anchors: dict[str, Any]
) -> Iterator[Path]:
    for name, item in _inputs(layout):
        node, path = _part(_part(schema, "properties"), name), (*at, "properties", name)
        source = node.get("defaultFrom")
        if item.get("secret") is True:
            removed = [node.pop("default", None), *_taken_from_example(form, source)]
            yield from (path for value in removed if value)
        elif widget_of(item).opens_scope:
            children, inner = _entry_layout(item, anchors)
            for start in (node.get("default"), resolve_path(source, form.get("example"))):
                yield from (path for value in _from_entries(start, children, inner) if value)
            if "like" not in item:
                yield from _from_scope(form, children, node.get("items"), (*path, "items"), inner)


def _from_entries(entries: Any, layout: Any, anchors: dict[str, Any]) -> Iterator[Any]:
    inputs = list(_inputs(layout))
    for values in listed(entries):
        for name, item in inputs if isinstance(values, dict) else ():
            if item.get("secret") is True:
                yield values.pop(name, None)
            elif widget_of(item).opens_scope:
                yield from _from_entries(values.get(name), *_entry_layout(item, anchors))


def _taken_from_example(form: dict[str, Any], source: Any) -> Iterator[Any]:
    """A value that the data must have gets a stand-in."""
    if not is_valid_path(source):
        return
    *steps, last = source.split(".")[1:]
    holder, schema = _part(form, "example"), _part(form, "data")
    for step in steps:
        holder, schema = _part(holder, step), _part(_part(schema, "properties"), step)
    if last in holder:
        yield None if (value := holder.pop(last)) == _STAND_IN else value
        if last in listed(schema.get("required")):
            holder[last] = _STAND_IN


def _entry_layout(item: LayoutItem, anchors: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    children = item.get("children", anchors.get(str(item.get("like"))))
    return children, anchors | ({str(item["anchor"]): children} if "anchor" in item else {})


def _inputs(layout: Any) -> Iterator[tuple[str, LayoutItem]]:
    items = (item for _, item, _ in walk(layout))
    return ((item["field"], item) for item in items if isinstance(item.get("field"), str))


def _part(value: Any, key: str) -> dict[str, Any]:
    part = value.get(key) if isinstance(value, dict) else None
    return part if isinstance(part, dict) else {}
