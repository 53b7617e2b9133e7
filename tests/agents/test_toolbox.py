import asyncio
import copy
import json
import subprocess
import sys
from typing import Annotated

import jsonschema
import pydantic
import pytest

from askforms import Form, NobodyThere, examples
from askforms.agents import Toolbox
from askforms.agents.own_form import EXAMPLE_DATA, EXAMPLE_FORM
from askforms.core import CATALOG
from support.agent_forms import GO, LOGIN, PLAN, TEXT, form, record
from support.person import declines, give, is_away, person

RICH = form(
    "rich",
    record(
        {
            "notes": {"type": "file", "accept": ["text/*"]},
            "extra": {"type": "object"},
            "site": {"type": "string", "format": "uri", "maxLength": 30, "default": "a:b"},
            "rows": {
                "type": "array",
                "uniqueItems": True,
                "items": record({"id": TEXT, "size": {"type": "integer", "enum": [1, 2]}}, ["id"]),
            },
        }
    ),
    record({"note": TEXT}),
    [{"widget": "code", "bind": "data.notes"}, {"widget": "text", "field": "note"}],
    {},
)
STRICT_KEYWORDS = {
    *("type", "title", "description", "enum", "pattern", "format", "minimum", "maximum"),
    *("multipleOf", "minItems", "maxItems", "items", "properties", "required"),
    "additionalProperties",
}


def nodes(schema):
    yield schema
    for child in [*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])]:
        yield from nodes(child)


def paths(result):
    assert result["error"] == "refused", result
    return [problem["path"] for problem in result["problems"]]


def test_every_schema_is_standard_and_strict():
    from agents.strict_schema import ensure_strict_json_schema

    forms = {name: examples.definition(name) for name in examples.names()}
    toolbox = Toolbox({**forms, "rich": RICH}, write_forms=True, on_answer=print)
    for spec in toolbox.specs("openai"):
        schema = spec["function"]["parameters"]
        jsonschema.Draft202012Validator.check_schema(schema)
        assert ensure_strict_json_schema(copy.deepcopy(schema)) == schema
        for node in nodes(schema):
            assert node.keys() <= STRICT_KEYWORDS
            assert node.get("format") != "uri"
            assert ("object" in node["type"]) == ("properties" in node)


def test_specs_have_the_shape_of_each_api():
    toolbox = Toolbox(PLAN)
    [chat], [responses] = toolbox.specs("openai"), toolbox.specs("openai-responses")
    [anthropic], [mcp] = toolbox.specs("anthropic"), toolbox.specs("mcp")
    assert responses == {"type": "function", **chat["function"]}
    assert (responses["name"], responses["strict"]) == ("check-plan", True)
    assert anthropic["input_schema"] == mcp["inputSchema"]
    assert mcp["inputSchema"]["required"] == ["plan"]
    assert responses["parameters"]["required"] == ["plan", "rows"]
    assert '"enum": ["go", "stop"]' in mcp["description"]
    with pytest.raises(ValueError, match="'anthropic'"):
        toolbox.specs("claude")


def test_strict_arguments_reach_the_form_as_plain_data(tmp_path):
    (tmp_path / "notes.txt").write_text("Checked")
    toolbox = Toolbox(RICH, root=tmp_path, agent="Cleaner")
    rows = [{"id": "a", "size": None}]
    arguments = {"notes": "notes.txt", "extra": '{"a": null}', "site": None, "rows": rows}
    jsonschema.validate(arguments, toolbox.specs("openai-responses")[0]["parameters"])
    with person({}) as shown:
        assert toolbox.call("rich", json.dumps(arguments))["values"] == {}
    ask = shown.seen[0].ask
    assert ask.data == {"notes": "notes.txt", "extra": {"a": None}, "rows": [{"id": "a"}]}
    assert ask.agent == "Cleaner"


def test_the_result_is_the_payload():
    with person({"verdict": "go"}, {"verdict": "go"}):
        assert Toolbox([PLAN]).call("check-plan", {"plan": "x"}) == GO
        assert asyncio.run(Toolbox([PLAN]).call_async("check-plan", '{"plan": "x"}')) == GO


def test_refused_data_lists_every_problem_and_shows_nothing():
    with person() as shown:
        result = Toolbox(PLAN).call("check-plan", {"rows": 0, "plna": "x"})
        mixed = Toolbox(RICH).call("rich", {"extra": "{", "rows": [{}]})
    assert paths(result) == ["data.plan", "data.rows", "data.plna"]
    assert paths(mixed) == ["data.extra", "data.rows[0].id"]
    assert shown.seen == []


@pytest.mark.parametrize(
    "arguments",
    ['{"plan": ', "[1]", '{"rows": NaN}', "[" * 100_000, 7, {"plan": {1}}, b"\xff"],
    ids=range(7),
)
def test_malformed_arguments_are_a_result(arguments):
    result = Toolbox(PLAN).call("check-plan", arguments)
    assert paths(json.loads(json.dumps(result))) == ["arguments"]


def test_an_unknown_tool_is_a_result_that_names_the_tools():
    for name in ["plan", "write_form", None]:
        result = Toolbox(PLAN).call(name, {})
        assert result["error"] == "unknown-tool" and "check-plan" in result["message"]


def test_a_model_cannot_show_a_file_outside_the_root(tmp_path):
    outside, root = tmp_path / "outside.txt", tmp_path / "root"
    outside.write_text("Private")
    root.mkdir()
    (root / "link.txt").symlink_to(outside)
    with person() as shown:
        for notes in ["../outside.txt", str(outside), "link.txt", outside]:
            assert paths(Toolbox(RICH, root=root).call("rich", {"notes": notes}))
    assert shown.seen == []


def test_a_decline_and_a_timeout_are_results():
    with person(declines("Not today")):
        declined = Toolbox(PLAN).call("check-plan", {"plan": "x"})
        late = Toolbox(PLAN, timeout=0).call("check-plan", {"plan": "x"})
        no_default = Toolbox(LOGIN, on_answer=print, timeout=0, unattended="auto").call("login")
    assert (declined["error"], declined["reason"]) == ("declined", "Not today")
    assert late["error"] == no_default["error"] == "timeout"


def test_nobody_there_raises_unless_the_automatic_answer_is_allowed():
    with person(is_away, is_away):
        with pytest.raises(NobodyThere):
            Toolbox(PLAN).call("check-plan", {"plan": "x"})
        result = Toolbox(PLAN, unattended="auto").call("check-plan", {"plan": "x"})
    assert "Nobody answered" in result.pop("note")
    assert result == GO


def test_a_check_keeps_the_form_open():
    def tries_twice(pending):
        assert [p.message for p in pending.submit({"verdict": "stop"})] == ["Say go"]
        pending.submit({"verdict": "go"})

    checks = {"check-plan": lambda values: None if values["verdict"] == "go" else "Say go"}
    with person(tries_twice):
        assert Toolbox(PLAN, checks=checks).call("check-plan", {"plan": "x"}) == GO


def test_a_secret_goes_to_the_program_and_not_to_the_model():
    with pytest.raises(ValueError, match="on_answer"):
        Toolbox(LOGIN)
    answers = []
    with person({"user": "ops", "token": "s3cret"}):
        result = Toolbox(LOGIN, on_answer=answers.append).call("login", "")
    assert result["values"] == {"user": "ops", "token": "••••••"}
    assert answers == [{"user": "ops", "token": "s3cret"}]


def test_a_form_from_a_model_keeps_its_validators_and_its_nested_secret():
    class Login(pydantic.BaseModel):
        token: pydantic.SecretStr

    class Source(pydantic.BaseModel):
        name: Annotated[str, pydantic.AfterValidator(lambda name: str(int(name)))]
        login: Login

    def tries_twice(pending):
        assert give(pending, {"name": "x", "login": {"token": "s3cret"}})
        assert give(pending, {"name": "1", "login": {"token": "s3cret"}}) == []

    got = []
    with person(tries_twice):
        result = Toolbox({"source": Form.from_model(Source)}, on_answer=got.append).call("source")
    assert result["form"] == "source" and "s3cret" not in json.dumps(result)
    assert got[0].login.token.get_secret_value() == "s3cret"


def test_forms_come_from_a_file_or_a_dict_and_mistakes_name_the_fix(tmp_path):
    path = tmp_path / "forms.json"
    path.write_text(json.dumps({"forms": {"plan": PLAN.to_dict()}}))
    for forms in [path, {"plan": PLAN}, {"plan": PLAN.to_dict()}]:
        assert [spec["name"] for spec in Toolbox(forms).specs("mcp")] == ["plan"]
    with pytest.raises(ValueError, match="Two forms have the id 'form'"):
        Toolbox([Form(PLAN.to_dict()), Form(RICH.to_dict())])
    with pytest.raises(TypeError, match="Give it an id"):
        Toolbox(PLAN.to_dict())
    with pytest.raises(ValueError, match="checks names"):
        Toolbox(PLAN, checks={"plan": print})


def test_the_form_in_the_guide_works_and_the_guide_names_every_widget():
    toolbox = Toolbox(write_forms=True)
    guide = toolbox.specs("anthropic")[0]["description"]
    assert [name for name in CATALOG if name not in guide] == []
    arguments = {"form": json.dumps(EXAMPLE_FORM), "data": json.dumps(EXAMPLE_DATA)}
    with person({"unit": "lb"}):
        assert toolbox.call("write_form", arguments)["values"] == {"unit": "lb"}


def test_a_written_form_passes_both_gates(tmp_path):
    def call(written, data=None):
        return Toolbox(write_forms=True).call("write_form", {"form": written, "data": data})

    broken = call({**EXAMPLE_FORM, "layout": [{"widget": "selct", "field": "unit"}]})
    assert "form.layout#1" in paths(broken) and '"select"' in broken["problems"][0]["message"]
    assert paths(call(EXAMPLE_FORM, {"sample": 3})) == ["data.sample"]
    (path := tmp_path / "form.json").write_text(json.dumps(PLAN.to_dict()))
    assert paths(call(str(path))) == paths(call(None)) == ["form"]


SECRET = {"widget": "text", "field": "token", "secret": True}


@pytest.mark.parametrize(
    "item",
    [
        SECRET,
        {"widget": "hologram", "fallback": SECRET},
        {"widget": "text", "field": "token", "fallback": SECRET},
        {"widget": "tabs", "tabs": [{"label": "More", "children": [SECRET]}]},
    ],
)
def test_a_written_form_cannot_ask_for_a_secret(item):
    written = {"title": "Sign in", "answer": record({"token": TEXT}), "layout": [item]}
    result = Toolbox(write_forms=True).call("write_form", {"form": written})
    assert [problem["code"] for problem in result["problems"]] == ["secret"]


def test_an_adapter_without_its_framework_names_the_extra():
    program = """if True:
        import importlib, sys
        absent = "langgraph langchain_core pydantic pydantic_ai agents mcp smolagents distributed"
        sys.modules.update(dict.fromkeys(absent.split()))
        from askforms.agents import Toolbox
        for name in "langgraph pydantic_ai openai_agents mcp smolagents dask".split():
            try:
                importlib.import_module(f"askforms.agents.{name}")
            except ImportError as error:
                print(str(error).split()[-1])
    """
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    extras = ["langgraph", "pydantic-ai", "openai-agents", "mcp", "smolagents", "dask"]
    assert printed.stdout.split() == [f'"askforms[{extra}]"' for extra in extras], printed.stderr
