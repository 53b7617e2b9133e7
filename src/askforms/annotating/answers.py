"""`load_answers`: the store as a long table."""

from datetime import UTC
from typing import Any

from askforms.store.location import check_key
from askforms.store.records import StoredAnswer
from askforms.store.series import Paths, find_stores, latest_records

__all__ = ["load_answers"]

#: The columns that every row has. No field of a labelling run may be named like one.
COLUMNS = ("id", "by", "at", "seconds")


def load_answers(remember: str, *, path: Paths | None = None) -> list[dict[str, Any]]:
    """Everybody's latest answers under a key, ready for `pandas.DataFrame`. It asks nothing.

    Each row has `id`, `by`, `at` (ISO 8601, in UTC), `seconds` and the answer's fields. One that
    was flagged also has `flag`, and one that started from a suggestion has `changed`.

    Args:
        remember: The key that the answers were stored under.
        path: A store, a folder that holds stores, or a list of either. Default: the usual store.

    >>> load_answers("never used")
    []
    """
    check_key(remember)
    records, _ = latest_records(remember, find_stores(path))
    return [row_of(record) for record in records if record.done]


def row_of(record: StoredAnswer) -> dict[str, Any]:
    at = record.given_at.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")
    row = {"id": record.id, "by": record.by, "at": at, "seconds": record.seconds, **record.values}
    for name, value in (("flag", record.flag), ("changed", record.changed)):
        if value is not None:
            row.setdefault(name, value)
    return row
