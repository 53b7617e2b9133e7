"""The `multiselect` widget."""

from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import View, Widget
from askforms.core.widgets.keys import DESCRIPTIONS, LABELS, OPTIONS, VALUES, Key
from askforms.core.widgets.kinds.base import list_of_strings
from askforms.core.widgets.kinds.lists import SomeOf
from askforms.core.widgets.shared.choices import choices_view, has_choices


def _view(context: Context) -> View:
    entry = context.input
    if not has_choices(entry):
        return {"style": "free", "choices": []}
    return {
        "style": context.setting("style"),
        "choices": choices_view(entry, entry.default() or []),
    }


WIDGET = Widget(
    name="multiselect",
    description="Any number of choices, from the enum of the field's items or from rows.",
    manual="Any number of choices, listed in the order ticked.",
    keys={
        "style": Key("string", "How to draw it.", "rows", choices=("rows", "chips")),
        "options": OPTIONS,
        "labels": LABELS,
        "values": VALUES,
        "descriptions": DESCRIPTIONS,
    },
    answers=(list_of_strings(SomeOf),),
    view=_view,
    prose=("choices",),
)
