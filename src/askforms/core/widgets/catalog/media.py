"""The `media` widget."""

from askforms.core.widgets.definition import Widget
from askforms.core.widgets.shared.files import file_block, one_file

WIDGET = Widget(
    name="media",
    description="An audio or video player.",
    manual="An audio or video player. It never starts by itself.",
    aliases=("audio", "video"),
    binds="file",
    view=lambda context: one_file(context, "media"),
    text=file_block,
)
