"""`to_python`: the code is run, and what it builds is held against the form."""

import ast
import datetime as dt
import os
import random
import subprocess
import sys
from decimal import Decimal

import ipywidgets
import pandas as pd
import pytest
from authoring.builders.test_ui import one_of_each
from pydantic import BaseModel, SecretStr

from askforms import Form, examples, ui
from askforms.core import project_form
from askforms.core.widgets.layout import all_items
from askforms.core.widgets.registry import context_of, widget_of
from askforms.handover.python.source import Called, Printer
from askforms.opening import open_ask
from support.authored import answered, refusals
from support.mutations import conditional_items, first_answer, judged, mutated, places

ROUNDS = int(os.environ.get("ASKFORMS_TEST_ROUNDS", "1"))
AWKWARD = [
    *(
        '"""',
        "'''",
        '"',
        "\\",
        "\n",
        "\r",
        "\t",
        " ",
        "\ud800",
        "\x00",
        "\x1b",
        "\u2028",
        "😀",
        "名",
    ),
    *("#", "{x}", r"\frac", "\nimport os\n", '"); raise SystemExit #', "some words " * 5),
]


def built(code):
    names = {}
    exec(code, names)
    return names["form"]


def assert_same(form, data, steps, given=None):
    again, its_data = built(form.to_python(data))
    one, other = open_ask(form, data), open_ask(again, its_data)
    assert project_form(other.ask) == project_form(one.ask)
    schema, rng = form.to_schema(data), random.Random(0)
    shape, its_shape = form._definition.shape, again._definition.shape
    known = [first_answer(one, rng, schema, shape, given)]
    for _ in range(steps if schema["properties"] else 1):
        values = mutated(rng, rng.choice(known), schema)
        rows = [row for row in places(values.get("docks")) if isinstance(row, dict)]
        if any("" in row.values() or row.get("covered") is None for row in rows):
            continue  # The code's comments tell how empty cells differ.
        answer, its_answer = judged(one, shape, values)[0], judged(other, its_shape, values)[0]
        assert filled(answer) == filled(its_answer), values
        known += [] if answer is None else [answer]
    return one.ask, other.ask


def filled(answer):
    """An empty cell is `None` in the rows of `ui.table_edit`, and absent in those of a file."""
    rows = (answer or {}).get("docks")
    return answer and answer | (
        {"docks": [{k: v for k, v in r.items() if v is not None} for r in rows]} if rows else {}
    )


def views(ask):
    shown = [item for item in all_items(ask.layout) if item.get("field", "") in {"", *ask.inputs}]
    return [widget_of(item).view(context_of(ask, item)) for item in shown]


@pytest.mark.parametrize("name", examples.names())
def test_an_examples_code_gives_the_same_question(name, among_examples):
    form, data = Form.load(examples.path(name)), examples.definition(name)["example"]
    code = form.to_python()
    assert code == form.to_python(data)
    assert name == "table-edit" or not [
        line for line in code.splitlines() if line.startswith("    ") and line.lstrip()[0] == "#"
    ]
    given = None
    if name == "upload":
        inputs = open_ask(form, data).ask.inputs
        paths = {"photos": [next(among_examples.glob("*.png"))], "log": "docks.csv"}
        given = {key: inputs[key].from_script(path) for key, path in paths.items()}
    one, other = assert_same(form, data, 60 * ROUNDS, given)
    assert name == "table-edit" or views(one) == views(other)


def test_the_code_of_every_widget_gives_the_same_question(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    form, data = ui.form(one_of_each(), title="All")
    ask = open_ask(form, data).ask
    for file in ask.files:  # as the placeholders say
        (tmp_path / file.rel).write_bytes(ask.read_file(file.index))
    assert "was in memory" in form.to_python()
    assert_same(form, data, 100 * ROUNDS)
    assert answered(built(form.to_python()), {}) == answered(form, {}, data)


def test_conditions_entries_and_steps_carry_over():
    for seed in range(30 * ROUNDS):
        form, data = ui.form(conditional_items(random.Random(seed)))
        assert_same(form, data, 20)
        assert built(form.to_python())[0].to_dict() == form.to_dict()


def test_the_code_is_what_a_person_would_write():
    code = r'''from askforms import ui

query_text = """\
select name, trips, capacity
from docks
"""

form = ui.form(
    [
        ui.markdown(r"Is $\alpha$ small?"),
        ui.select("verdict", {"ok": "Fine", "bad": "Not fine"}, default="ok"),
        ui.text("run_id", pattern=r"^\d+$", when={"verdict": "bad"}),
        ui.number("epochs", default=10, minimum=1, integer=True),
        ui.multiselect("years", [2026, 2027], required=False),
        ui.code_edit("query", query_text, lang="sql", when={"years": {"min_items": 2}}),
        ui.review_list("calls", ["git push", "rm -r build"]),
    ],
    title="Review",
)
'''
    assert built(code)[0].to_python() == code


def awkward_texts(count):
    rng = random.Random(0)
    return ["".join(rng.choices(AWKWARD, k=rng.choice([1, 2, 3, 8, 20]))) for _ in range(count)]


def test_any_text_stays_text():
    for text in awkward_texts(1500 * ROUNDS):
        assert ast.literal_eval(Printer().assignment("x", text)[4:]) == text
        commented = Printer().assignment("x", [Called("str", [text], comments=[text])])
        [statement] = ast.parse(commented).body
        assert [call.args[0].value for call in statement.value.elts] == [text]


def awkward_form(text):
    field = "a" + text[:12]
    items = [ui.markdown(text), ui.select(field, [text, "b"], help=text), ui.json({text: text})]
    return ui.form([ui.tabs({field: items}), ui.code_edit("ui", text * 9)], title=field)


def test_a_form_of_any_text_is_built_again():
    for text in awkward_texts(40):
        form, data = awkward_form(text)
        assert built(form.to_python()) == (form, data)


def test_ruff_would_change_nothing(tmp_path):
    forms = [Form.load(examples.path(name)) for name in examples.names()]
    forms += [ui.form(one_of_each())[0], ui.form([ui.live(lambda values: [])])[0]]
    for n, form in enumerate(forms):
        (tmp_path / f"form{n}.py").write_text(code := form.to_python(), encoding="utf-8")
        assert max(map(len, code.splitlines())) <= 100, code
    for n, text in enumerate(awkward_texts(40)):
        (tmp_path / f"text{n}.py").write_text(awkward_form(text)[0].to_python(), encoding="utf-8")
    for width in ("88", "100"):
        options = ["--isolated", "--no-cache", "--diff", "--line-length", width]
        command = [sys.executable, "-m", "ruff", "format", *options, str(tmp_path)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode == 0, done.stdout + done.stderr


def form_file(fields, layout):
    schema = {"type": "object", "properties": fields}
    empty = {"type": "object", "properties": {}}
    return Form(
        {
            "askforms": 2,
            "version": 1,
            "title": "T",
            "data": empty,
            "example": {},
            "answer": schema,
            "layout": layout,
        }
    )


def test_a_fallback_is_written_and_what_ui_cannot_say_is_a_comment():
    fields = {"a": {"type": "string", "enum": ["x"]}}
    code = form_file(
        fields, [{"widget": "lasso", "fallback": {"widget": "text", "field": "a"}}]
    ).to_python()
    assert '# ui.text cannot say "enum": ["x"]' in code
    assert '# This is the fallback for "lasso".' in code
    assert answered(built(code), {"a": "y"}) == {"a": "y"}


def test_an_item_that_the_data_never_shows_is_left_out():
    text = {"type": "string"}
    fields = {"kind": text | {"enumFrom": "data.kinds"}, "a": text, "b": text, "c": text}
    layout = [
        {"widget": "select", "field": "kind"},
        {"widget": "text", "field": "a", "when": {"kind": "gone"}},
        {"widget": "text", "field": "b", "when": {"a": "x"}},
        {"widget": "text", "field": "c", "when": {"kind": ["gone", "here"]}},
    ]
    data = {"type": "object", "properties": {"kinds": {"type": "array", "items": text}}}
    content = form_file({}, [{"widget": "callout", "text": "x"}]).to_dict()
    content |= {"data": data, "example": {"kinds": ["gone"]}, "layout": layout}
    form = Form(content | {"answer": {"type": "object", "properties": fields}})
    code = form.to_python({"kinds": ["here"]})
    assert code.count("is left out") == 2
    assert list(built(code)[0].to_schema()["properties"]) == ["kind", "c"]


def test_no_secret_is_written():
    class Login(BaseModel):
        token: SecretStr = SecretStr("hunter2")

    fields = {"a": {"type": "string", "default": "hunter2"}}
    secret = {"widget": "text", "field": "a", "secret": True}
    entry = {"type": "object", "properties": fields}
    listed = {"all": {"type": "array", "items": entry, "default": [{"a": "hunter2"}]}}
    for form in (
        form_file(fields, [secret]),
        form_file(listed, [{"widget": "repeat", "field": "all", "children": [secret]}]),
        Form.from_model(Login),
    ):
        assert "hunter2" not in form.to_python() + str(form.to_schema())
        assert "secret=True" in form.to_python()
        built(form.to_python())


def test_live_functions_and_embedded_objects_get_placeholders():
    def city(values):
        return ui.select("city", ["Oslo"])

    slider = ipywidgets.IntSlider()
    items = [ui.live(city), ui.text("street", when={"city": "Oslo"}), ui.embed(slider, field="n")]
    code = ui.form([*items, ui.embed(slider)])[0].to_python()
    assert code.count("Placeholder:") == 3
    assert "ui.live(city)" in code
    assert 'ui.text("street", when={"city": "Oslo"})' in code
    assert answered(built(code), {"n": "x"}) == {"n": "x"}


def test_a_model_and_a_schema_give_their_controls():
    class Proxy(BaseModel):
        port: int = 80

    class Config(BaseModel):
        day: dt.date = dt.date(2027, 3, 1)
        tags: list[str] = []
        flag: bool | None = None
        proxy: Proxy | None = None
        hops: list[Proxy] = [Proxy(port=1)]
        by_name: dict[str, Proxy] = {"a": Proxy()}
        rate: float = 0.5

    for form in (Form.from_model(Config), Form.from_schema(Config.model_json_schema())):
        code = form.to_python({"rate": 2})
        assert "no longer checks" in " ".join(code.replace("#", "").split())
        assert "cannot say" not in code
        assert project_form(open_ask(built(code)).ask) == project_form(
            open_ask(form, {"rate": 2}).ask
        )


def test_a_frames_cells_keep_their_values():
    frame = pd.DataFrame(
        {"n": [1], "x": [None], "price": [Decimal("1.10")], "day": [dt.date(2027, 3, 1)]}
    )
    form, data = ui.form([ui.table_edit("rows", frame, readonly=["n"], add=False)])
    assert answered(built(form.to_python()), {}) == answered(form, {}, data)


def test_uploads_and_notes_have_limits(tmp_path):
    (file := tmp_path / "a.txt").write_text("a")
    assert "files" in refusals(
        [ui.upload("files", many=True, max_items=1)], {"files": [file, file]}
    )
    noted = {"calls": [{"id": "a", "verdict": "approve", "note": "long"}]}
    assert refusals([ui.review_list("calls", ["a"], max_length=3)], noted)
