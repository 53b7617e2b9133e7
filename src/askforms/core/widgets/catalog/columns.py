"""The `columns` widget."""

from askforms.core.widgets.definition import Sections, Widget
from askforms.core.widgets.keys import Key
from askforms.core.widgets.rows import listed

WIDGET = Widget(
    name="columns",
    description="Lists of items side by side.",
    manual="Lists of items side by side. They stack where the form is narrow.",
    keys={"columns": Key("item-lists", "A list of items for each column.", required=True)},
    sections=Sections(
        lambda item: listed(item.get("columns")), lambda _, lists: {"columns": lists}
    ),
)
