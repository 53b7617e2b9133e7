"""The `spans` widget."""

from askforms.core.values.text import SURROGATE
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Text, View, Widget, given
from askforms.core.widgets.keys import LABELS
from askforms.core.widgets.regions.spans import Spans
from askforms.core.widgets.shared.regions import marks_with, prediction_lines, regions_view
from askforms.core.widgets.shared.tags import tag


def _view(context: Context) -> View:
    entry = context.input
    assert isinstance(entry, Spans)
    # Python counts each half of a surrogate pair, which JavaScript would join into one.
    text = SURROGATE.sub("\ufffd", entry.text)
    return regions_view(entry) | given(text=text, notice=entry.source and entry.source.notice)


def _text(context: Context) -> Text:
    entry = context.input
    assert isinstance(entry, Spans)
    return Text([tag("spans"), entry.text, *prediction_lines(entry), ""])


_WHOLE = ("integer",)

WIDGET = Widget(
    name="spans",
    since=2,
    description=(
        "Stretches of a text to mark and label. Offsets count characters from 0. "
        "A span in the field's default may have only its text and label."
    ),
    manual="""
Stretches of a text, each with a label. They may overlap. The field's `default` or `defaultFrom`
gives the spans to start from. See [Marking text and images](guides/marking.md).
""",
    keys={"labels": LABELS},
    aliases=("ner", "entities", "highlight"),
    binds="text",
    answers=(
        marks_with(
            Spans,
            {"start": _WHOLE, "end": _WHOLE, "text": ("string",)},
            'integers "start" and "end", a string "text"',
        ),
    ),
    view=_view,
    text=_text,
)
