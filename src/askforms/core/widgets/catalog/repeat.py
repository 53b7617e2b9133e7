"""The `repeat` widget."""

from dataclasses import replace
from typing import Any

from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Sections, View, Widget, given, picked
from askforms.core.widgets.fields import PromptField
from askforms.core.widgets.keys import Key, text_key
from askforms.core.widgets.kinds.base import Namer
from askforms.core.widgets.kinds.records import records_with
from askforms.core.widgets.scopes.describing import Describer
from askforms.core.widgets.scopes.drafts import DraftedEntries


class Repeat(DraftedEntries):
    """A list of entries, each answered like a small form."""

    def prompt_field(self) -> PromptField:
        field = super().prompt_field()
        schema = {**self.schema, "items": self.entry_schema}
        return replace(field, schema=schema, default=self.concealed(field.default))

    def describe(self, value: Any, name: Namer) -> list[str]:
        return Describer(self).receipt(value)


def _view(context: Context) -> View:
    entry = context.input
    assert isinstance(entry, Repeat)
    bounds = given(fewest=entry.schema.get("minItems"), most=entry.schema.get("maxItems"))
    own = {"entryLabel": entry.entry_label, "answersEmpty": entry.answers_empty}
    return own | bounds | picked(context.item, "anchor", "like")


WIDGET = Widget(
    name="repeat",
    description="A list to add to, whose children name the fields of one entry.",
    since=2,
    manual="""
A list of entries that the person can add, remove, reorder and duplicate. Each entry is a small
form: `field` and `when` in its `children` name the properties of one entry. See
[Answers that nest](guides/nesting.md).
""",
    keys={
        "children": Key("items", "The items of one entry."),
        "entryLabel": text_key("What one entry is called.", "Entry"),
        "uniqueField": text_key("A field in which no two entries may have the same value."),
        "originField": text_key("A key under which an entry says which starting entry it was."),
        "anchor": text_key("A name by which a list inside can be like this one."),
        "like": text_key("In place of children: the anchor of a list around it, for a tree."),
    },
    aliases=("array", "list", "repeater"),
    sections=Sections(
        lambda item: [item["children"]] if "children" in item else [],
        lambda _, lists: {"children": lists[0]} if lists else {},
    ),
    opens_scope=True,
    answers=(records_with(Repeat),),
    view=_view,
)
