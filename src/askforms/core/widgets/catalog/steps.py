"""The `steps` widget."""

from collections.abc import Iterator

from askforms.core.values.text import trim
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Text, Widget
from askforms.core.widgets.keys import Key
from askforms.core.widgets.rows import LayoutItem, listed
from askforms.core.widgets.shared.sections import labelled_sections

_SECTIONS = labelled_sections("steps")


def _faults(item: LayoutItem) -> Iterator[str]:
    if item.get("steps") == []:
        yield "needs at least one step"
    for number, step in enumerate(listed(item.get("steps")), 1):
        if isinstance(step, dict) and isinstance(label := step.get("label"), str):
            if not trim(label):
                yield f"needs a label for step {number}, which is its heading"
            if step.get("children") == []:
                yield f"has no items in step {number}. Add one, or leave the step out"


def _text(context: Context) -> Text:
    return Text([" → ".join(_SECTIONS.titles(context.item))], "steps")


WIDGET = Widget(
    name="steps",
    description="A wizard: pages of items in turn, and a last page to check the answers.",
    since=2,
    manual="""
A wizard. Each step is checked before the next, and a last page lists the answers. A form has one at
most, at the top level of its layout. See [Steps](guides/steps.md).
""",
    keys={"steps": Key("tabs", "A label and children for each step.", required=True)},
    aliases=("wizard", "stepper", "pages"),
    item_faults=_faults,
    sections=_SECTIONS,
    paged=True,
    view=lambda context: {"labels": _SECTIONS.titles(context.item), "paged": True},
    prose=("labels",),
    text=_text,
    printed=lambda _: Text([]),
)
