"""Ask for one field until its value fits."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from askforms.core import AnswerError, Ask, Problem, PromptField
from askforms.core.gates.answer_check import collect
from askforms.core.messages.hints import as_sentences, number_hint
from askforms.core.messages.message import Message, say
from askforms.core.render.escape import one_line
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.kinds.lists import Order, SomeOf, list_mark
from askforms.core.widgets.kinds.scalar import Scalar
from askforms.core.widgets.kinds.uploaded import OneFile, accept_of
from askforms.core.widgets.registry import widget_of
from askforms.surfaces.terminal.commands import SKIP, Command, Reader
from askforms.surfaces.terminal.console import Console
from askforms.surfaces.terminal.options import OptionMenu

_OPTIONS_SHOWN = 30


def ask_field(
    field: PromptField,
    earlier: Mapping[str, Any],
    ask: Ask,
    console: Console,
    reader: Reader,
    *,
    in_full: bool = False,
) -> Any:
    """The field's value, or `None`. Enter keeps what `earlier` has for it, or else the default.

    With `in_full`, a list that looks half typed is refused, and not completed.
    """
    options = OptionMenu(field, ask)
    usable = field.field in earlier and not field_problems(ask, field, earlier[field.field])
    kept = earlier[field.field] if usable else None if field.default == "" else field.default
    offered = {} if field.required else dict(SKIP)
    for line in options.lines(_OPTIONS_SHOWN):
        console.say(*line)
    if (more := len(options.labels) - _OPTIONS_SHOWN) > 0:
        offered[":all"] = say("command.all-options")
        console.say(("aside", say("menu.more", count=more).text()))
    entry = ask.inputs[field.field]
    expected = _expected(entry, field, options)
    if in_full and isinstance(entry, Order):
        kept, expected = None, [say("typing.whole-order", count=len(field.options))]
    if advice := as_sentences(*expected, None if in_full else _enter(field, options, kept)):
        console.say(("aside", one_line(advice)))
    while True:
        typed = reader.read(offered, secret=field.secret, words=options.labels)
        if isinstance(typed, Command):
            if typed.name == ":skip":
                return None
            for line in options.lines():
                console.say(*line)
            continue
        if in_full and _is_half_typed(typed, entry, field):
            console.refuse(expected[0].text())
            continue
        try:
            value = kept if (given := options.convert(typed)) is None else given
            problems = field_problems(ask, field, value)
        except AnswerError as error:
            problems = error.problems
        if not problems:
            return value
        console.refuse(*(problem.text() for problem in problems))


def _is_half_typed(typed: str, entry: Input, field: PromptField) -> bool:
    parts = re.split(rf"(?<!\\){list_mark(field)}", typed)
    if not entry.is_list or not all(map(str.strip, parts)):
        return entry.is_list
    named = len(parts) if len(parts) > 1 else len(typed.split())
    return isinstance(entry, Order) and named < len(field.options)


def field_problems(ask: Ask, field: PromptField, value: Any) -> Sequence[Problem]:
    """What gate 3 would say of this field alone."""
    alone = {field.field: replace(ask.inputs[field.field], when={})}
    return collect(alone, {field.field: value}).problems


def _enter(field: PromptField, options: OptionMenu, kept: Any) -> Message | None:
    if kept is None:
        return None if field.default in (None, "") else say("terminal.enter.leaves-out")
    key = "terminal.enter.keeps-secret" if field.secret else "terminal.enter.keeps"
    keeps = say(key, value="" if field.secret else options.describe(kept))
    return keeps if field.required else say("terminal.enter.or-skip", keeps=keeps)


def _expected(entry: Input, field: PromptField, options: OptionMenu) -> list[Message]:
    """What to type, as sentences with no full stop."""
    schema = field.schema
    if field.secret:
        return [say("typing.secret")]
    if isinstance(entry, Order):
        return [say("typing.order")]
    if isinstance(entry, SomeOf):
        if list_mark(field) == ";":
            return [say("typing.semicolons"), *[say("typing.none")] * (not schema.get("minItems"))]
        how = say("typing.options" if field.options else "typing.entries")
        return [how] if schema.get("minItems") else [how, say("typing.none")]
    if isinstance(entry, OneFile):
        accept = ", ".join(accept_of(field.item))
        types = f" ({accept})" if accept else ""
        return [say("typing.files" if entry.is_list else "typing.file", types=types)]
    if not isinstance(entry, Scalar):
        return [say("typing.json")]
    if field.type == "boolean":
        return [say("typing.yes-or-no")]
    if field.options:
        key = "typing.numbered" if options.numbered else "typing.option"
        return [say("typing.or-own", how=say(key)) if field.free else say(key)]
    if field.type in ("integer", "number"):
        return [say("hint.sentence", hint=number_hint(schema, field.item.get("unit")))]
    if "format" in schema:
        return [say("hint.sentence", hint=say(f"kind.{schema['format']}"))]
    if hint := schema.get("patternHint"):
        return [say("own", text=hint.removesuffix("."))]
    return [own] if (own := widget_of(entry.item).typing_hint) else []
