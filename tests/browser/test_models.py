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
    form.role("button", "Add entry").click()
    form.role("radio", "pool").last.check()
    form.submit()
    nb.wait_done()
    assert (
        nb.evaluate("result == start.model_copy(update={'layers': ['conv', 'pool', 'pool']})")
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


DEEP = """
import datetime as dt
from dataclasses import dataclass, field
from typing import Annotated, Literal
from askforms import ask, ui

@dataclass
class Retry:
    attempts: Annotated[int, ui.using(ui.slider, maximum=10)] = 3

@dataclass
class Step:
    name: str
    on_failure: Retry | Literal["stop"] = "stop"
    then: list["Step"] = field(default_factory=list)

    def __post_init__(self):
        if " " in self.name:
            raise ValueError("name must not have a space")

@dataclass
class Pipeline:
    steps: list[Step]
    limits: dict[str, float]
    window: tuple[dt.date, dt.date]
    skip: list[dt.date]
    notify: bool | None = None

day = dt.date(2027, 3, 1)
steps = [Step("load", Retry(), [Step("clean")]), Step("train")]
start = Pipeline(steps, {"hours": 2.0, "gpus": 4}, (day, day), [day])
result = ask([ui.markdown("Check the **nightly** run."), Pipeline], start)
"""


def test_deep_dataclass_is_mended_in_place(nb):
    form = asked(nb, DEEP)
    names = form.role("textbox", "Name")
    names.nth(1).fill("de dupe")
    [problem] = form.refusal()
    assert problem.endswith("Name must not have a space")
    expect(names.nth(1)).to_have_attribute("aria-invalid", "true")
    names.nth(1).fill("dedupe")
    form.role("button", "Add step").last.click()
    names.last.fill("report")
    form.role("textbox", "Key").first.fill("days")
    form.submit()
    nb.wait_done()
    steps = "[Step('load', Retry(), [Step('dedupe')]), Step('train'), Step('report')]"
    expected = f"Pipeline({steps}, {{'days': 2.0, 'gpus': 4}}, (day, day), [day])"
    assert nb.evaluate(f"repr(result) == repr({expected})") == "True"
