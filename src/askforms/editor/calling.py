"""The Python that asks the form in the editor, once it is saved."""

from typing import Any

_WIDTH = 56
_LONGEST = 20_000


def call_for(file_name: str, member: str | None, example: Any) -> str:
    """A cell that asks the form, or the `member` of a set, with its example as the data."""
    name, form = "ask", repr(file_name)
    if member is not None:
        name, form = "ask, load_forms", f"load_forms({form})[{member!r}]"
    if not example:
        return f"from askforms import {name}\n\nanswer = ask({form})"
    return f"from askforms import {name}\n\ndata = {_written(example)}\nanswer = ask({form}, data)"


def _written(example: dict[str, Any]) -> str:
    try:
        text = _block(example, "")
    except (ValueError, RecursionError):  # An integer too long to print, or a value too deep.
        text = None
    if text is None or len(text) > _LONGEST:
        return "{" + ", ".join(f"{key!r}: ..." for key in example) + "}  # as in the example"
    return text


def _block(value: Any, indent: str) -> str:
    """Not `pprint`, whose hanging indents leave no room in half an editor."""
    line, inner = repr(value), indent + "    "
    if not isinstance(value, dict | list) or not _WIDTH - len(indent) < len(line) <= _LONGEST:
        return line
    if isinstance(value, list):
        return "[\n" + "".join(f"{inner}{_block(one, inner)},\n" for one in value) + f"{indent}]"
    entries = (f"{inner}{key!r}: {_block(one, inner)},\n" for key, one in value.items())
    return "{\n" + "".join(entries) + indent + "}"
