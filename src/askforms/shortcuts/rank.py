"""`rank`: some objects, put in order."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, Unpack, overload

from askforms.asking import AskOptions
from askforms.authoring.builders.cards import Places
from askforms.authoring.builders.row_inputs import rank_item
from askforms.authoring.definition import Compiled
from askforms.authoring.source import Labels
from askforms.shortcuts.frames import Frame
from askforms.shortcuts.offers import Label, Options, labelled, table
from askforms.shortcuts.question import ask_question, form_of, question_form, shortcut_call
from askforms.tracebacks import short_traceback

T = TypeVar("T")


@overload
def rank(question: str, options: Frame, **keywords: Unpack[AskOptions]) -> Frame: ...
@overload
def rank(
    question: str,
    options: Iterable[T],
    *,
    label: Callable[[T], str] | None = None,
    **keywords: Unpack[AskOptions],
) -> list[T]: ...
@short_traceback
def rank(
    question: str, options: Any, *, label: Label = None, **keywords: Unpack[AskOptions]
) -> Any:
    """Ask for `options` to be put in order, and return them so. A DataFrame comes back as one.

    >>> from askforms import testing
    >>> with testing.answering("cost, quality"):
    ...     rank("What matters most?", ["speed", "cost", "quality"])
    ['cost', 'quality', 'speed']
    """
    labels = None if label is None else Labels(label)
    return ask_question(_form, keywords, question, options=options, label=labels)


@form_of("rank")
def _form(question: str, titled: bool, options: Any, label: Label) -> Compiled:
    call = shortcut_call("rank", "rank", "order", "label.order", question)
    given = Options.of(call, options, label)
    offer = table(call, given) or labelled(call, given)
    item = rank_item(call, offer.rows, None, Places())
    return question_form(question, titled, item, offer.shape("order"))
