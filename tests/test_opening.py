import json
import pickle

import pytest
from IPython.core.formatters import DisplayFormatter
from pydantic import BaseModel

from askforms import Form, FormError, ui
from askforms.opening import open_ask
from support.authored import answered

ITEMS = [ui.markdown("Hello"), ui.text("name")]


class Run(BaseModel):
    name: str


def test_every_kind_of_form_is_asked(tmp_path):
    form, data = ui.form(ITEMS)
    path = tmp_path / "run.json"
    path.write_text(json.dumps(form.to_dict()))
    for kind in (form, form.to_dict(), path, str(path)):
        assert answered(kind, "x", data) == {"name": "x"}
    for kind in (ITEMS, tuple(ITEMS), ITEMS[1], (form, data)):
        assert answered(kind, "x") == {"name": "x"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((3,), "form must be a Form"),
        ((dict,), "not the class dict"),
        ((Run(name="x"),), r"ask\(Run, instance\)"),
        ((ITEMS, {"a": 1}), "carry their own data"),
    ],
)
def test_anything_else_is_a_clear_error(arguments, message):
    with pytest.raises(TypeError, match=message):
        open_ask(*arguments)


def test_schema_given_as_a_form_is_recognised():
    with pytest.raises(FormError, match=r"Form\.from_schema"):
        open_ask(Run.model_json_schema())


def test_form_is_a_value():
    form, _ = ui.form(ITEMS, title="Greet")
    form.to_dict()["layout"].clear()
    assert len({form, pickle.loads(pickle.dumps(form)), Form(form.to_dict())}) == 1
    assert form != Form(form.to_dict(), id="other")


def test_form_shows_its_projection_outside_a_notebook():
    bundle, _ = DisplayFormatter().format(ui.form(ITEMS, title="Greet")[0])
    assert bundle["text/plain"].startswith("Greet\n\nHello\n\n1. Name {name}")
