import json
from pathlib import Path

import pytest

from askforms import Declined
from askforms.core import CATALOG
from askforms.editor.calling import call_for
from askforms.editor.inserting import insert_widget
from askforms.editor.starters import starter
from askforms.editor.writing import write
from askforms.testing import answering


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def asked_by(cell):
    with answering(Declined()) as asked, pytest.raises(Declined):
        exec(cell, {})
    return asked[0]


@pytest.mark.parametrize("widget", CATALOG)
def test_the_call_asks_the_saved_form_with_its_example(widget, tmp_path):
    text, _ = insert_widget(write(starter("blank"), "json"), "json", widget, root=tmp_path)
    Path("it's.json").write_text(text)
    example = json.loads(text)["example"]
    assert asked_by(call_for("it's.json", None, example)).data == example


def test_the_call_picks_the_form_of_a_set():
    forms = {"a": starter("blank"), "b": starter("approval")}
    Path("set.yaml").write_text(write({"forms": forms}, "yaml"))
    assert asked_by(call_for("set.yaml", "b", forms["b"]["example"])).form == "b"


@pytest.mark.parametrize("value", [list(range(9000)), 10**5000], ids=["long", "huge"])
def test_an_example_too_long_to_show_is_given_by_its_keys(value):
    assert "data = {'rows': ...}" in call_for("form.json", None, {"rows": value})
