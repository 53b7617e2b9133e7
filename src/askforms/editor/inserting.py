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
from askforms.core.gates.versions import MARKER, marked_version, needed_version
from askforms.core.widgets.layout import all_items
from askforms.core.widgets.registry import CATALOG, widget_of
from askforms.editor.judging import parse
from askforms.editor.locating import Path
from askforms.editor.outline import Span, Step, outline
from askforms.editor.samples import sample_for
from askforms.editor.splicing import CannotInsert, remove, splice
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

    It follows the top-level item that holds `cursor`, or else the last one. Samples of the
    files that it shows are written under `root`.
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
    items = outline(text, syntax).at(*base, "layout").parts.values()
    held = (n for n, item in enumerate(items, 1) if item.start <= cursor <= item.end)
    position = next(held, len(items))
    for path, step, value in _additions(widget, form, position, root):
        text = splice(text, syntax, (*base, *path), step, value)
    if PLACEHOLDER in (before := form.get("layout", ())):
        index = before.index(PLACEHOLDER)
        shorter = remove(text, syntax, (*base, "layout"), index + (index >= position))
        text, position = shorter, position - (index < position and shorter != text)
    return text, outline(text, syntax).at(*base, "layout", position)


def _additions(
    widget: str, form: Any, position: int, root: pathlib.Path | None
) -> Iterator[tuple[Path, Step, Any]]:
    example = examples.definition(widget)
    item = example["layout"][0]
    if CATALOG[widget].paged and any(widget_of(one).paged for one in all_items(form.get("layout"))):
        raise CannotInsert(
            f'A form can have only one "{widget}". Add a step to the one that it has.'
        )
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
    for _, inner, _ in walk([item]):
        if (name := inner.get("field")) is not None:
            used = {*_keys(form, "answer", "properties"), *fields.values()}
            inner["field"] = fields[name] = _fresh(name, used)
        if "when" in inner:
            inner["when"] = {fields[name]: wanted for name, wanted in inner["when"].items()}

    def declared(side: str, name: str, new: str, schema: Any) -> Iterator[tuple[Path, Step, Any]]:
        yield (side, "properties"), new, schema
        if name in example[side].get("required", ()):
            yield (side, "required"), sys.maxsize, new

    if (needed := needed_version([item])) > marked_version(form):
        if MARKER in _keys(form):
            raise CannotInsert(f'Change "{MARKER}" to {needed} first, which this widget needs.')
        yield (), MARKER, needed
    yield ("layout",), position, rebound(item)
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


def _keys(value: Any, *path: str) -> Collection[str]:
    for step in path:
        value = value.get(step) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else ()


def _fresh(name: str, taken: Collection[str]) -> str:
    """A name that differs from those taken by more than letter case, which typed lines ignore."""
    folded = {other.lower() for other in taken}
    candidates = itertools.chain([name], (f"{name}_{number}" for number in itertools.count(2)))
    return next(candidate for candidate in candidates if candidate.lower() not in folded)
