"""Show values that came from a model or a server: whole, and as text."""

import json
from collections.abc import Mapping
from typing import Any

from askforms import ui
from askforms.core.render.escape import reveal

TITLE_LENGTH = 120
CELL_LENGTH = 60


def headed(message: str, otherwise: str) -> tuple[str, list[Any]]:
    """A title and the items below it. A short message is the title, and a long one is shown."""
    message = message.strip()
    if not message:
        return as_title(otherwise), []
    if len(message) <= TITLE_LENGTH and message.isprintable():
        return message, []
    return as_title(otherwise), [ui.callout(message)]


def as_title(text: str) -> str:
    text = " ".join(reveal(text).split())
    return text if len(text) <= TITLE_LENGTH else f"{text[: TITLE_LENGTH - 1]}…"


def argument_items(arguments: Mapping[str, Any], schema: Mapping[str, Any]) -> list[Any]:
    """Items that show every argument of a call, and the defaults that it will get."""
    named = [(reveal(name), value) for name, value in arguments.items()]
    named += [
        (f"{name} (default)", node["default"])
        for name, node in schema.get("properties", {}).items()
        if name not in arguments and isinstance(node, Mapping) and "default" in node
    ]
    rows, blocks = [], []
    for name, value in named:
        text = _as_json(value)
        if len(text) <= CELL_LENGTH and "\\n" not in text:
            rows.append({"argument": name, "value": text})
        elif isinstance(value, str):
            blocks.append(ui.code(reveal(value), name=name))
        else:
            blocks.append(ui.code(_as_json(value, indent=2), name=name, lang="json"))
    if not named:
        return [ui.callout("This call has no arguments.")]
    columns: list[dict[str, Any]] = [
        {"key": "argument", "label": "Name"},
        {"key": "value", "label": "Value", "mono": True},
    ]
    return [ui.table(rows, columns=columns, label="Arguments"), *blocks] if rows else blocks


def complaints(error: Any) -> list[tuple[tuple[str | int, ...], str]]:
    """Each place and message in a pydantic `ValidationError`."""
    return [(one["loc"], one["msg"].removeprefix("Value error, ")) for one in error.errors()]


def _as_json(value: object, indent: int | None = None) -> str:
    return reveal(json.dumps(value, ensure_ascii=False, indent=indent, default=repr))
