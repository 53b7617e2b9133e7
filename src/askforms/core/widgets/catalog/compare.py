"""The `compare` widget."""

from askforms.core.messages.message import say
from askforms.core.schema.paths import resolve_path
from askforms.core.values.text import scalar_text
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Excerpt, Text, View, Widget, given
from askforms.core.widgets.keys import Key, text_key
from askforms.core.widgets.rows import setting
from askforms.core.widgets.shared.files import bound_file, file_text

_SIDES = ("before", "after")


def _label(context: Context, side: str) -> str:
    return setting(context.item, f"{side}Label", say(f"side.{side}").text())


def _view(context: Context) -> View | None:
    files = given(**{side: bound_file(context, side, "image") for side in _SIDES})
    labels = {f"{side}Label": _label(context, side) for side in _SIDES}
    return files | labels if files else None


def _text(context: Context) -> Text | None:
    ask = context.ask
    before, after = (resolve_path(context.item.get(side), ask.data) for side in _SIDES)
    if not scalar_text(before) and not scalar_text(after):
        return None
    return Text([f"{file_text(ask, before)}  ->  {file_text(ask, after)}"], "compare")


def _excerpt(context: Context) -> Excerpt:
    ask, lines, pictures = context.ask, [], []
    for side in _SIDES:
        if name := scalar_text(resolve_path(context.item[side], ask.data)):
            lines.append(f"{_label(context, side)}: {name}")
            pictures.append((lines[-1], ask.file_for(name)))
    return Excerpt("\n".join(lines), say("shown.compare").text(), pictures=pictures)


WIDGET = Widget(
    name="compare",
    description="Two images, overlaid and split by a slider.",
    manual="Two images, one over the other. Drag the divider, or move it with the arrow keys.",
    keys={
        "before": Key("path", "The path of the left image.", required=True),
        "after": Key("path", "The path of the right image.", required=True),
        "beforeLabel": text_key("The tag on the left image.", "Before"),
        "afterLabel": text_key("The tag on the right image.", "After"),
    },
    binds="two-files",
    view=_view,
    text=_text,
    excerpt=_excerpt,
)
