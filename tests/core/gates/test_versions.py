"""Widgets and shapes of answer that only a form marked `"askforms": 2` has.

They are tried on widgets made for the purpose, so that no rule rests on one of the catalog's.
"""

import copy
import json

import jsonschema
import pytest

from askforms import Form, FormError, examples
from askforms.agents.own_form import read_own_form
from askforms.authoring.compile import compile_items
from askforms.authoring.items import Call
from askforms.core import Ask, check_form, collect_answer, prepare, project_form
from askforms.core.messages.message import say
from askforms.core.schema.validation import Fault
from askforms.core.widgets import layout, registry
from askforms.core.widgets.definition import Widget
from askforms.core.widgets.kinds.base import Input, of_type
from askforms.core.widgets.kinds.records import Records, records_with
from askforms.editor.inserting import insert_widget
from askforms.editor.json_schema import form_schema
from askforms.editor.judging import parse
from askforms.editor.starters import starter
from askforms.editor.writing import write
from askforms.opening import open_ask
from askforms.page.session import PageSession
from support.authored import answered

POINT = {"type": "object", "required": ["x"], "properties": {"x": {"type": "integer"}}}
POINTS = {"type": "array", "items": POINT}


class Pins(Records):
    def record_faults(self, record, at):
        if record["x"] == 13:
            yield Fault((*at, "x"), "unlucky", POINT, 13, wording=say("own", text="Not 13"))


@pytest.fixture(autouse=True)
def pin(monkeypatch):
    answers = (records_with(Pins, "x"), *of_type(Input, "object"))
    widget, known = (
        Widget(name="pin", description="", since=2, answers=answers),
        registry._definition,
    )
    monkeypatch.setattr(registry, "_definition", lambda n: widget if n == "pin" else known(n))
    for module in (registry, layout):
        monkeypatch.setattr(module, "NAMES", module.NAMES | {"pin"})


def form(schema, *, marked=True, **keys):
    return {
        **({"askforms": 2} if marked else {}),
        "version": 1,
        "title": "Where?",
        "data": {"type": "object", "properties": {}},
        "answer": {"type": "object", "required": ["at"], "properties": {"at": schema}},
        "layout": [{"widget": "pin", "field": "at", **keys}],
        "example": {},
    }


def test_an_unmarked_form_takes_the_fallback_everywhere():
    fallback = {"widget": "pin", "fallback": {"widget": "text", "field": "at"}}
    written = form({"type": "string"}, marked=False, zoom=3, values=7, fallback=fallback)
    written["layout"] = [{"widget": "group", "children": written["layout"]}]
    before = copy.deepcopy(written)
    assert answered(written, "at=here") == {"at": "here"}
    assert Form(written).to_dict() == written == before
    assert jsonschema.Draft7Validator(form_schema()).is_valid(written)
    sent = Ask.from_dict(json.loads(json.dumps(prepare(written, {}).to_dict())))
    assert sent.inputs["at"].item["widget"] == "text"


def test_without_a_fallback_it_is_told_to_mark_the_form():
    problem = check_form(form(POINTS, marked=False))[0]
    assert problem.code == "unknown-widget"
    assert '"pin" is an addition of askforms. Put "askforms": 2 at the top' in problem.message


def test_a_marked_form_draws_the_widget_and_not_its_fallback():
    written = form(POINTS, fallback={"widget": "text", "field": "at"})
    assert prepare(written, {}).inputs["at"].item["widget"] == "pin"


def test_builders_models_and_the_playground_mark_a_form_by_themselves(monkeypatch):
    built = compile_items([Call("pin", "at").item(POINTS)])
    assert built.definition.content["askforms"] == 2
    own, _ = read_own_form({"form": form(POINTS, marked=False)})
    assert answered(own, {}) == {"at": []}
    monkeypatch.setattr(examples, "definition", lambda _: form(POINTS))
    for syntax in ("json", "yaml"):
        text = write(starter("blank"), syntax)
        for _ in range(2):
            text, _ = insert_widget(text, syntax, "pin")
        assert check_form(parse(text, syntax)) == []


def test_records_need_no_id_and_may_be_equal():
    points = [{"x": 1}, {"x": 2}, {"x": 2}]
    assert answered(form(POINTS), {"at": points}) == {"at": points}
    assert answered(form(POINTS), f"at={json.dumps(points)}") == {"at": points}
    assert "list of {x}, as JSON" in project_form(prepare(form(POINTS), {}))


def test_a_problem_reaches_the_page_with_its_place():
    def refusals(points):
        heard = []
        session = PageSession(open_ask(form(POINTS), check=lambda _: {"at[0].x": "Too far"}))
        session.listen(lambda message, _: heard.append(message))
        session.receive({"kind": "submit", "id": 1, "answer": {"at": points}})
        return [(p["location"], p["message"]) for p in heard[-1]["problems"]]

    assert refusals([{"x": 1}, {"x": "a"}, {"x": 13}]) == [
        (["at", 1, "x"], "The x for entry 2 of “at” must be a whole number"),
        (["at", 2, "x"], "Not 13"),
    ]
    assert refusals([{"x": 1}]) == [(["at", 0, "x"], "Too far")]


def test_an_object_with_no_properties_holds_any_json():
    value = {"a": [None, {"b": ""}], "c": 1.0}
    assert json.dumps(answered(form({"type": "object"}), {"at": value})["at"]) == json.dumps(value)


def nested(levels):
    schema, value = {"type": "integer"}, "deep"
    for _ in range(levels - 1):
        schema, value = {"type": "object", "properties": {"a": schema}}, {"a": value}
    return schema, value


def test_schemas_nest_to_the_stated_depth():
    schema, value = nested(40)
    Form(form(schema))
    [problem] = collect_answer(prepare(form(schema), {}), {"at": value}).problems
    assert problem.location == ("at", *["a"] * 39)
    with pytest.raises(FormError, match="nested 40 levels deep at most"):
        Form(form(nested(41)[0]))
    with pytest.raises(FormError, match='or 40 with "askforms": 2'):
        Form(form(nested(4)[0], marked=False))
