"""The `boxes` widget."""

from askforms.core.messages.message import say
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Text, View, Widget, given
from askforms.core.widgets.keys import LABELS
from askforms.core.widgets.regions.boxes import Boxes
from askforms.core.widgets.shared.files import bound_file, file_text
from askforms.core.widgets.shared.regions import marks_with, prediction_lines, regions_view
from askforms.core.widgets.shared.tags import tag


def _view(context: Context) -> View:
    entry = context.input
    assert isinstance(entry, Boxes)
    size = entry.size and list(entry.size)
    return regions_view(entry) | given(file=bound_file(context, "bind", "image"), size=size)


def _text(context: Context) -> Text:
    entry = context.input
    assert isinstance(entry, Boxes)
    file = file_text(context.ask, context.value)
    line = say("box.image", file=file, **entry.size._asdict()).text() if entry.size else file
    return Text([f"{tag('boxes')} {line}", *prediction_lines(entry)])


WIDGET = Widget(
    name="boxes",
    since=2,
    description="Boxes to draw and label on an image, in pixels from its top left corner.",
    manual="""
Boxes on an image, each with a label, in pixels of the upright image. The field's `default` or
`defaultFrom` gives the boxes to start from. See [Marking text and images](guides/marking.md).
""",
    keys={"labels": LABELS},
    aliases=("bbox", "bounding-box", "bounding-boxes"),
    binds="file",
    answers=(
        marks_with(
            Boxes,
            dict.fromkeys(Boxes.keys, ("number", "integer")),
            'numbers "x", "y", "width" and "height",',
        ),
    ),
    view=_view,
    text=_text,
)
