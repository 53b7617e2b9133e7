"""Each API gets a schema within its limits, and what that leaves out is still checked."""

import json

import jsonschema
import pytest

from askforms import FormError, examples
from askforms.agents import Toolbox
from support.agent_forms import TEXT, form, record
from support.person import person

KEYS = {
    "openai-responses": "parameters",
    "anthropic": "input_schema",
    "mcp": "inputSchema",
    "portable": "parameters",
    "gemini": "parameters",
}
RULES = {
    "extra": {"type": "object"},
    "site": {"type": "string", "format": "uri", "minLength": 3},
    "day": {"type": "string", "format": "date"},
    "size": {"type": "integer", "enum": [1, 2], "minimum": 0},
    "step": {"type": "number", "multipleOf": 0.5},
    "tags": {"type": "array", "uniqueItems": True, "items": record({"a": TEXT, "b": TEXT})},
}


def toolbox_of(properties, example=None):
    layout = [{"widget": "text", "field": "note"}]
    return Toolbox(form("f", record(properties), record({"note": TEXT}), layout, example or {}))


def strict(toolbox):
    """The tool's parameters, once they are seen to be within OpenAI's documented limits."""
    [spec] = toolbox.specs("openai-responses")
    found = list(nodes(spec["parameters"]))
    names = [name for node, _ in found for name in node.get("properties", ())]
    enums = [node["enum"] for node, _ in found if "enum" in node]
    lengths = [sum(len(value) for value in enum if isinstance(value, str)) for enum in enums]
    assert spec["strict"] and len(names) <= 5000 and sum(map(len, enums)) <= 1000
    assert max(depth for node, depth in found if node.keys() & {"items", "properties"}) <= 10
    assert sum(map(len, names)) + sum(lengths) <= 120_000
    assert all(len(enum) <= 250 or n <= 15_000 for enum, n in zip(enums, lengths, strict=True))
    return spec["parameters"]


def nodes(schema, depth=1):
    yield schema, depth
    for child in [*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])]:
        yield from nodes(child, depth + 1)


def shown(toolbox, arguments):
    with person({}) as playing:
        assert toolbox.call("f", arguments)["values"] == {}
    return playing.seen[0].ask.data


def refused(toolbox, arguments):
    return [(one["path"], one["code"]) for one in toolbox.call("f", arguments)["problems"]]


@pytest.mark.parametrize("api", KEYS)
def test_a_tools_own_example_fits_its_schema_and_comes_back_as_the_forms(api):
    example = {"extra": {"a": None}, "tags": [{"a": "x"}]}
    toolbox = toolbox_of(RULES, example)
    catalog = Toolbox({name: examples.definition(name) for name in examples.names()}, on_answer=id)
    for spec in [*catalog.specs(api), *toolbox.specs(api)]:
        _, has_example, text = spec["description"].partition("Example arguments: ")
        if has_example:
            jsonschema.validate(json.loads(text), spec[KEYS[api]])
    assert shown(toolbox, text) == example


@pytest.mark.parametrize("api", ["mcp", "anthropic"])
def test_a_standard_schema_keeps_every_rule_and_optional_stays_optional(api):
    rules = RULES | {"code": {"type": "string", "pattern": "^(?!x)"}}
    schema = toolbox_of(rules).specs(api)[0][KEYS[api]]
    tags = {**rules["tags"], "items": {**rules["tags"]["items"], "additionalProperties": False}}
    assert schema == {**record(rules | {"tags": tags}), "additionalProperties": False}


def test_gemini_gets_declarations_that_its_sdk_takes():
    from google.genai import types

    catalog = {name: examples.definition(name) for name in examples.names()}
    specs = Toolbox(catalog, write_forms=True, on_answer=id).specs("gemini")
    specs += toolbox_of({"due-by": TEXT}).specs("gemini") + toolbox_of(RULES).specs("gemini")
    config = types.GenerateContentConfig(tools=[types.Tool(function_declarations=specs)])
    *_, odd, ruled = config.tools[0].function_declarations
    assert odd.parameters is None and "due-by" in odd.parameters_json_schema["properties"]
    fields = ruled.parameters.properties
    assert ruled.parameters.required == [] and fields["site"].min_length == 3
    assert (fields["size"].type, fields["size"].minimum) == (types.Type.INTEGER, 0)
    assert fields["size"].description == "One of these: [1, 2]."
    assert fields["extra"].type == types.Type.STRING and fields["day"].format is None


@pytest.mark.parametrize(
    ("pattern", "good", "bad"),
    [
        ("^(?!tmp)", "a", "tmp"),
        ("^(?=.*\\d)", "a1", "a"),
        ("(?<=a)b", "ab", "b"),
        ("(?<!a)b", "b", "ab"),
        ("^(a)\\1$", "aa", "a"),
        ("^(?<n>a)$", "a", "b"),
        ("^(?i:a)$", "A", "b"),
        ("^[\\w-.]+$", "a-b", "a b"),
    ],
)
def test_a_pattern_that_openai_refuses_is_told_to_the_model_and_checked_here(pattern, good, bad):
    toolbox = toolbox_of({"name": {"type": "string", "pattern": pattern}})
    node = strict(toolbox)["properties"]["name"]
    assert "pattern" not in node and pattern in node["description"]
    assert refused(toolbox, {"name": bad}) == [("data.name", "pattern")]
    assert shown(toolbox, {"name": good}) == {"name": good}


def test_an_ordinary_pattern_is_kept():
    node = {"type": "string", "pattern": "^(?:[a-z_-]+|\\d{5})\\.csv$"}
    assert strict(toolbox_of({"name": node}))["properties"]["name"]["pattern"] == node["pattern"]


def choices(count, length=4):
    return {"type": "string", "enum": [str(n).zfill(length) for n in range(count)]}


@pytest.mark.parametrize(
    ("kept", "moved"),
    [
        (choices(2), choices(1501)),
        (choices(999), choices(1)),  # null counts too
        (choices(249, 100), choices(300, 51)),
        (choices(100, 700), choices(100, 700)),
        (choices(2), {"type": "string", "enum": ['6" nail', "two\nlines"]}),
    ],
)
def test_an_enum_past_a_limit_is_told_to_the_model_and_checked_here(kept, moved):
    toolbox = toolbox_of({"kept": kept, "moved": moved})
    written = strict(toolbox)["properties"]
    assert written["kept"]["enum"] == [*kept["enum"], None] and "enum" not in written["moved"]
    assert json.dumps(moved["enum"]) in written["moved"]["description"]
    assert refused(toolbox, {"moved": "other"}) == [("data.moved", "enum")]


@pytest.mark.parametrize("lists", [False, True])
def test_no_form_nests_deeper_than_openai_allows(lists):
    node = TEXT
    with pytest.raises(FormError, match="levels deep"):
        for _ in range(11):
            node = {"type": "array", "items": node} if lists else record({"in": node})
            strict(toolbox_of({"deep": node}))


def test_too_many_properties_become_json_text_or_end_strict_mode():
    from askforms.agents.openai_agents import tools

    wide = record({f"p{n}": TEXT for n in range(3000)})
    toolbox = toolbox_of({"a": wide, "b": wide})
    assert strict(toolbox)["properties"]["b"]["type"] == ["string", "null"]
    assert '"p2999"' in strict(toolbox)["properties"]["b"]["description"]
    assert shown(toolbox, {"b": '{"p7": "x"}'}) == {"b": {"p7": "x"}}
    assert ("data.b", "parse") in refused(toolbox, {"b": '{"p7": '})
    [tool] = tools(toolbox_of({f"p{n}": TEXT for n in range(5001)}))
    assert not tool.strict_json_schema and tool.params_json_schema["required"] == []
