"""Nested arguments, SQL and code are edited in place, in each framework that lets a person edit."""

import json
from typing import Annotated

import pytest
from pydantic import BaseModel, Field

from askforms import ui
from askforms.agents.approval import approval
from askforms.agents.editors import Code, code_in
from askforms.agents.tool_call import ToolCall
from askforms.core.widgets.layout import all_items
from support.approving import with_edit
from support.authored import untouched
from support.person import person


class Step(BaseModel):
    sql: str
    retries: int = Field(1, le=5)
    weight: Annotated[int, ui.slider] = 1


QUERY = "SELECT *\r\n\tFROM runs"


def widgets(pending):
    return {
        i["field"]: (i["widget"], i.get("lang"))
        for i in all_items(pending.ask.layout)
        if "field" in i
    }


@with_edit
def test_one_entry_is_mended_and_the_rest_runs_as_it_came(call):
    got = []

    def migrate(
        steps: list[Step],
        hook: Annotated[str, ui.using(ui.code_edit, lang="ruby")],
        limits: dict[str, float],
    ) -> str:
        """Run some steps."""
        got.append(([step.model_dump(exclude_unset=True) for step in steps], hook, limits))
        return "Done"

    def edits(pending):
        shown = widgets(pending)
        assert shown["sql"] == ("code-edit", "sql")
        assert shown["arguments_hook"] == ("code-edit", "ruby")
        assert shown["weight"][0] == "slider"
        fields = untouched(pending) | {"decision": "edit"}
        fields["arguments_steps"][1]["retries"] = 9
        assert [p.path for p in pending.submit(fields)] == ["arguments_steps[1].retries"]
        fields["arguments_steps"][1] |= {"retries": 2, "sql": "SELECT 2"}
        assert pending.submit(fields) == []

    steps = [{"sql": QUERY}, {"sql": "DROP TABLE runs", "retries": 3}]
    with person(edits):
        call(migrate, {"steps": steps, "hook": "", "limits": {"b": 2.5, "a": 1}})
    assert got == [([steps[0], {"sql": "SELECT 2", "retries": 2}], "", {"b": 2.5, "a": 1})]


def test_untouched_arguments_are_the_same_json_at_any_depth():
    text = {"type": ["string", "null"]}
    entry = {"type": "object", "properties": {"n": {"type": "number", "default": 5}, "sql": text}}
    schema = {"properties": {"rows": {"type": "array", "items": entry}, "x": {"type": "integer"}}}
    rows = [{"sql": "", "n": 2.0}, {"sql": None}, {}, {"extra": [1], "n": 3, "sql": QUERY}]

    def edits(pending):
        assert pending.submit(untouched(pending) | {"decision": "edit", "arguments_x": 2}) == []

    call = ToolCall("t", {"x": 1, "rows": rows}, ("approve", "edit"), schema)
    with person(edits):
        decision = approval(call, agent=None, timeout=None, unattended=None).ask()
    assert json.dumps(decision.arguments) == json.dumps({"x": 2, "rows": rows})


@pytest.mark.parametrize(
    ("name", "text", "others", "code"),
    [
        ("query", "select id from runs", {}, Code("sql")),
        ("anything", "-- tidy\nDELETE FROM runs", {}, Code("sql")),
        ("code", "print(1)", {}, Code("python")),
        ("code", "let a = 1", {"language": "JavaScript"}, Code("javascript")),
        ("command", "rm -r build", {}, Code("bash")),
        ("content", "a: 1\n", {"path": "conf/app.yaml"}, Code(name="app.yaml")),
        ("query", "cheap flights", {}, None),
        ("message", "Select one from the list", {}, None),
        ("postal_code", "SW1A 1AA", {}, None),
        ("source", "warehouse", {}, None),
    ],
)
def test_code_is_told_from_other_text(name, text, others, code):
    assert code_in(name, text, others) == code
