"""The `group` widget."""

from askforms.core.widgets.definition import Sections, Widget, picked
from askforms.core.widgets.keys import Key, text_key

WIDGET = Widget(
    name="group",
    description="A section with an optional heading.",
    manual="A section. A `when` on it shows or hides all that it holds.",
    keys={"title": text_key("The heading."), "children": Key("items", "Its items.", required=True)},
    sections=Sections(
        lambda item: [item.get("children")],
        lambda _, lists: {"children": lists[0]},
        lambda item: [item.get("title") or item.get("label", "")],
    ),
    view=lambda context: picked(context.item, "title"),
    prose=("title",),
)
