"""Marks as they are typed: a place, a colon and a label."""

from collections.abc import Callable

from askforms.core.messages.locales import Locale
from askforms.core.messages.message import say
from askforms.core.values.text import cut
from askforms.core.widgets.fields import PromptField
from askforms.core.widgets.kinds.records import Record
from askforms.core.widgets.matching import Chooser, refusal
from askforms.core.widgets.tokens import filled_pieces, split, token

PlaceReader = Callable[[str, Locale | None], Record | None]


def read_line(field: PromptField, text: str, read_place: PlaceReader, noun: str) -> list[Record]:
    """The marks in a line such as `0-3:PER, Berlin:LOC`. Raises `AnswerError`."""
    return [read_mark(field, piece, read_place, noun) for piece in filled_pieces(text, ",")]


def read_mark(field: PromptField, text: str, read_place: PlaceReader, noun: str) -> Record:
    """One mark. Its label may be left out where there is only one. Raises `AnswerError`."""
    [label] = field.item_fields or ()
    pieces = split(text, ":")
    if not label.options or (len(label.options) == 1 and len(pieces) == 1):
        named = {"label": label.options[0].value} if label.options else {}
    else:
        # A label may have colons of its own, and so may a text.
        known = {option.label for option in label.options}
        cuts = range(max(1, len(pieces) - 4), len(pieces))
        at = next((n for n in cuts if token(":".join(pieces[n:])) in known), len(pieces) - 1) or 1
        named, pieces = read_label(field, token(":".join(pieces[at:]))), pieces[:at]
    typed = token(":".join(pieces))
    if not typed or (place := read_place(typed, field.locale)) is None:
        raise refusal(field, "type", say(f"{noun}.unread", typed=cut(typed, 60)))
    return place | named


def read_label(field: PromptField, typed: str) -> Record:
    """A label, by its name or its number. Raises `AnswerError`."""
    [label] = field.item_fields or ()
    return {"label": Chooser(label).choose(typed)}
