"""The schema of a whole answer, and the list of the rules that it cannot state."""

import copy
from collections.abc import Mapping
from typing import Any

from askforms.authoring.definition import Definition
from askforms.authoring.schemas.nested import Nested
from askforms.core.schema.paths import Schema
from askforms.core.values.text import is_scalar, json_text
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.rows import setting
from askforms.core.widgets.scopes.entries import Entries
from askforms.handover.schema.conditions import holding
from askforms.handover.schema.dialect import Note, closed, counted
from askforms.handover.schema.kinds import Setting, values_of
from askforms.handover.schema.nested import nested_schema
from askforms.handover.subject import Terms, with_any_files, with_data

DIALECT = "https://json-schema.org/draft/2020-12/schema"
_WHOLE = "The whole answer"


def to_schema(definition: Definition, data: object) -> Schema:
    compiled = with_data(definition, data)
    shape = compiled.definition.shape
    with with_any_files(compiled) as (ask, has_files):
        writer = _Writer(has_files)
        if isinstance(shape, Nested):
            origin = compiled.definition.origin
            written = nested_schema(shape, origin, writer.note)
        else:
            written = writer.scope(ask.inputs, Terms.of(shape), "")
    for item in definition.live.values():
        written.pop("additionalProperties", None)
        rule = f"any other field is one that {item.call} asks for, which only running it can tell"
        writer.note("")(rule)
    if writer.definitions:
        written["$defs"] = writer.definitions
    said = [written.pop("description", "An answer to this form."), *writer.listed()]
    written.pop("title", None)
    head = {"$schema": DIALECT, "title": ask.title, "description": "\n".join(said)}
    return copy.deepcopy(head | written)


class _Writer:
    def __init__(self, has_files: bool) -> None:
        self._has_files = has_files
        self._rules: dict[str, dict[str, None]] = {}
        self._names: dict[tuple[int, str | None], str] = {}
        #: The entries of the lists that have an anchor, which may hold themselves.
        self.definitions: dict[str, Schema] = {}

    def note(self, path: str) -> Note:
        return lambda rule: self._rules.setdefault(path, {}).setdefault(rule)

    def listed(self) -> list[str]:
        lines = [
            f"- {json_text(path) if path else _WHOLE}: {'; '.join(rules)}."
            for path, rules in self._rules.items()
        ]
        return ["The form also has rules that this schema cannot state:", *lines] if lines else []

    def scope(self, inputs: Mapping[str, Input], terms: Terms, at: str) -> Schema:
        fields = {name: self._field(entry, terms, at + name) for name, entry in inputs.items()}
        written = closed(fields, [n for n, e in inputs.items() if e.required and not e.when])
        together: dict[str, list[Input]] = {}
        for entry in inputs.values():
            if entry.when:
                together.setdefault(json_text(entry.when), []).append(entry)
        branches = [_branch(entries, terms) for entries in together.values()]
        return written | ({"allOf": branches} if branches else {})

    def _field(self, entry: Input, terms: Terms, path: str) -> Schema:
        if isinstance(entry, Entries):
            written = self._entries(entry, terms, path)
        else:
            written = values_of(entry, Setting(terms, self.note(path), self._has_files))
        about: dict[str, Any] = {"title": entry.label}
        if help := setting(entry.item, "help", setting(entry.schema, "description", "")):
            about["description"] = help
        if is_scalar(default := entry.schema.get("default")) and not entry.holds_secret:
            about["default"] = terms.value(entry.field, default)
        return about | written | about

    def _entries(self, entry: Entries, terms: Terms, path: str) -> Schema:
        note, source = self.note(path), entry.source
        if unique := entry.item.get("uniqueField", source.item.get("uniqueField")):
            note(f"no two entries have the same {json_text(unique)}")
        written = counted(entry.schema, note)
        if "anchor" not in source.item:
            return written | {"items": self._entry(entry, terms, path)}
        if (key := (id(source.item), entry.origin_field)) not in self._names:
            name = self._names[key] = f"entry{len(self._names) + 1}"
            self.definitions[name] = self._entry(entry, terms, path)
        return written | {"items": {"$ref": f"#/$defs/{self._names[key]}"}}

    def _entry(self, entry: Entries, terms: Terms, path: str) -> Schema:
        written = self.scope(entry.inputs, terms.within(entry.field), f"{path}[].")
        if (key := entry.origin_field) is not None:
            origin: Schema = {"type": "integer", "minimum": 0}
            if entry.outer or "anchor" in entry.item:
                self.note(path)(
                    f"{json_text(key)} is the position of an entry that it started with"
                )
            else:
                origin["exclusiveMaximum"] = len(entry.given)
            written["properties"][key] = origin
        return written


def _branch(entries: list[Input], terms: Terms) -> Schema:
    """For fields that are shown together: those that are required are there, or else none is."""
    required = [entry.field for entry in entries if entry.required]
    return {
        "if": holding(entries[0].when, terms),
        **({"then": {"required": required}} if required else {}),
        "else": {"properties": {entry.field: False for entry in entries}},
    }
