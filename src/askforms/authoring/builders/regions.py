"""`ui.spans` and `ui.boxes`: marks on a text or an image, which start from predictions."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from askforms.authoring.builders.choices import ChoiceList, read_choices
from askforms.authoring.builders.displays import File, bound_file, bound_text
from askforms.authoring.items import Bound, Call, Item, When, recorded
from askforms.authoring.values import foreign
from askforms.authoring.values.plain import record_of, records, scalar_of
from askforms.core.values.numbers import is_number

__all__ = ["boxes", "spans"]

_Record = dict[str, Any]

#: What well-known libraries call the label, and how sure they are of it.
_LABELS = ("label", "entity_group", "entity", "entity_type")
_SCORES = ("score", "confidence")
_CORNERS = ("xmin", "ymin", "xmax", "ymax")
_SPAN = {"start": "integer", "end": "integer"}
_BOX = dict.fromkeys(("x", "y", "width", "height"), "number")


@recorded
def spans(
    field: str,
    text: File,
    *,
    labels: Iterable[Any] | None = None,
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: Iterable[Any] | None = None,
) -> Item:
    """Stretches of a text to mark. The answer is a list of `{start, end, label, text}`.

    `text[start:end]` is the span. `default` has the spans to start from, each with its offsets or
    only its `text`. A `score` is shown, and is no part of the answer.

    >>> spans("names", "Ada met Alan.", labels=["person"], default=[(0, 3, "person")])
    ui.spans("names")
    """
    call = Call("spans", field, label, help, when, required)
    marks = _predictions(call, default, _span)
    return _item(
        call, bound_text(call, "text", text), _SPAN, labels, marks, text={"type": "string"}
    )


@recorded
def boxes(
    field: str,
    image: object,
    *,
    labels: Iterable[Any] | None = None,
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: Iterable[Any] | None = None,
) -> Item:
    """Boxes to draw on an image. The answer is a list of `{x, y, width, height, label}`.

    They are in pixels of the upright image, from its top left corner. `default` has the boxes to
    start from. A `score` is shown, and is no part of the answer.

    >>> boxes("animals", "garden.jpg", labels=["cat", "dog"])
    ui.boxes("animals")
    """
    call = Call("boxes", field, label, help, when, required)
    marks = _predictions(call, default, _box)
    return _item(call, bound_file(call, "image", image, "image/*"), _BOX, labels, marks)


def _item(
    call: Call,
    shown: Bound,
    place: dict[str, str],
    labels: Iterable[Any] | None,
    marks: list[_Record] | None,
    **more: _Record,
) -> Item:
    properties: _Record = {key: {"type": kind} for key, kind in place.items()}
    keys: _Record = {}
    if options := _labels(call, labels, marks or []):
        properties["label"], keys = options.schema(), options.keys(call, labels=None)
    mark = {"type": "object", "required": list(properties), "properties": properties | more}
    bound = {"bind": shown}
    if marks:
        # As data, where gate 2 can hold them against the text or the image. A form's example has
        # only the start of a text, and so has none of them.
        any_objects = {"type": "array", "items": {"type": "object"}}
        bound["defaultFrom"] = Bound(marks, any_objects, example=[])
    schema: _Record = {"type": "array", "items": mark, "default": [] if marks == [] else None}
    return call.item(schema, bound=bound, **keys)


def _labels(call: Call, labels: Iterable[Any] | None, marks: list[_Record]) -> ChoiceList | None:
    """Those that are given, or else those of the predictions."""
    if labels is None and not (labels := [m["label"] for m in marks if "label" in m]):
        return None
    options = read_choices(call, labels, "labels").typed()
    if options.stands_for:
        raise call.error("labels must be all text or all numbers, and none of them empty")
    for position, mark in enumerate(marks):
        if "label" in mark:
            mark["label"] = options.find(call, f"default[{position}]", mark["label"])
        elif len(options.values) == 1:
            mark["label"] = options.values[0]
    return options


def _predictions(
    call: Call, default: Any, read: Callable[[Any], _Record | str]
) -> list[_Record] | None:
    """Only the keys that count, since the rest may hold anything, such as a mask or a vector."""
    if default is None:
        return None
    if foreign.is_frame(default):
        frame = foreign.read_frame(default)
        default = records(frame.columns, frame.length)
    if isinstance(default, Mapping):
        raise call.error("default must be a list with a dict for each mark, and not one dict")
    marks = []
    for position, entry in enumerate(call.listed("default", default)):
        if isinstance(mark := read(entry), str):
            raise call.error(f"default[{position}] has the type {foreign.type_name(entry)}. {mark}")
        marks.append({key: _plain(value) for key, value in mark.items() if value is not None})
    return list(call.data("default", marks))


def _plain(value: Any) -> Any:
    """A number of NumPy or a tensor of one number, as the Python number that equals it."""
    return value.item() if getattr(value, "ndim", None) == 0 else value


def _named(record: _Record) -> _Record:
    label, score = (
        next((record[key] for key in keys if key in record), None) for keys in (_LABELS, _SCORES)
    )
    return {"label": label, "score": scalar_of(_plain(score))}


def _span(entry: Any) -> _Record | str:
    if (record := record_of(entry)) is not None:
        return {key: record.get(key) for key in (*_SPAN, "text")} | _named(record)
    if (isinstance(entry, list | tuple) or foreign.is_array(entry)) and len(entry) in (2, 3):
        return dict(zip((*_SPAN, "label"), entry, strict=False))
    return 'Give a dict like {"start": 0, "end": 3, "label": "person"}, or (start, end, label)'


def _box(entry: Any) -> _Record | str:
    if (record := record_of(entry)) is None:
        # Bare numbers could be two corners, or a corner or a centre and a size.
        return (
            "Give a dict of x, y, width, height and label, or of xmin, ymin, xmax, ymax and label"
        )
    place = record_of(record.get("box")) or record
    left, top, right, bottom = corners = [_plain(place.get(key)) for key in _CORNERS]
    if "x" not in place and all(map(is_number, corners)):
        place = {"x": left, "y": top, "width": right - left, "height": bottom - top}
    return {key: place.get(key) for key in _BOX} | _named(record)
