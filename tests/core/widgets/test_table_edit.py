"""`table-edit` in form files and among `ui` items, where the answer is a list of dicts."""

import json
import pickle
import random
from typing import Annotated

import pandas as pd
import pytest
from pydantic import BaseModel, Field

from askforms import AnswerError, DataError, Form, FormError, ask, examples, testing, ui
from askforms.agents import Toolbox
from askforms.core import project_form
from askforms.core.widgets.editing.alignment import aligned
from support.table_edits import edited

FORM = examples.definition("table-edit")
DOCKS = FORM["example"]["proposed"]


def asking(data=FORM["example"], **keys):
    return lambda: ask({**FORM, "layout": [FORM["layout"][0] | keys]}, data)["docks"]


def test_a_form_file_answers_with_the_rows():
    def act(page):
        page.type(1, "places", "300").type(3, "area", None).row("b3", True).row(4, False)
        page.row("n1", -0.5).type("n1", "name", "Pier").type("n1", "code", "D0")
        assert page.submit() == [(0, "places", "Places in row 1 must not be empty")]
        assert page.type("n1", "places", "0").submit()[0][2] == "Places in row 1 must be 1 or more"
        page.type("n1", "places", "8")

    got, page = edited(asking(), act)
    original = FORM["example"]["original"]
    pier = {"name": "Pier", "code": "D0", "places": 8}
    assert got == [pier, DOCKS[0], DOCKS[1] | {"places": 300}, *original[2:]]
    assert "Row 3 (Ferry Terminal), Places: 30 → 300 (as before the proposal)" in page.receipt()
    with testing.answering({}, {"docks": got}):
        assert (asking()(), asking()()) == (DOCKS, got)


def test_cells_that_break_the_schema_are_marked_and_other_keys_are_only_shown():
    rows = [{"name": "", "code": 7, "places": "12", "why": "new"}, {**DOCKS[0], "places": "many"}]

    def act(page):
        assert page.column("why")["readonly"]
        assert [flag[2] for flag in page.item["flags"]] == [
            "Dock must not be empty",
            "Places must be a whole number",
        ]
        assert [problem[:2] for problem in page.submit()] == [(0, "name"), (1, "places")]
        page.type(0, "name", "Pier").row(1, False)

    got, _ = edited(asking({"proposed": rows, "original": rows}), act)
    assert got == [{"name": "Pier", "code": "7", "places": 12}]


def test_a_script_cannot_change_a_read_only_cell():
    with pytest.raises(AnswerError, match=r"docks\[0\].code: Code in row 1 cannot be changed"):  # noqa: SIM117
        with testing.answering({"docks": [DOCKS[0] | {"code": "X"}, *DOCKS[1:]]}):
            asking()()


def test_a_table_that_could_not_be_shown_is_refused_first():
    with pytest.raises(DataError, match=r'no column "cod" for "readonly" \(did you mean "code"'):
        asking(readonly=["cod"])()
    with pytest.raises(FormError, match=r'before "data\.originl" is not in the data schema'):
        asking(before="data.originl")()
    with pytest.raises(DataError, match="columns, over the limit of 1,000"):
        asking({"proposed": [{str(n): n} for n in range(3000)], "original": []})()


def test_a_model_can_write_one():
    anything = {"type": "array", "items": {"type": "object"}}
    form = {
        "title": "Are these right?",
        "data": {"type": "object", "properties": {"rows": anything}},
        "answer": {"type": "object", "properties": {"rows": anything}},
        "layout": [{"widget": "table-edit", "field": "rows", "bind": "data.rows"}],
    }
    rows = [{"a": 1, "b": None, "c": ""}, {"a": 2, "b": [1]}]
    toolbox = Toolbox({}, write_forms=True)
    assert "table-edit" in json.dumps(toolbox.specs("portable"))
    result, _ = edited(
        lambda: toolbox.call("write_form", {"form": form, "data": {"rows": rows}}),
        lambda page: page.type(1, "a", "3"),
    )
    assert result["values"] == {"rows": [rows[0], {"a": 3, "b": [1]}]}


def test_among_other_items_a_frame_gives_dicts_with_its_named_index():
    frame = pd.DataFrame({"at": pd.to_datetime(["2027-03-01"])}, pd.Index(["p1"], name="id"))
    items = [
        ui.select("size", [8, "auto"], default=8),
        ui.group([ui.table_edit("rows", frame)]),
        ui.table_edit("hidden", [{"a": 1}], when={"size": "auto"}),
    ]
    wanted = {"size": 8, "rows": [{"id": "p1", "at": pd.Timestamp("2027-03-02")}]}
    for form in (items, pickle.loads(pickle.dumps(ui.form(items)))):
        with testing.answering(wanted):
            assert ask(form) == wanted


def test_a_table_of_python_values_cannot_be_in_an_entry():
    with pytest.raises(FormError, match="cannot be part of an entry"):
        ui.form([ui.repeat("sheets", [ui.table_edit("rows", DOCKS)])])


def test_a_field_of_a_model_can_name_it():
    class Dock(BaseModel):
        places: int = Field(ge=1)

    class Plan(BaseModel):
        docks: Annotated[list[Dock], ui.table_edit] = [Dock(places=8), Dock(places=9)]

    def act(page):
        assert "must be 1 or more" in page.type(1, "places", "0").submit()[0][-1]
        page.type(1, "places", "12").row(0, False)

    assert edited(lambda: ask(Plan), act)[0] == Plan(docks=[Dock(places=12)])


def test_a_form_of_items_previews_a_part_of_its_table():
    rows = [{f"c{n}": row * n for n in range(8)} for row in range(30)]
    form, _ = ui.form([ui.table_edit("rows", rows[1:], before=rows[::-1])])
    assert "c0 | c1" in project_form(Form(form.to_dict())._example())


def test_rows_are_recognised_after_edits_deletions_and_insertions():
    for seed in range(200):
        chance = random.Random(seed)
        old = [(f"id{n}", chance.randrange(3), chance.random(), "same") for n in range(30)]
        new, wanted = [], {}
        for position, row in enumerate(old):
            if chance.random() < 0.1:
                continue
            wanted[len(new)] = position
            column = chance.randrange(8)
            new.append(tuple("edited" if n == column else cell for n, cell in enumerate(row)))
        assert aligned(old, new, moves=False) == wanted
        assert aligned(new, old, moves=False) == {k: n for n, k in wanted.items()}
