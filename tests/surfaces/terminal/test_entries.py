from askforms import ask, ui
from askforms.asking import wait_for
from askforms.opening import open_ask
from support.repeats import OSLO, ROME, servers, stops, tree
from support.terminals import in_thread


def test_entries_are_added_edited_moved_copied_and_removed(person):
    answer = in_thread(ask, [stops(max_items=4, unique_field="city")])
    assert "2) City: Rome · Nights: 3" in person.prompt()
    person.type("a", "Bern", "0")
    assert "Nights must be 1 or more" in person.prompt()
    person.type("", "1", "", "5", ":move 3 1", ":copy 3", "a")
    assert "at most 4 entries" in person.prompt()
    person.type("")
    assert "Stop 4: City must not be the same as in Stop 3" in person.prompt()
    person.type(":remove 9")
    assert "from 1 to 4, as in :remove 1" in person.prompt()
    person.type(":remove 2", ":undo", ":remove 4", "a", ":back", "")
    assert answer.result() == {"stops": [{"city": "Bern", "nights": 1}, OSLO | {"nights": 5}, ROME]}


def test_a_tree_is_built_and_a_check_leads_back_to_it(person):
    said = iter([{("nodes", 0, "kids", 0, "name"): "Too short"}, None])
    answer = in_thread(ask, [tree(min_items=1)], check=lambda _: next(said))
    person.type("root", "a", "x", "", "", "")
    assert "Node 1 › Node 1: Too short" in person.prompt()
    person.type("1", "", "1", "leaf", "", "", "")
    assert answer.result() == {"nodes": [{"name": "root", "kids": [{"name": "leaf", "kids": []}]}]}


def test_a_secret_goes_with_its_entry_and_is_never_shown_or_kept(person):
    pending, drafts = open_ask(servers()), []
    pending.on_draft(lambda pending: drafts.append(pending.draft))
    answer = in_thread(wait_for, pending)
    person.type(":move 2 1", "1", "z", "", "a", "c", "third-secret", "")
    keys = [server["key"] for server in answer.result()["servers"]]
    assert keys == ["second-secret", "first-secret", "third-secret"]
    assert drafts and "-secret" not in person.raw + repr(drafts)


def test_a_pages_draft_is_carried_on_with_any_input_inside(person):
    items = [ui.number("n"), ui.review_list("calls", ["x"])]
    pending = open_ask([ui.repeat("l", items)])
    changes = [[["n-a"], 0], [["n-a", "n"], "1e"], [["n-a", "calls", "x", "verdict"], 1]]
    pending.keep_draft({"l": {"changes": changes}})
    answer = in_thread(wait_for, pending)
    assert "✗ N must be a number" in person.prompt()
    person.type("1", "7", "", "", "")
    assert answer.result() == {"l": [{"n": 7, "calls": [{"id": "x", "verdict": "reject"}]}]}
