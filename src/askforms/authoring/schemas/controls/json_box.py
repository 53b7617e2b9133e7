"""The control for a value that no other can hold."""

import json
from collections.abc import Mapping
from typing import Any

from askforms.authoring.schemas.controls.choices import choices_of
from askforms.authoring.schemas.controls.codecs import (
    Json,
)
from askforms.authoring.schemas.controls.control import SCALARS, Control, height
from askforms.authoring.schemas.nodes import Node, read_node
from askforms.core.messages.message import say


def json_box(root: Mapping[str, Any], node: Node, start: object, *, secret: bool) -> Control:
    codec = Json("secret" if secret else "open")
    sketch = json.dumps(_sketch(root, node, 0), ensure_ascii=False).replace('"…"', "…")
    hint = say("hint.json" if sketch == "…" else "hint.json.example", example=sketch[:200]).text()
    if secret:
        return Control("text", {"type": "string"}, codec, False, {}, hint)
    rows = height("" if start is None else codec.write(start))
    return Control("textarea", {"type": "string"}, codec, False, rows, hint)


def _sketch(root: Mapping[str, Any], node: Node, depth: int) -> object:
    """A value of the right shape, to show what to type."""

    def inner(written: object) -> object:
        return _sketch(root, read_node(root, written), depth + 1)

    if choices := choices_of(root, node):
        return choices[0].value
    if depth > 2 or (depth == 2 and node.kind not in SCALARS):
        return "…"
    if node.branches:
        return _sketch(root, read_node(root, node.branches[0]), depth + 1)
    if node.kind == "array":
        fixed = node.keys.get("prefixItems")
        return [
            inner(one)
            for one in (fixed[:8] if isinstance(fixed, list) else [node.keys.get("items")])
        ]
    if node.kind == "object":
        named = list(node.properties.items())[:8] or [
            ("key", node.keys.get("additionalProperties"))
        ]
        return {name: inner(written) for name, written in named}
    samples = {"string": "text", "integer": 1, "number": 1.5, "boolean": True}
    return samples.get(node.kind or "", "…")
