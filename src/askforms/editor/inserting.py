"""Insert a widget's example into a form: its item, its answer fields and its data."""

import csv
import itertools
import pathlib
import re
import sys
from collections.abc import Collection, Iterator
from typing import Any

from askforms import examples
from askforms.core import parse_number, resolve_path, walk
from askforms.core.gates.versions import MARKER, layout_of, marked_version, needed_version
from askforms.core.widgets.layout import all_items
from askforms.core.widgets.registry import CATALOG, widget_of
from askforms.editor.judging import parse
from askforms.editor.locating import Path
from askforms.editor.outline import Span, Step, outline
from askforms.editor.placing import Place, place_at
from askforms.editor.samples import sample_for
from askforms.editor.splicing import CannotInsert, remove, rewrite, splice, unshared
from askforms.editor.starters import PLACEHOLDER
from askforms.examples.files import DOCKS, PATCH
from askforms.loading import ParseError
from askforms.loading.files import is_form_set
from askforms.loading.parsing import Syntax

_PATH = re.compile(r"data\.(\w+)(.*)")
_ROWS = [
    {key: cell if parse_number(cell) is None else parse_number(cell) for key, cell in row.items()}
    for row in csv.DictReader(DOCKS.splitlines()[:4])
]
# The examples keep these in files, which a new form would lack. Each is a schema and a value.
_INLINE = {
    "docks.csv": ({"type": "array", "items": {"type": "object"}}, _ROWS),
    "short-gaps.diff": ({"type": "string"}, PATCH),
}


def insert_widget(
    text: str,
    syntax: Syntax,
    widget: str,
    *,
    cursor: int = 0,
    member: str | None = None,
    root: pathlib.Path | None = None,
) -> tuple[str, Span]:
    """The text with a new item, and that item's span. Raises `CannotInsert`.

    It goes where `cursor` is in the layout, or else at the end. Samples of the files that it
    shows are written under `root`.
    """
    text = text if text.endswith("\n") else f"{text}\n"
    try:
        form = parse(text, syntax)
    except ParseError as error:
        raise CannotInsert(f"Mend line {error.line} first. {error.reason}.") from None
    base: Path = ()
    if is_form_set(form):
        if member is None or member not in _keys(form, "forms"):
            raise CannotInsert("The set has no form to insert into.")
        base, form = ("forms", member), form["forms"][member]
    layout = layout_of(unshared(form)) if isinstance(form, dict) else None
    place = place_at(text, min(cursor, len(text)), layout, outline(text, syntax).at(*base))
    _check_place(widget, form, place)
    example = examples.definition(widget)
    if (needed := needed_version(example["layout"][:1])) > marked_version(form):
        mark = rewrite if MARKER in _keys(form) else splice
        text = mark(text, syntax, base, MARKER, needed)
    for path, step, value in _additions(example, form, place, root):
        text = splice(text, syntax, (*base, *path), step, value)
    position = place.position
    if place.is_top and PLACEHOLDER in (before := form.get("layout", ())):
        index = before.index(PLACEHOLDER)
        shorter = remove(text, syntax, (*base, "layout"), index + (index >= position))
        text, position = shorter, position - (index < position and shorter != text)
    return text, outline(text, syntax).at(*base, *place.items, position)


def _check_place(widget: str, form: Any, place: Place) -> None:
    if CATALOG[widget].paged and isinstance(form, dict):
        if any(widget_of(one).paged for one in all_items(form.get("layout"))):
            raise CannotInsert(
                f'A form can have only one "{widget}". Add a step to the one that it has.'
            )
        if not place.is_top:
            raise CannotInsert(
                f'"{widget}" cannot be inside another item, because it takes over the form\'s '
                "buttons. Put the cursor at the top level of the layout."
            )
    if place.opener is not None and not _keys(form, *place.scope):
        raise CannotInsert(
            f'The "{place.opener["widget"]}" around the cursor has no schema for its entries. '
            f"Write {'.'.join(map(str, place.scope))} first."
        )


def _additions(
    example: Any, form: Any, place: Place, root: pathlib.Path | None
) -> Iterator[tuple[Path, Step, Any]]:
    item = example["layout"][0]
    taken = {*_keys(form, "data", "properties"), *_keys(form, "example")}
    data_names: dict[str, str] = {}

    def rebound(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: rebound(part) for key, part in value.items()}
        if isinstance(value, list):
            return [rebound(part) for part in value]
        if not (isinstance(value, str) and (path := _PATH.fullmatch(value))):
            return value
        if path[1] not in data_names:
            data_names[path[1]] = _fresh(path[1], {*taken, *data_names.values()})
        return f"data.{data_names[path[1]]}{path[2]}"

    fields: dict[str, str] = {}
    named = {*_keys(form, *place.scope, "properties"), str((place.opener or {}).get("originField"))}
    for _, inner, _ in walk([item]):
        if (name := inner.get("field")) is not None:
            inner["field"] = fields[name] = _fresh(name, {*named, *fields.values()})
        if "when" in inner:
            inner["when"] = {fields[name]: wanted for name, wanted in inner["when"].items()}

    def declared(side: str, name: str, new: str, schema: Any) -> Iterator[tuple[Path, Step, Any]]:
        holder = place.scope if side == "answer" else (side,)
        yield (*holder, "properties"), new, schema
        if name in example[side].get("required", ()):
            yield (*holder, "required"), sys.maxsize, new

    yield place.items, place.position, rebound(item)
    for name, new in fields.items():
        schema = example["answer"]["properties"][name]
        if "defaultFrom" in schema:  # or every caller would have to pass data for it
            schema["default"] = resolve_path(schema.pop("defaultFrom"), example["example"])
        yield from declared("answer", name, new, rebound(schema))
    for name, new in data_names.items():
        schema, value = example["data"]["properties"][name], example["example"][name]
        if schema["type"] == "file":
            schema, value = _INLINE.get(value, (schema, value))
        yield from declared("data", name, new, schema)
        yield ("example",), new, _with_samples(schema, value, root)


def _with_samples(schema: Any, value: Any, root: pathlib.Path | None) -> Any:
    """`value`, with a sample for each file that it names."""
    if schema["type"] == "file":
        return sample_for(value, root)
    if schema["type"] == "array":
        return [_with_samples(schema["items"], entry, root) for entry in value]
    if "properties" in schema:
        return {key: _with_samples(schema["properties"][key], v, root) for key, v in value.items()}
    return value


def _keys(value: Any, *path: Step) -> Collection[str]:
    for step in path:
        value = value.get(step) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else ()


def _fresh(name: str, taken: Collection[str]) -> str:
    """A name that differs from those taken by more than letter case, which typed lines ignore."""
    folded = {other.lower() for other in taken}
    candidates = itertools.chain([name], (f"{name}_{number}" for number in itertools.count(2)))
    return next(candidate for candidate in candidates if candidate.lower() not in folded)
