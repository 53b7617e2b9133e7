"""Ask for one field until its value fits."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from askforms.core import AnswerError, Ask, Problem, PromptField
from askforms.core.gates.answer_check import collect
from askforms.core.messages.hints import as_sentence, number_hint
from askforms.core.messages.message import say
from askforms.core.render.escape import one_line
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.kinds.lists import Order, SomeOf
from askforms.core.widgets.kinds.scalar import Scalar
from askforms.core.widgets.kinds.uploaded import OneFile
from askforms.core.widgets.registry import widget_of
from askforms.surfaces.terminal.commands import SKIP, Command, Reader
from askforms.surfaces.terminal.console import Console
from askforms.surfaces.terminal.options import OptionMenu

_OPTIONS_SHOWN = 30


def ask_field(
    field: PromptField, earlier: Mapping[str, Any], ask: Ask, console: Console, reader: Reader
) -> Any:
    """The field's value, or `None`. Enter keeps what `earlier` has for it, or else the default."""
    options = OptionMenu(field, ask)
    usable = field.field in earlier and not field_problems(ask, field, earlier[field.field])
    kept = earlier[field.field] if usable else None if field.default == "" else field.default
    offered = {} if field.required else dict(SKIP)
    for line in options.lines(_OPTIONS_SHOWN):
        console.say(*line)
    if (more := len(options.labels) - _OPTIONS_SHOWN) > 0:
        offered[":all"] = "list every option"
        console.say(("aside", f"  … and {more:,} more, which :all lists"))
    if advice := " ".join(
        filter(
            None, [_expected(ask.inputs[field.field], field, options), _enter(field, options, kept)]
        )
    ):
        console.say(("aside", one_line(advice)))
    while True:
        typed = reader.read(offered, secret=field.secret, words=options.labels)
        if isinstance(typed, Command):
            if typed.name == ":skip":
                return None
            for line in options.lines():
                console.say(*line)
            continue
        try:
            value = kept if (given := options.convert(typed)) is None else given
            problems = field_problems(ask, field, value)
        except AnswerError as error:
            problems = error.problems
        if not problems:
            return value
        console.refuse(*(problem.message for problem in problems))


def field_problems(ask: Ask, field: PromptField, value: Any) -> Sequence[Problem]:
    """What gate 3 would say of this field alone."""
    alone = {field.field: replace(ask.inputs[field.field], when={})}
    return collect(alone, {field.field: value}).problems


def _enter(field: PromptField, options: OptionMenu, kept: Any) -> str:
    if kept is None:
        return "" if field.default in (None, "") else "Enter leaves it out."
    shown = "the current one" if field.secret else f"“{options.describe(kept)}”"
    return f"Enter keeps {shown}{'' if field.required else '; :skip leaves it out'}."


def _expected(entry: Input, field: PromptField, options: OptionMenu) -> str:
    schema = field.schema
    if field.secret:
        return "What you type is hidden."
    if isinstance(entry, Order):
        return "List the first ones, with commas; the rest follow. A comma alone keeps this order."
    if isinstance(entry, SomeOf):
        none = "" if schema.get("minItems") else " A comma alone means none."
        return f"List {'any of them' if field.options else 'entries'}, with commas.{none}"
    if isinstance(entry, OneFile):
        return f"Type the {entry.expected(field)}. Dropping a file here does that too."
    if not isinstance(entry, Scalar):
        return "Type it as JSON."
    if field.type == "boolean":
        return "Yes or no."
    if field.options:
        how = "Type a number or a name" if options.numbered else "Type one of them"
        return f"{how}{', or your own text' if field.free else ''}."
    if field.type in ("integer", "number"):
        return f"{as_sentence(number_hint(schema, field.item.get('unit')))}."
    if "format" in schema:
        return as_sentence(say(f"kind.{schema['format']}")) + "."
    if hint := schema.get("patternHint"):
        return f"{hint.removesuffix('.')}."
    return widget_of(entry.item).typing_hint
