"""The wheel in npm's Pyodide, which has no threads, no processes and no regress."""

import json
import random

import pytest
import regress

from askforms import examples
from support.patterns import random_pattern, random_text, safe_pattern
from support.pyodide import run_in_pyodide

dice = random.Random(12)
SEARCHES = [(safe_pattern(dice), random_text(dice)) for _ in range(1500)]
NESTED = [(f"^(?:{random_pattern(dice, 3)})$", random_text(dice)) for _ in range(500)]

SOURCE = r"""
import js, json, math, sys
import askforms
from askforms import AskWidget, ask, ask_async, examples, testing, ui
from askforms.core.schema.pattern_positions import search_by_positions
from askforms.core.schema.patterns import Searcher

def outcome(call):
    try:
        return dict(call())
    except askforms.AskError as error:
        return f"{type(error).__name__}: {error}"

def typed(pattern, text):
    widget = AskWidget([ui.text("name", pattern=pattern)])
    widget.answer = {"name": text}
    return widget.answer

seen = {"platform": sys.platform}
form = [ui.diff("a\n", "b\n"), ui.markdown("```sql\nselect 1\n```"), ui.number("n", maximum=9)]
widget = AskWidget(form)
widget.set_state({"answer": {"n": 10}, "attempt": 1})
seen["refused"] = [problem["message"] for problem in widget.reply["problems"]]
widget.set_state({"answer": {"n": 9}, "attempt": 2})
seen["accepted"] = dict(await widget)

live = AskWidget([ui.text("a"), ui.live(lambda values: ui.callout(f"Got {values.get('a')}"))])
live.send = lambda message, buffers: seen.update(live=message["revision"]["parts"]["r1"])
asked = {"values": {"a": "it"}, "changes": [], "revision": 1, "page": 1, "at": 1, "seen": 0}
live._handle_custom_msg({"kind": "revise", "id": 1, **asked}, [])

with testing.answering({"n": 3}):
    await ask_async(form, remember="n")
seen["remembered"] = outcome(lambda: ask(form, remember="n"))
askforms.forget("n")
seen["forgotten"] = outcome(lambda: ask(form, remember="n"))

words = "^[a-z]+(-[a-z]+)*$"
seen["words"] = outcome(lambda: typed(words, "-".join(["sales"] * 12)))
seen["endless"] = outcome(lambda: typed("^(a+)+$", "a" * 60 + "!"))
seen["backreference"] = outcome(lambda: typed(r"^(a+)+\1$", "a" * 60 + "!"))
seen["broken"] = outcome(lambda: typed("(?i)a", "a"))
seen["searches"] = [Searcher().search([(p, t)])[p, t] for p, t in json.loads(SEARCHES)]
seen["nested"] = [
    (search_by_positions(p, "u", t, math.inf), js.RegExp.new(p, "u").test(t))
    for p, t in json.loads(NESTED)
]

seen["examples"] = []
for form in map(examples.definition, examples.names()):
    shown = AskWidget(form, form["example"], root="/folder")
    shown.get_state()
    shown.close()
    seen["examples"].append(bool(shown.receipt))
print(json.dumps(seen))
"""


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    source = f"SEARCHES = {json.dumps(SEARCHES)!r}\nNESTED = {json.dumps(NESTED)!r}\n{SOURCE}"
    folder = examples.make_files(tmp_path_factory.mktemp("pyodide"))
    seen = json.loads(run_in_pyodide(source, folder).splitlines()[-1])
    assert seen["platform"] == "emscripten"
    return seen


def test_a_widget_refuses_and_accepts(seen):
    assert seen["refused"] == ["N must be 9 or less"]
    assert seen["accepted"] == {"n": 9}


def test_every_example_opens_and_leaves_a_receipt(seen):
    assert len(seen["examples"]) == len(examples.names()) > 20 and all(seen["examples"])


def test_an_answer_is_remembered_and_forgotten(seen):
    assert seen["remembered"] == {"n": 3}
    assert seen["forgotten"].startswith("NobodyThere")


def test_costly_patterns_are_decided_without_a_process(seen):
    assert seen["words"] == {"name": "-".join(["sales"] * 12)}
    assert "expected format" in seen["endless"]


def test_a_pattern_that_cannot_be_decided_says_so(seen):
    assert "could not be checked" in seen["backreference"] and "browser" in seen["backreference"]


def test_a_pattern_that_does_not_compile_is_an_error_of_the_form(seen):
    assert seen["broken"].startswith("FormError") and "regular expression" in seen["broken"]


def test_the_browsers_engine_agrees_with_regress_or_says_that_it_cannot(seen):
    undecided = 0
    for (pattern, text), found in zip(SEARCHES, seen["searches"], strict=True):
        undecided += found is None
        assert found in (None, regress.Regex(pattern).find(text) is not None), (pattern, text)
    assert undecided < len(SEARCHES) / 20


def test_the_search_that_never_backtracks_agrees_with_the_browser(seen):
    assert [case for case, (a, b) in zip(NESTED, seen["nested"], strict=True) if a is not b] == []
    assert sum(found for found, _ in seen["nested"]) > 20


def test_a_live_function_runs_with_no_thread(seen):
    assert "Got it" in seen["live"]
