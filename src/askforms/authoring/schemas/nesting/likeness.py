"""How like a value is to what a schema describes, which tells the member of a union that it is."""

from collections.abc import Mapping
from typing import Any

from askforms.authoring.schemas.controls.choices import choices_of
from askforms.authoring.schemas.controls.codecs import is_kind
from askforms.authoring.schemas.controls.control import SCALARS
from askforms.authoring.schemas.nodes import Node, read_node
from askforms.authoring.shapes import same
from askforms.core.schema.formats import FORMATS

_MAX_DEPTH = 4
_ENTRIES = 5


def distance(root: Mapping[str, Any], node: Node, value: Any, depth: int = 0) -> int | None:
    """A count of what does not fit, or `None` if the value is of another kind altogether."""
    if depth > _MAX_DEPTH or node.is_free or (value is None and node.nullable):
        return 0
    if choices := choices_of(root, node):
        return 0 if any(same(value, choice.value) for choice in choices) else None
    if node.branches:
        each = (distance(root, read_node(root, one), value, depth + 1) for one in node.branches)
        return min((one for one in each if one is not None), default=None)
    if node.kind in SCALARS:
        if not is_kind(value, node.kind):
            return None
        conforms = FORMATS.get(node.text("format") or "") if isinstance(value, str) else None
        return int(conforms is not None and not conforms(value))

    def of_part(written: object, part: Any) -> int:
        found = distance(root, read_node(root, written), part, depth + 1)
        return 2 if found is None else found

    if node.kind == "array" and isinstance(value, list):
        if node.positions:
            pairs = zip(node.positions, value, strict=False)
            return 2 * abs(len(value) - len(node.positions)) + sum(of_part(*p) for p in pairs)
        return sum(of_part(node.keys.get("items", {}), one) for one in value[:_ENTRIES])
    if node.kind == "object" and isinstance(value, dict):
        rest, known = node.keys.get("additionalProperties", {}), node.properties
        others = [one for key, one in value.items() if key not in known]
        far = 4 * len(set(node.required) - value.keys()) + (2 * len(others) if known else 0)
        far += sum(of_part(rest, one) for one in others[:_ENTRIES])
        return far + sum(of_part(known[key], one) for key, one in value.items() if key in known)
    return 0 if value is None and node.is_null else None
