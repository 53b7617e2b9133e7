"""`ui.upload`."""

from collections.abc import Iterable

from askforms.authoring.items import Call, Item, When, recorded

__all__ = ["upload"]


@recorded
def upload(
    field: str,
    *,
    accept: str | Iterable[str] | None = None,
    many: bool = False,
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    min_items: int | None = None,
    max_items: int | None = None,
) -> Item:
    """A file that the person picks, drops or pastes. With `many`, a list of them.

    Each is `{"name", "type", "size", "path"}`, where `path` is a copy that lasts until the process
    ends; with `remember=`, as long as the answer. `accept` lists the endings and types to let in.

    >>> upload("readings", accept=[".csv", "image/*"])
    ui.upload("readings")
    """
    call = Call("upload", field, label, help, when, required)
    listed = [accept] if isinstance(accept, str) else call.listed("accept", accept or ())
    if not all(isinstance(entry, str) for entry in listed):
        raise call.error('accept must list endings and types as text, such as [".csv", "image/*"]')
    if not many and (min_items is not None or max_items is not None):
        raise call.error("min_items and max_items need many=True")
    file = {"type": "object"}
    files = {
        "type": "array",
        "items": file,
        **call.bounds(min_items=min_items, max_items=max_items),
    }
    return call.item(files if many else file, accept=listed or None)
