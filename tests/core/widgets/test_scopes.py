"""Lists of entries through the gates, a script, a page's session, the store and the receipt."""

import datetime as dt
import json
import pickle
from pathlib import Path

import pandas as pd
import pytest

from askforms import (
    AnswerError,
    DataError,
    Form,
    FormError,
    NobodyThere,
    ask,
    examples,
    testing,
    ui,
)
from askforms.core import CATALOG, check_form, collect_answer, project_form
from askforms.core.schema import patterns
from askforms.opening import open_ask
from askforms.page.receipt import receipt
from askforms.page.session import PageSession
from askforms.page.view import find_item
from support.authored import answered
from support.repeats import OSLO, ROME, chain, servers, stops, tree

CASES = json.loads((Path(__file__).parents[2] / "cases" / "scopes.json").read_text("utf-8"))


def problems(form, values, **options):
    return [(p.path, p.message) for p in open_ask(form, **options).submit(values)]


def page(form, **options):
    session, heard = PageSession(open_ask(form, **options)), []
    session.listen(lambda message, _: heard.append(message))
    return session, heard


def sync(session, *changes, page=1, at=1):
    changes = [{"path": path, "value": value, "at": at} for path, value in changes]
    session.receive({"kind": "sync", "id": at, "page": page, "seen": 0, "changes": changes})


def written(case):
    field, when = case["field"], case.get("when")
    if "children" in case or "like" in case:
        children = [written(child) for child in case.get("children", ())]
        return ui.repeat(field, children, like=case.get("like"), when=when)
    return ui.text(field, when=when, required=False)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_draft_means_the_same_here_as_in_the_page(case):
    items = list(map(written, case["layout"]))
    form = [ui.text("a"), ui.repeat("list", items, default=case["start"], anchor="top")]
    question = open_ask(form).ask
    field = question.inputs["list"]
    entries = field.entries_in({"changes": case["changes"]})
    for draft in (entries, field.entries_in(field.draft_of(entries))):
        collected = collect_answer(question, {"a": "x", "list": field.list_of(draft)})
        assert (collected.values["list"], collected.problems) == (case["answer"], [])


def test_each_problem_names_its_entry_and_its_field():
    given = [OSLO, {"nights": 0}, "Paris", OSLO]
    assert problems([stops(max_items=3, unique_field="city")], {"stops": given}) == [
        ("stops", "Stops must have at most 3 entries"),
        ("stops[2]", "Entry 3 of “Stops” must be an object"),
        ("stops[3].city", "City must not be the same as in Stop 1"),
        ("stops[1].city", "Enter a city"),
        ("stops[1].nights", "Nights must be 1 or more"),
    ]


@pytest.mark.parametrize("key", [("l", 0, "a.b"), "l[0].a.b"])
def test_a_check_can_name_a_field_of_an_entry(key):
    session, heard = page([ui.repeat("l", ui.text("a.b"))], check=lambda _: {key: "No"})
    session.receive({"kind": "submit", "id": 1, "answer": {"l": [{"a.b": "x"}]}})
    assert heard[-1]["problems"][0]["location"] == ["l", 0, "a.b"]


def test_a_script_leaves_the_rest_of_an_entry_untouched_and_is_told_of_a_misspelt_field():
    assert answered([stops()], {}) == {"stops": [OSLO, ROME]}
    bern = {"stops": [{"city": "Bern", "nights": 1}]}
    assert answered([stops()], {"stops": [{"city": "Bern"}]}) == bern
    assert answered([stops()], 'stops=[{"city": "Bern"}]') == bern
    with pytest.raises(AnswerError, match=r'stops\[0\].nihgts.*Did you mean "nights"'):
        answered([stops()], {"stops": [{"city": "Bern", "nihgts": 4}]})


def test_an_empty_list_is_an_answer_unless_it_is_optional_and_was_empty():
    assert answered([stops([])], {}) == {"stops": []}
    assert answered([stops([], required=False)], {}) == {}
    assert answered([stops(required=False)], {"stops": []}) == {"stops": []}


def test_nobody_there_gives_the_start_but_never_over_an_edit():
    assert answered([stops()], NobodyThere(), unattended="auto") == {"stops": [OSLO, ROME]}
    with pytest.raises(AnswerError, match=r"stops\[0\].city"):
        answered([stops([], min_items=1)], NobodyThere(), unattended="auto")
    session, _ = page([stops()])
    assert not session.pending.has_entries()
    sync(session, (["stops", "1"], None))
    assert session.pending.has_entries()


def test_entries_start_from_a_frame_and_keep_the_types_of_their_choices():
    items = [
        ui.multiselect("sizes", [8, 16]),
        ui.select("depth", [None, 5]),
        ui.date("day", when={"depth": None}),
        ui.repeat("more", like="run"),
    ]
    start = {"sizes": [16], "depth": None, "day": dt.date(2027, 3, 1)}
    frame = pd.DataFrame([start | {"more": [{"sizes": [8], "depth": 5}]}], index=[7])
    form, data = ui.form([ui.repeat("runs", items, default=frame, anchor="run")])
    wanted = [start | {"day": "2027-03-01", "more": [{"sizes": [8], "depth": 5, "more": []}]}]
    saved = Form(json.loads(json.dumps(form.to_dict())))
    for each in (form, saved, pickle.loads(pickle.dumps(form))):
        for given in ({}, {"runs": wanted}):
            assert answered(each, given, data) == {"runs": wanted}


def test_an_entry_says_where_it_came_from_if_asked():
    session, _ = page([stops(origin_field="was")])
    values = {"city": "X", "nights": {"typed": "2"}}
    sent = {"entries": [[id, values] for id in ("1-a", "n-b", "0")]}
    session.receive({"kind": "submit", "id": 1, "answer": {"stops": sent}})
    assert [stop.get("was") for stop in session.pending.result()["stops"]] == [1, None, 0]


@pytest.mark.parametrize("name", [n for n, w in CATALOG.items() if w.role == "input"])
def test_every_input_answers_in_an_entry_as_it_does_in_a_form(name, tmp_path):
    flat, root = examples.definition(name), examples.make_files(tmp_path)
    entries = {"type": "array", "minItems": 2, "items": flat["answer"]}
    nested = flat | {
        "askforms": 2,
        "answer": {"type": "object", "required": ["l"], "properties": {"l": entries}},
        "layout": [{"widget": "repeat", "field": "l", "children": flat["layout"]}],
    }
    alone, twice = (open_ask(form, flat["example"], root=root) for form in (flat, nested))
    [view] = PageSession(twice).view()["items"]
    assert view["layout"] == PageSession(alone).view()["items"]
    values = {field: entry.automatic() for field, entry in alone.ask.inputs.items()}
    refused = [(f"l[{n}].{p.path}", p.message) for p in alone.submit(values) for n in (0, 1)]
    assert {(p.path, p.message) for p in twice.submit({"l": [values] * 2})} == set(refused)
    if alone.answer is not None:
        assert twice.answer == {"l": [alone.answer] * 2}
        assert "2. " in receipt(twice)["text/plain"]
    scope, item = find_item(twice.ask, "i1_n-a_i1")
    assert (item, list(scope.inputs)) == (alone.ask.layout[0], list(alone.ask.inputs))


def test_a_starting_value_that_needs_another_control_gets_it():
    [view] = PageSession(open_ask([stops([OSLO, {"city": "two\nlines"}])])).view()["items"]
    assert view["entries"][0] == {"i1": {"start": "Oslo"}, "i2": {"start": "2"}}
    assert view["entries"][1]["i1"]["widget"] == "textarea"


def test_two_pages_merge_and_what_is_no_path_is_dropped():
    session, _ = page([stops()])
    sync(session, (["stops", "0"], 9), (["stops", "n-a"], 2), page=1, at=2)
    sync(session, (["stops", "0", "city"], "Bern"), (["stops", "0"], None), page=2, at=1)
    strangers = [["stops"], ["stops", "7"], ["stops", "-"], ["stops", "0", "town"]]
    sync(session, *((path, 1) for path in strangers), at=3)
    field = session.pending.ask.inputs["stops"]
    assert len(session.held_draft()["stops"]["changes"]) == 3
    cities = [entry.values["city"] for entry in field.entries_in(session.pending.draft["stops"])]
    assert cities == ["Rome", None, "Bern"]


def test_a_list_from_elsewhere_reaches_an_open_page():
    session, heard = page([stops()])
    session.pending.keep_draft({"stops": [OSLO]})
    assert {"path": ["stops", "1"], "value": None, "at": 1, "page": 0} in heard[-1]["changes"]


def test_secrets_in_entries_reach_the_caller_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(tmp_path / "answers.jsonl"))
    said = iter(["third-secret is weak", None])
    session, heard = page(servers(), check=lambda _: next(said))
    sync(session, (["servers", "n-a"], 5), (["servers", "n-a", "key"], "third-secret"))
    kept, new = {"host": "b", "key": {"kept": True}}, {"host": "c", "key": "third-secret"}
    seen = [session.snapshot(), session.pending.draft, project_form(session.pending.ask)]
    for attempt in (1, 2):
        sent = {"servers": {"entries": [["1-a", kept], ["n-a", new]]}}
        session.receive({"kind": "submit", "id": attempt, "answer": sent})
    answer = session.pending.result()
    assert [server["key"] for server in answer["servers"]] == ["second-secret", "third-secret"]
    with testing.answering(answer):
        ask(servers(), remember="servers")
    stored = (tmp_path / "answers.jsonl").read_text()
    assert '"host":"c"' in stored.replace(" ", "")
    assert "-secret" not in repr([*seen, heard, session.receipt, answer, stored])
    with testing.answering({}):
        assert ask(servers(), remember="servers").source == "script"
    with pytest.raises(FormError, match='the secret "key"'):
        ui.repeat("l", ui.text("key", secret=True), default=[{"key": "x"}])


def test_entries_are_remembered_until_their_start_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(tmp_path / "answers.jsonl"))
    with testing.answering({"stops": [ROME]}, {}):
        got = [ask([item], remember="trip") for item in (stops(), stops(), stops([OSLO]))]
    assert [(a.source, a["stops"]) for a in got] == [
        ("script", [ROME]),
        ("remembered", [ROME]),
        ("script", [OSLO]),
    ]


def receipt_lines(item, entries):
    pending = open_ask([item])
    assert pending.submit({item.keys["field"]: entries}) == []
    return [line[9:] for line in receipt(pending)["text/plain"].splitlines()[1:]]


def test_the_receipt_says_what_changed():
    bern, kyiv = {"city": "Bern", "nights": 1}, {"city": "Kyiv", "nights": 9}
    assert receipt_lines(stops([OSLO, ROME, bern]), [ROME, OSLO | {"nights": 4}, kyiv]) == [
        "3 entries: 1 changed, 1 added, 1 removed, reordered",
        "1. City: Rome · Nights: 3",
        "2. City: Oslo · Nights: 2 → 4",
        "3. City: Kyiv · Nights: 9 (added)",
        "Removed: City: Bern · Nights: 1",
    ]
    assert receipt_lines(stops([OSLO]), [])[1:] == ["Removed: City: Oslo · Nights: 2"]
    assert receipt_lines(tree(), chain(2)) == ["1. Name: n · Kids: 1 entry", "    1. Name: n"]
    many = [{"city": f"c{n}", "nights": 1} for n in range(500)]
    lines = receipt_lines(stops(many), [*many[:400], {"city": "c400", "nights": 2}, *many[401:]])
    assert lines[:2] == ["500 entries: 1 changed", "401. City: c400 · Nights: 1 → 2"]


def test_the_projection_lists_the_fields_of_an_entry():
    assert project_form(open_ask([stops([])], title="Trip").ask).splitlines()[2:] == [
        "1. Stops {stops}",
        "   list of {city, nights}, as JSON",
        "   1. City {city}",
        "      string",
        "   2. Nights {nights}",
        "      integer ≥ 1 · default 1",
    ]


def test_the_limits_are_allowed_and_what_is_past_them_is_refused():
    assert answered([tree(default=chain(16))], {}) == {"nodes": chain(16)}
    assert problems([stops()], {"stops": [OSLO] * 10_000}) == []
    assert "at most 10,000 entries" in problems([stops()], {"stops": [OSLO] * 10_001})[0][1]
    assert "more than 16 levels" in problems([tree()], {"nodes": chain(17)})[0][1]
    with pytest.raises(DataError, match="limit of 16 levels"):
        open_ask([tree(default=chain(17))])
    endless = ui.repeat("l", ui.repeat("m", like="l", default=[{}]), anchor="l")
    with pytest.raises(DataError, match="limit of 16 levels"):
        open_ask([endless])
    item = ui.text("a")
    for _ in range(5):
        item = ui.repeat("l", item, min_items=1000)
    with pytest.raises(DataError, match="limit of 10,000 entries"):
        open_ask([item])
    assert check_form(ui.form([item])[0].to_dict())[0].code == "too-big"


def test_a_costly_pattern_starts_one_process_for_all_entries(monkeypatch):
    started, search = [], patterns._search_in_child
    monkeypatch.setattr(patterns, "_search_in_child", lambda *a: started.append(a) or search(*a))
    form = [ui.repeat("l", ui.text("a", pattern="^(a+b?)+$"))]
    assert problems(form, {"l": [{"a": "a" * n} for n in range(200, 250)]}) == []
    assert len(started) == 1


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ({"town": "Oslo"}, '"town" in the starting entry \\[0\\] is not a field'),
        ({"city": ["Oslo"]}, '"city" in the starting entry \\[0\\] must be text, not a list'),
    ],
)
def test_a_starting_entry_that_cannot_be_drawn_is_refused(start, message):
    with pytest.raises(DataError, match=f'ui.repeat\\("stops"\\): {message}'):
        open_ask([stops([start])])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"children": []}, 'needs "children"'),
        ({"children": [{"widget": "text", "field": "nmae"}]}, 'entry of "stages". Did you mean'),
        ({"children": [{"widget": "text", "field": "name"}]}, r"stages\[\].epochs is required"),
        ({"children": [{"widget": "text", "field": "stages"}]}, "only the fields of its own entry"),
        ({"uniqueField": "nme"}, 'not a field of an entry. Did you mean "name"'),
        ({"originField": "name"}, "Choose a name that is free"),
        ({"like": "x"}, 'has no "children"'),
        ({"like": "x", "children": None}, 'No list around this one has the "anchor" "x"'),
    ],
)
def test_a_broken_repeat_is_told_what_to_mend(change, message):
    form = examples.definition("repeat")
    form["layout"] = [{k: v for k, v in (form["layout"][0] | change).items() if v is not None}]
    with pytest.raises(FormError, match=message):
        Form(form)


def test_an_unmarked_form_is_told_once_and_a_released_one_falls_back():
    form = examples.definition("repeat")
    del form["askforms"], form["answer"]["properties"]["stages"]["default"]
    assert [p.code for p in check_form(form) if not p.params.get("follows")] == ["unknown-widget"]
    form["answer"]["properties"]["stages"] = {"type": "string"}
    form["layout"][0]["fallback"] = {"widget": "textarea", "field": "stages"}
    assert answered(form, "one, two") == {"stages": "one, two"}
