"""Add, replace or remove a value in a text, and leave the rest as written, comments included."""

import re
from typing import Any

from askforms.editor.locating import Path
from askforms.editor.outline import Span, Step, line_end, line_start, outline
from askforms.editor.writing import json_block, one_line, yaml_block
from askforms.loading import parse_form
from askforms.loading.parsing import Syntax

_DASH = re.compile(r"#.*|(-)(?=\s)")
_LINE_END = re.compile(r"[ \t]*(,?)[ \t]*(?:#.*)?$", re.MULTILINE)


class CannotInsert(Exception):
    """The text has no place for the addition. The message says what to do."""


def splice(text: str, syntax: Syntax, path: Path, step: Step, value: Any) -> str:
    """`text` with `value` in the map or list at `path`, under a new key or at a position.

    A map or list that is absent is made. Raises `CannotInsert`.
    """
    document, whole = unshared(parse_form(text, syntax=syntax)), outline(text, syntax)
    holder, span = document, whole
    for depth, inner in enumerate(path):
        if isinstance(inner, str) and not isinstance(holder, dict):
            raise _misshapen(path[:depth], "an object")
        if isinstance(inner, str) and inner not in holder:
            for outer in (step, *path[:depth:-1]):
                value = [value] if isinstance(outer, int) else {outer: value}
            path, step = path[:depth], inner
            break
        holder, span = holder[inner], span.parts.get(inner, Span(0, 0, "alias"))
    if not isinstance(holder, list if isinstance(step, int) else dict):
        raise _misshapen(path, "a list" if isinstance(step, int) else "an object")
    if isinstance(holder, list):
        step = min(int(step), len(holder))
        holder.insert(step, value)
    else:
        holder[step] = value
    if span.kind != "alias":
        if syntax == "json":
            changed = _into_json(text, document, whole, path, step, value)
        else:
            changed = _into_yaml(text, whole.at(*path[:-1]), span, step, value)
        # An anchor that is used elsewhere would carry the addition there too.
        if _reads_as(changed, syntax, document):
            return changed
    raise _shared(path)


def rewrite(text: str, syntax: Syntax, path: Path, key: str, value: Any) -> str:
    """`text` with another value for a key that the map at `path` has. Raises `CannotInsert`."""
    document, parent = unshared(parse_form(text, syntax=syntax)), outline(text, syntax).at(*path)
    holder = document
    for step in path:
        holder = holder[step]
    holder[key] = value
    span = parent.at(key)
    column = span.lead - line_start(text, span.lead)
    spellings = [_key(key) + json_block(value, _indent_at(text, span.lead), column + len(key))]
    if parent.block:
        spellings.insert(0, yaml_block({key: value}, column).lstrip(" "))
    end = len(text[: span.end].rstrip())
    for written in spellings:
        if _reads_as(changed := text[: span.lead] + written + text[end:], syntax, document):
            return changed
    raise _shared((*path, key))


def remove(text: str, syntax: Syntax, path: Path, index: int) -> str:
    """`text` less one of several entries of the list at `path`, if that changes nothing else."""
    document, span = unshared(parse_form(text, syntax=syntax)), outline(text, syntax).at(*path)
    holder = document
    for step in path:
        holder = holder[step]
    del holder[index]
    entry = span.at(index)
    if span.block:
        start, end = line_start(text, text.rindex("-", 0, entry.start)), _next_line(text, entry.end)
    elif index + 1 in span.parts:
        start, end = entry.start, span.at(index + 1).start
    else:
        start, end = span.at(index - 1).end, entry.end
    changed = text[:start] + text[end:]
    return changed if _reads_as(changed, syntax, document) else text


def _shared(path: Path) -> CannotInsert:
    name = ".".join(map(str, path))
    return CannotInsert(f"{name} is shared through a YAML anchor. Write it out in full first.")


def _misshapen(path: Path, kind: str) -> CannotInsert:
    return CannotInsert(
        f"{'.'.join(map(str, path)) or 'The form'} must be {kind}. Mend that first."
    )


def _reads_as(text: str, syntax: Syntax, document: Any) -> bool:
    try:
        read = parse_form(text, syntax=syntax)
    except ValueError:
        return False
    return repr(read) == repr(document)  # By `repr`, since NaN differs from itself.


def unshared(value: Any) -> Any:
    """A copy in which each use of a YAML anchor is a value of its own."""
    if isinstance(value, dict):
        return {key: unshared(part) for key, part in value.items()}
    return [unshared(part) for part in value] if isinstance(value, list) else value


def _indent_at(text: str, index: int) -> str:
    before = text[line_start(text, index) : index]
    return before.removesuffix(before.lstrip())


def _into_json(text: str, document: Any, whole: Span, path: Path, step: Step, value: Any) -> str:
    """`document` has the addition already."""
    first = next(iter(whole.parts.values()), whole)
    unit = _indent_at(text, first.lead) or "  "
    for depth in range(len(path) + 1):
        span = whole.at(*path[:depth])
        if not span.parts or "\n" not in text[span.start : span.end]:
            used = span.start - line_start(text, span.start)
            again = json_block(document, _indent_at(text, span.start), used, unit)
            return text[: span.start] + again + text[span.end :]
        document = document[path[depth]] if depth < len(path) else None
    indent = _indent_at(text, _before(span, step).lead)
    key = _key(step)
    written = key + json_block(value, indent, len(indent + key), unit)
    return _between_commas(text, span, step, f"\n{indent}", written)


def _into_yaml(text: str, parent: Span, span: Span, step: Step, value: Any) -> str:
    entry = [value] if isinstance(step, int) else {step: value}
    if span.block:
        first = next(iter(span.parts.values())).lead
        if isinstance(step, int):
            first = next(found.start() for found in _DASH.finditer(text, span.start) if found[1])
        column = first - line_start(text, first)
        block = yaml_block(entry, column)
        if step == 0:  # The first dash may share its line with that of a list around it.
            return f"{text[:first]}{block[column:]}\n{' ' * column}{text[first:]}"
        at = _next_line(text, _before(span, step).end)
        return f"{text[:at]}{block}\n{text[at:]}"
    if span.parts:
        plain = isinstance(value, str) and value.isidentifier() and isinstance(step, int)
        return _into_flow(text, span, step, _key(step) + (value if plain else one_line(value)))
    if not parent.block:
        return text[: span.start] + one_line(entry) + text[span.end :]
    # `key: {}` becomes a block, and a comment after it stays on the key's line.
    at, column = _next_line(text, span.end), span.lead - line_start(text, span.lead)
    head = text[: span.start].rstrip(" ") + text[span.end : at]
    return f"{head}{yaml_block(entry, column + 2)}\n{text[at:]}"


def _into_flow(text: str, span: Span, step: Step, written: str) -> str:
    """Among parts that have a line each, it gets its own, and a comment stays with its part."""
    beside = _before(span, step)
    indent, rest = _indent_at(text, beside.lead), _LINE_END.match(text, beside.end)
    if line_start(text, beside.lead) + len(indent) < beside.lead:
        return _between_commas(text, span, step, " ", written)
    is_last = beside is [*span.parts.values()][-1]
    if step == 0 or rest is None or not (rest[1] or is_last):
        return _between_commas(text, span, step, f"\n{indent}", written)
    ending = rest[0] if rest[1] else f",{rest[0]}"
    return f"{text[: beside.end]}{ending}\n{indent}{written}{rest[1]}{text[rest.end() :]}"


def _next_line(text: str, end: int) -> int:
    return end if text[end - 1] == "\n" else line_end(text, end) + 1


def _key(step: Step) -> str:
    return "" if isinstance(step, int) else f"{one_line(step)}: "


def _before(span: Span, step: Step) -> Span:
    """The part that the addition follows, or the first part if it follows none."""
    return [*span.parts.values()][max(step - 1, 0) if isinstance(step, int) else -1]


def _between_commas(text: str, span: Span, step: Step, gap: str, written: str) -> str:
    beside = _before(span, step)
    if step == 0:
        return f"{text[: beside.lead]}{written},{gap}{text[beside.lead :]}"
    return f"{text[: beside.end]},{gap}{written}{text[beside.end :]}"
