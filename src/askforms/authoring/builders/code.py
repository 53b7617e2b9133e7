"""The `ui` functions with which a person corrects code."""

import os
from dataclasses import replace
from pathlib import PurePath
from typing import Literal

from askforms.authoring.builders.displays import File
from askforms.authoring.builders.texts import bad_data, read_content, read_text
from askforms.authoring.items import Bound, Call, Item, When, recorded
from askforms.core.files.decoding import decode_whole
from askforms.core.patches.diffing import unified_diff

__all__ = ["code_edit", "diff_review"]


@recorded
def code_edit(
    field: str,
    text: File | None = None,
    *,
    lang: str | None = None,
    before: File | None = None,
    name: str | None = None,
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
) -> Item:
    """An editor that starts from `text`, and is answered with the text as the person leaves it.

    A string is the text itself, and a `Path` is a file. `lang`, or else the extension of `name` or
    of the file, chooses the highlighting. With `before`, what differs from that text is marked.

    >>> code_edit("query", "DELETE FROM runs", lang="sql")
    ui.code_edit("query")
    """
    call = Call("code-edit", field, label, help, when, required)
    if name is None and isinstance(text, os.PathLike):
        name = PurePath(text).name
    given = {"defaultFrom": ("text", text), "before": ("before", before)}
    read = {
        key: read_text(call, argument, value, decode_whole)
        for key, (argument, value) in given.items()
        if value is not None
    }
    call = _noting(call, *(decoded.notice for decoded in read.values()))
    bound = {key: _bound(decoded.text) for key, decoded in read.items()}
    return call.item({"type": "string"}, bound=bound, lang=lang, name=name)


@recorded
def diff_review(
    field: str,
    patch: File | None = None,
    after: File | None = None,
    *,
    before: File | None = None,
    name: str | None = None,
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: Literal["accept", "reject"] | None = None,
) -> Item:
    """A verdict for each hunk: `diff_review(field, patch)`, or `(field, before, after)` for texts.

    The answer is `{patch, hunks, comments}`, and its `patch` holds the accepted hunks, for
    `git apply`. `name` is the path in that patch, where the given one has none.

    >>> diff_review("review", "lr = 0.1\\n", "lr = 0.01\\n", name="config.py")
    ui.diff_review("review")
    """
    call = Call("diff-review", field, label, help, when, required)
    if (patch is None) == (before is None) or (before is not None and after is None):
        raise call.error("give either a patch, or two texts: the one before and the one after")
    if after is None:
        decoded = read_text(call, "patch", patch)
        call, text = _noting(call, decoded.notice), decoded.text
    else:
        before = patch if before is None else before
        text = unified_diff(_compared(call, "before", before), _compared(call, "after", after))
        paths = (PurePath(one) for one in (before, after) if isinstance(one, os.PathLike))
        name = next(map(_name_in_patch, paths), None) if name is None else name
    return call.item({"type": "object"}, bound={"bind": _bound(text)}, name=name, default=default)


def _bound(text: str) -> Bound:
    return Bound(str(text), {"type": "string"})


def _noting(call: Call, *notices: str | None) -> Call:
    """The call, with a word in its hint if a file was not Unicode."""
    said = dict.fromkeys(filter(None, [call.help, *notices]))
    return replace(call, help=" ".join(said)) if any(notices) else call


def _compared(call: Call, argument: str, value: object) -> str:
    if isinstance(value, str):
        return value
    content = read_content(call, argument, value)
    if (text := read_text(call, argument, content, decode_whole).text).encode() != content:
        fix = "Give it as text, and write the patch in the file's encoding"
        raise bad_data(
            call, f"{argument} is not UTF-8, so a patch in UTF-8 would not fit it. {fix}"
        )
    return text


def _name_in_patch(path: PurePath) -> str:
    """`git apply` takes no path that leaves the folder in which it runs."""
    return path.name if path.anchor or ".." in path.parts else path.as_posix()
