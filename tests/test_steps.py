"""`ui.steps` on the Python side. `browser/test_steps.py` has the page."""

import json
from pathlib import Path

import jsonschema
import pytest

from askforms import FormError, ask, core, ui
from askforms.agents.own_form import read_own_form
from askforms.editor.json_schema import form_schema
from askforms.opening import open_ask
from askforms.page.receipt import receipt
from support.authored import answered, refusals
from support.terminals import attending, in_thread
from support.uploading import Uploader

FROZEN = Path(__file__).parent / "loading" / "format-2" / "steps.json"
NAME = ui.text("name")


def wizard():
    return ui.steps(
        {
            "Run": [NAME, ui.select("machine", {"own": "Laptop", "big": "Cluster"})],
            "Cluster": ui.group(
                [ui.callout("Billed by the hour."), ui.text("token", secret=True)],
                when={"machine": "big"},
            ),
            "Training": [ui.callout("Nearly there."), ui.number("epochs", maximum=50, default=10)],
        }
    )


@pytest.mark.parametrize(
    ("items", "words"),
    [
        (lambda: [ui.group([wizard()])], "cannot be inside another item"),
        (lambda: [ui.repeat("runs", [wizard()])], "cannot be inside another item"),
        (lambda: [ui.steps({"All": wizard()})], "cannot be inside another item"),
        (lambda: [wizard(), ui.steps({"More": ui.text("b")})], "only one"),
        (lambda: [ui.steps({"A": NAME, "B": []})], "no items in step 2"),
        (lambda: [ui.steps({" ": NAME})], "needs a label for step 1"),
        (lambda: [ui.steps([NAME])], "give a dict of label to items"),
        (lambda: [ui.steps({"A": ["name"]})], "is not a ui item"),
    ],
)
def test_steps_that_cannot_work_are_refused(items, words):
    with pytest.raises(FormError) as refused:
        ui.form(items())
    [problem] = refused.value.problems
    assert problem.message.startswith("ui.steps(…)") and words in problem.message


def test_a_script_gives_all_steps_at_once_and_the_answer_is_remembered(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(tmp_path / "answers.jsonl"))
    assert list(refusals(wizard(), {"name": "a", "machine": "big"})) == ["token"]
    first = answered(wizard(), {"name": "a", "machine": "own"}, remember="run")
    again = ask(wizard(), remember="run")
    assert again == first == {"name": "a", "machine": "own", "epochs": 10}
    assert again.source == "remembered"


def test_a_stored_file_opens_and_an_unmarked_one_is_told_so():
    form = json.loads(FROZEN.read_text())
    jsonschema.validate(form, form_schema())
    assert answered(FROZEN, "machine=Cluster | gpus=2")["gpus"] == 2
    assert "[steps] Run → Cluster → Training" in core.project_form(open_ask(FROZEN).ask)
    del form["askforms"]
    assert 'Put "askforms": 2' in core.check_form(form)[0].message
    assert read_own_form({"form": form})[0].to_dict()["layout"] == form["layout"]


def test_a_check_of_the_answer_so_far_settles_nothing_and_tells_no_secret():
    calls = []
    pending = open_ask(wizard(), check=calls.append)
    page = Uploader(pending)
    answer = {"name": "a", "machine": "big", "token": "hunter2", "epochs": {"typed": "51"}}
    said = page.request("check", {"answer": answer, "words": True})
    assert [(p["field"], p["message"]) for p in said["problems"]] == [
        ("epochs", "Epochs must be 50 or less")
    ]
    words = {field: worded["text"] for field, worded in said["words"].items()}
    assert words == {"name": "a", "machine": "Cluster", "token": "••••••"}
    answer["epochs"] = {"typed": "5"}
    assert page.request("check", {"answer": answer}) == {"problems": []}
    assert page.request("check", {"answer": [], "words": True})["words"] == {}
    assert (pending.status, calls) == ("open", [])
    assert page.submit(**answer) == []
    assert "Cluster › Token" in receipt(pending)["text/plain"]


def test_a_terminal_has_headings_back_and_a_list_of_the_answers():
    def check(values):
        return {"name": "That name is taken"} if values["name"] == "old" else None

    with attending() as person:
        answer = in_thread(ask, [wizard(), ui.callout("It starts now.")], submit="Go", check=check)
        opening = person.prompt()
        assert "Run · Step 1 of 2" in opening and "Nearly there" not in opening
        person.type("old", "Laptop")
        second = person.prompt()
        assert second.index("Training · Step 2 of 2") < second.index("Nearly there.")
        person.type(":back")
        assert "Run · Step 1" in person.prompt()
        person.type("", "20")
        listed = person.prompt()
        for words in ("It starts now.", "Check your answers", "2) Machine: Laptop", "for “Go”"):
            assert words in listed
        person.type("9")
        assert "✗" in person.prompt()
        person.type(":change 2", "Cluster")
        assert "Cluster · Step 2 of 3" in person.prompt() and "Billed" in person.prompt()
        person.type("hunter2")
        assert "3) Token: ••••••" in person.prompt() and "4) Epochs: 20" in person.prompt()
        person.type("2", "Laptop")
        assert "Token" not in person.prompt()
        person.type("")
        assert "That name is taken" in person.prompt() and "Run · Step 1" in person.prompt()
        person.type("new", "")
        assert answer.result() == {"name": "new", "machine": "own", "epochs": 20}
        assert "hunter2" not in person.raw


def test_a_live_function_works_in_a_step_and_cannot_give_steps():
    cities = {"France": ["Paris", "Lyon"], "Norway": ["Oslo", "Bergen"]}
    city = ui.live(lambda v: ui.select("city", cities[v["country"]]) if "country" in v else None)
    items = ui.steps({"Country": ui.select("country", list(cities)), "City": city})
    with attending() as person:
        answer = in_thread(ask, items)
        person.type("France")
        assert "City · Step 2 of 2" in person.prompt()
        person.type("Lyon", "1", "Norway", "Oslo")
        assert "2) City: Oslo" in person.prompt()
        person.type("")
        assert answer.result() == {"country": "Norway", "city": "Oslo"}
    assert "Put ui.live inside a step" in refusals([ui.live(lambda _: wizard())], {})[""]
