import json
import subprocess
import sys

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askforms import DataError, Form, FormError, ui
from askforms.authoring.schemas.forms import compile_schema, relocated
from askforms.core import auto_answer, check_form, prompt_fields
from askforms.opening import open_ask
from support.authored import answered, refusals


def record(required=(), **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


TITLED = [{"const": "s", "title": "Small"}, {"const": "l", "title": "Large"}]
ELICITATION = record(
    ["email"],
    email={"type": "string", "format": "email", "title": "Address", "description": "For replies"},
    day={"type": "string", "format": "date"},
    at={"type": "string", "format": "date-time", "default": "2027-03-01T12:00:00Z"},
    count={"type": "integer", "exclusiveMinimum": 0, "default": 7},
    notify={"type": "boolean", "default": False},
    plain={"type": "string", "enum": ["a", "b"]},
    legacy={"type": "string", "enum": ["s", "l"], "enumNames": ["Small", "Large"]},
    titled={"type": "string", "oneOf": TITLED},
    bits={"type": "integer", "enum": [8, 16]},
    many={"type": "array", "items": {"type": "string", "enum": ["a", "b"]}, "default": ["b"]},
    sizes={"type": "array", "items": {"anyOf": TITLED}, "maxItems": 1},
)


def test_elicitation_schema_draws_real_controls():
    fields = {f.field: f for f in prompt_fields(open_ask(Form.from_schema(ELICITATION)).ask)}
    assert [f.widget for f in fields.values()] == [
        *("text", "date", "text", "number", "toggle"),
        *["select"] * 4,
        *("repeat", "multiselect"),
    ]
    for name in ("legacy", "titled", "sizes"):
        assert [option.label for option in fields[name].options] == ["Small", "Large"]
    assert answered(Form.from_schema(ELICITATION), {"email": "a@example.org", "bits": 16}) == {
        "email": "a@example.org",
        "at": "2027-03-01T12:00:00Z",
        "count": 7,
        "notify": False,
        "bits": 16,
        "many": ["b"],
    }


def test_blank_is_left_out_and_counts_as_answered():
    answer = answered(Form.from_schema(record(note={"type": "string"})), {})
    assert (answer, answer.source) == ({}, "script")
    assert answered(Form.from_schema(record()), {}) == {}


def test_schema_that_is_not_of_an_object_answers_a_value():
    assert compile_schema({"type": "boolean"}).wrapped
    assert answered(Form.from_schema({"type": "boolean"}), {}, True) == {"value": True}


def test_names_that_collide_once_flat_stay_apart():
    number = {"type": "integer"}
    schema = record(["a"], a=record(b=number), a_b=number, **{"a.b": number, "": number})
    values = {"a": {"b": 1}, "a_b": 2, "a.b": 3, "": 4}
    assert answered(Form.from_schema(schema), values) == values


TOOL = {
    **record(
        ["path", "content"],
        path={"type": "string"},
        content={"type": "string"},
        ratio={"type": "number"},
        count={"type": "integer", "minimum": 1},
        mode={"type": "string", "default": "w"},
        owner={"anyOf": [{"$ref": "#/$defs/Owner"}, {"type": "null"}]},
    ),
    "$defs": {"Owner": record(["team"], team={"type": "string"})},
}
APPROVAL = {
    "oneOf": [
        record(["type"], type={"const": "approve"}),
        record(["type", "arguments"], type={"const": "edit"}, arguments={"$ref": "#/$defs/tool"}),
        {"$ref": "#/$defs/Reject"},
    ],
    "discriminator": {"propertyName": "type"},
    "$defs": {
        "tool": relocated(TOOL, "#/$defs/tool"),
        "Reject": record(["type"], type={"const": "reject"}, message={"type": "string"}),
    },
}


def approval(arguments):
    above = [ui.json(arguments)]
    return compile_schema(APPROVAL, {"arguments": arguments}, above=above, as_given=True)


def test_root_union_is_a_choice_with_conditional_fields():
    form = Form.from_schema(APPROVAL)
    assert answered(form, {"type": "approve"}) == {"type": "approve"}
    assert answered(form, "type=reject | message=No") == {"type": "reject", "message": "No"}
    assert list(refusals(approval({}), {})) == ["type"]


@pytest.mark.parametrize(
    "arguments",
    [
        {"path": "a", "content": "", "ratio": 1.0, "owner": None},
        {"path": " a ", "content": "x\r\ny\n", "count": 2, "owner": {"team": "data"}},
        {"path": "a", "content": "b", "mode": "w", "undeclared": [1]},
    ],
)
def test_untouched_arguments_come_back_identical(arguments):
    back = answered(approval(arguments), {"type": "edit"})["arguments"]
    assert json.dumps(back, sort_keys=True) == json.dumps(arguments, sort_keys=True)


@pytest.mark.parametrize("count", [0, "three", [3]])
def test_wrong_argument_is_shown_and_can_be_mended(count):
    arguments = {"path": "a", "content": "b", "count": count}
    assert list(refusals(approval(arguments), {"type": "edit"})) == ["arguments_count"]
    edit = {"type": "edit", "arguments": {"count": 3}}
    assert answered(approval(arguments), edit)["arguments"] == arguments | {"count": 3}


@pytest.mark.parametrize(
    ("node", "bad", "message", "good"),
    [
        ({"additionalProperties": {"multipleOf": 0.01}}, {"a": 0.075}, "multiple", {"a": 0.07}),
        ({"type": "array", "items": [{"type": "integer"}]}, ["a"], "whole number", [1, "a"]),
        (
            {"type": "array", "items": record(["q"], q={})},
            [{}],
            "Enter a value",
            [{"q": 1}],
        ),
        (
            {"type": "array", "items": {"type": "string"}, "uniqueItems": True},
            ["a"] * 2,
            "twice",
            ["a"],
        ),
        ({"type": "string", "format": "uuid"}, "x", "a UUID", "0" * 8 + "-0000" * 4 + "0" * 8),
        ({"type": "string", "format": "time"}, "25:00", "a time such as", "14:30:00"),
        (
            {"type": "string", "pattern": "(?i)^(?P<a>x)$"},
            "y",
            "in the expected format, like x",
            "X",
        ),
        ({"type": "number", "minimum": 0, "exclusiveMinimum": True}, 0, "more than 0", 0.5),
        ({"type": ["integer", "boolean"]}, "x", "a whole number or true or false", True),
        ({"type": "integer", "not": {"const": 3}}, 3, "not among", 4),
        (
            {"patternProperties": {"^x": {}}, "additionalProperties": False},
            {"y": 1},
            "y is not",
            {"x": 1},
        ),
    ],
)
def test_what_the_dialect_lacks_is_checked_against_the_original(node, bad, message, good):
    form = Form.from_schema(record(["it"], it=node))
    [(place, said)] = refusals(form, {"it": bad}).items()
    assert place.startswith("it")
    assert message in said
    assert answered(form, {"it": good}) == {"it": good}


def test_pattern_that_backtracks_without_end_is_given_up():
    items = {"$schema": "http://json-schema.org/draft-07/schema#", "pattern": "^(a+)+$"}
    form = Form.from_schema(record(it={"type": "array", "items": items}))
    assert "took too long" in refusals(form, {"it": ["a" * n + "!" for n in range(60, 600)]})[""]


@pytest.mark.parametrize(
    ("node", "message"),
    [
        ({"$ref": "urn:elsewhere:address"}, "nothing is fetched"),
        ({"$ref": "#/$defs/Gone"}, "is not in the schema"),
        (record([{}], a={}), "schema.properties.it.required"),
        ({"type": "strng"}, "schema.properties.it.type"),
        ({"type": "string", "pattern": "("}, "is not a JavaScript regular expression"),
    ],
)
def test_broken_schema_is_refused_before_it_is_drawn(node, message):
    with pytest.raises(FormError, match=message):
        Form.from_schema(record(it=node))


def test_references_that_multiply_end_in_json_boxes():
    def level(n):
        return record("abcdefgh", **{key: {"$ref": f"#/$defs/{n + 1}"} for key in "abcdefgh"})

    levels = {str(n): level(n) for n in range(30)} | {"30": {"type": "string"}}
    form = Form.from_schema(level(-1) | {"$defs": levels})
    assert len(form.to_dict()["answer"]["properties"]) < 1300


def test_nested_secret_is_masked_in_the_answer():
    secret = {"type": "string", "format": "password", "default": "hunter2"}
    form = Form.from_schema(record(["login"], login=record(token=secret)))
    answer = answered(form, {})
    assert answer == {"login": {"token": "hunter2"}}
    assert "hunter2" not in repr(answer) + repr(form) + str(form.to_dict())


def test_plain_forms_import_no_heavy_library():
    code = f"""if True:
        import sys
        from askforms import Form, ask, testing, ui
        with testing.answering({{"email": "a@example.org"}}, "1"):
            ask(Form.from_schema({ELICITATION!r}))
            ask([ui.table([{{"a": (1, 2)}}]), ui.select("a", [1, 2])])
        heavy = "jsonschema pydantic pandas polars numpy PIL matplotlib IPython"
        print([name for name in heavy.split() if name in sys.modules])
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


scalars = (
    st.none() | st.booleans() | st.integers(-3, 3) | st.just(0.5) | st.text("a1 \n", max_size=2)
)
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=4,
)
extras = st.fixed_dictionaries(
    {},
    optional={
        "default": values,
        "title": st.text("a ", max_size=2),
        "minLength": st.integers(0, 2),
        "minItems": st.integers(0, 2),
        "exclusiveMaximum": st.integers(-1, 2),
    },
)
kinds = st.sampled_from(["string", "integer", "number", "boolean", "null", "object", "array"])


def objects(inner):
    return st.builds(
        lambda properties, count: record(list(properties)[:count], **properties),
        st.dictionaries(st.sampled_from(["a", "b", "a_b", "a.b"]), inner, max_size=3),
        st.integers(0, 3),
    )


def tagged(variants):
    return {
        "oneOf": [
            record(["b"], **(variant["properties"] | {"b": {"const": n}}))
            for n, variant in enumerate(variants)
        ]
    }


nodes = st.recursive(
    st.fixed_dictionaries({"type": kinds | st.lists(kinds, min_size=1, max_size=2, unique=True)})
    | st.fixed_dictionaries({"enum": st.lists(scalars, min_size=1, max_size=3)})
    | st.fixed_dictionaries({"const": scalars}),
    lambda inner: (
        st.builds(dict.__or__, inner, extras)
        | objects(inner)
        | st.lists(objects(inner), min_size=1, max_size=2).map(tagged)
        | st.fixed_dictionaries({"type": st.just("array"), "items": inner})
        | st.fixed_dictionaries({"anyOf": st.lists(inner, min_size=1, max_size=2)})
    ),
    max_leaves=6,
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(nodes, values)
def test_any_schema_passes_gate_1_and_accepts_only_what_it_allows(node, value):
    schema, start = record(["it"], it=node), {"it": value}
    judge = jsonschema.Draft202012Validator(schema)
    for compiled in (compile_schema(schema), compile_schema(schema, start, as_given=True)):
        assert {p.code for p in check_form(compiled.definition.content)} <= {"bad-auto"}
        pending = open_ask(compiled)
        if not pending.submit(auto_answer(pending.ask)):
            judge.validate(pending.result())
    if judge.is_valid(start):
        assert json.dumps(answered(compiled, {}), sort_keys=True) == json.dumps(
            start, sort_keys=True
        )


@pytest.mark.parametrize("pattern", [r"^\p{L}+$", r"^[\p{L}\-\_ ]+$", r"^\pL+$", r"^(\P{N}+)+$"])
def test_pattern_may_name_a_unicode_class(pattern):
    text = {"type": "string", "pattern": pattern}
    form = Form.from_schema(record(["it"], it=text, many={"type": "array", "items": text}))
    values = {"it": "olé", "many": ["Łódź" * 10]}
    assert answered(form, values) == values
    assert refusals(form, {"it": "ol3"}) == {"it": "It is not in the expected format"}


def test_date_time_asks_for_a_zone_only_where_one_can_be_typed():
    schema = record(["at"], at={"type": "string", "format": "date-time"}, n={"type": "integer"})
    assert "help" not in open_ask(Form.from_schema(schema)).ask.inputs["at"].item
    local = {"at": "2027-03-01T09:30:00"}
    assert "format" not in open_ask(Form.from_schema(schema), local).ask.inputs["at"].schema
    assert "with its zone" in refusals(Form.from_schema(schema), {}, local)["at"]
    assert answered(compile_schema(schema, local, as_given=True), {"n": 1}) == local | {"n": 1}


@pytest.mark.parametrize(
    "node",
    [
        False,
        {"enum": []},
        {"not": {}},
        {"type": "string", "minLength": 3, "maxLength": 1},
        {"type": "integer", "exclusiveMinimum": 0, "exclusiveMaximum": 1},
        {"type": "number", "exclusiveMinimum": 1, "maximum": 1},
    ],
)
def test_form_that_nobody_could_submit_is_not_shown(node):
    with pytest.raises(DataError, match=r"data\.it is required, and its schema allows no value"):
        open_ask(Form.from_schema(record(["it"], it=node)))
    assert answered(Form.from_schema(record(it=node)), {}) == {}


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(nodes, values)
def test_any_value_that_a_schema_allows_is_a_start_that_can_be_submitted(node, value):
    schema, start = record(["it"], it=node), {"it": value}
    judge = jsonschema.Draft202012Validator(schema)
    # A default that breaks the schema is shown, and is the person's to mend.
    if judge.is_valid(start) and '"default"' not in json.dumps(node):
        try:
            judge.validate(dict(answered(Form.from_schema(schema), {}, start)))
        except DataError as error:  # an undeclared key is taken for a misspelt one
            assert {problem.code for problem in error.problems} == {"unknown-key"}
