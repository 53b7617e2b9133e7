"""Turn every `$ref` into a pointer from the root, which does away with `$id` and anchors."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from askforms.authoring.schemas.nodes import places_below, subschemas
from askforms.core import v1


def with_pointers(schema: dict[str, Any]) -> dict[str, Any]:
    """Changes `schema`, which must share no node. What names nothing is left to be reported."""
    nodes = list(subschemas(schema))
    old_id = "id" if "draft-04" in str(schema.get("$schema")) else "$id"
    refs = [node["$ref"] for node in nodes if isinstance(node.get("$ref"), str)]
    named = [node for node in nodes[1:] if isinstance(node.get(old_id), str)]
    if v1.active() or (not named and all(r[:2] in ("#", "#/") for r in refs)):
        return schema
    for node in nodes:
        node.pop("$schema", None)
        if isinstance(node.get(old_id), str):  # Before 2019, an anchor was the fragment of an id.
            uri, _, anchor = node.pop(old_id).partition("#")
            if uri:
                node["$id"] = uri
            if anchor[:1].isalpha():  # and not a pointer, which generators write for each node
                node["$anchor"] = anchor
    for node, target in list(_targets(schema)) if refs else ():
        if isinstance(target, str):
            node["$ref"] = target
        else:
            node.setdefault("allOf", []).append(target)
            del node["$ref"]
    for node in nodes:
        if isinstance(node.get("$id"), str):
            del node["$id"]
    return schema


def _targets(schema: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str | bool]]:
    """Each node that has a reference, with the pointer to what it names, or `true` or `false`."""
    import referencing.exceptions
    from referencing.jsonschema import DRAFT202012

    root = referencing.Registry().resolver_with_root(DRAFT202012.create_resource(schema))
    found: list[tuple[Any, str, Any]] = [(schema, "#", root)]
    for node, pointer, resolver in found:  # which grows
        for steps, inner in places_below(node):
            escaped = (quote(str(s).replace("~", "~0").replace("/", "~1"), "$") for s in steps)
            named = isinstance(inner.get("$id"), str)
            own = resolver.in_subresource(DRAFT202012.create_resource(inner)) if named else resolver
            found.append((inner, "/".join([pointer, *escaped]), own))
    pointers = {id(node): pointer for node, pointer, _ in found}
    for node, _, resolver in found:
        if isinstance(node.get("$ref"), str):
            try:
                target = resolver.lookup(node["$ref"]).contents
            except (referencing.exceptions.Unresolvable, AttributeError, TypeError, ValueError):
                continue  # the last three come from a schema that is malformed
            if isinstance(target, bool) or id(target) in pointers:
                yield node, pointers.get(id(target), target)
