"""The text projection: a whole ask as plain text."""

import re
from typing import NamedTuple

from askforms.core.envelope import Ask
from askforms.core.values.text import WHITESPACE, json_text, length, scalar_text
from askforms.core.widgets.catalog import CATALOG
from askforms.core.widgets.display_text import display_block
from askforms.core.widgets.fields import PromptField, prompt_fields
from askforms.core.widgets.layout import walk, wanted_values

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
    waiting = {field.field: (number, field) for number, field in enumerate(fields, 1)}
    blocks = [_Block([f"{ask.title} — {ask.agent}" if ask.agent else ask.title, ""])]
    for _, item, _ in walk(ask.layout):
        if (lines := display_block(ask, item)) is not None:
            blocks.append(_Block(lines, is_display=True))
        name = item.get("field")
        if isinstance(name, str) and name in waiting and waiting[name][1].item is item:
            number, field = waiting.pop(name)
            blocks.append(_Block(prompt_lines(field, number)))
    if isinstance(ref, str) and ref:
        blocks.append(_Block(["", _reply_line(ref, fields)]))
    text = _render(blocks)
    return _shortened(blocks, max_chars) if 0 < max_chars < length(text) else text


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
    parts = [_expected(field)]
    if field.default is not None and not field.secret:
        parts.append(f"default {json_text(field.default)}")
    if not field.required:
        parts.append("optional")
    if field.when:
        conditions = (
            f"{name}={'/'.join(map(scalar_text, wanted_values(condition)))}"
            for name, condition in field.when.items()
        )
        parts.append(f"only when {', '.join(conditions)}")
    return [f"{number}. {field.label} {{{field.field}}}", f"   {' · '.join(parts)}"]


def _expected(field: PromptField) -> str:
    if CATALOG[field.widget].covers_rows:
        values = ", ".join(scalar_text(option.value) for option in field.options)
        if field.item_fields is None:
            return f"order of: {values}"
        return f"per item {'/'.join(map(scalar_text, field.verdicts))} for: {values}"
    if field.options and not field.secret:
        start = "any of" if field.type == "array" else "one of"
        listed = "  ".join(f"{n}) {option.label}" for n, option in enumerate(field.options, 1))
        return f"{start}{' (or your own text)' if field.free else ''}: {listed}"
    schema, text = field.schema, "yes/no" if field.type == "boolean" else field.type
    if "minimum" in schema:
        low = scalar_text(schema["minimum"])
        text += f" {low}–{scalar_text(schema['maximum'])}" if "maximum" in schema else f" ≥ {low}"
    if "format" in schema:
        text += f" ({schema['format']})"
    if schema.get("pattern"):
        text += f" /{schema['pattern']}/"
    return text
