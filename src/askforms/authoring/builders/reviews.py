"""`ui.review_list`: a verdict for each row."""

from collections.abc import Iterable, Mapping
from typing import Any

from askforms.authoring.builders.cards import Places, cards
from askforms.authoring.builders.choices import ByChoice, ChoiceList, Tone, read_choices
from askforms.authoring.builders.row_ids import REVIEWED, aligned, default_ids, identified_rows
from askforms.authoring.builders.rows import OPAQUE_ROWS, Rows, as_frame
from askforms.authoring.items import Bound, Call, Item, When, recorded
from askforms.authoring.values import foreign
from askforms.authoring.values.plain import is_missing

__all__ = ["review_list"]


@recorded
def review_list(
    field: str,
    rows: Iterable[Any],
    *,
    verdicts: Iterable[Any] = ("approve", "reject"),
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: object = None,
    notes: bool = True,
    id_key: str | None = "id",
    title_key: str | None = None,
    body_key: str | None = None,
    meta_key: str | None = None,
    columns: Iterable[str] | None = None,
    labels: ByChoice | None = None,
    tones: Mapping[Any, Tone] | None = None,
    note_placeholder: str | None = None,
    max_length: int | None = None,
) -> Item:
    """A verdict for each row. The answer is a list of `{id, verdict}`, with any `note`.

    A row shows its `title`, `meta` and `body`, and then its other columns, or only `columns`.
    `default` is one verdict for all, an `{id: verdict}` mapping, a verdict per row, a Series that
    is aligned by its index, or an earlier answer. `max_length` limits each note.

    >>> review_list("calls", ["rm -r build", "git push"], verdicts=["allow", "deny"])
    ui.review_list("calls")
    """
    call = Call("review-list", field, label, help, when, required)
    source = as_frame(rows)
    table = identified_rows(call, source, id_key, REVIEWED)
    options = read_choices(call, verdicts, "verdicts").as_text()
    places = Places(title_key, body_key, meta_key, columns)
    start = aligned(call, "default", default, source, table)
    if max_length is not None and not notes:
        raise call.error("max_length limits each note, and so needs notes=True")
    return review_item(
        call, table, places, options, start, notes, labels, tones, note_placeholder, max_length
    )


def review_item(
    call: Call,
    rows: Rows,
    places: Places,
    options: ChoiceList,
    default: object,
    notes: bool,
    labels: ByChoice | None = None,
    tones: Mapping[Any, Tone] | None = None,
    note_placeholder: str | None = None,
    max_length: int | None = None,
) -> Item:
    toned = options.usual_tones() if tones is None else tones
    return call.item(
        _schema(call, rows, options, default, notes, max_length),
        bound={"bind": Bound(cards(call, rows, places), OPAQUE_ROWS)},
        stands_for=options.stands_for,
        long_ids=rows.long_ids,
        note_placeholder=note_placeholder,
        **options.keys(call, labels=labels, tones=toned),
    )


def _schema(
    call: Call, rows: Rows, options: ChoiceList, default: Any, notes: bool, max_length: int | None
) -> dict[str, Any]:
    verdict, text = options.schema(), {"type": "string"}
    start = _entries(call, rows, default)
    if start is None and default is not None:
        verdict["default"] = options.default(call, default)
    start = [entry for entry in start or () if not is_missing(entry.get("verdict"))]
    ids = default_ids(call, rows, [entry.get("id") for entry in start]) or []
    start = [
        {"id": id, "verdict": options.default(call, entry["verdict"])}
        | ({"note": entry["note"]} if notes and entry.get("note") else {})
        for id, entry in zip(ids, start, strict=True)
    ]
    note = text | call.written({"max_length": max_length})
    properties = {"id": text, "verdict": verdict} | ({"note": note} if notes else {})
    items = {"type": "object", "required": ["id", "verdict"], "properties": properties}
    return {"type": "array", "items": items, "default": start or None}


def _entries(call: Call, rows: Rows, default: Any) -> list[Any] | None:
    """A default that goes row by row, as `{id, verdict}` entries. `None` for any other."""
    if isinstance(default, Mapping):
        return [{"id": id, "verdict": value} for id, value in default.items()]
    if not (isinstance(default, list | tuple) or foreign.is_array(default)):
        return None
    given = call.listed("default", default)
    if all(isinstance(entry, Mapping) for entry in given):
        return given
    if len(given) != len(rows.ids):
        raise call.error(f"default has {len(given)} verdicts for {len(rows.ids)} rows")
    return [{"id": id, "verdict": v} for id, v in zip(rows.known_ids(), given, strict=True)]
