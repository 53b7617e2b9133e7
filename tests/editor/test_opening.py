import contextlib
import dataclasses
import io
import json
from pathlib import Path
from typing import TypedDict

import ipywidgets
import pandas as pd
import pytest
from PIL import Image
from pydantic import BaseModel, SecretStr, field_validator

from askforms import DataError, Declined, Form, ask, examples, playground, testing, ui
from askforms.editor.writing import write


@pytest.fixture
def start(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    with contextlib.ExitStack() as stack:
        yield lambda *given: stack.enter_context(contextlib.closing(playground(*given)))


def notes(editor):
    assert editor._report["works"], editor._report["marks"]
    return [m["message"] for m in editor._report["marks"] if "nobody there" not in m["message"]]


def example(editor):
    return editor.form.to_dict()["example"]


class Model(BaseModel):
    epochs: int = 3

    @field_validator("epochs")
    @classmethod
    def even(cls, epochs):
        return epochs


@dataclasses.dataclass
class Plain:
    epochs: int = 3


class Typed(TypedDict):
    epochs: int


def train(epochs: int = 3): ...


SLIDER = examples.definition("slider")
ITEMS = [ui.markdown("Long. " * 500), ui.table([{"n": n} for n in range(40)]), ui.text("name")]


@pytest.mark.parametrize(
    "given",
    [
        (Form(SLIDER), SLIDER["example"] | {"best": 0.9}),
        (SLIDER, SLIDER["example"] | {"best": 0.9}),
        (examples.path("slider"), SLIDER["example"] | {"best": 0.9}),
        (ITEMS,),
        (ui.text("name"),),
        (ui.form(ITEMS, title="Mine"),),
        ui.form(ITEMS),
        (Model,),
        (Model, Model(epochs=8)),
        (Form.from_model(Model), {"epochs": 8}),
        (Form.from_schema({"properties": {"port": {"type": "integer"}}}), {"port": 8}),
        (Plain, Plain(8)),
        (Typed, {"epochs": 8}),
        (train, {"epochs": 8}),
        ([ui.markdown("Above"), Model, ui.code("below")], {"epochs": 8}),
    ],
)
def test_it_shows_what_ask_would(given, start):
    editor = start(*given)
    with testing.answering(Declined()) as asked, pytest.raises(Declined):
        ask(*given)
    shown = editor._preview.ask
    assert (shown.title, shown.layout) == (asked[0].title, asked[0].layout)
    assert (shown.data, shown.answer_schema) == (asked[0].data, asked[0].answer_schema)


def test_a_form_of_items_opens_with_all_their_data(start):
    editor = start(ui.form(ITEMS, id="mine")[0])
    assert (len(example(editor)["table"]), editor.form.id, notes(editor)) == (40, "mine", [])


def test_data_takes_the_place_of_a_files_example_in_the_editor_only(start):
    text = "# Mine\n" + write(SLIDER, "yaml") + "# The end\n"
    Path("mine.yaml").write_text(text)
    editor = start("mine.yaml", SLIDER["example"] | {"best": 0.9})
    assert editor.text.startswith(text[: text.index("example:")])
    assert editor.text.endswith("\n# The end\n")
    assert (example(editor)["best"], Path("mine.yaml").read_text()) == (0.9, text)
    assert "keeps its own until you save" in notes(editor)[0]


def test_data_that_cannot_be_used_is_said(start):
    Path("set.json").write_text(json.dumps({"forms": {"a": SLIDER, "b": SLIDER}}))
    for form in ("set.json", "absent.json", SLIDER | {"version": 0}):
        assert "is not used" in start(form, {"best": 1})._report["marks"][-1]["message"]
    with pytest.raises(DataError, match=r"data\.best"):
        start(SLIDER, SLIDER["example"] | {"best": "high"})
    with pytest.raises(TypeError, match="needs a form"):
        start(None, {})
    with pytest.raises(TypeError, match="carry their own data"):
        start(ITEMS, {})


def test_pictures_and_frames_in_memory_are_shown(start):
    Image.new("RGB", (4, 4), "green").save("own.png")
    Image.new("RGB", (4, 4), "white").save("../far.png")
    pictures = [Image.new("RGB", (4, 4), colour) for colour in ("red", "blue")]
    frame = pd.DataFrame({"x": [1.5, None], "day": pd.to_datetime(["2027-01-01", "2027-01-02"])})
    paths = [Path("own.png").resolve(), Path("../far.png")]
    items = [ui.image(pictures[0]), ui.gallery([pictures[1], *paths]), ui.table(frame)]
    editor = start(items)
    shown = editor._preview.ask
    colours = [Image.open(io.BytesIO(shown.read_file(n))).getpixel((0, 0)) for n in range(4)]
    assert colours == [(255, 0, 0), (0, 0, 255), (0, 128, 0), (255, 255, 255)]
    assert shown.data["table"][0]["x"] == 1.5
    assert notes(editor) == [
        "Files that were in memory or in another folder have copies in sample-files/."
    ]
    assert start(items).text == editor.text
    assert len(list(Path("sample-files").glob("*/*"))) == 3


def test_long_data_is_cut_with_a_note_that_lasts_as_long_as_the_cut(start):
    frame = pd.DataFrame({"n": range(50_000), "name": "dock"})
    editor = start([ui.table(frame), ui.code("line\n" * 40_000), ui.json(list(range(3000)))])
    rows, code, numbers = example(editor).values()
    assert len(numbers["value"]) == 3000
    assert notes(editor) == [
        f"example.{name} has only the first {part}. Pass all the data when you ask the form."
        for name, part in [
            ("table", f"{len(rows):,} of its 50,000 entries"),
            ("code", f"{len(code):,} of its 200,000 characters"),
        ]
    ]
    editor.text = editor.text.replace("dock", "mine")
    assert len(notes(editor)) == 1


def test_a_long_table_to_edit_is_cut_too(start):
    editor = start(ui.table_edit("rows", pd.DataFrame({"n": range(50_000), "name": "dock"})))
    assert 100 <= editor._preview.ask.inputs["rows"].sheet.count < 50_000
    assert any("has only the start" in note for note in notes(editor))


def test_long_data_stays_whole_if_the_form_needs_it(start):
    text = "word " * 30_000
    mark = {"start": len(text) - 5, "end": len(text) - 1, "label": "a"}
    editor = start(ui.spans("names", text, labels=["a"], default=[mark]))
    assert (text in example(editor).values(), notes(editor)) == (True, [])


def test_what_only_python_can_hold_is_said_in_its_place(start):
    def cities(values):
        raise AssertionError("never called")

    editor = start(
        [
            ui.toggle("go"),
            ui.embed(ipywidgets.IntSlider(3), field="level", when={"go": True}),
            ui.text("why", when={"level": 3}),
            ui.group([ui.live(cities)]),
            ui.text("street", when={"city": "Oslo"}),
        ]
    )
    form = editor.form.to_dict()
    _, embedded, why, group, street = form["layout"]
    assert (embedded["title"].startswith("ui.embed"), embedded["when"]) == (True, {"go": True})
    assert "conditions on its value are left out" in embedded["text"]
    assert "when" not in why
    assert group["children"][0]["title"] == "ui.live(cities) is left out."
    assert "waits for a field of ui.live" in street["text"]
    assert (list(form["answer"]["properties"]), form["example"]) == (["go", "why"], {})
    assert "cannot hold its validators" in notes(start(Model))[0]
    assert "plain values" in notes(start(ui.table_edit("rows", pd.DataFrame({"n": [1]}))))[0]
    assert notes(start(ui.select("size", [1, "two"]))) == []


class Account(BaseModel):
    name: str
    token: SecretStr = SecretStr("hunter2")
    helpers: list["Account"] = []


def with_secret_from_data():
    form = ui.form([ui.text("token", secret=True)])[0].to_dict()
    form["answer"]["properties"]["token"]["defaultFrom"] = "data.key"
    form["data"] = {
        "type": "object",
        "required": ["key"],
        "properties": {"key": {"type": "string"}},
    }
    return form | {"example": {"key": "hunter2"}}


SECRET = ui.form([ui.text("token", secret=True)])[0].to_dict()
SECRET["answer"]["properties"]["token"]["default"] = "hunter2"


def with_secrets_in_a_tree():
    form = ui.form([ui.repeat("all", [ui.text("token", secret=True)])])[0].to_dict()
    form["layout"][0]["anchor"] = "tree"
    form["layout"][0]["children"].append({"widget": "repeat", "field": "more", "like": "tree"})
    node = form["answer"]["properties"]["all"]
    node["items"]["properties"]["more"] = {"type": "array", "items": {"type": "object"}}
    node["items"]["properties"]["token"]["default"] = "hunter2"
    node["default"] = [{"token": "hunter2-b", "more": [{"token": "hunter2-c"}]}]
    return form


def test_a_models_secrets_are_not_in_the_text(start):
    inner = Account(name="c", token="hunter2-c")
    for given in (None, Account(name="a", token="hunter2-a", helpers=[inner])):
        assert "hunter2" not in json.dumps(start(Account, given).get_state())


@pytest.mark.parametrize(
    "given",
    [
        (SECRET,),
        (Form(SECRET),),
        (SECRET, {}),
        (with_secrets_in_a_tree(),),
        (with_secret_from_data(),),
        (with_secret_from_data(), {"key": "hunter2-b"}),
    ],
)
def test_no_secret_is_in_the_text(given, start):
    editor = start(*given)
    assert any("secret" in note for note in notes(editor))
    assert "hunter2" not in json.dumps([editor.get_state(), editor._preview.widget.get_state()])
