"""Show every argument that a tool will get, and what its validators changed."""

import json
from typing import Any

from askforms import ui
from askforms.agents.editors import code_in
from askforms.agents.preview import Change, Mark, Preview, as_json
from askforms.core.messages.message import say
from askforms.core.messages.wording import path_text
from askforms.core.render.escape import reveal
from askforms.core.values.text import cut

CELL_LENGTH = 60
CHANGE_LENGTH = 200


def preview_items(preview: Preview) -> list[Any]:
    """A table of the short arguments, a block for each long one, and any warnings."""
    items = _arguments(preview)
    if changed := [_line(one) for one in preview.changes if one.given is not Mark.ABSENT]:
        items.append(
            ui.callout("\n".join(changed), label=say("preview.changed").text(), tone="warn")
        )
    if preview.refusals:
        text = reveal("\n".join(preview.refusals))
        items.append(ui.callout(text, label=say("preview.refused").text(), tone="bad"))
    return items


def _arguments(preview: Preview) -> list[Any]:
    if not preview.values:
        return [ui.callout(say("preview.none").text())]
    changed, default = (f" {say(f'preview.note.{key}').text()}" for key in ("changed", "default"))
    notes = {one.path[0]: changed for one in preview.changes if one.given is not Mark.ABSENT}
    notes |= {
        one.path[0]: default
        for one in preview.changes
        if one.given is Mark.ABSENT and len(one.path) == 1
    }
    rows, blocks = [], []
    # The call's own arguments come first, since they are what tells two calls apart.
    for key in sorted(preview.values, key=lambda key: notes.get(key) == default):
        name, value = reveal(key) + notes.get(key, ""), preview.values[key]
        text = _text(value)
        if len(text) <= CELL_LENGTH and "\\n" not in text:
            rows.append({"argument": name, "value": text})
        elif isinstance(value, str):
            code = code_in(key, value, preview.values)
            blocks.append(ui.code(reveal(value), name=name, lang=code.lang if code else None))
        else:
            blocks.append(ui.code(_text(value, indent=2), name=name, lang="json"))
    columns: list[dict[str, Any]] = [
        {"key": "argument", "label": say("preview.name").text()},
        {"key": "value", "label": say("label.value").text(), "mono": True},
    ]
    label = say("preview.arguments").text()
    return [ui.table(rows, columns=columns, label=label), *blocks] if rows else blocks


def _line(change: Change) -> str:
    place, given = reveal(path_text(change.path)), cut(_text(change.given), CHANGE_LENGTH)
    if change.runs is Mark.ABSENT:
        return say("preview.dropped", place=place, old=given).text()
    runs = cut(_text(change.runs), CHANGE_LENGTH)
    return say("preview.change", place=place, old=given, new=runs).text()


def _text(value: object, indent: int | None = None) -> str:
    if isinstance(value, Mark):
        return say(value.value).text()
    return reveal(json.dumps(value, ensure_ascii=False, indent=indent, default=as_json))
