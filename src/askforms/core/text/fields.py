"""The field list, for a surface that asks field by field."""

from askforms.core.envelope import Ask
from askforms.core.widgets.fields import PromptField
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.registry import CATALOG


def prompt_fields(ask: Ask) -> list[PromptField]:
    """One entry for each input, in layout order, whatever its `when`.

    >>> schema = {"type": "object", "properties": {"size": {"type": "integer", "enum": [8, 16]}}}
    >>> ask = Ask.from_dict(
    ...     {"answerSchema": schema, "layout": [{"widget": "select", "field": "size"}]}
    ... )
    >>> [option.value for option in prompt_fields(ask)[0].options]
    [8, 16]
    """
    return [entry.prompt_field() for entry in ask.inputs.values()]


def kind_of_field(field: PromptField) -> type[Input]:
    """The field's kind of answer."""
    return CATALOG[field.widget].kind_for(field.type)
