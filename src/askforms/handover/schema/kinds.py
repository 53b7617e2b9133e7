"""The values of each kind of answer. A kind that is not named here has those of its base."""

from dataclasses import dataclass
from functools import singledispatch
from typing import Any

from askforms.core.schema.paths import Schema
from askforms.core.values.text import json_text
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.kinds.choosing import usable_options
from askforms.core.widgets.kinds.correction import TEXT_PATHS
from askforms.core.widgets.kinds.hunks import Hunks
from askforms.core.widgets.kinds.lists import SomeOf
from askforms.core.widgets.kinds.per_row import PerRow
from askforms.core.widgets.kinds.reviewed import SIDES, VERDICTS
from askforms.core.widgets.kinds.scalar import Scalar
from askforms.core.widgets.kinds.table import TableChanges
from askforms.core.widgets.kinds.uploaded import OneFile, accept_of
from askforms.core.widgets.kinds.widget_value import WidgetValue
from askforms.core.widgets.regions.boxes import Boxes
from askforms.core.widgets.regions.spans import Spans
from askforms.handover.schema.dialect import Note, also, closed, counted, standard
from askforms.handover.schema.patterns import NOT_BLANK
from askforms.handover.schema.tables import table_schema
from askforms.handover.subject import Terms

#: A validator goes through the whole answer once for each row that it must find there.
MOST_ROWS_SOUGHT = 200


@dataclass(frozen=True)
class Setting:
    terms: Terms
    note: Note
    #: Whether the files that the data names can be read.
    has_files: bool

    def can_read(self, entry: Input, *keys: str) -> bool:
        paths = (entry.item.get(key) for key in keys)
        return self.has_files or not (entry.contents and any(map(entry.contents.is_file, paths)))


@singledispatch
def values_of(entry: Input, setting: Setting) -> Schema:
    written = standard(entry.schema, setting.note, filled=entry.is_missing(""))
    is_worded = entry.is_missing(" ") and entry.schema["type"] == "string"
    return also(written, {"pattern": NOT_BLANK}) if is_worded else written


@values_of.register
def _one(entry: Scalar, setting: Setting) -> Schema:
    if (options := usable_options(entry, entry.schema)) is None:
        return values_of.dispatch(Input)(entry, setting)
    return _choice(entry, [one for one in options if not entry.is_missing(one)], setting)


def _choice(entry: Input, options: list[Any], setting: Setting) -> Schema:
    members = [setting.terms.value(entry.field, option) for option in options]
    return ({"type": "string"} if set(map(type, members)) == {str} else {}) | {"enum": members}


@values_of.register
def _several(entry: SomeOf, setting: Setting) -> Schema:
    options = usable_options(entry, entry.option_schema)
    if options is None:
        each = standard(entry.option_schema, setting.note)
    else:
        each = _choice(entry, options, setting)
    return _list(entry) | {"items": each, "uniqueItems": True}


def _list(entry: SomeOf) -> Schema:
    written = counted(entry.schema | {"uniqueItems": False}, lambda _: None)
    count = len(entry.places)
    return written | ({"minItems": count, "maxItems": count} if entry.covers_rows else {})


@values_of.register
def _verdicts(entry: PerRow, setting: Setting) -> Schema:
    terms, row = setting.terms, standard(entry.schema["items"], setting.note)
    ids = [terms.id(entry.field, id) for id in entry.places]
    verdicts = [terms.choice(entry.field, one) for one in row["properties"]["verdict"]["enum"]]
    row["properties"] |= {"id": {"type": "string", "enum": ids}, "verdict": {"enum": verdicts}}
    row["required"] = list(dict.fromkeys(["id", *row.get("required", ())]))
    written = _list(entry) | {"items": row}
    if len(ids) > MOST_ROWS_SOUGHT:
        setting.note("no two entries have the same id")
    elif len(ids) > 1:
        written["allOf"] = [{"contains": {"properties": {"id": {"const": id}}}} for id in ids]
    return written


@values_of.register
def _hunks(entry: Hunks, setting: Setting) -> Schema:
    setting.note("its patch is that of the accepted hunks, which must be able to apply together")
    setting.note("each comment is on a line that the patch shows")
    file: Schema = {"type": "string"}
    hunk = closed({"file": file, "index": {"type": "integer"}, "verdict": {"enum": [*VERDICTS]}})
    hunks: Schema = {"type": "array", "items": hunk}
    if setting.can_read(entry, *TEXT_PATHS):
        file, count = {"enum": list(entry.reviewed.names)}, len(entry.reviewed.hunks)
        places = [
            {"properties": {"file": {"const": name}, "index": {"const": index}}}
            for name, index in entry.reviewed.hunks
        ]
        hunks |= {"minItems": count, "maxItems": count}
        hunks |= {"allOf": [{"prefixItems": places}]} if places else {}
    else:
        setting.note("it has each hunk of the patch, whose file could not be read, in order")
    text = {"type": "string", "pattern": NOT_BLANK}
    line = {"type": "integer", "minimum": 1}
    comment = closed({"file": file, "line": line, "side": {"enum": [*SIDES]}, "text": text})
    comments = {"type": "array", "items": comment}
    return closed({"patch": {"type": "string"}, "hunks": hunks, "comments": comments})


def _marks(entry: Input, setting: Setting, limits: dict[str, Schema], *needed: str) -> Schema:
    written = standard(entry.schema, setting.note)
    mark = written["items"]
    for key, limit in limits.items():
        mark["properties"][key] = also(mark["properties"][key], limit)
    always = [key for key in (*limits, *needed) if key in mark["properties"]]
    mark["required"] = list(dict.fromkeys([*always, *mark.get("required", ())]))
    return written


@values_of.register
def _spans(entry: Spans, setting: Setting) -> Schema:
    setting.note("each span starts before it ends, and its text is the text between those offsets")
    limits: dict[str, Schema] = {"start": {"minimum": 0}, "end": {"minimum": 1}}
    if setting.can_read(entry, "bind"):
        limits["start"]["exclusiveMaximum"] = limits["end"]["maximum"] = len(entry.text)
    return _marks(entry, setting, limits, "text")


@values_of.register
def _boxes(entry: Boxes, setting: Setting) -> Schema:
    setting.note("each box lies within the image, unless it is one that the form starts with")
    limits: dict[str, Schema] = {key: {"exclusiveMinimum": 0} for key in ("width", "height")}
    for key in ("x", "y"):  # In an entry, the boxes to start with are that entry's own.
        least = min([0, *(mark[key] for mark in entry.predictions)])
        limits[key] = {} if entry.outer else {"minimum": least}
    return _marks(entry, setting, limits)


@values_of.register
def _files(entry: OneFile, setting: Setting) -> Schema:
    setting.note("each file is one that was uploaded, as the asking program keeps it")
    if accept := accept_of(entry.item):
        setting.note(f"each file's ending or type is among {json_text(list(accept))}")
    name, size = {"type": "string", "minLength": 1}, {"type": "integer", "minimum": 0}
    file = closed({"name": name, "type": {"type": "string"}, "size": size, "path": dict(name)})
    if not entry.is_list:
        return file
    written: Schema = counted(entry.schema, setting.note) | {"items": file}
    return written | ({"minItems": max(1, written.get("minItems", 0))} if entry.required else {})


@values_of.register
def _table(entry: TableChanges, setting: Setting) -> Schema:
    return table_schema(entry, setting.terms.tables.get(entry.field), setting.note)


@values_of.register
def _embedded(entry: WidgetValue, setting: Setting) -> Schema:
    setting.note("it is whatever the embedded widget holds, which cannot be known beforehand")
    empty: list[Any] = [None, "", [], {}]
    return {"not": {"enum": [one for one in empty if entry.is_missing(one)]}}
