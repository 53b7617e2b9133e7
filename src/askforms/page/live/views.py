"""The views of a form's parts, whose items keep their ids from one revision to the next."""

import collections
import hashlib
import json
from collections.abc import Iterator, Mapping
from typing import Any

from askforms.core import is_input, walk
from askforms.core.widgets.definition import View
from askforms.core.widgets.registry import widget_of
from askforms.core.widgets.rows import LayoutItem
from askforms.live.entered import Known
from askforms.live.parts import Part
from askforms.live.revision import Revision
from askforms.page.bundle import view_module
from askforms.page.view import item_views

#: What the frame around a control draws, so that the control need not be made again for it.
_AROUND = ("label", "help", "required", "since")


def with_slots(views: list[View], part: Part) -> list[View]:
    """The views of a part's items, under their lasting ids and with its slots marked."""
    for place, (view, id) in enumerate(zip(_walk(views), _ids(part), strict=True)):
        view["id"] = id
        if place in part.slots:
            view |= {"widget": "live", "live": True}
    return views


def part_view(part: Part, known: Mapping[str, Known]) -> str:
    """A live part's items, as JSON."""
    views = with_slots(item_views(part.ask), part)
    for view, (_, item, _) in zip(_walk(views), walk(part.ask.layout), strict=True):
        if is_input(item):
            view["since"] = known[item["field"]].since
        if "parts" not in view:
            view["stamp"] = _digest(view)
        # A component is made afresh when its key changes.
        own = view.get("when") if _can_be_redrawn(view, item) else _less(view, _AROUND)
        view["key"] = view["id"] + _digest([view["widget"], own])
    return json.dumps(views, allow_nan=False, separators=(",", ":"))


def usual_id(revision: Revision, id: str) -> str:
    """The id that an item of the page would have, if the revision were a form like any other."""

    def ids(part: Part) -> Iterator[str]:
        for own in _ids(part):
            yield own
            if own in revision.parts:
                yield from ids(revision.parts[own])

    own, mark, below = id.partition("_")
    number = next((n for n, one in enumerate(ids(revision.base), 1) if one == own), 0)
    return f"i{number}{mark}{below}"


def _ids(part: Part) -> Iterator[str]:
    counts = collections.Counter[str]()
    for place, (_, item, _) in enumerate(walk(part.ask.layout)):
        if place in part.slots:
            yield part.slots[place].key
        elif not part.key:
            yield f"i{place + 1}"
        elif is_input(item):
            yield f"f{_digest(item['field'])}"
        else:
            counts[item["widget"]] += 1
            yield f"{part.key}{item['widget']}{counts[item['widget']]}"


def _can_be_redrawn(view: View, item: LayoutItem) -> bool:
    """Whether its component follows a changed item. A heavy one derives its state from it."""
    widget = widget_of(item)
    is_picture = widget.binds == "file" and view.get("file", {}).get("mime", "").startswith(
        "image/"
    )
    if "parts" in view or is_picture:
        return not is_input(item)
    is_light = not (widget.module or view_module(widget.name) or "file" in view)
    return is_light and widget.binds in ("nothing", "optional", "text")


def _walk(views: list[View]) -> Iterator[View]:
    for view in views:
        yield view
        for section in view.get("parts", ()):
            yield from _walk(section)


def _less(view: View, keys: tuple[str, ...]) -> View:
    return {key: value for key, value in view.items() if key not in keys}


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]
