"""What a job sends for a page, made harmless: any job could be hostile."""

from collections.abc import Iterator
from typing import Any

from askforms.inbox.limits import MAX_RECEIPT_CHARS
from askforms.inbox.relay.frames import from_json, to_json
from askforms.inbox.relay.markup import clean_html

#: These hold what people have entered, under names of the author's choice, and are never HTML.
_VALUES = ("changes", "draft", "start")


def sanitise(sent: dict[str, Any]) -> None:
    """Clean a snapshot or a message in place. It loses any code, and the page uses its own."""
    _clean(sent)
    for holder, key in _packed_items(sent):
        _clean(items := from_json(holder[key]))
        holder[key] = to_json(items).decode()
    if "receipt" in sent:
        sent["receipt"] = clean_receipt(sent["receipt"])


def clean_receipt(receipt: object) -> str | None:
    fits = isinstance(receipt, str) and len(receipt) <= MAX_RECEIPT_CHARS
    return clean_html(str(receipt)) if fits else None


def secret_fields(snapshot: dict[str, Any]) -> set[str]:
    """The names of its secret fields, in any scope."""
    texts = (holder[key] for holder, key in _packed_items(snapshot))
    items = _objects_in([from_json(text) for text in texts if '"secret"' in text])
    return {str(item.get("field")) for item in items if item.get("secret")}


def _clean(view: object) -> None:
    """In a view, `html` and `lines` are HTML, and all else is text."""
    for part in _objects_in(view):
        if isinstance(html := part.get("html"), str | list):
            part["html"] = clean_html(html) if isinstance(html, str) else ""
        if isinstance(lines := part.get("lines"), list):
            part["lines"] = [clean_html(line) if isinstance(line, str) else "" for line in lines]
        if "hash" in part:
            part.pop("packed", None)


def _packed_items(sent: dict[str, Any]) -> list[tuple[dict[str, Any], str]]:
    """Where items travel as JSON text: in the view, and in the live parts of a form."""
    places = []
    if isinstance(view := sent.get("view"), dict):
        places.append((view, "items"))
    for revision in (sent.get("live"), sent.get("revision")):
        if isinstance(revision, dict) and isinstance(parts := revision.get("parts"), dict):
            places += [(parts, slot) for slot in parts]
    return [(holder, key) for holder, key in places if isinstance(holder.get(key), str)]


def _objects_in(value: object) -> Iterator[dict[str, Any]]:
    left = [value]
    while left:
        if isinstance(one := left.pop(), dict):
            yield one
            left += (part for key, part in one.items() if key not in _VALUES)
        elif isinstance(one, list):
            left += one
