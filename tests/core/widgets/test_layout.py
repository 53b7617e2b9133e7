import json
from pathlib import Path

import pytest

from askforms import core
from askforms.core.values.numbers import parse_number

CASES = json.loads((Path(__file__).parents[2] / "cases" / "when.json").read_text("utf-8"))
NUMBER = core.Ask.from_dict(
    {
        "answerSchema": {"type": "object", "properties": {"a": {"type": "number"}}},
        "layout": [{"widget": "number", "field": "a"}],
    }
)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_when(case):
    when, values = case["when"], case.get("values")
    if values is None:
        # The text of a number field. Such a case has its bounds as text too.
        when = {"a": {name: parse_number(text) for name, text in when["a"].items()}}
        values = {"a": NUMBER.inputs["a"].from_page({"typed": case["typed"]["a"]})}
    assert core.when_holds(when, values) is case["holds"]


def test_the_fourth_candidate_is_the_last():
    entry = text = {"widget": "text"}
    for _ in range(3):
        entry = {"widget": "number", "requires": {"askCatalog": 2}, "fallback": entry}
    assert core.effective_item(entry) is text
    assert core.effective_item({"widget": "lasso", "fallback": entry}) is None


def test_the_walk_counts_every_entry_and_gathers_conditions():
    inner = {"widget": "text", "when": {"b": True, "a": [2, 3]}}
    tabs = {"widget": "tabs", "tabs": [{"label": "One", "children": [inner]}]}
    layout = [{"widget": "columns", "when": {"a": [1, 2]}, "columns": [[None], [tabs]]}]
    assert [(address, when) for address, _, when in core.walk(layout)] == [
        ("layout#1", {"a": [1, 2]}),
        ("layout#3", {"a": [1, 2]}),
        ("layout#4", {"a": [2], "b": True}),
    ]


def test_conditions_that_exclude_each_other_never_hold():
    child = {"widget": "text", "when": {"a": 2}}
    *_, (_, _, when) = core.walk([{"widget": "group", "when": {"a": 1}, "children": [child]}])
    assert not core.when_holds(when, {"a": 1}) and not core.when_holds(when, {"a": 2})
