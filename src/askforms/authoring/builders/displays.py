"""The `ui` functions that show something."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from askforms.authoring.builders.cards import lone_text
from askforms.authoring.builders.choices import Tone
from askforms.authoring.builders.galleries import file_rows
from askforms.authoring.builders.rows import OPAQUE_ROWS, as_frame, is_file, read_rows
from askforms.authoring.builders.tables import Column, column_list, table_of
from askforms.authoring.builders.texts import bad_data, not_text, read_text
from askforms.authoring.items import Bound, Call, Item, When, recorded
from askforms.authoring.values import foreign
from askforms.authoring.values.plain import record_of, records
from askforms.authoring.values.plotly_figures import is_plotly
from askforms.core import v1
from askforms.core.messages.locales import ENGLISH, speaking
from askforms.core.messages.message import say
from askforms.core.patches.diffing import lines_of, unified_diff

__all__ = [
    "callout",
    "code",
    "compare",
    "diff",
    "file_list",
    "image",
    "json",
    "markdown",
    "media",
    "pdf",
    "table",
]

#: A name inside the ask's `root`, a path anywhere, or the file's content.
File = str | os.PathLike[str] | bytes

_TEXT_TYPES = ("text/*", "application/json", "image/svg+xml")


@recorded
def markdown(text: File, *, label: str | None = None, when: When | None = None) -> Item:
    """Markdown. A string is the text itself, and a `Path` is a file that holds it.

    >>> markdown("The run **failed** twice.")
    ui.markdown(…)
    """
    call = Call("markdown", label=label, when=when)
    return call.item(bound={"bind": bound_text(call, "text", text)})


@recorded
def callout(
    text: str,
    *,
    title: str | None = None,
    tone: Tone = "info",
    label: str | None = None,
    when: When | None = None,
) -> Item:
    """A tinted box of plain text.

    >>> callout("This cannot be undone.", title="Careful.", tone="warn")
    ui.callout(…)
    """
    call = Call("callout", label=label, when=when)
    shown = Bound(lone_text(call.data("text", text)), {"type": "string"})
    return call.item(bound={"bind": shown}, title=title, tone=tone)


@recorded
def image(
    image: object, *, caption: str | None = None, label: str | None = None, when: When | None = None
) -> Item:
    """An image: a matplotlib figure or axes, a PIL image, a path or bytes.

    >>> image("plots/loss.png", caption="Loss by epoch")
    ui.image(…)
    """
    call = Call("image", label=label, when=when)
    return call.item(bound={"bind": bound_file(call, "image", image, "image/*")}, caption=caption)


@recorded
def compare(
    before: object,
    after: object,
    *,
    before_label: str | None = None,
    after_label: str | None = None,
    label: str | None = None,
    when: When | None = None,
) -> Item:
    """Two images, one over the other, with a slider between them.

    >>> compare("raw.png", "clean.png", after_label="Denoised")
    ui.compare(…)
    """
    call = Call("compare", label=label, when=when)
    images = {"before": before, "after": after}
    bound = {key: bound_file(call, key, value, "image/*") for key, value in images.items()}
    return call.item(bound=bound, before_label=before_label, after_label=after_label)


@recorded
def pdf(file: File, *, label: str | None = None, when: When | None = None) -> Item:
    """The pages of a PDF.

    >>> pdf("report.pdf")
    ui.pdf(…)
    """
    call = Call("pdf", label=label, when=when)
    return call.item(bound={"bind": bound_file(call, "file", file, "application/pdf")})


@recorded
def media(file: File, *, label: str | None = None, when: When | None = None) -> Item:
    """An audio or video player.

    >>> media("take-3.wav")
    ui.media(…)
    """
    call = Call("media", label=label, when=when)
    return call.item(bound={"bind": bound_file(call, "file", file, "audio/*", "video/*")})


@recorded
def code(
    text: File,
    *,
    lang: str | None = None,
    name: str | None = None,
    label: str | None = None,
    when: When | None = None,
) -> Item:
    """Source code, highlighted as `lang`. A string is the code itself, and a `Path` is a file.

    >>> code("DROP TABLE runs;", lang="sql")
    ui.code(…)
    """
    call = Call("code", label=label, when=when)
    return call.item(bound={"bind": bound_text(call, "text", text)}, lang=lang, name=name)


@recorded
def diff(
    before: File,
    after: File | None = None,
    /,
    *,
    name: str | None = None,
    label: str | None = None,
    when: When | None = None,
) -> Item:
    """A unified diff: `diff(patch)`, or `diff(before, after)` to compare two texts or two files.

    >>> diff("lr = 0.1\\n", "lr = 0.01\\n", name="config.py")
    ui.diff(…)
    """
    call = Call("diff", label=label, when=when)
    if after is None:
        return call.item(bound={"bind": bound_text(call, "patch", before)}, name=name)
    if name is None and isinstance(after, os.PathLike):
        name = Path(after).name
    old, new = read_text(call, "before", before), read_text(call, "after", after)
    changes = unified_diff(old.text, new.text)
    if v1.active() and sum(line[0] in " -" for line in lines_of(changes)) < len(lines_of(old.text)):
        v1.blind_to("the lines that are far from a change")
    sides = {} if v1.active() else {"before": old.legacy_encoding, "after": new.legacy_encoding}
    worded = partial(_noted_patch, changes, sides)
    with speaking(ENGLISH):
        return replace(call.item(bound=worded(), name=name), worded=worded)


def _noted_patch(changes: str, encodings: dict[str, str | None]) -> dict[str, Bound]:
    notices = (
        say("own.within", name=say(f"side.{side}"), text=say("file.legacy", encoding=encoding))
        for side, encoding in encodings.items()
        if encoding
    )
    patch = "".join(f"{notice.text()}\n" for notice in notices)
    patch += changes or f"{say('diff.none').text()}\n"
    return {"bind": Bound(patch, {"type": "string"})}


@recorded
def table(
    rows: Iterable[Any] | File,
    *,
    columns: Iterable[Column] | None = None,
    label: str | None = None,
    when: When | None = None,
) -> Item:
    """A sortable table of a DataFrame, a Series, a list of rows, a dict of columns or a CSV file.

    `columns` chooses and orders them: keys, a `{key: label}` mapping, or dicts with a `key` and
    any of `label`, `unit`, `align`, `mono`, `format` and `tones`.

    >>> table([{"sensor": "Roof", "lost": 2.5}], columns=["sensor", {"key": "lost", "unit": "%"}])
    ui.table(…)
    """
    call = Call("table", label=label, when=when)
    if isinstance(rows, str) or is_file(rows):
        shown = None if columns is None else column_list(call, columns)
        return call.item(bound={"bind": bound_file(call, "rows", rows, "text/csv")}, columns=shown)
    source = _mapping_as_rows(call, rows) if isinstance(rows, Mapping) else as_frame(rows)
    data, shown = table_of(call, read_rows(call, source, None), columns)
    return call.item(bound={"bind": Bound(data, OPAQUE_ROWS)}, columns=shown)


@recorded
def json(value: object, *, label: str | None = None, when: When | None = None) -> Item:
    """Any value, as a tree that folds. A `Path` is a JSON file.

    >>> json({"lr": 0.01, "layers": [64, 64]})
    ui.json(…)
    """
    call = Call("json", label=label, when=when)
    if isinstance(value, os.PathLike | bytes):
        return call.item(bound={"bind": bound_file(call, "value", value, *_TEXT_TYPES)})
    # No type of the dialect is "anything", but anything may stand inside an open object.
    wrapped = Bound({"value": call.data("value", value)}, {"type": "object"}, ".value")
    return call.item(bound={"bind": wrapped})


@recorded
def file_list(
    files: Iterable[Any],
    *,
    file_key: str = "file",
    note_key: str | None = None,
    label: str | None = None,
    when: When | None = None,
) -> Item:
    """Files to download: a list of paths, a `{path: note}` mapping, or rows with a file and a note.

    >>> file_list({"clean.csv": "4,812 rows", "dropped.csv": "31 rows"})
    ui.file_list(…)
    """
    call = Call("file-list", label=label, when=when)
    if isinstance(files, Mapping):
        files = [{file_key: file, note_key or "note": note} for file, note in files.items()]
    rows = file_rows(call, files, None, file_key)
    if note_key is not None:
        rows.require(call, "note_key", note_key)
    note = note_key or "note"
    rows.note_hidden_v1([file_key, note], with_ids=False)
    shown = [
        {"file": row.get(file_key), "note": lone_text(call.data(note, row.get(note)))}
        for row in rows.cells
    ]
    properties = {"file": {"type": "file"}, "note": {"type": "string"}}
    schema = {"type": "array", "items": {"type": "object", "properties": properties}}
    return call.item(bound={"bind": Bound(call.data("files", shown, schema), schema)})


def bound_file(call: Call, argument: str, value: object, *accept: str) -> Bound:
    schema: dict[str, Any] = {"type": "file"} | ({"accept": list(accept)} if accept else {})
    if not (isinstance(value, str) or is_file(value) or is_plotly(value)):
        kinds = "a file name, a Path or bytes"
        if accept == ("image/*",):
            kinds = "a matplotlib figure, a PIL image, " + kinds
        raise bad_data(call, f"{argument} has the type {foreign.type_name(value)}. Give {kinds}")
    return Bound(call.data(argument, value, schema), schema)


def bound_text(call: Call, argument: str, value: object) -> Bound:
    if isinstance(value, str):
        return Bound(str(value), {"type": "string"})
    if isinstance(value, os.PathLike | bytes):
        return bound_file(call, argument, value, *_TEXT_TYPES)
    raise not_text(call, argument, value)


def _mapping_as_rows(call: Call, source: Mapping[Any, Any]) -> list[dict[Any, Any]]:
    values = list(source.values())
    if values and all(isinstance(v, list | tuple | range) or foreign.is_array(v) for v in values):
        if len({len(column) for column in values}) > 1:
            raise bad_data(call, "the columns are not all of the same length")
        return records({key: list(column) for key, column in source.items()}, len(values[0]))
    return [{"key": key, **(record_of(value) or {"value": value})} for key, value in source.items()]
