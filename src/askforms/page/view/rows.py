"""The widgets that show rows: review-list, table-select, table and rank."""

from typing import Any

from askforms.core import Ask, resolve_path, row_id, row_label, rows_of, scalar_text
from askforms.core.widgets.inputs import Input
from askforms.core.widgets.layout import LayoutItem
from askforms.core.widgets.rows import Row, enum_options, setting
from askforms.page.view.drawing import Drawing, Drawn
from askforms.page.view.marks import (
    picked_state,
    rank_state,
    read_review,
    review_state,
    verdicts_of,
)
from askforms.page.view.tables import table_of_file, table_of_list, table_of_rows, tones_of

DIGITS = list("1234567890")


def _review_list(ask: Ask, item: LayoutItem) -> Drawn:
    entry, rows = ask.inputs[item["field"]], _rows(ask, item)
    drawn: Drawn = {"titles": [row_label(row, item) for row in rows], "verdicts": _verdicts(entry)}
    drawn |= _texts("bodies", rows, setting(item, "bodyKey", "body"))
    drawn |= _texts("metas", rows, setting(item, "metaKey", "meta"))
    if entry.part("note") is not None:
        drawn["note"] = setting(item, "notePlaceholder", "Note")
    # The default as it was declared, since `entry.default()` gives every row some verdict.
    start = review_state(entry, entry.schema.get("default", []))
    if entry.required or "default" in entry.schema or any(start["counts"]):
        drawn["start"] = start
    return drawn


def _verdicts(entry: Input) -> list[Drawn]:
    options, tones = enum_options(entry.item, verdicts_of(entry)), tones_of(entry.item)
    labels = [option.label or scalar_text(option.value) or "(empty)" for option in options]
    # On a scale such as 0 to 3, the key 1 must not mean 0.
    own_keys = set(labels) <= set(DIGITS) and len(set(labels)) == len(labels)
    keys = iter(labels if own_keys else DIGITS)
    return [
        {"label": label, "key": next(keys, None), "tone": tones.get(scalar_text(option.value))}
        for label, option in zip(labels, options, strict=True)
    ]


def _table_select(ask: Ask, item: LayoutItem) -> Drawn:
    entry, rows = ask.inputs[item["field"]], _rows(ask, item)
    drawn, default = _names(item, rows) | table_of_rows(item, rows), entry.default()
    if isinstance(default, list):
        drawn["start"] = picked_state(entry, default)
    elif default is not None and default not in drawn["ids"]:
        drawn["start"] = None  # or it would be sent unseen
    return drawn


def _table(ask: Ask, item: LayoutItem) -> Drawn:
    if ask.is_file(item["bind"]):
        return table_of_file(item, ask)
    return table_of_list(item, resolve_path(item["bind"], ask.data))


def _rank(ask: Ask, item: LayoutItem) -> Drawn:
    entry, rows = ask.inputs[item["field"]], _rows(ask, item)
    drawn = _names(item, rows) | _texts("metas", rows, setting(item, "metaKey", "meta"))
    if entry.required or "default" in entry.schema:
        drawn["start"] = rank_state(entry, entry.schema.get("default", []))
    return drawn


def _rows(ask: Ask, item: LayoutItem) -> list[Row]:
    """The rows that an answer can name."""
    return [row for row in rows_of(item["bind"], ask.data) if row_id(row)]


def _names(item: LayoutItem, rows: list[Row]) -> Drawn:
    ids, titles = [row["id"] for row in rows], [row_label(row, item) for row in rows]
    return {"ids": ids} if titles == ids else {"ids": ids, "titles": titles}


def _texts(name: str, rows: list[Row], key: str) -> Drawn:
    texts = [scalar_text(row[key]) if key in row else "" for row in rows]
    return {name: texts} if any(texts) else {}


def hold_rows(entry: Input, draft: Any) -> Any:
    """A draft as the page holds it. It may be a plain answer, such as one that was remembered."""
    if not isinstance(draft, list) or any(isinstance(one, int) for one in draft):
        return draft
    states = {"review-list": review_state, "table-select": picked_state, "rank": rank_state}
    state = states.get(entry.item["widget"])
    return state(entry, draft) if state and entry.is_list else draft


ROWS = {
    "review-list": Drawing(_review_list, read_review),
    "table-select": Drawing(_table_select),
    "table": Drawing(_table),
    "rank": Drawing(_rank),
}
