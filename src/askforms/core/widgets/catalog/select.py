"""The `select` widget."""

from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import View, Widget
from askforms.core.widgets.keys import DESCRIPTIONS, LABELS, OPTIONS, TONE_MAP, VALUES, Key
from askforms.core.widgets.kinds.base import of_type
from askforms.core.widgets.kinds.scalar import OneOf
from askforms.core.widgets.shared.blanks import ALLOW_BLANK
from askforms.core.widgets.shared.choices import choices_view, has_choices
from askforms.core.widgets.typed_numbers import held

_MOST_CARDS = 6


def _view(context: Context) -> View:
    item, entry = context.item, context.input
    if item.get("suggest") or not has_choices(entry):
        return {"style": "suggest", "choices": choices_view(entry, [])}
    default = entry.default()
    choices = choices_view(entry, [default])
    style = item.get("style") or ("cards" if len(choices) <= _MOST_CARDS else "dropdown")
    view = {"style": style, "choices": choices}
    if isinstance(default, int | float):  # A default of 8.0 starts on the choice 8.
        view["start"] = held(
            next((o.value for o in entry.options() if o.value == default), default)
        )
    return view


WIDGET = Widget(
    name="select",
    description="One choice, from the field's enum or from rows.",
    manual="""
One choice, from the field's `enum` or from [options](#options). The answer keeps the choice's
type. Without `style`, up to six choices are cards and more are a dropdown. Many choices can be
searched.
""",
    keys={
        "style": Key("string", "How to draw it.", choices=("cards", "segmented", "dropdown")),
        "options": OPTIONS,
        "labels": LABELS,
        "values": VALUES,
        "descriptions": DESCRIPTIONS,
        "tones": TONE_MAP,
        "suggest": Key("strings", "Suggestions, beside a box for any other text."),
        "allowBlank": ALLOW_BLANK,
    },
    aliases=("radio", "dropdown"),
    answers=of_type(OneOf, "string", "number", "integer"),
    view=_view,
    prose=("choices",),
)
