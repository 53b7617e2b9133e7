import pytest

from askforms import Form
from askforms.authoring.schemas.forms import compile_schema
from askforms.opening import open_ask
from support.authored import answered, refusals

TEXT = {"type": "string"}
POST = {"properties": {"by": {"const": "post"}}}
STREET = {"properties": {"street": TEXT}, "required": ["street"]}
DELIVERY = {"type": "object", "properties": {"by": {"enum": ["post", "mail"]}}, "required": ["by"]}


@pytest.mark.parametrize(
    "rule",
    [
        {"if": POST, "then": STREET},
        {"if": {"not": POST}, "else": STREET},
        {"allOf": [{"if": {"required": ["x"]}, "then": {}}, {"if": POST, "then": STREET}]},
        {"if": POST, "then": {"$ref": "#/$defs/street"}},
        {"anyOf": [{"not": POST}, STREET]},
        {"if": True, "then": {"if": POST, "then": STREET}},
        {"dependentSchemas": {"by": {"if": POST, "then": STREET}}},
    ],
)
@pytest.mark.parametrize("nested", [False, True])
def test_property_of_a_condition_has_a_field(rule, nested):
    schema = DELIVERY | rule
    if nested:
        schema = {"properties": {"it": schema}, "required": ["it"]}
    form = Form.from_schema(schema | {"$defs": {"street": STREET}})

    def placed(values):
        return {"it": values} if nested else values

    for values in ({"by": "post", "street": "Storgata"}, {"by": "mail"}):
        assert answered(form, placed(values)) == placed(values)
    assert refusals(form, placed({"by": "post"}))
    assert len(open_ask(form).ask.inputs) >= 2


def test_field_of_a_plain_condition_appears_when_it_is_needed():
    then = {"properties": {"street": TEXT, "floor": {"type": "integer", "default": 1}}}
    form = Form.from_schema(DELIVERY | {"if": POST, "then": then | {"required": ["street"]}})
    street = open_ask(form).ask.inputs["street"]
    assert (street.when, street.required) == ({"by": ["post"]}, True)
    assert answered(form, {"by": "mail", "street": "Storgata"}) == {"by": "mail"}
    start = {"by": "mail", "street": "Storgata"}
    assert answered(form, {}, start) == start


def test_constraints_leave_an_object_its_fields():
    either = [{"required": ["email"]}, {"required": ["phone"]}]
    form = Form.from_schema({"properties": {"email": TEXT, "phone": TEXT}, "oneOf": either})
    assert answered(form, {"phone": "1"}) == {"phone": "1"}
    assert refusals(form, {})
    assert refusals(form, {"phone": "1", "email": "a"})


@pytest.mark.parametrize(
    "rule",
    [{"required": ["b"]}, {"dependentRequired": {"a": ["b"]}}, {"dependencies": {"a": ["b"]}}],
)
def test_required_property_that_nothing_declares_has_a_field(rule):
    form = Form.from_schema({"properties": {"a": TEXT}, "additionalProperties": TEXT} | rule)
    assert answered(form, {"a": "1", "b": "2"}) == {"a": "1", "b": "2"}


@pytest.mark.parametrize(
    "node", [{"type": "null"}, {"type": ["null"]}, {"enum": [None]}, {"const": None}, {}]
)
def test_required_null_can_be_given(node):
    form = Form.from_schema({"properties": {"it": node}, "required": ["it"]})
    assert answered(form, {"it": None}) == {"it": None}


TOOL = {
    "properties": {
        "patterns": {"type": "array", "items": TEXT, "default": ["*"]},
        "maybe": {"type": ["array", "null"], "items": TEXT, "default": None},
        "prefix": TEXT | {"default": "all"},
        "days": {"type": "integer", "default": 365},
    }
}


def test_emptied_argument_never_brings_its_default_back_unseen():
    start = {"patterns": ["*.log"], "maybe": ["a"], "prefix": "tmp", "days": 1}
    form = compile_schema(TOOL, start, as_given=True)
    assert answered(form, dict.fromkeys(start)) == {"patterns": [], "maybe": [], "prefix": ""}
    assert open_ask(form).ask.inputs["days"].item["help"] == "If left empty: 365"
    assert answered(Form.from_schema(TOOL), {"patterns": None})["patterns"] == []
