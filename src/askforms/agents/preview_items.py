"""Show every argument that a tool will get, and what its validators changed."""

import json
from typing import Any

from askforms import ui
from askforms.agents.editors import code_in
from askforms.agents.preview import Change, Mark, Preview, as_json
from askforms.core.messages.wording import path_text
from askforms.core.render.escape import reveal
from askforms.core.values.text import cut

CELL_LENGTH = 60
CHANGE_LENGTH = 200
COLUMNS: list[dict[str, Any]] = [
    {"key": "argument", "label": "Name"},
    {"key": "value", "label": "Value", "mono": True},
]


def preview_items(preview: Preview) -> list[Any]:
    """A table of the short arguments, a block for each long one, and any warnings."""
    items = _arguments(preview)
    if changed := [_line(one) for one in preview.changes if one.given is not Mark.ABSENT]:
        items.append(ui.callout("\n".join(changed), label="Changed by the tool", tone="warn"))
    if preview.refusals:
        text = reveal("\n".join(preview.refusals))
        items.append(ui.callout(text, label="Refused by the tool's own check", tone="bad"))
    return items


def _arguments(preview: Preview) -> list[Any]:
    if not preview.values:
        return [ui.callout("This call has no arguments.")]
    notes = {one.path[0]: " (changed)" for one in preview.changes if one.given is not Mark.ABSENT}
    notes |= {
        one.path[0]: " (default)"
        for one in preview.changes
        if one.given is Mark.ABSENT and len(one.path) == 1
    }
    rows, blocks = [], []
    # The call's own arguments come first, since they are what tells two calls apart.
    for key in sorted(preview.values, key=lambda key: notes.get(key) == " (default)"):
        name, value = reveal(key) + notes.get(key, ""), preview.values[key]
        text = _text(value)
        if len(text) <= CELL_LENGTH and "\\n" not in text:
            rows.append({"argument": name, "value": text})
        elif isinstance(value, str):
            code = code_in(key, value, preview.values)
            blocks.append(ui.code(reveal(value), name=name, lang=code.lang if code else None))
        else:
            blocks.append(ui.code(_text(value, indent=2), name=name, lang="json"))
    return [ui.table(rows, columns=COLUMNS, label="Arguments"), *blocks] if rows else blocks


def _line(change: Change) -> str:
    place, given = reveal(path_text(change.path)), cut(_text(change.given), CHANGE_LENGTH)
    if change.runs is Mark.ABSENT:
        return f"{place} is left out. It was {given}."
    return f"{place} changes from {given} to {cut(_text(change.runs), CHANGE_LENGTH)}."


def _text(value: object, indent: int | None = None) -> str:
    if isinstance(value, Mark):
        return value.value
    return reveal(json.dumps(value, ensure_ascii=False, indent=indent, default=as_json))
