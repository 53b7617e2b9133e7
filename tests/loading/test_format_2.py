"""Version 2 of form files. `format-2/` is frozen: if it stops opening, so will users' files."""

import json
from pathlib import Path

import jsonschema
import pytest

from askforms import DataError, Form, FormError, ask, load_forms, testing, ui
from askforms.editor.json_schema import form_schema
from support.authored import answered

FROZEN = Path(__file__).with_name("format-2")
DATA = {"runs": [{"id": "a"}, {"id": "b"}]}


def typed_choices(**changes):
    return json.loads((FROZEN / "typed-choices.json").read_text()) | changes


def saved(items):
    form, data = ui.form(items)
    return json.loads(json.dumps(form.to_dict())), data


@pytest.mark.parametrize("name", ["typed-choices.json", "typed-choices.yaml"])
def test_a_stored_file_answers_in_its_own_types(name):
    line = "depth=None | sure=yes | sizes=16, 8 | runs=a:true, b:unsure"
    runs = [{"id": "a", "verdict": True}, {"id": "b", "verdict": "unsure"}]
    wanted = {"depth": None, "sure": True, "sizes": [16, 8], "runs": runs}
    for given in (line, wanted):
        assert json.dumps(answered(FROZEN / name, given, DATA)) == json.dumps(wanted)


def test_typed_choices_are_remembered(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(tmp_path / "answers.jsonl"))
    with testing.answering("depth=None | sizes=8 | runs=a:0.5"):
        first, again = (ask(typed_choices(), DATA, remember="sweep") for _ in range(2))
    assert again == first and again["depth"] is None and again.source == "remembered"


@pytest.mark.parametrize("choices", [[8, 16], [None, 5], [True, False], ["4", 4], ["a", ""]])
def test_choices_keep_their_type_in_a_saved_form(choices):
    items = [
        ui.select("one", choices),
        ui.tabs({"More": ui.multiselect("many", choices)}),
        ui.review_list("calls", ["x"], verdicts=choices),
    ]
    definition, data = saved(items)
    assert definition["askforms"] == 2
    assert Form(definition) == ui.form(items)[0]
    for choice in choices:
        values = {"one": choice, "many": [choice], "calls": [{"id": "x", "verdict": choice}]}
        assert json.dumps(answered(Form(definition), values, data)) == json.dumps(values)


def test_a_form_that_needs_no_addition_is_not_marked():
    items = [ui.select("a", [8, 16]), ui.multiselect("b", ["x"]), ui.review_list("c", ["y"])]
    assert "askforms" not in saved(items)[0]


@pytest.mark.parametrize("marker", [None, 1, "2", True, {"by": "me"}])
def test_an_unmarked_file_that_uses_an_addition_is_told_so(marker):
    with pytest.raises(FormError) as caught:
        Form(typed_choices(askforms=marker))
    assert [p.path for p in caught.value.problems] == ["layout#1", "layout#3", "layout#4"]
    assert '"values" is an addition of askforms. Put "askforms": 2' in str(caught.value)


@pytest.mark.parametrize("marker", [1, "0.1.0", True, {"by": "me"}])
def test_version_1_still_ignores_what_is_no_version(marker):
    assert Form(saved([ui.toggle("a")])[0] | {"askforms": marker}).to_dict()["askforms"] == marker


def test_a_later_version_is_refused_for_that_alone(tmp_path):
    path = tmp_path / "forms.json"
    for document in ({"layout": "new"}, {"forms": {"a": typed_choices()}}):
        path.write_text(json.dumps(document | {"askforms": 3}))
        with pytest.raises(
            FormError, match="is 3, but this askforms reads form files up to"
        ) as got:
            load_forms(path)
        assert len(got.value.problems) == 1


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"6": 6}, '"6" in "values" is not one of the choices'),
        ({"5": [5]}, '"values" must be an object'),
        (["5"], '"values" must be an object'),
    ],
)
def test_values_must_fit_the_choices(values, message):
    form = typed_choices()
    form["layout"][0]["values"] = values
    with pytest.raises(FormError, match=message):
        Form(form)


def test_values_need_choices_that_are_text():
    form = saved([ui.select("n", [8, 16])])[0] | {"askforms": 2}
    form["layout"][0]["values"] = {"8": "eight"}
    with pytest.raises(FormError, match='choices of the type "string"'):
        Form(form)


def test_the_json_schema_knows_the_marker():
    validator = jsonschema.Draft7Validator(form_schema())
    assert validator.is_valid(typed_choices())
    assert not validator.is_valid(typed_choices(askforms=3))


def test_a_saved_form_is_not_asked_without_what_it_showed():
    definition, data = saved([ui.markdown("The policy"), ui.rank("p", ["a", "b"]), ui.code("")])
    with testing.answering(), pytest.raises(DataError, match=r'no data.*"example"') as caught:
        ask(definition)
    assert [problem.path for problem in caught.value.problems] == ["data.markdown", "data.p"]
    with testing.answering(), pytest.raises(DataError, match=r"data\.markdown"):
        ask(definition, {"p": data["p"]})
    assert answered(definition, {}, data) == {"p": ["a", "b"]}
