"""The `tabs` widget."""

from askforms.core.widgets.definition import Widget
from askforms.core.widgets.keys import Key
from askforms.core.widgets.shared.sections import labelled_sections

_SECTIONS = labelled_sections("tabs")

WIDGET = Widget(
    name="tabs",
    description="Lists of items, one in front at a time.",
    manual="""
Lists of items, one in front at a time. The fields of every tab belong to the answer.
""",
    keys={"tabs": Key("tabs", "A label and children for each tab.", required=True)},
    sections=_SECTIONS,
    view=lambda context: {"labels": _SECTIONS.titles(context.item)},
    prose=("labels",),
)
