"""`PageSession`, with no transport."""

import dataclasses
import gzip
import json
import typing
from pathlib import Path

import pytest

from askforms import AskWidget, ui
from askforms.core import prepare
from askforms.core.widgets import registry
from askforms.opening import open_ask
from askforms.page import messages
from askforms.page.session import PageSession
from askforms.pending import Pending

PROTOCOL = json.loads((Path(__file__).parents[1] / "cases/protocol.json").read_text("utf-8"))
STEPS = [step for case in PROTOCOL["cases"] for step in case["steps"]]
ROWS = [{"id": name} for name in "abc"]


class AnyText:
    def __eq__(self, other):
        return isinstance(other, str) and other != ""

    __hash__ = None


def pattern(value):
    def wild(mapping):
        return {key: AnyText() if one == "*" else one for key, one in mapping.items()}

    return json.loads(json.dumps(value), object_hook=wild)


class Page:
    def __init__(self, pending):
        self.pending, self.session, self.heard = pending, PageSession(pending), []
        self.session.listen(self._hear)

    def _hear(self, message, buffers):
        self.heard.append(json.loads(json.dumps(message, allow_nan=False)))
        self.buffers = buffers

    def say(self, **message):
        self.session.receive({"id": 1, **message})
        return self.heard[-1]

    def change(self, *changes, page=1, at=1):
        changes = [{"path": path, "value": value, "at": at} for *path, value in changes]
        return self.say(kind="sync", page=page, seen=self.session.draft.version, changes=changes)


@pytest.mark.parametrize("case", PROTOCOL["cases"], ids=lambda case: case["name"])
def test_conversation(case):
    pending = Pending(prepare(PROTOCOL["form"], PROTOCOL["form"]["example"]))
    pending.dismissable = True
    page = Page(pending)
    snapshot = page.session.snapshot()
    items = json.loads(snapshot.pop("view")["items"])
    assert snapshot == pattern(PROTOCOL["snapshot"])
    assert [item | pinned for item, pinned in zip(items, PROTOCOL["items"], strict=True)] == items
    for step in case["steps"]:
        if (message := step.get("page") or step.get("other")) and not step.get("lost"):
            page.session.receive(message)
        if "python" in step:
            assert page.heard.pop(0) == pattern(step["python"])
        assert pending.draft == step.get("draft", pending.draft)
        assert pending.status == step.get("status", pending.status)
    assert page.heard == []


def test_the_conversations_have_every_kind_of_message():
    parsed = {type(messages.parse(step["page"])) for step in STEPS if "page" in step}
    # Those of live parts pass between both languages in tests/live/test_lossy_channel.py.
    assert parsed == set(typing.get_args(messages.FromPage)) - {messages.Revise}
    said = {step["python"]["kind"] for step in STEPS if "python" in step}
    kinds = (typing.get_type_hints(one)["kind"] for one in typing.get_args(messages.ToPage))
    assert said == {typing.get_args(kind)[0] for kind in kinds} - {"revision"}


def test_a_verdict_on_a_long_review_is_a_few_bytes_each_way():
    page = Page(open_ask([ui.review_list("calls", [f"row {n}" for n in range(20_000)])]))
    ids = page.pending.ask.inputs["calls"].row_values
    page.change(*(("calls", name, "verdict", 0) for name in ids), ("calls", True))
    assert len(json.dumps(page.change(("calls", ids[7], "verdict", 1), at=2))) < 300
    draft = page.pending.draft["calls"]
    assert (len(draft), draft[7]) == (20_000, {"id": ids[7], "verdict": "reject"})


def test_a_draft_has_no_size_at_which_it_drops_fields():
    page = Page(open_ask([ui.textarea(name) for name in "abc"]))
    for name in "abc":
        page.change((name, name * 5_000_000))
    assert page.session.snapshot()["draft"] == {name: name * 5_000_000 for name in "abc"}


def test_a_draft_by_position_from_an_earlier_release_restores_and_takes_changes():
    items = [ui.review_list("calls", ROWS), ui.table_select("picks", ROWS, many=True)]
    pending = open_ask([*items, ui.rank("order", ROWS)])
    earlier = {
        "calls": {"marks": "1//", "counts": [0, 1], "notes": {"1": "Hm"}},
        "picks": {"marks": "/0/", "counts": [1]},
        "order": [2, 0, 1],
    }
    pending.keep_draft(earlier)
    page = Page(pending)
    assert page.session.snapshot()["draft"] == earlier
    page.change(("calls", "c", "verdict", 0), ("picks", "a", True))
    assert pending.draft["picks"] == ["a", "b"]
    assert pending.draft["calls"] == [
        {"id": "a", "verdict": "reject"},
        {"id": "b", "verdict": None, "note": "Hm"},
        {"id": "c", "verdict": "approve"},
    ]


def test_what_another_surface_puts_in_the_draft_reaches_the_pages():
    page = Page(open_ask([ui.number("n"), ui.review_list("calls", ROWS)]))
    page.pending.keep_draft({"n": 2**70, "calls": [{"id": "b", "verdict": "reject"}]})
    changes = {tuple(change["path"]): change["value"] for change in page.heard[-1]["changes"]}
    assert changes == {("n",): str(2**70), ("calls",): True, ("calls", "b", "verdict"): 1}


def test_a_secret_that_a_page_does_send_is_neither_kept_nor_passed_on():
    page = Page(open_ask([ui.text("token", secret=True)]))
    page.change(("token", "hunter2"))
    assert page.session.snapshot()["withheld"] == ["token"]
    assert "hunter2" not in repr([page.heard, page.session.snapshot(), page.pending.draft])


def test_changes_that_fit_nothing_are_passed_over():
    page = Page(open_ask([ui.number("n"), ui.review_list("calls", ROWS), ui.rank("order", ROWS)]))
    paths = [["n"], ["n", "x"], ["no"], ["calls"], ["calls", "a"], ["calls", "a", "verdict"]]
    junk = [None, -1, 9, float("nan"), "\ud800", [[]], {"marks": 5}, True]
    for at, value in enumerate(junk, 1):
        page.change(*((*path, value) for path in [*paths, ["order"], [], [1]]), at=at)
        page.say(kind="sync", page=1, seen=0, changes=[value, {"path": value, "at": value}])
        json.dumps(page.session.snapshot(), allow_nan=False, ensure_ascii=False).encode()
    page.change(("n", "4"), at=99)
    assert page.pending.draft["n"] == 4


@pytest.fixture
def heavy_callout(monkeypatch):
    """A definition that names a module and takes a request."""
    requests = {"echo": lambda context, given: f"{context.item['widget']} {given['n']}".encode()}
    heavy = dataclasses.replace(
        registry.CATALOG["callout"], module="code-editor", requests=requests
    )
    real = registry._definition
    monkeypatch.setattr(registry, "_definition", lambda n: heavy if n == "callout" else real(n))
    return [ui.text("name"), ui.group([ui.callout("Careful")])]


def test_a_widget_gets_its_module_and_its_requests(heavy_callout):
    page = Page(open_ask(heavy_callout))
    (source,) = page.session.snapshot()["modules"].values()
    assert page.say(kind="module", **source) == {"kind": "response", "id": 1}
    assert b"mount" in gzip.decompress(page.buffers[0])
    page.say(kind="widget", item="i3", name="echo", arguments={"n": 4})
    assert page.buffers == [b"callout 4"]


def test_only_a_widget_that_nobody_waits_for_sends_its_modules_unasked(heavy_callout):
    alone, awaited = AskWidget(heavy_callout), AskWidget._of(open_ask(heavy_callout), waiting=True)
    for widget, keys in [(alone, {"hash", "packed"}), (awaited, {"hash"})]:
        assert widget.get_state()["_session"]["modules"]["code-editor"].keys() == keys
        widget.close()


@pytest.mark.parametrize("change", [("token", True), ("calls", "b", "verdict", 1)])
def test_a_timeout_does_not_overrule_what_was_entered_in_a_page(change):
    items = [ui.text("token", secret=True, required=False), ui.review_list("calls", ROWS)]
    page = Page(open_ask(items))
    page.pending.auto = True
    page.change(change)
    page.pending.limit(0)
    page.pending.expire_if_due()
    assert (page.heard[-1]["status"], page.pending.answer) == ("closed", None)
