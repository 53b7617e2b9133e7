"""Forms written in Python, answered in real JupyterLab."""

from playwright.sync_api import expect

from support.forms import Shown, shown

SETTINGS = """
from askforms import ask, ui
result = ask([
    ui.text("run_name"), ui.select("model", ["small", "large"]), ui.date("start"),
    ui.number("epochs", integer=True, default=10), ui.slider("dropout", maximum=1, default=0.1),
    ui.multiselect("seeds", [0, 1, 2]), ui.toggle("shuffle"), ui.textarea("notes", required=False),
], title="Training settings")
"""
REVIEW = """
import pandas as pd
from askforms import review
frame = pd.DataFrame({"sensor": ["Roof", "Cellar"] * 100, "reading": range(200), "lost": None})
frame.index = [n // 2 for n in range(200)]
result = review("Keep these readings?", frame, verdicts=["keep", "drop"], default="keep")
"""
FIGURES = """
from matplotlib.figure import Figure
from askforms import choose
figures = [Figure(figsize=(3, 2)) for _ in range(12)]
for power, figure in enumerate(figures, 1):
    figure.add_subplot(title=f"Degree {power}").plot([(x / 9) ** power for x in range(10)])
result = choose("Which fit is best?", figures)
"""
MODEL = '''
import datetime as dt
from typing import Literal
from pydantic import BaseModel, Field, SecretStr, model_validator
from askforms import ask

class Window(BaseModel):
    start: dt.date
    end: dt.date

    @model_validator(mode="after")
    def in_order(self):
        if self.end < self.start:
            raise ValueError("end must not be before start")
        return self

class Folder(BaseModel):
    kind: Literal["folder"]
    path: str

class Bucket(BaseModel):
    kind: Literal["bucket"]
    token: SecretStr

class Retry(BaseModel):
    times: int = 3

class Export(BaseModel):
    """Copies readings out of the warehouse."""
    name: str = Field(description="Shown in the list of exports")
    window: Window
    target: Folder | Bucket = Field(discriminator="kind")
    sample: float = Field(0.5, gt=0, le=1)
    at: dt.datetime = dt.datetime(2027, 3, 1, 12, tzinfo=dt.UTC)
    tags: list[str] | None = None
    retry: Retry | None = None
    weights: dict[str, float] = {}

result = ask(Export, {"name": "March", "window": {"start": "2027-03-05", "end": "2027-03-01"}})
'''


def asked(nb, source):
    nb.start(source)
    form = Shown(nb)
    expect(form.form).to_be_visible(timeout=90_000)
    return form


def test_settings_form_of_eight_fields(nb):
    form = asked(nb, SETTINGS)
    form.role("textbox", "Run name").fill("baseline")
    form.form.get_by_text("large", exact=True).click()
    form.label("Start").fill("2027-03-01")
    form.form.get_by_text("2", exact=True).click()
    form.submit()
    nb.wait_done()
    assert nb.evaluate("result") == repr(
        {"run_name": "baseline", "model": "large", "start": "2027-03-01", "epochs": 10}
        | {"dropout": 0.1, "seeds": [2], "shuffle": False}
    )


def test_review_of_a_frame_is_joined_back_on_its_index(nb):
    form = asked(nb, REVIEW)
    expect(form.form).to_contain_text("sensor: Cellar · reading: 3 · lost: —")
    form.form.locator("label", has_text="drop").nth(3).click()
    form.submit()
    nb.wait_done()
    assert nb.evaluate("result.query('verdict == \"drop\"').reading.to_dict()") == "{1: 3}"
    assert nb.evaluate("result.index.equals(frame.index)") == "True"


def test_one_of_twelve_figures_is_picked(nb):
    form = asked(nb, FIGURES)
    expect(form.form.locator("img").first).not_to_have_js_property("naturalWidth", 0)
    form.form.get_by_text("Degree 7", exact=True).click()
    form.submit()
    nb.wait_done()
    assert nb.evaluate("result is figures[6]") == "True"


def test_nested_model_with_a_validator_across_fields(nb):
    form = asked(nb, MODEL)
    form.role("radio", "Bucket").check()
    form.label("Token").fill("hunter2")
    assert form.refusal() == ["End must not be before start"]
    expect(form.label("End")).to_have_attribute("aria-invalid", "true")
    form.label("End").fill("2027-03-09")
    form.submit()
    nb.wait_done()
    assert nb.evaluate("(result.window.end, result.tags, result.retry)") == (
        "(datetime.date(2027, 3, 9), None, None)"
    )
    assert nb.evaluate("result.at.isoformat()") == "'2027-03-01T12:00:00+00:00'"
    assert nb.evaluate("result.target.token.get_secret_value()") == "'hunter2'"
    assert "hunter2" not in str(nb.cells())


def test_form_left_as_a_value_previews_itself(nb):
    nb.start("from askforms import ui\nui.form([ui.markdown('**Hello**'), ui.text('name')])[0]")
    form = shown(nb)
    expect(form.form).to_contain_text("Hello")
    expect(form.role("textbox", "Name")).to_be_visible()
