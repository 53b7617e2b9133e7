"""Rows of the data, and the options that an input offers."""

from dataclasses import dataclass
from typing import Any

from askforms.core.schema.paths import Schema, resolve_path
from askforms.core.values.text import is_scalar, scalar_text
from askforms.core.widgets.catalog import CATALOG
from askforms.core.widgets.layout import LayoutItem

Row = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Option:
    """One thing that can be chosen."""

    value: Any
    label: str
    description: str = ""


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
    return [found for row in rows_of(item.get("bind"), data) if (found := row_id(row))]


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


def binds_rows(item: LayoutItem) -> bool:
    """Whether the item's widget shows the rows of its `bind`."""
    return CATALOG[item["widget"]].binds == "rows"


def row_values(item: LayoutItem, data: object) -> list[Any] | None:
    """The values that an input's rows allow, or `None` if it does not choose among rows."""
    if isinstance(item.get("suggest"), list):
        return None
    if isinstance(source := item.get("options"), dict):
        return [value for value, _ in _valued_rows(source, data)]
    return row_ids(item, data) if binds_rows(item) else None


def _valued_rows(source: dict[str, Any], data: object) -> list[tuple[Any, Row]]:
    key = setting(source, "value", "id")
    rows = rows_of(source.get("from"), data)
    return [(row[key], row) for row in rows if is_scalar(row.get(key)) and row[key] != ""]


def enum_of(schema: Schema) -> list[Any] | None:
    """The members of a field's `enum`, or of its entries' `enum`."""
    members: list[Any] | None = schema.get("enum", schema.get("items", {}).get("enum"))
    return members


def options_of(item: LayoutItem, schema: Schema, data: object) -> tuple[Option, ...]:
    """The options of an input, from the first source that it has."""
    if isinstance(suggestions := item.get("suggest"), list):
        return tuple(Option(text, text) for text in suggestions if isinstance(text, str))
    if isinstance(source := item.get("options"), dict):
        label, description = setting(source, "label", "label"), setting(source, "description", "")
        return tuple(
            Option(
                value,
                scalar_text(row.get(label)) or scalar_text(value),
                scalar_text(row.get(description)) if description else "",
            )
            for value, row in _valued_rows(source, data)
        )
    if binds_rows(item):
        rows = rows_of(item.get("bind"), data)
        return tuple(Option(row["id"], row_label(row, item)) for row in rows if row_id(row))
    return enum_options(item, enum_of(schema) or [])


def enum_options(item: LayoutItem, members: list[Any]) -> tuple[Option, ...]:
    """`members` under the item's `labels` and `descriptions`."""

    def entry(name: str, text: str, default: str) -> str:
        found = item[name].get(text) if isinstance(item.get(name), dict) else None
        return found if isinstance(found, str) else default

    return tuple(
        Option(member, entry("labels", text, text), entry("descriptions", text, ""))
        for member, text in zip(members, map(scalar_text, members), strict=True)
    )
