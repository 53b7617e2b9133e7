"""`choose`: one of some objects, or several."""

import dataclasses
from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeVar, Unpack, overload

from askforms.asking import AskOptions
from askforms.authoring.builders.choices import ChoiceList, several
from askforms.authoring.builders.galleries import gallery_item
from askforms.authoring.builders.row_inputs import picks, table_item
from askforms.authoring.definition import Compiled
from askforms.authoring.items import Call, Item
from askforms.authoring.source import Labels
from askforms.shortcuts.frames import DataFrame, Frame
from askforms.shortcuts.offers import Label, Offer, Options, labelled, pictures, table
from askforms.shortcuts.question import ask_question, form_of, question_form, shortcut_call
from askforms.tracebacks import short_traceback

T = TypeVar("T")


@overload
def choose(
    question: str,
    options: DataFrame,
    *,
    many: Literal[False] = False,
    default: int | None = None,
    **keywords: Unpack[AskOptions],
) -> Any: ...
@overload
def choose(
    question: str,
    options: Frame,
    *,
    many: Literal[True],
    default: Iterable[int] | None = None,
    **keywords: Unpack[AskOptions],
) -> Frame: ...
@overload
def choose(
    question: str,
    options: Iterable[T],
    *,
    many: Literal[False] = False,
    default: T | None = None,
    label: Callable[[T], str] | None = None,
    **keywords: Unpack[AskOptions],
) -> T: ...
@overload
def choose(
    question: str,
    options: Iterable[T],
    *,
    many: Literal[True],
    default: Iterable[T] | None = None,
    label: Callable[[T], str] | None = None,
    **keywords: Unpack[AskOptions],
) -> list[T]: ...
@short_traceback
def choose(
    question: str,
    options: Any,
    *,
    many: bool = False,
    default: Any = None,
    label: Label = None,
    **keywords: Unpack[AskOptions],
) -> Any:
    """Ask for one of `options`, and return that very object. With `many=True`, a list of them.

    Figures and images are shown as a gallery, and rows as a table. Of a mapping the key comes
    back, and of a DataFrame the row, or a frame of rows. `label` says what to call an option.

    >>> from askforms import testing
    >>> with testing.answering("16"):
    ...     choose("Which batch size?", [8, 16, 32])
    16
    """
    labels = None if label is None else Labels(label)
    return ask_question(
        _form, keywords, question, options=options, many=many, default=default, label=labels
    )


@form_of("choose")
def _form(
    question: str, titled: bool, options: Any, many: bool, default: Any, label: Label
) -> Compiled:
    call = shortcut_call("choose", "select", "choice", "label.choice", question)
    given = Options.of(call, options, label)
    if offer := pictures(call, given):
        call = dataclasses.replace(call, widget="gallery")
        item = gallery_item(call, offer.rows, _picks(call, offer, many, default))
    elif offer := table(call, given):
        call = dataclasses.replace(call, widget="table-select")
        item = table_item(call, offer.rows, _picks(call, offer, many, default), None)
    else:
        offer = labelled(call, given)
        item = _list_item(call, offer, many, default)
    return question_form(question, titled, item, offer.shape("choice"))


def _picks(call: Call, offer: Offer, many: bool, default: Any) -> dict[str, Any]:
    return picks(
        call, offer.rows, many, offer.start(call, default, many), 0 if many else None, None
    )


def _list_item(call: Call, offer: Offer, many: bool, default: Any) -> Item:
    call = dataclasses.replace(call, widget="multiselect" if many else "select")
    choices = ChoiceList([*offer.rows.ids], offer.rows.names, [])
    schema, start = choices.schema(), offer.start(call, default, many)
    schema = several(call, schema, 0, None, start) if many else schema | {"default": start}
    return call.item(schema, **choices.keys(call, labels=None))
