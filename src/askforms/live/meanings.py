"""What the values of a live field stand for, and so which of them outlast a change to it.

A row's id may be only its position. So an option is the same only if all that it shows is.
"""

import dataclasses
import hashlib
import json
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from askforms.authoring.items import Item
from askforms.core import Ask, Blob, row_id
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.kinds.choosing import choice_key
from askforms.core.widgets.kinds.lists import SomeOf
from askforms.core.widgets.kinds.scalar import Scalar
from askforms.core.widgets.kinds.source import Source
from askforms.core.widgets.registry import context_of, widget_of

#: What says how a field is put to the person, and not what its values mean.
_WORDING = ("label", "help", "when")
#: Stands for a draft that is dropped, so that its field starts afresh.
AFRESH: Any = object()


@dataclasses.dataclass(frozen=True)
class Meaning:
    #: If this differs, no value is kept.
    frame: str
    #: By value, all that its option shows. Empty if the field is not a choice.
    options: Mapping[object, object]

    @cached_property
    def digest(self) -> str:
        return _digest([self.frame, list(self.options.values())])


def meaning_of(item: Item, ask: Ask) -> Meaning:
    """The meaning of the field that `item` collects in `ask`."""
    entry = ask.inputs[item.keys["field"]]
    kind, schema = type(entry).__name__, entry.schema
    if isinstance(entry, Scalar | SomeOf) and not entry.free and entry.options():
        verdicts = (schema.get("items"), item.stands_for) if entry.covers_rows else None
        return Meaning(_digest([kind, verdicts]), _options(item, entry, ask))
    if isinstance(entry, Scalar | Source):
        type_ = "number" if schema["type"] == "integer" else schema["type"]
        return Meaning(_digest([kind, type_, schema.get("format"), entry.secret]), {})
    return Meaning(_digest([_contents(item), _files(item, ask)]), {})


def carried(value: Any, before: Meaning | None, after: Meaning, entry: Input) -> tuple[Any, bool]:
    """What is kept of a draft whose field has another meaning, and whether anything is lost.

    A pick that is lost leaves the field empty, since its default is not what the person chose.
    """
    if value is None:
        return (None if after.options and not entry.covers_rows else AFRESH), False
    if not after.options:
        return AFRESH, True
    old = before.options if before and before.frame == after.frame else {}

    def stays(one: Any) -> bool:
        key = choice_key(one.get("id") if isinstance(one, dict) else one)
        return key in old and old[key] == after.options.get(key)

    if isinstance(value, dict) and old:  # text in a dropdown, which is no pick yet
        return value, False
    if not isinstance(value, list):
        return (value, False) if stays(value) else (None, True)
    kept = list(filter(stays, value))
    return kept or (AFRESH if entry.covers_rows else None), len(kept) < len(value)


def _options(item: Item, entry: Input, ask: Ask) -> dict[object, object]:
    widget, context = widget_of(entry.item), context_of(ask, entry.item)
    rows = {row_id(row): row for row in context.rows} if entry.binds_rows else {}
    ids = item.long_ids or {}

    def shown(value: Any) -> object:
        if (row := rows.get(value)) is None:
            return repr(item.stands_for.get(value))
        picture = widget.row_picture(context, row)
        return [row, ids.get(value), picture and picture.sha256]

    return {
        choice_key(one.value): [one.value, one.label, one.description, shown(one.value)]
        for one in entry.options()
    }


def _contents(item: Item) -> list[Any]:
    return [
        {key: value for key, value in item.keys.items() if key not in _WORDING},
        item.schema,
        {key: bound.value for key, bound in item.bound.items()},
        [list(map(_contents, section)) for section in item.sections],
    ]


def _files(item: Item, ask: Ask) -> list[str]:
    """What the item's own files hold, which their names do not tell."""
    keys = ask.inputs[item.keys["field"]].item
    roots = {".".join(str(keys[key]).split(".")[:2]) for key in item.bound if key in keys}
    own = (ref for ref in ask.file_refs if ".".join(ref.path.split("[")[0].split(".")[:2]) in roots)
    return [file.sha256 for ref in own if (file := ask.file_for(ref.rel))]


def _digest(value: object) -> str:
    def plain(other: object) -> str:
        content = other.content if isinstance(other, Blob) else other
        return hashlib.sha256(content).hexdigest() if isinstance(content, bytes) else str(other)

    return hashlib.sha256(json.dumps(value, default=plain).encode()).hexdigest()[:16]
