"""`ui.embed`, away from a page. tests/kernel and tests/browser have the rest."""

import datetime as dt
import gc
import json
import pickle

import anywidget
import ipywidgets as w
import numpy as np
import pandas as pd
import pytest
import traitlets
from IPython.display import HTML, SVG, Math
from matplotlib.figure import Figure

import askforms
from askforms import AnswerError, AskWidget, Form, FormError, NobodyThere, ask, testing, ui
from askforms.agents.own_form import description, read_own_form
from askforms.core import CATALOG, Ask, check_form, project_form
from askforms.core.widgets.embedded import find_embedded
from askforms.editor.judging import judge
from askforms.opening import open_ask
from askforms.page.receipt import receipt
from askforms.page.session import PageSession


class Holder(anywidget.AnyWidget):
    _esm = "export default {}"
    value = traitlets.Any()


def answered(items, script=None, **options):
    with testing.answering({} if script is None else script):
        return ask(items, **options)


def submitted(pending, answer):
    """The problems of a submit from a page."""
    said = PageSession(pending).responses_to({"kind": "submit", "id": 1, "answer": answer})
    return [(problem["field"], problem["message"]) for problem in said[0][0]["problems"]]


def figure(*ys):
    made = Figure(figsize=(2, 1.5))
    made.subplots().plot(ys)
    return made


def styled(*cells):
    return pd.DataFrame({"loss": cells, "run": "a"}).style.highlight_max("loss")


@pytest.mark.parametrize(
    ("held", "given"),
    [
        (0, 0),
        (False, False),
        (np.array([[1, 2], [3, 4]], dtype="uint32"), [[1, 2], [3, 4]]),
        (np.float32(0.1), 0.1),
        ((59.9, 10.7), [59.9, 10.7]),
        (dt.date(2030, 1, 2), "2030-01-02"),
        ([1.0, float("nan")], [1.0, None]),
        ({"note": "", "at": (1, 2), "gap": None}, {"note": "", "at": [1, 2], "gap": None}),
        ([{"x": 1}, {"x": 1}], [{"x": 1}, {"x": 1}]),
    ],
)
def test_the_answer_is_the_trait_as_json(held, given):
    seen = []
    item = ui.embed(Holder(value=held), field="v")
    assert repr(answered([item], check=seen.append)["v"]) == repr(given)
    assert seen == [{"v": given}]
    assert answered([ui.embed(Holder(), field="v")], {"v": held}) == {"v": given}


@pytest.mark.parametrize(
    ("held", "message"),
    [
        (None, "Give an answer for “Points”"),
        (float("nan"), "Give an answer for “Points”"),
        (np.array([]), "Give an answer for “Points”"),
        (b"raw", "cannot be sent as an answer (bytes)"),
        ([1, object()], "cannot be sent as an answer (object)"),
        (np.array([np.inf]), "cannot be sent as an answer (infinity)"),
        (["x" * 2**20] * 9, "“Points” holds more than the limit of 8 MiB"),
    ],
)
def test_a_value_that_is_no_answer_is_refused_at_its_field(held, message):
    holder = Holder()
    pending = open_ask([ui.embed(holder, field="points")])
    holder.value = held
    ((field, said),) = submitted(pending, {"points": [1]})
    assert field == "points" and message in said
    holder.value = [2]
    assert submitted(pending, {"points": [1]}) == []
    assert pending.answer == {"points": [2]}


def test_a_page_can_set_neither_the_value_nor_its_draft():
    slider = w.IntSlider(3)
    form = AskWidget([ui.embed(slider, field="n")])
    change = {"path": ["n"], "value": 9, "at": 5}
    form._page.receive({"kind": "sync", "id": 1, "page": 1, "seen": 0, "changes": [change]})
    assert form._pending.draft == {}
    form.set_state({"draft": {"n": 9}})
    assert form._pending.draft == {"n": 3}
    form.set_state({"answer": {"n": 9}, "attempt": 2})
    assert (form.answer, slider.value) == ({"n": 3}, 3)


def test_optional_hidden_and_conditions_on_an_embedded_value():
    def items(level, picks):
        return [
            ui.embed(w.IntSlider(level), field="level"),
            ui.embed(Holder(value=picks), field="picks", required=False),
            ui.embed(w.Text("high"), field="why", when={"level": {"minimum": 4}}),
            ui.text("seven", default="yes", when={"picks": {"contains": 7}}),
        ]

    assert answered(items(3, None)) == {"level": 3}
    assert answered(items(3, [])) == {"level": 3, "picks": []}
    assert answered(items(4, [7])) == {"level": 4, "picks": [7], "why": "high", "seven": "yes"}
    assert answered(items(0, None), "level=5 | why=12")["why"] == "12"


def test_the_trait_may_belong_to_a_part_of_what_is_shown():
    choice = w.Dropdown(options=["a", "b"], value="b")
    assert answered([ui.embed(w.HBox([choice]), field="at", trait=(choice, "index"))]) == {"at": 1}


def closed():
    widget = w.IntSlider()
    widget.close()
    return widget


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: ui.embed(w.IntSlider(), field="n", trait="valeu"), 'Did you mean "value"?'),
        (lambda: ui.embed(w.HBox(), field="n"), 'HBox has no trait "value". Use "box_style"'),
        (lambda: ui.embed(HTML("x"), field="n"), "must be an ipywidget or an anywidget"),
        (lambda: ui.embed(w.IntSlider(), trait="max"), "Name its field too"),
        (lambda: ui.embed(w.IntSlider(), field="n", trait=3), "trait must be a name"),
        (lambda: ui.embed(w.FileUpload(), field="n"), "Use ui.upload"),
        (lambda: ui.embed(w.Dropdown(options=[("a", print)]), field="n"), 'trait="label"'),
        (lambda: ui.embed(w.Layout()), "cannot be drawn on its own"),
        (lambda: ui.embed(closed()), "has been closed"),
        (lambda: ui.embed(ui.text("a")), "is an item already"),
        (lambda: ask([ui.repeat("r", [ui.embed(w.Text(), field="t")])]), "part of an entry"),
        (
            lambda: askforms.annotate("Q?", ["a"], [ui.embed(w.Text(), field="t")], remember="k"),
            "one value for all items",
        ),
    ],
)
def test_a_mistake_is_an_error_up_front(make, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FormError) as error:
        make()
    assert message in str(error.value)


def test_no_definition_can_embed_even_with_the_right_token(tmp_path):
    form, data = ui.form([ui.group([ui.embed(w.Text("private"), field="t")])])
    definition = form.to_dict()
    assert answered((form, data)) == {"t": "private"}
    (tmp_path / "form.json").write_text(json.dumps(definition))
    unmarked = {key: value for key, value in definition.items() if key != "askforms"}
    for written in (definition, unmarked, tmp_path / "form.json"):
        with pytest.raises(FormError, match="Only Python code can"):
            ask(written, data)
    assert [problem.code for problem in check_form(definition)] == ["unknown-widget"]
    with pytest.raises(FormError):
        Form(definition)
    with pytest.raises(FormError, match="Only Python code can"):
        read_own_form({"form": definition, "data": data})
    judged = judge(json.dumps(definition), "json", root=tmp_path)
    assert judged.ask is None and "Only Python code can" in judged.marks[0].message
    assert "embed" not in CATALOG and "embed" not in list(CATALOG) and "embed" not in description()


def test_with_no_kernel_an_input_reaches_nobody_unless_the_answer_is_automatic():
    items = [ui.embed(w.IntSlider(3), field="level")]
    with pytest.raises(NobodyThere, match="'Level' is an embedded widget"):
        ask(items)
    answer = ask(items, unattended="auto")
    assert (answer, answer.source) == ({"level": 3}, "auto")
    with pytest.raises(AnswerError, match="bytes"):
        answered(items, {"level": b"raw"})


def test_a_display_goes_anywhere_as_its_text_or_its_image():
    page = HTML("<style>p{}</style><p onclick='a()'>Two &lt;b&gt;</p><script>b()</script><p>lines")
    drawing = SVG("<svg xmlns='http://www.w3.org/2000/svg'><circle r='4'/></svg>")
    shown = [styled(1, 2), page, Math("x^2"), w.HTML("<b>Bold</b>"), figure(1, 2), drawing]
    pending = open_ask([*map(ui.embed, shown), ui.toggle("ok")], title="T")
    envelope = json.loads(json.dumps(pending.ask.to_dict()))
    assert project_form(Ask.from_dict(envelope)).split("\n")[2:9] == [
        *("| loss | run", "0 | 1 | a", "1 | 2 | a", "Two <b>", "lines"),
        *(r"$\displaystyle x^2$", "Bold"),
    ]
    assert "[image] figure.png (image/png" in project_form(pending.ask)
    assert PageSession(pending).view()["items"][4]["file"]["mime"] == "image/png"
    assert [file.mime for file in pending.ask.files] == ["image/png", "image/svg+xml"]
    pending.submit({"ok": True})
    html = receipt(pending)["text/html"]
    assert "Two &lt;b&gt;" in html and "data:image/" in html
    assert "<script" not in html and "onclick" not in html


def test_an_item_can_be_pickled_and_its_object_is_let_go_with_it():
    item = ui.embed(HTML("<p>Kept as text</p>"))
    copy, token = pickle.loads(pickle.dumps(item)), item.keys["object"]
    assert ui.embed(HTML("<p>Kept as text</p>")).keys == item.keys
    del item
    gc.collect()
    assert find_embedded(token) is None
    assert "Kept as text" in project_form(open_ask([copy]).ask)


def test_our_widgets_are_freed_and_the_callers_are_left_as_they_were():
    slider = w.IntSlider(3)
    before = slider.get_state(), list(slider._trait_notifiers.get("value", {}).get("change", []))
    form = AskWidget([ui.embed(HTML("<p>x</p>")), ui.embed(slider, field="n")])
    (own,), (theirs, _) = form._embedded.values()
    output = w.widget_serialization["from_json"](f"IPY_MODEL_{own}", None)
    assert theirs == slider.model_id and output.outputs[0]["data"]["text/html"] == "<p>x</p>"
    form.close()
    assert output.comm is None and slider.comm is not None
    assert (slider.get_state(), slider._trait_notifiers["value"]["change"]) == before


def test_a_password_stays_a_secret():
    box = w.Password()
    form = AskWidget([ui.embed(box, field="key")])
    box.value = "hunter22"
    assert "hunter22" not in repr([form.get_state(), form._repr_mimebundle_()])
    form.set_state({"answer": {}, "attempt": 1})
    assert form.answer["key"] == "hunter22"
    assert "hunter22" not in repr([form.get_state(), form.answer])


def plotly(y):
    import plotly.graph_objects as go

    return go.FigureWidget(go.Bar(y=[1, y]))


@pytest.mark.parametrize(
    "make",
    [
        lambda n: ui.embed(styled(1, n)),
        lambda n: ui.embed(figure(1, n, 0, 5)),
        lambda n: ui.embed(plotly(n)),
        lambda n: ui.embed(pd.DataFrame({"a": [0] * 100 + [n] + [0] * 100})),
        lambda n: ui.embed(w.VBox([w.Label("a"), w.IntProgress(n)])),
        lambda n: ui.embed(w.IntSlider(1, max=n), field="level"),
        lambda n: ui.embed(Holder(value=n), field="level"),
    ],
)
def test_a_remade_object_is_remembered_and_a_changed_one_asks_again(make, tmp_path, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(tmp_path / "answers.jsonl"))
    first = answered([make(2), ui.text("note")], {"note": "first"}, remember="k")
    again = ask([make(2), ui.text("note")], remember="k")
    assert (again, again.source) == (first, "remembered")
    assert answered([make(3), ui.text("note")], {"note": "new"}, remember="k")["note"] == "new"


def test_an_object_that_shows_nothing_of_itself_is_never_taken_for_another(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(tmp_path / "answers.jsonl"))
    answered([ui.embed(object()), ui.text("note")], {"note": "first"}, remember="k")
    with pytest.raises(NobodyThere) as error:
        ask([ui.embed(object()), ui.text("note")], remember="k")
    assert "an embedded object" in error.value.__notes__[0]
