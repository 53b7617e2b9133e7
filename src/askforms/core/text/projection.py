"""The text projection: a whole ask as plain text."""

import re
from collections.abc import Iterator
from textwrap import indent
from typing import NamedTuple

from askforms.core.envelope import Ask
from askforms.core.messages.locales import ENGLISH, speaking
from askforms.core.text.fields import kind_of_field, prompt_fields
from askforms.core.values.text import WHITESPACE, json_text, length
from askforms.core.widgets.conditions import condition_text
from askforms.core.widgets.fields import PromptField
from askforms.core.widgets.layout import walk
from askforms.core.widgets.registry import context_of, widget_of
from askforms.core.widgets.rows import LayoutItem
from askforms.core.widgets.scopes.entries import Entries
from askforms.core.widgets.shared.tags import tag

_BLANK_LINES = re.compile(r"\n{3,}")


class _Block(NamedTuple):
    lines: list[str]
    is_display: bool = False


def project_form(ask: Ask, ref: str | None = None, max_chars: int = 0) -> str:
    """The ask as text. `ref` adds a line on how to reply; `max_chars` drops displays to fit.

    >>> schema = {"type": "object", "properties": {"go": {"type": "boolean"}}}
    >>> layout = [{"widget": "toggle", "field": "go", "label": "Go ahead"}]
    >>> ask = Ask.from_dict({"title": "Deploy", "answerSchema": schema, "layout": layout})
    >>> print(project_form(ask))
    Deploy
    <BLANKLINE>
    1. Go ahead {go}
       yes/no · optional
    """
    fields = prompt_fields(ask)
    blocks = [_Block([f"{ask.title} — {ask.agent}" if ask.agent else ask.title, ""])]
    with speaking(ENGLISH):  # The format fixes its words.
        blocks += _blocks(ask, fields)
    if isinstance(ref, str) and ref:
        blocks.append(_Block(["", _reply_line(ref, fields)]))
    text = _render(blocks)
    return _shortened(blocks, max_chars) if 0 < max_chars < length(text) else text


def _blocks(ask: Ask, fields: list[PromptField]) -> Iterator[_Block]:
    waiting = {field.field: (number, field) for number, field in enumerate(fields, 1)}
    for _, item, _ in walk(ask.layout):
        if (lines := display_lines(ask, item)) is not None:
            yield _Block(lines, is_display=True)
        name = item.get("field")
        if isinstance(name, str) and name in waiting and waiting[name][1].item is item:
            number, field = waiting.pop(name)
            yield _Block(prompt_lines(field, number))
            if isinstance(entry := ask.inputs[name], Entries) and entry.source is entry:
                inner = ask.within(entry.layout, entry.inputs)
                for block in _blocks(inner, prompt_fields(inner)):
                    yield block._replace(lines=[indent(line, "   ") for line in block.lines])


def display_lines(ask: Ask, item: LayoutItem) -> list[str] | None:
    """What an effective item shows, or `None` for no block, which is not an empty block."""
    text = widget_of(item).text(context_of(ask, item))
    if text is None:
        return None
    return [f"{tag(text.tag)} {line}" for line in text.lines] if text.tag else text.lines


def _render(blocks: list[_Block]) -> str:
    return _BLANK_LINES.sub("\n\n", "\n".join(line for block in blocks for line in block.lines))


def _shortened(blocks: list[_Block], max_chars: int) -> str:
    """The text with displays dropped from the end until it fits, and `…` where the last one was."""
    sizes = [sum(len(line) - line.count("\n") for line in block.lines) for block in blocks]
    displays = [position for position, block in enumerate(blocks) if block.is_display]
    least = sum(sizes)  # Line breaks aside. It saves rendering what cannot fit.
    for position in reversed(displays):
        least -= sizes[position]
        if least <= max_chars or position == displays[0]:
            rest = [block for block in blocks[position:] if not block.is_display]
            text = _render([*blocks[:position], _Block(["…"]), *rest])
            if length(text) <= max_chars or position == displays[0]:
                return text
    return _render(blocks)


def _reply_line(ref: str, fields: list[PromptField]) -> str:
    hints = [
        f"{field.field}={'<a,b>' if field.type == 'array' else '<value>'}"
        for field in fields
        if not field.when
    ]
    return f"Reply: /answer {ref} {' | '.join(hints[:3])}".rstrip(WHITESPACE)


def prompt_lines(field: PromptField, number: int) -> list[str]:
    """The two lines that the projection prints for the field at position `number`, from 1."""
    parts = [kind_of_field(field).expected(field)]
    if field.default is not None and not field.secret:
        parts.append(f"default {json_text(field.default)}")
    if not field.required:
        parts.append("optional")
    if field.when:
        conditions = (condition_text(name, condition) for name, condition in field.when.items())
        parts.append(f"only when {', '.join(conditions)}")
    return [f"{number}. {field.label} {{{field.field}}}", f"   {' · '.join(parts)}"]
