"""Rows of the data, and the options that an input offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from askforms.core.messages.message import say
from askforms.core.schema.paths import Schema, resolve_path
from askforms.core.values.display import tell_apart
from askforms.core.values.text import is_scalar, scalar_text

#: An entry of a layout, as it is written.
LayoutItem = dict[str, Any]
#: The values that each named field must have for an item to be shown.
When = dict[str, Any]
Row = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Option:
    """One thing that can be chosen."""

    value: Any
    label: str
    description: str = ""


def listed(value: object) -> list[Any]:
    """`value` if it is a list, which in an unchecked form it need not be."""
    return value if isinstance(value, list) else []


def rows_of(path: object, data: object) -> list[Row]:
    """The objects in the list that `path` reads."""
    found = resolve_path(path, data)
    return [row for row in found if isinstance(row, dict)] if isinstance(found, list) else []


def row_id(row: Row) -> str | None:
    """The row's `id`, if that is text and not empty."""
    value = row.get("id")
    return value if isinstance(value, str) and value else None


def row_ids(item: LayoutItem, data: object) -> list[str]:
    """The ids of the rows that `item` binds, in order."""
    ids = [row.get("id") for row in rows_of(item.get("bind"), data)]
    return [id for id in ids if id and isinstance(id, str)]


def setting(item: LayoutItem, name: str, default: str) -> str:
    """A key of `item` that holds text, or `default` if it is absent or empty."""
    value = item.get(name)
    return value if isinstance(value, str) and value else default


def row_label(row: Row, item: LayoutItem) -> str:
    """What to call a row: its title, caption, name, label or id."""
    title, caption = setting(item, "titleKey", "title"), setting(item, "captionKey", "caption")
    for key in (title, caption, "name", "label", "id"):
        if key in row and (text := scalar_text(row[key])):
            return text
    return ""


def row_labels(rows: list[Row], item: LayoutItem) -> list[str]:
    """The `row_label` of each row, so that labels which differ also look different."""
    key = setting(item, "titleKey", "title")
    return tell_apart(
        [t if type(t := row.get(key)) is str and t else row_label(row, item) for row in rows]
    )


def valued_rows(source: dict[str, Any], data: object) -> list[tuple[Any, Row]]:
    """The rows that an item's `options` offers, each with its value."""
    key = setting(source, "value", "id")
    rows = rows_of(source.get("from"), data)
    return [(row[key], row) for row in rows if is_scalar(row.get(key)) and row[key] != ""]


def told_apart(options: Sequence[Option]) -> list[Option]:
    """The options, under labels that can be seen and that look different if they are."""
    labels = tell_apart(
        [one.label or scalar_text(one.value) or say("entry.empty").text() for one in options]
    )
    return [
        one if label == one.label else Option(one.value, label, one.description)
        for one, label in zip(options, labels, strict=True)
    ]


def enum_of(schema: Schema) -> list[Any] | None:
    """The members of a field's `enum`, or of its entries' `enum`."""
    members: list[Any] | None = schema.get("enum", schema.get("items", {}).get("enum"))
    return members


def enum_options(item: LayoutItem, members: list[Any]) -> tuple[Option, ...]:
    """`members` under the item's `labels` and `descriptions`."""
    texts = list(map(scalar_text, members))

    def column(name: str, defaults: list[str]) -> list[str]:
        if not isinstance(own := item.get(name), dict):
            return defaults
        pairs = zip(map(own.get, texts), defaults, strict=True)
        return [found if isinstance(found, str) else default for found, default in pairs]

    return tuple(
        map(Option, members, column("labels", texts), column("descriptions", [""] * len(texts)))
    )
