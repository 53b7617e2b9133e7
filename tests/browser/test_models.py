"""Forms from models and schemas, answered in real JupyterLab."""

from playwright.sync_api import expect

from support.forms import Shown

INSTANCE = """
import enum, hashlib, threading
from typing import Annotated, Literal
from pydantic import AfterValidator, BaseModel, Field
from askforms import ask

def hashed(pin):
    return hashlib.sha256(pin.encode()).hexdigest()

class Access(enum.Flag):
    READ, WRITE, RUN = 1, 2, 4

class Run(BaseModel, arbitrary_types_allowed=True):
    key: str = Field(frozen=True)
    name: str
    pin: Annotated[str, Field(max_length=4), AfterValidator(hashed)]
    access: Access
    layers: list[Literal["conv", "pool"]]
    stop: threading.Event

start = Run(
    key="run-17", name="March", pin="1234", access=Access.READ | Access.RUN,
    layers=["conv", "pool"], stop=threading.Event(),
)
result = ask(Run, start)
"""
SCHEMA = """
from askforms import Form, ask
result = ask(Form.from_schema({
    "title": "Delivery",
    "required": ["by"],
    "properties": {
        "by": {"enum": ["post", "pick up"]},
        "at": {"type": "string", "format": "date-time"},
        "boxes": {"type": "integer", "default": 1},
        "notes": {"type": "array", "items": {"type": "string"}, "default": ["Fragile"]},
    },
    "if": {"properties": {"by": {"const": "post"}}},
    "then": {
        "required": ["postcode"],
        "properties": {"postcode": {"type": "string", "pattern": r"^\\d{5}$"}},
    },
}))
"""


def asked(nb, source):
    nb.start(source)
    form = Shown(nb)
    expect(form.form).to_be_visible(timeout=90_000)
    return form


def test_instance_keeps_all_that_is_not_edited(nb):
    form = asked(nb, INSTANCE)
    expect(form.form).to_contain_text("Key (cannot be changed): run-17")
    form.label("Layers").fill("pool, conv, pool")
    form.submit()
    nb.wait_done()
    assert (
        nb.evaluate("result == start.model_copy(update={'layers': ['pool', 'conv', 'pool']})")
        == "True"
    )


def test_condition_brings_its_field_and_an_emptied_list_stays_empty(nb):
    form = asked(nb, SCHEMA)
    expect(form.label("Postcode")).to_have_count(0)
    form.role("radio", "post").check()
    form.label("Postcode").fill("1")
    assert form.refusal() == ["Postcode must be in the expected format, like 12345"]
    form.label("Postcode").fill("01500")
    form.form.get_by_label("Notes").fill("")
    form.submit()
    nb.wait_done()
    assert nb.evaluate("result == dict(by='post', boxes=1, notes=[], postcode='01500')") == "True"
