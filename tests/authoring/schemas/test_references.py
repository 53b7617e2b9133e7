import pytest

from askforms import Form
from askforms.authoring.schemas.forms import relocated
from support.authored import answered, refusals

COUNT = {"type": "integer", "minimum": 1}
DRAFT = "http://json-schema.org/draft-0{}/schema#"


def of(node, **rest):
    return {"properties": {"it": node}, "required": ["it"], **rest}


INNER = of({"$ref": "#/$defs/count"}, **{"$defs": {"count": COUNT}})
SCHEMAS = [
    of(INNER | {"$id": "https://example.org/inner"}, **{"$defs": {"count": {"type": "string"}}}),
    of({"$ref": "urn:example:inner"}, **{"$defs": {"a/b c": INNER | {"$id": "urn:example:inner"}}}),
    of(
        {"$ref": "inner.json"},
        **{"$id": "https://example.org/outer.json", "$defs": {"a": INNER | {"$id": "inner.json"}}},
    ),
    of(of({"$ref": "#n"}), **{"$defs": {"a": COUNT | {"$anchor": "n"}}}),
    of(
        of({"$ref": "#n"}), definitions={"a": COUNT | {"$id": "#n"}}, **{"$schema": DRAFT.format(7)}
    ),
    of(of({"$ref": "#n"}), definitions={"a": COUNT | {"id": "#n"}}, **{"$schema": DRAFT.format(4)}),
    of(of({"$ref": "urn:example:a#/$defs/n"}), **{"$id": "urn:example:a", "$defs": {"n": COUNT}}),
]


@pytest.mark.parametrize("schema", SCHEMAS)
@pytest.mark.parametrize("moved", [False, True])
def test_reference_is_read_from_the_nearest_id(schema, moved):
    if moved:
        schema = {"$ref": "#/$defs/x", "$defs": {"x": relocated(schema, "#/$defs/x")}}
    form = Form.from_schema(schema)
    assert answered(form, {"it": {"it": 2}}) == {"it": {"it": 2}}
    assert refusals(form, {"it": {"it": 0}}) == {"it_it": "It must be 1 or more"}


def test_id_that_is_an_anchor_does_not_spoil_a_schema_with_no_reference():
    schema = of({"$id": "#/properties/it", "type": "integer", "not": {"const": 3}})
    assert answered(Form.from_schema(schema), {"it": 2}) == {"it": 2}
