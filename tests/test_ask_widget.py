"""AskWidget against messages from a page, with no browser."""

import gc
import json
import weakref

import pytest
from ipywidgets.widgets.widget import _instances
from pydantic import BaseModel, SecretStr
from traitlets import TraitError

from askforms import AnswerError, AskError, AskWidget, Declined, Form, ui
from askforms.ask_widget import preview
from askforms.opening import open_ask
from support.definitions import FILE, INTEGER, PNG, TEXT, definition
from support.forms import form_of, one_field

COUNT = one_field({"widget": "number", "label": "Count"}, {**INTEGER, "maximum": 10})
PICTURE = {
    **definition([{"widget": "image", "bind": "data.plot"}], data={"plot": FILE}),
    "example": {"plot": "absent.png"},
}


class Page:
    """Speaks to a widget as a page does, and keeps what the widget sends."""

    def __init__(self, widget):
        self.widget, self.sent = widget, []
        widget.comm.send = lambda data, buffers: self.sent.append(data)

    def say(self, data):
        self.widget._handle_msg({"content": {"data": data}, "buffers": []})

    def update(self, **state):
        self.say({"method": "update", "state": state})

    def custom(self, **content):
        self.say({"method": "custom", "content": content})

    def submit(self, answer, attempt=1):
        self.update(answer=answer, attempt=attempt)
        assert self.widget.reply["attempt"] == attempt
        return [problem["message"] for problem in self.widget.reply["problems"]]


@pytest.fixture(autouse=True)
def no_widget_left_open():
    before = set(_instances)
    yield
    for model_id in set(_instances) - before:
        if model_id in _instances:
            _instances[model_id].close()


def test_observers_see_accepted_answers_only():
    widget, seen = AskWidget(COUNT), []
    widget.observe(lambda change: seen.append((change.new, widget.status)), "answer")
    page = Page(widget)
    assert page.submit({"x": 11}) == ["Count must be 10 or less"]
    assert (widget.answer, widget.status, seen) == (None, "open", [])
    assert page.submit({"x": 0}, 2) == []
    assert seen == [({"x": 0}, "answered")]
    assert widget.wait() == {"x": 0} and widget.answer.source == "person"


def test_assigning_the_answer_passes_the_gate():
    widget = AskWidget(COUNT, check=lambda values: "Not 7" if values["x"] == 7 else None)
    for wrong, message in [({"x": 11}, "10 or less"), ({"x": 7}, "Not 7"), ({}, "(?i)count")]:
        with pytest.raises(AnswerError, match=message):
            widget.answer = wrong
    with pytest.raises(AnswerError):
        widget.set_trait("answer", "3")
    with pytest.raises(TraitError):
        widget.status = "answered"
    widget.answer = {"x": 3}
    with pytest.raises(AnswerError, match="no longer open"):
        widget.answer = {"x": 4}
    assert (widget.answer, widget.answer.source) == ({"x": 3}, "script")


def test_the_answer_has_the_types_and_the_shape_that_ask_would_give():
    class Window(BaseModel):
        days: int
        token: SecretStr

    class Export(BaseModel):
        window: Window

    sizes, export = AskWidget([ui.multiselect("sizes", [8, 16])]), AskWidget(Export)
    sizes.answer = {"sizes": [16]}
    export.answer = nested = {"window": {"days": 3, "token": "hunter2"}}
    assert (sizes.answer, export.answer) == ({"sizes": [16]}, nested)
    assert export.wait().window.days == 3
    assert "hunter2" not in f"{export.answer!r} {export.get_state()}"


def test_an_error_in_check_closes_the_form_and_reaches_who_assigned():
    widget = AskWidget(COUNT, check=lambda values: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        widget.answer = {"x": 1}
    assert widget.status == "closed"


def test_a_page_cannot_overwrite_what_python_decides():
    widget = AskWidget(COUNT)
    page, before = Page(widget), widget.get_state()
    page.update(status="answered", view={}, reply={}, receipt="<p>", waiting=True, _esm="", no=1)
    assert widget.get_state() == before
    assert page.sent[-1]["state"]["status"] == "open"


def test_malformed_messages_leave_the_ask_open():
    widget = AskWidget(COUNT)
    page = Page(widget)
    for junk in [None, 1, "x", [], [[]], {}, {"x": {"typed": []}}, {"x": {"typed": "\ud800"}}]:
        page.say(junk)
        page.say({"method": junk})
        page.say({"method": "update", "state": junk})
        page.say({"method": "custom", "content": junk})
        page.update(answer=junk, attempt=junk, draft=junk)
        page.custom(kind=junk)
        page.custom(kind="submit", answer=junk, attempt=junk)
        page.custom(kind="file", id=junk, index=junk)
        page.custom(kind="decline", reason=[junk])
        page.say({"method": "request_state"})
    page.custom(kind="dismiss")
    json.dumps(page.sent, allow_nan=False, ensure_ascii=False).encode()
    assert page.submit({"x": 1}) == []


def test_a_repeated_attempt_is_judged_once_but_two_pages_may_count_alike():
    verdicts = iter(["Not yet", None])
    page = Page(AskWidget(COUNT, check=lambda values: next(verdicts)))
    assert page.submit({"x": 1}) == page.submit({"x": 1}) == ["Not yet"]
    assert page.submit({"x": 2}) == []


def test_the_first_outcome_stands():
    widget = AskWidget(COUNT)
    page = Page(widget)
    page.submit({"x": 1}, 5)
    assert "no longer open" in page.submit({"x": 2}, 4)[0]
    page.custom(kind="decline", reason="late")
    page.update(draft={"x": "3"})
    assert (widget.status, widget.answer, widget.draft) == ("answered", {"x": 1}, {})


def test_waiting_on_a_declined_or_closed_widget_raises():
    declined, closed = AskWidget(COUNT), AskWidget(COUNT)
    Page(declined).custom(kind="decline", reason="No")
    closed.close()
    with pytest.raises(Declined, match="No"):
        declined.wait()
    with pytest.raises(AskError, match="closed"):
        closed.wait()


def test_a_secret_reaches_python_and_nothing_that_is_sent_or_printed():
    secret = {"widget": "text", "secret": True}
    widget = AskWidget(form_of(a=(secret, TEXT), b=(secret, {**TEXT, "default": "quince"})))
    page = Page(widget)
    page.update(draft={"a": "medlar"})
    shown = [widget.get_state(), widget._repr_mimebundle_()]
    page.custom(kind="submit", attempt=1, answer={"a": "medlar", "b": {"kept": True}})
    assert widget.answer == {"a": "medlar", "b": "quince"}
    text = repr([shown, page.sent, widget, widget.answer, widget._repr_mimebundle_()])
    assert "medlar" not in text and "quince" not in text


def test_the_output_reads_as_text_open_and_as_a_receipt_settled():
    widget = AskWidget(COUNT, title="How many?")
    assert "Count" in widget._repr_mimebundle_()[0]["text/plain"]
    widget.answer = {"x": 3}
    assert "How many?" in widget._repr_mimebundle_()[0]["text/html"] == widget.receipt


@pytest.mark.parametrize("end", [AskWidget.close, lambda widget: setattr(widget, "answer", {})])
def test_the_snapshot_is_discarded_at_the_end(end):
    widget = AskWidget(PICTURE, {"plot": PNG})
    ask = widget._pending.ask
    assert ask.read_file(ask.files[0].index) == PNG
    end(widget)
    with pytest.raises(FileNotFoundError):
        ask.read_file(ask.files[0].index)


def test_a_released_widget_leaves_its_ask_open_and_its_draft_to_the_next():
    pending = open_ask(COUNT)
    first = Page(AskWidget._of(pending, waiting=True))
    first.update(draft={"x": "4"})
    first.widget._release()
    assert AskWidget._of(pending, waiting=True).draft == {"x": "4"}
    assert first.submit({"x": 4}) == []


def test_a_closed_widget_leaves_nothing_behind():
    before = set(_instances)
    widget = AskWidget(COUNT)
    widget.close()
    gone = weakref.ref(widget)
    del widget
    gc.collect()
    assert gone() is None and set(_instances) == before


def test_a_preview_needs_no_files():
    widget = preview(Form(PICTURE)._example())
    assert widget.view["preview"] and Page(widget).submit({}) == []


def test_a_form_with_its_bundle_stays_under_120_kb():
    state = AskWidget(COUNT).get_state()
    assert len(json.dumps(state)) < 120_000
    assert len(state["_esm"]) < 1_000  # which the page keeps for every form it has ever shown


def test_on_msg_hears_every_custom_message_with_its_buffers():
    widget, heard = AskWidget(COUNT), []
    widget.on_msg(lambda *arguments: heard.append(arguments))
    for content in ("ping", {"kind": "decline"}):
        data = {"method": "custom", "content": content}
        widget._handle_msg({"content": {"data": data}, "buffers": [b"bytes"]})
    assert heard == [(widget, "ping", [b"bytes"]), (widget, {"kind": "decline"}, [b"bytes"])]
    assert widget.status == "declined"
