"""Conditions beyond equality. `cases/when.json` has the rule itself."""

import datetime
import enum
import json
from pathlib import Path

import jsonschema
import pytest

from askforms import FormError, ask, core, ui
from askforms.agents.own_form import description, read_own_form
from askforms.editor.json_schema import form_schema
from askforms.opening import open_ask
from askforms.page.view import build_view
from support.authored import answered, refusals
from support.terminals import attending, in_thread

FROZEN = Path(__file__).parent / "loading" / "format-2" / "conditions.json"
TOOLS = ui.multiselect("a", ["Git", "DVC", "Other"])
SIZE = ui.number("a", integer=True, minimum=1, maximum=10)
ROWS = [{"id": 7, "label": "Git"}, {"id": 9, "label": "Other"}]
DICTS = [{"lr": 0.1}, {"minimum": 4}, "none"]
Colour = enum.Enum("Colour", {"RED": 1, "BLUE": 2})


def stored():
    return json.loads(FROZEN.read_text())


def waiting_for(source, condition):
    return [source, ui.text("b", when={"a": condition})]


@pytest.mark.parametrize(
    ("source", "condition", "shows", "hides"),
    [
        (TOOLS, {"contains": "Other"}, ["Git", "Other"], ["Git"]),
        (TOOLS, {"contains": {"DVC", "Other"}}, ["DVC"], ["Git"]),
        (TOOLS, {"min_items": 2}, ["Git", "DVC"], ["Git"]),
        (TOOLS, {"max_items": 1}, ["Git"], ["Git", "DVC"]),
        (ui.multiselect("a", [0, 8]), {"contains": 0}, [0], [8]),
        (ui.multiselect("a", ["4", 4, None]), {"contains": 4}, [4], ["4", None]),
        (ui.multiselect("a", [4, None]), {"contains": None}, [None], [4]),
        (ui.multiselect("a", Colour), {"contains": Colour.BLUE}, [2], [1]),
        (ui.multiselect("a", [min, max]), {"contains": max}, ["max"], ["min"]),
        (ui.multiselect("a", {"g": "Git", "o": "Other"}), {"contains": "o"}, ["o"], ["g"]),
        (ui.multiselect("a", ROWS), {"contains": 9}, [9], [7]),
        (ui.multiselect("a", ROWS), {"contains": ROWS[1]}, [9], [7]),
        (ui.table_select("a", ROWS, many=True), {"contains": 9}, ["9"], ["7"]),
        (SIZE, {"above": 3}, 4, 3),
        (SIZE, {"minimum": 4, "maximum": 4}, 4, 5),
        (ui.slider("a", maximum=1, multiple_of=0.1), {"below": 0.3}, 0, 0.3),
        (ui.select("a", [1, 2, 5]), {"minimum": 2}, 2, 1),
        (ui.select("a", [1, 5, None, "many"]), {"maximum": 4}, 1, None),
        (ui.date("a"), {"above": datetime.date(2030, 1, 31)}, "2030-02-01", "2030-01-31"),
    ],
)
def test_a_field_is_asked_only_while_its_condition_holds(source, condition, shows, hides):
    items = waiting_for(source, condition)
    assert answered(items, {"a": shows, "b": "x"})["b"] == "x"
    assert list(refusals(items, {"a": shows})) == ["b"]
    assert "b" not in answered(items, {"a": hides, "b": "x"})


def test_a_dict_that_is_one_of_the_choices_is_still_a_value():
    for place, choice in enumerate(DICTS[:2]):
        form = ui.form(waiting_for(ui.select("a", DICTS), choice))[0].to_dict()
        assert form["layout"][1]["when"] == {"a": form["answer"]["properties"]["a"]["enum"][place]}


@pytest.mark.parametrize(
    ("source", "condition", "words"),
    [
        (SIZE, {"contains": 4}, '"contains" is for a list of picks. Write the value itself'),
        (ui.rank("a", ["x", "y"]), {"contains": "x"}, "is no list of picks"),
        (TOOLS, {"contains": "Othr"}, 'never contains "Othr". Did you mean "Other"?'),
        (TOOLS, {"contains": []}, "needs an option"),
        (TOOLS, "Other", 'write {"contains":"Other"}'),
        (TOOLS, {"minimum": 2}, 'Use "contains", "minItems" or "maxItems"'),
        (TOOLS, {"min_items": 4}, "offers only 3"),
        (TOOLS, {"max_items": 0}, "With no picks, no condition holds"),
        (SIZE, {"minimum": 5, "maximum": 4}, 'never meet "minimum" 5 and "maximum" 4'),
        (SIZE, {"above": 3, "below": 4}, "can never meet"),
        (SIZE, {"above": 10}, 'its own "maximum" is 10'),
        (SIZE, {"minimun": 4}, 'Did you mean "minimum"?'),
        (SIZE, {"exclusiveMinimum": 3}, 'Did you mean "above"?'),
        (SIZE, {"more_than": 3}, 'Did you mean "above"?'),
        (SIZE, {"equals": 3}, "write the value itself"),
        (SIZE, {"allOf": [1]}, "not an operator"),
        (SIZE, {"minimum": "4"}, 'needs a number as "minimum", not "4"'),
        (SIZE, {"minimum": True}, "needs a number"),
        (SIZE, {}, "needs a string, number or boolean"),
        (ui.select("a", [1, 5]), {"above": 1, "below": 5}, "It is 1 or 5"),
        (ui.select("a", ["low", "high"]), {"above": 1}, "List the choices"),
        (ui.date("a"), {"minimum": "2030-02-30"}, "needs a date like"),
        (ui.date("a"), {"above": "2030-02-01", "below": "2030-02-02"}, "can never meet"),
    ],
)
def test_nonsense_is_refused_with_its_place_and_the_fix(source, condition, words):
    with pytest.raises(FormError) as refused:
        ui.form(waiting_for(source, condition))
    [problem] = refused.value.problems
    assert problem.message.startswith('ui.text("b")') and words in problem.message


def test_conditions_of_a_group_and_of_its_item_both_hold():
    inner = [ui.text("b", when={"a": {"contains": "DVC"}})]
    items = [TOOLS, ui.group(inner, when={"a": {"contains": "Git"}})]
    for picks in (["Git"], ["DVC"], ["DVC", "Git"]):
        assert ("b" in answered(items, {"a": picks, "b": "x"})) is (len(picks) == 2)
    items = [SIZE, ui.group([ui.text("b", when={"a": [2, 5]})], when={"a": {"above": 3}})]
    assert [n for n in (2, 5, 6) if "b" in answered(items, {"a": n, "b": "x"})] == [5]


def test_each_entry_of_a_list_has_its_own_conditions():
    items = [ui.repeat("rows", waiting_for(ui.multiselect("a", [1, 2]), {"contains": 2}))]
    rows = [{"a": [1], "b": "x"}, {"a": [2], "b": "y"}]
    assert answered(items, {"rows": rows}) == {"rows": [{"a": [1]}, rows[1]]}
    assert ui.form(items)[0].to_dict()["askforms"] == 2


def test_a_hidden_field_meets_no_bound():
    size = ui.number("a", default=0, when={"on": True})
    items = [ui.toggle("on"), *waiting_for(size, {"maximum": 3})]
    assert answered(items, {"on": False, "b": "x"}) == {"on": False}


def test_a_stored_file_is_asked_scripted_and_remembered(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(tmp_path / "answers.jsonl"))
    jsonschema.validate(stored(), form_schema())
    first = answered(FROZEN, "tools=Other | other=Make | size=4 | lead=Ops", remember="team")
    assert list(first) == ["tools", "other", "size", "lead", "since"]
    assert ask(FROZEN, remember="team") == first
    automatic = core.auto_answer(open_ask(FROZEN).ask)
    assert automatic == {"tools": ["Git"], "size": 1, "since": "2024-01-01"}


def test_an_unmarked_file_is_told_what_it_lacks():
    problems = core.check_form({key: v for key, v in stored().items() if key != "askforms"})
    assert [problem.path for problem in problems] == [f"layout#{n}" for n in (2, 3, 5, 7)]
    assert all('Put "askforms": 2 at the top' in problem.message for problem in problems)


def test_editors_mark_a_misspelt_operator():
    form = stored()
    form["layout"][1]["when"] = {"tools": {"contain": "Other"}}
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(form, form_schema())


def test_a_model_is_told_of_them_and_can_write_them():
    assert '{"contains": option}' in description()
    written = {key: stored()[key] for key in ("title", "answer", "layout")}
    assert read_own_form({"form": written})[0].to_dict()["layout"] == written["layout"]


def test_the_projection_and_the_view_spell_them_out():
    opened = open_ask(FROZEN).ask
    text = core.project_form(opened)
    for words in ("tools contains Other", "count of tools ≥ 2", "size > 3, size ≤ 50"):
        assert f"only when {words}" in text
    when = build_view(opened)["items"][4]["when"]
    assert when == [["size", ["3"], "above"], ["size", ["50"], "maximum"]]


def test_a_terminal_asks_what_they_bring_up():
    with attending() as person:
        answer = in_thread(ask, FROZEN)
        person.type("Other", "Make", "4", ":back", "3", "")
        wanted = {"tools": ["Other"], "other": "Make", "size": 3, "since": "2024-01-01"}
        assert answer.result() == wanted
