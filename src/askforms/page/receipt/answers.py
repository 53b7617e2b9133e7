"""What was chosen, in the words that the person saw."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from askforms.answer import MASK
from askforms.core import Ask, json_text, row_id, row_label, rows_of, scalar_text, when_holds
from askforms.core.values.text import cut, identity, is_scalar
from askforms.core.widgets.inputs import Input
from askforms.core.widgets.rows import binds_rows, enum_options, options_of, setting
from askforms.page.receipt.sheet import Line, excerpt, first
from askforms.page.receipt.thumbnails import thumbnail

MOST_FIELDS = 60
MOST_CHOICES = 10
MOST_EXCEPTIONS = 5
MOST_THUMBNAILS = 4

Namer = Callable[[Any], str]


def answer_entries(ask: Ask, values: Mapping[str, Any]) -> list[Line]:
    """An entry for each field that was visible."""
    visible = [entry for entry in ask.inputs.values() if when_holds(entry.when, values)]
    entries = [_entry(ask, entry, values.get(entry.field)) for entry in visible[:MOST_FIELDS]]
    if len(visible) > MOST_FIELDS:
        entries.append(Line("", [f"and {len(visible) - MOST_FIELDS:,} more"], faint=True))
    return entries


def question_entries(ask: Ask) -> list[Line]:
    """What an unanswered form asked for, unless its title says it all."""
    labels = [entry.label for entry in ask.inputs.values() if not entry.when]
    if not labels or labels == [ask.title]:
        return []
    return [Line("Asked for", [", ".join(first(labels, MOST_CHOICES, _short))])]


def _entry(ask: Ask, entry: Input, value: Any) -> Line:
    if value is None or value == []:
        return Line(entry.label, ["Not answered" if value is None else "None"], faint=True)
    if entry.secret:
        return Line(entry.label, [MASK])
    name = _namer(entry)
    if entry.is_review:
        return Line(entry.label, _review(entry, value, name))
    if entry.covers_rows:
        places = list(enumerate(value, 1))
        return Line(entry.label, first(places, MOST_CHOICES, lambda p: f"{p[0]}. {name(p[1])}"))
    if not isinstance(value, list):
        lines = excerpt(name(value) + setting(entry.item, "unit", ""), lines=8, length=500)
        return Line(entry.label, lines, pictures=_pictures(ask, entry, [value], name))
    lines = first(value, MOST_CHOICES, lambda one: _short(name(one)))
    if not any("," in line or len(line) > 30 for line in lines[:MOST_CHOICES]):
        lines = [", ".join(lines)]
    return Line(entry.label, lines, pictures=_pictures(ask, entry, value, name))


def _short(text: str) -> str:
    return cut(" ".join(text[:400].split()), 100)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return scalar_text(value) if is_scalar(value) else json_text(value)


def _namer(entry: Input) -> Namer:
    """What turns one of the field's values into its label."""
    item = entry.item
    if binds_rows(item):
        rows = {row_id(row): row for row in rows_of(item.get("bind"), entry.data)}
        return lambda value: _short(_row_name(rows[value], item) if value in rows else value)
    labels = {identity(o.value): o.label for o in options_of(item, entry.schema, entry.data)}
    if item["widget"] == "toggle":
        return _text
    return lambda value: (is_scalar(value) and labels.get(identity(value))) or _text(value)


def _row_name(row: dict[str, Any], item: dict[str, Any]) -> str:
    """A table's row may have no title. It is then known by its first cells."""
    label = row_label(row, item)
    if item["widget"] != "table-select" or label != row["id"]:
        return label
    keys = [column["key"] for column in item.get("columns", ())] or list(row)
    cells = [scalar_text(row.get(key)) for key in keys[:2]]
    return " · ".join(filter(None, cells)) or label


def _review(entry: Input, rows: list[dict[str, Any]], name: Namer) -> list[str]:
    """A count per verdict, then the first rows that have a note or a less common verdict."""
    members = (entry.part("verdict") or {}).get("enum", [])
    labels = {option.value: _short(option.label) for option in enum_options(entry.item, members)}
    counts = Counter(row.get("verdict") for row in rows)

    def line(row: dict[str, Any]) -> str:
        note = f" — {_short(_text(row['note']))}" if "note" in row else ""
        return f"{name(row.get('id', ''))}: {labels.get(row.get('verdict'), 'Undecided')}{note}"

    if len(rows) <= MOST_EXCEPTIONS:
        return list(map(line, rows))
    [(usual, _)] = counts.most_common(1)
    tally = [
        f"{label}: {counts[verdict]:,}" for verdict, label in labels.items() if counts[verdict]
    ]
    exceptions = [row for row in rows if row.get("verdict") != usual or "note" in row]
    # Numbered as they were on screen, since many rows may share a title.
    ids = entry.row_values or []
    heading = " · ".join([f"{len(rows):,} rows", *first(tally, 2 * MOST_CHOICES, str)])
    lines = first(exceptions, MOST_EXCEPTIONS, lambda r: f"#{ids.index(r['id']) + 1} {line(r)}")
    return [heading, *lines]


def _pictures(ask: Ask, entry: Input, picked: list[Any], name: Namer) -> list[tuple[str, str]]:
    if entry.item["widget"] != "gallery":
        return []
    key = setting(entry.item, "fileKey", "file")
    files = {row_id(row): row.get(key) for row in rows_of(entry.item.get("bind"), ask.data)}
    entries = [(name(one), ask.file_for(files.get(one))) for one in picked[:MOST_THUMBNAILS]]
    return [(label, url) for label, file in entries if file and (url := thumbnail(ask, file))]
