"""Between the rows' ids and the caller: defaults, Series that line up with rows, and long ids."""

import dataclasses
import json
import sys
import warnings
from pathlib import Path
from typing import Any

from askforms.authoring.builders.rows import Rows, read_rows
from askforms.authoring.items import Call
from askforms.authoring.values import foreign
from askforms.authoring.values.plain import id_text
from askforms.core import v1
from askforms.core.limits import MAX_ANSWER_BYTES, MIB

#: What an answer holds for each row besides its id: quotes and a comma, or a whole verdict.
LISTED, REVIEWED = 3, 40

_ROOM_FOR_IDS = MAX_ANSWER_BYTES - MIB  # The rest is for notes and other fields.
_SHORT = 8


def identified_rows(call: Call, source: Any, id_key: str | None, extra: int | None) -> Rows:
    """The rows of a `ui` input. `extra` is as for `with_short_ids`, or `None` for a single pick."""
    rows = read_rows(call, source, id_key)
    warn_of_positions(call, rows, id_key)
    return rows if extra is None else with_short_ids(rows, extra)


def with_short_ids(rows: Rows, extra: int) -> Rows:
    """Rows numbered from 1 if an answer could not list their ids, with `extra` bytes for each."""
    count, letters = len(rows.ids), sum(map(len, rows.ids))
    if v1.active() or letters <= _SHORT * count or 6 * letters + extra * count <= _ROOM_FOR_IDS:
        return rows
    text = json.dumps("".join(rows.ids), ensure_ascii=False)
    if len(text.encode("utf-8", "backslashreplace")) + extra * count <= _ROOM_FOR_IDS:
        return rows
    long_ids = {str(number): id for number, id in enumerate(rows.ids, 1)}
    return dataclasses.replace(rows, ids=list(long_ids), long_ids=long_ids)


def default_ids(call: Call, rows: Rows, keys: object) -> list[str] | None:
    """The ids of the rows that a default names."""
    if keys is None:
        return None
    known = dict(zip(rows.known_ids(), rows.ids, strict=True))
    given = [id_text(key) for key in call.listed("default", keys)]
    for id in given:
        if id not in known:
            some = ", ".join(repr(id[:60]) for id in list(known)[:5]) + ", …" * (len(known) > 5)
            raise call.error(f"default has {id!r}, which is not among the rows' ids: {some}")
    return [known[id] for id in given]


def aligned(call: Call, argument: str, values: Any, source: Any, rows: Rows) -> Any:
    """A pandas Series as a value for each row, matched by label. Anything else as it is.

    Rows that have no labels to match, such as those of a list, take its values in order.
    """
    if v1.active() or not foreign.is_a(values, "pandas", "Series"):
        return values
    index = source.index if foreign.is_a(source, "pandas", "DataFrame") else None
    if index is not None and index.equals(values.index):
        return values
    labels = list(map(id_text, foreign.elements(values.index)))
    ids = rows.known_ids()
    # Unnamed integers are no ids: they are what is left of some other frame's positions.
    counts = values.index.name is None and values.index.dtype.kind in "iu"
    has_ids = bool(rows.named_by) or not all(type(key) is int for key in rows.keys)
    by_id = has_ids and not counts and not set(ids).isdisjoint(labels)
    if index is None and not by_id:
        return values
    if not values.index.is_unique:
        raise call.error(
            f"the index of {argument} repeats labels and is not that of the rows, so it cannot be "
            f"aligned. To go by position, pass {argument}.to_numpy()"
        )
    if index is None or (by_id and values.index.name in rows.named_by):
        places = sys.modules["pandas"].Index(labels).get_indexer_for(ids)
    else:
        places = values.index.get_indexer_for(index)
        if by_id and (places < 0).all():
            places = sys.modules["pandas"].Index(labels).get_indexer_for(ids)
    if len(places) and (places < 0).all():
        warn(
            f"{call}: the index of {argument} has no label in common with the rows, so it gives "
            f"them nothing. To go by position, pass {argument}.to_numpy()"
        )
    cells = foreign.elements(values)
    return [None if place < 0 else cells[place] for place in places]


def warn_of_positions(call: Call, rows: Rows, id_key: str | None) -> None:
    """Warn where the answer will hold positions, which the caller would take for index labels."""
    whole = rows.named_by and all(id_text(key).lstrip("-").isdigit() for key in rows.keys)
    if id_key is not None and whole and len(set(rows.keys)) < len(rows.keys):
        warn(
            f"{call}: the frame's index repeats labels, so the answer will give positions, for "
            ".iloc and not .loc. Call reset_index() on the frame first"
        )


def warn(message: str) -> None:
    """Warn at the caller's own line, however deep in askforms this is."""
    package, frame, level = str(Path(__file__).parents[2]), sys._getframe(), 1
    while frame.f_back is not None and Path(frame.f_code.co_filename).is_relative_to(package):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, UserWarning, stacklevel=level)
