"""The options of `choose` and `rank` as rows: of pictures, of a table, or of labels."""

import dataclasses
from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import Any, Self

from askforms.authoring.builders.galleries import file_rows
from askforms.authoring.builders.row_ids import LISTED, warn, with_short_ids
from askforms.authoring.builders.rows import Rows, read_rows
from askforms.authoring.items import Call, label_of
from askforms.authoring.shapes import speller
from askforms.authoring.values import foreign
from askforms.authoring.values.pictures import is_picture
from askforms.authoring.values.plain import id_text, is_missing, is_row, scalar_of
from askforms.authoring.values.plotly_figures import NotExported, is_plotly, plotly_png
from askforms.core import v1
from askforms.core.values.display import tell_apart
from askforms.shortcuts.picked import Picked

Label = Callable[[Any], str] | None

_SUFFIXES_V1 = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg")
_SUFFIXES = (*_SUFFIXES_V1, ".apng", ".bmp", ".jfif", ".tif", ".tiff")


@dataclasses.dataclass(frozen=True)
class Options:
    """What the caller gave. Of a mapping, the `objects` are the keys and the values are `shown`."""

    source: Any
    objects: list[Any]
    shown: list[Any]
    label: Label

    @classmethod
    def of(cls, call: Call, source: Any, label: Label) -> Self:
        if foreign.is_frame(source):
            if label is not None:
                raise call.error("label does not apply to a DataFrame, whose columns are shown")
            return cls(source, list(range(len(source))), [], None)
        if isinstance(source, Mapping):
            return cls(source, list(source), list(source.values()), label)
        if foreign.is_a(source, "numpy", "ndarray") and source.dtype == object:
            source = source.ravel()
        objects = call.listed("options", source)
        if foreign.is_series(source):
            objects = _distinct([one for one in objects if not is_missing(one)])
        return cls(objects, objects, objects, label)


def _distinct(cells: list[Any]) -> list[Any]:
    values = list({_sameness(cell): cell for cell in cells}.values())
    if not v1.active():
        return values
    labelled = list({label_of(cell): cell for cell in cells}.values())
    if len(labelled) != len(values):
        v1.blind_to("the options that share a label")
    return labelled


def _sameness(cell: object) -> object:
    """A key that two cells share only if nobody could care which of them comes back."""
    try:
        return type(cell), hash(cell), cell
    except TypeError:
        return repr(cell) if isinstance(cell, list | dict | set) else id(cell)


@dataclasses.dataclass(frozen=True)
class Offer:
    """Rows to pick from, and the object behind each."""

    rows: Rows
    options: Options

    def start(self, call: Call, default: Any, many: bool) -> Any:
        """The id of the option `default`, or with `many` a list of ids."""
        if default is None:
            return None
        known = self.shape("")
        given = call.listed("default", default) if many else [default]
        ids = list(map(speller(known.objects), given))
        if not all(isinstance(id, str) and id in known.objects for id in ids):
            what = "among the options" if known.frame is None else "a row's position"
            raise call.error(f"the default is not {what}")
        ids = [self.rows.long_ids.get(id, id) for id in ids]
        return ids if many else ids[0]

    def shape(self, field: str) -> Picked:
        source, objects = self.options.source, self.options.objects
        frame = source if foreign.is_frame(source) else None
        return Picked(
            field, dict(zip(self.rows.ids, objects, strict=True)), frame, self.rows.long_ids
        )


def pictures(call: Call, given: Options) -> Offer | None:
    """The options as a gallery's rows, if they are all pictures."""
    if not given.shown or not all(map(_is_drawable, given.shown)):
        return None
    rows = file_rows(call, given.source, None, "file")
    try:
        cells = [
            row | {"file": plotly_png(row["file"])} if is_plotly(row["file"]) else row
            for row in rows.cells
        ]
    except NotExported as cause:
        warn(f"{call}: the options are shown as a list and not as pictures, since a figure {cause}")
        return None
    names = rows.names if given.label is None else list(map(given.label, given.objects))
    return _offer(call, dataclasses.replace(rows, cells=cells, names=names), given)


def table(call: Call, given: Options) -> Offer | None:
    """The options as a table's rows, if they have columns and the caller gave no label."""
    are_rows = given.label is None and given.shown and all(map(is_row, given.shown))
    if not (are_rows or foreign.is_frame(given.source)):
        return None
    offer = _offer(call, read_rows(call, given.source, strict=False), given)
    keyed = isinstance(given.source, Mapping)
    if v1.active() and keyed and offer.rows.ids != [*map(id_text, given.objects)]:
        v1.blind_to("the keys of a mapping")
    return offer


def labelled(call: Call, given: Options) -> Offer:
    """The options as rows that have only a title."""
    objects, shown, label = given.objects, given.shown, given.label
    names = [
        str(label(one) if label else text if isinstance(text, str) else label_of(one))
        for one, text in zip(objects, shown, strict=True)
    ]
    titles = foreign.distinct(name.strip() or "(empty)" for name in names)
    own = [scalar_of(one) for one in objects]
    ids = [str(value) for value in own]
    if None in own or not all(ids) or len(set(ids)) < len(ids):
        ids = titles
    if not v1.active():
        titles = foreign.distinct(tell_apart(names, None if label else _named_by(objects, shown)))
    elif not _labels_say_all_v1(objects, shown, label, ids is titles):
        v1.blind_to("what the options hold besides their labels")
    rows = Rows([{"title": title} for title in titles], objects, ids, titles)
    return _offer(call, rows, given, by_position=False)


def _named_by(objects: list[Any], shown: list[Any]) -> list[Any]:
    return [t if isinstance(t, str) else one for one, t in zip(objects, shown, strict=True)]


def _labels_say_all_v1(objects: list[Any], shown: list[Any], label: object, by_title: bool) -> bool:
    if shown is not objects and (label or not all(isinstance(text, str) for text in shown)):
        return False
    if not by_title:
        return True
    labels = {label_of(one).strip() for one in objects}
    exact = not label and shown is objects and not any(map(is_row, objects))
    return exact and len(labels) == len(set(map(repr, objects)))


def _offer(call: Call, rows: Rows, given: Options, by_position: bool = True) -> Offer:
    if not rows.ids:
        raise call.error("options is empty, so there is nothing to choose", "unanswerable")
    numbers = [str(n) for n in range(1, len(rows.ids) + 1)]
    if by_position and (rows.ids == ["0"] or not set(numbers).isdisjoint(rows.ids)):
        # A terminal numbers the options from 1, and a typed "1" must not mean two things.
        rows = dataclasses.replace(rows, ids=numbers)
    return Offer(with_short_ids(rows, LISTED), given)


def _is_drawable(option: object) -> bool:
    suffixes = _SUFFIXES_V1 if v1.active() else _SUFFIXES
    if isinstance(option, PurePath) and option.suffix.lower() in suffixes:
        return True
    return is_picture(option) or (is_plotly(option) and not v1.active())
