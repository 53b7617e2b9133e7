"""Live parts, as pages meet them."""

import base64
import gc
import tempfile
import threading
import weakref
from pathlib import Path

import matplotlib
import pandas as pd
import pytest

from askforms import ui
from askforms.opening import open_ask
from support.reacting import CITIES, Spy, Tab, city, places
from support.showing import png


def opened(items, **options):
    pending = open_ask(items, **options)
    return pending, Tab(pending)


def test_only_a_function_below_a_change_is_called_and_only_a_changed_part_is_sent():
    first, second = Spy(lambda _: ui.markdown("Same")), Spy(lambda v: ui.markdown(f"{v}"))
    _, tab = opened([ui.text("a"), ui.live(first), ui.text("b"), ui.live(second), ui.text("c")])
    assert tab.revise(a="1")["parts"]["r1"] is None
    before = tab.number
    assert tab.revise(a="1", c="3")["parts"] == {"r1": None, "r2": None}
    assert tab.number == before
    assert tab.revise(a="1", b="2")["reads"] == ["a", "b"]
    assert first.calls == [{}, {"a": "1"}]
    assert second.calls == [{}, {"a": "1"}, {"a": "1", "b": "2"}]


def test_a_submit_is_sent_back_unless_the_page_showed_what_its_values_lead_to():
    total = Spy(lambda values: ui.markdown(f"Total: {len(values.get('a', ''))}"))
    pending, tab = opened([ui.text("a"), ui.live(total)])
    assert tab.submit(a="xx") == ["behind"]
    assert total.calls == [{}]
    tab.answer_to(tab.start_revising(a="xx"))  # The page never draws this.
    assert tab.submit(a="xx") == ["behind"]
    tab.revise(a="xx")
    assert tab.submit(a="xx") == []
    assert pending.result() == {"a": "xx"}


def test_a_pick_stays_while_it_is_offered_and_is_then_emptied_not_defaulted():
    def cities(values):
        names = CITIES[values["country"]]
        return [ui.select("city", names, default=names[-1]), ui.text("note", label=names[0])]

    pending, tab = opened([ui.select("country", list(CITIES), default="France"), ui.live(cities)])
    tab.enter("city", to="Paris")
    tab.enter("note", to="Hello")
    assert tab.revise(country="Texas", city="Paris")["lost"] == []
    assert pending.draft == {"city": "Paris", "note": "Hello"}
    revision = tab.revise(country="Norway", city="Paris")
    assert (revision["lost"], revision["draft"]) == (["city"], {"city": None, "note": "Hello"})
    assert tab.submit(country="Norway", city="Paris", note="Hello") == ["enum"]


@pytest.mark.parametrize(
    ("make", "path", "pick"),
    [
        (lambda rows: ui.select("city", dict(enumerate(rows["name"]))), (), "0"),
        (lambda rows: ui.select("city", rows), (), "0"),
        (lambda rows: ui.table_select("city", rows), (), "0"),
        (lambda rows: ui.table_select("city", rows, many=True), ("0",), True),
        (lambda rows: ui.review_list("city", rows), ("0", "verdict"), 1),
        (lambda rows: ui.rank("city", rows), (), [1, 0]),
    ],
)
def test_a_pick_by_position_never_becomes_another_row(make, path, pick):
    below = Spy()
    rows = ui.live(lambda values: make(pd.DataFrame({"name": CITIES[values["country"]]})))
    country = ui.select("country", list(CITIES), default="France")
    pending, tab = opened([country, rows, ui.live(below)])
    tab.enter("city", *path, to=pick)
    assert pending.draft["city"] is not None
    late = tab.change("city", *path, to=pick)
    assert tab.revise(country="Norway", city=pick)["lost"] == ["city"]
    tab.ask("sync", changes=[late])
    assert pending.draft.get("city") is None
    assert below.calls[-1].get("city") in (None, ["0", "1"])  # an untouched rank


def test_a_pick_that_an_overtaken_result_dropped_is_still_said_to_be_gone():
    tab = Tab(open_ask([ui.select("country", list(CITIES)), ui.live(city)]))
    tab.revise(country="France")
    tab.enter("city", to="Lyon")
    tab.answer_to(tab.start_revising(country="Norway"))  # which the page does not show
    assert tab.revise(country="France")["lost"] == ["city"]
    tab.enter("city", to="Paris")
    assert tab.revise(country="Texas")["lost"] == []


def test_the_rows_that_stay_keep_their_ticks():
    rows = [{"id": name, "name": name} for name in ("ant", "ape", "bee")]

    def found(values):
        some = [row for row in rows if values.get("text", "") in row["name"]]
        return ui.table_select("picks", some, many=True)

    pending, tab = opened([ui.text("text"), ui.live(found)])
    for name in ("ant", "bee"):
        tab.enter("picks", name, to=True)
    tab.revise(text="e")
    tab.enter("picks", "ape", to=True)
    assert pending.draft["picks"] == ["ape", "bee"]


def test_a_field_that_comes_back_unchanged_has_its_value():
    _, tab = opened(places())
    tab.revise(country="Norway")
    tab.enter("city", to="Oslo")
    since = tab.item("city")["since"]
    tab.revise(city="Oslo")
    assert tab.items() == []
    assert tab.revise(country="Norway")["draft"] == {"city": "Oslo"}
    assert tab.item("city")["since"] == since
    assert tab.item("street")


def test_a_slow_function_holds_up_nothing_and_is_called_for_the_newest_values_only():
    started, go = threading.Event(), threading.Event()

    def slow(values):
        if values:
            started.set()
            assert go.wait(60)
        return ui.markdown(f"{values}")

    spy = Spy(slow)
    pending, tab = opened([ui.text("a"), ui.live(spy)])
    tab.start_revising(a="1")
    assert started.wait(60)
    *_, last = [tab.start_revising(a=text) for text in "234"]
    tab.enter("a", to="4")
    assert tab.submit(a="4") == ["behind"]
    go.set()
    assert "4" in tab.answer_to(last)["revision"]["parts"]["r1"]
    assert spy.calls == [{}, {"a": "1"}, {"a": "4"}]

    go.clear(), started.clear()
    tab.start_revising(a="5")
    assert started.wait(60)
    tab.ask("decline")
    final = pending.ask
    go.set()
    tab.session._work.join(60)
    assert (pending.status, pending.ask) == ("declined", final)


def test_late_values_and_those_of_a_tab_that_is_behind_are_not_followed():
    pending, tab = opened(places())
    other = Tab(pending, tab.session, page=2)
    tab.enter("country", to="Norway")
    tab.revise(country="Norway")
    late = {"revision": 0, "values": {"country": "France"}, "changes": []}
    assert tab.ask("revise", **late, at=1)["behind"]
    assert other.ask("revise", **late)["behind"]
    assert [option.value for option in pending.ask.inputs["city"].options()] == CITIES["Norway"]


def test_a_failed_display_lets_the_person_go_on_but_lost_fields_do_not():
    def ratio(values):
        return ui.markdown(f"{1 / len(values.get('a', ''))}")

    _, tab = opened([ui.text("a", required=False), ui.live(ratio)])
    assert tab.items()[0]["text"].startswith("ZeroDivisionError: division by zero (line ")
    assert tab.submit() == []

    _, tab = opened([ui.select("country", [*CITIES, "<b>Atlantis"]), ui.live(city)])
    tab.revise(country="Norway")
    tab.enter("city", to="Oslo")
    tab.revise(country="<b>Atlantis")
    assert tab.items()[0]["text"].startswith("KeyError: '<b>Atlantis' (line ")
    assert tab.submit(country="<b>Atlantis") == ["live"]
    assert tab.revise(country="Norway")["draft"] == {"city": "Oslo"}
    assert tab.submit(country="Norway", city="Oslo") == []


def test_files_go_with_their_revision_and_one_that_stays_keeps_its_index(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def pictures(values):
        return [ui.image(png(7)), ui.image(png(10 + len(values.get("a", ""))))]

    def read(item):
        return tab.ask("file", index=item["file"]["index"], offset=0, length=10**6)

    items = [ui.image(png(5)), ui.text("a"), ui.live(pictures), ui.live(lambda _: ui.image(png(9)))]
    pending, tab = opened(items)
    first = tab.items()
    for length in range(1, 30):
        tab.revise(a="x" * length)
    assert [read(item)["buffers"] for item in tab.items()] == [[png(7)], [png(39)], [png(9)]]
    assert tab.items()[0] == first[0]
    assert "no such file" in read(first[1])["error"]
    assert len({file.rel for file in pending.ask.files}) == 4
    assert len(list(tmp_path.iterdir())) == 3
    pending.ask.discard()
    assert list(tmp_path.iterdir()) == []


def test_a_functions_figures_are_its_own_and_are_freed():
    matplotlib.use("agg")
    from matplotlib import pyplot

    made = []

    def plot(values):
        pyplot.figure(figsize=(1, 1)) if values else None
        pyplot.plot([0, len(values.get("a", ""))])
        made.append(weakref.ref(pyplot.gcf()))
        return ui.image(pyplot.gcf())

    own, before = pyplot.figure(), pyplot.get_fignums()
    try:
        _, tab = opened([ui.text("a"), ui.live(plot)])
        tab.revise(a="x"), tab.revise(a="xx")
        assert (pyplot.get_fignums(), own.axes) == (before, [])
    finally:
        pyplot.close(own)
    tab.session._work.join(60)
    gc.collect()
    assert [figure() is None for figure in made] == [True, True, False]


def test_an_upload_in_a_live_part_outlasts_a_revision():
    def attach(values):
        return [ui.markdown(f"{values}"), ui.upload("file")]

    pending, tab = opened([ui.text("a"), ui.live(attach)])
    chunk = {"id": "abcdefgh12345678", "name": "a.txt", "size": 2, "index": 0}
    arguments = chunk | {"data": base64.b64encode(b"hi").decode()}
    sent = tab.ask("widget", item=tab.item("file")["id"], name="chunk", arguments=arguments)
    assert "error" not in sent
    tab.revise(a="x")
    assert tab.submit(a="x", file=[{"id": chunk["id"]}]) == []
    assert Path(pending.result()["file"]["path"]).read_bytes() == b"hi"
