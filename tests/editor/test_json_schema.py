import json
from importlib.resources import files

import pytest
from jsonschema import Draft7Validator

from askforms import examples
from askforms.core import check_form
from askforms.editor.json_schema import form_schema
from askforms.editor.starters import STARTERS, starter

SHIPPED = json.loads((files("askforms") / "form.schema.json").read_text("utf-8"))
VALIDATOR = Draft7Validator(SHIPPED)


def with_item(item):
    form = starter("approval")
    return {**form, "layout": [*form["layout"], item]}


def test_shipped_schema_is_what_the_generator_gives():
    Draft7Validator.check_schema(SHIPPED)
    assert form_schema() == SHIPPED, "Build it again, with scripts/setup."


def test_every_example_and_starter_is_accepted_alone_and_in_a_set():
    forms = {name: examples.definition(name) for name in examples.names()}
    forms |= {name: starter(name) for name in STARTERS}
    for form in forms.values():
        VALIDATOR.validate({"$schema": "form.schema.json", **form})
    VALIDATOR.validate({"forms": forms})
    assert not VALIDATOR.is_valid({"forms": {"Not an id": starter("blank")}})


@pytest.mark.parametrize(
    "newer", [{"widget": "lasso"}, {"widget": "callout", "requires": {"askCatalog": 2}}]
)
def test_newer_widget_is_accepted_with_a_fallback(newer):
    form = with_item({**newer, "glow": True, "fallback": {"widget": "callout"}})
    assert check_form(form) == []
    VALIDATOR.validate(form)


@pytest.mark.parametrize(
    "form",
    [
        with_item({"widget": "calout"}),
        with_item({"widget": "callout", "rows": 3}),
        with_item({"widget": "diff"}),
        with_item({"widget": "diff", "bind": "patch"}),
        with_item({"widget": "group", "children": [{"widget": "text"}]}),
        with_item({"widget": "callout", "when": {"verdict": []}}),
        {**starter("blank"), "title": " "},
        {**starter("blank"), "layout": []},
        {**starter("blank"), "data": {"type": "string"}},
        *(
            {**starter("blank"), side: {"type": "object", "properties": {"x": node}}}
            for side, node in [
                ("answer", {"type": "file"}),
                ("answer", {"type": "string", "minimum": 1}),
                ("answer", {"type": "array"}),
                ("data", {"type": "string", "defaultFrom": "data.x"}),
            ]
        ),
    ],
)
def test_common_mistake_is_refused_as_gate_1_refuses_it(form):
    assert check_form(form)
    assert not VALIDATOR.is_valid(form)
    assert not VALIDATOR.is_valid({"forms": {"one": form}})
