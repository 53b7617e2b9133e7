"""Reads what a job says of an ask. Nothing in it is taken on trust."""

import re
import time
from typing import Any, TypeGuard

from askforms.core.values.text import cut
from askforms.inbox.access import name_key
from askforms.inbox.limits import MAX_LABEL_CHARS, MAX_NAME_CHARS, MAX_RECIPIENTS
from askforms.inbox.relay.frames import Refusal, is_count, to_json
from askforms.inbox.relay.sanitising import sanitise
from askforms.inbox.rows import Row

_ID = re.compile(r"[A-Za-z0-9_-]{16,64}")


def is_ask_id(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and _ID.fullmatch(value) is not None


def read_row(job: str, about: dict[str, Any]) -> Row:
    """A new row, from a `post` or an `end`."""
    recipients = _recipients(about.get("to"))
    return Row(
        id=about["ask"],
        job=job,
        title=_label(about.get("title")),
        agent=_label(about.get("agent")) or None,
        program=_label(about.get("program")),
        host=_label(about.get("host")),
        recipients=recipients,
        audience=recipients and tuple(dict.fromkeys(map(name_key, recipients))),
        asked_at=max(0.0, time.time() - (_seconds(about.get("waited")) or 0)),
        deadline=None,
    )


def read_snapshot(snapshot: dict[str, Any]) -> str:
    """The JSON to store, and to show."""
    match snapshot:
        case {"view": {"items": str()}, "version": version, "status": "open"} if is_count(version):
            sanitise(snapshot)
            return to_json(snapshot).decode()
    raise Refusal("malformed", "A post needs the snapshot of an open ask.")


def deadline_of(state: dict[str, Any]) -> float | None:
    """By this machine's clock, which need not agree with the job's."""
    left = _seconds(state.get("time_left"))
    return None if left is None else time.time() + left


def _seconds(value: object) -> float | None:
    return float(min(max(value, 0), 1e12)) if isinstance(value, int | float) else None


def _label(text: object) -> str:
    if not isinstance(text, str):
        return ""
    return cut(text, MAX_LABEL_CHARS).encode(errors="replace").decode()


def _recipients(names: object) -> tuple[str, ...] | None:
    if names is None:
        return None
    if not isinstance(names, list) or not 0 < len(names) <= MAX_RECIPIENTS:
        raise Refusal("too-many", f"to= must list 1 to {MAX_RECIPIENTS} names.")
    if not all(isinstance(name, str) and len(name) <= MAX_NAME_CHARS for name in names):
        raise Refusal(
            "too-large", f"A name in to= is a text of {MAX_NAME_CHARS} characters at most."
        )
    return tuple(map(_label, names))
