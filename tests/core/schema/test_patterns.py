import signal
import subprocess
import threading

import psutil
import pytest

from askforms import core
from askforms.core.schema import patterns
from askforms.core.schema.pattern_cost import nests_repeated_groups, search_cost
from support.definitions import TEXT, array, form, pairs, record

ENDLESS = {**TEXT, "pattern": "^(a+)+$", "patternHint": "Only a"}
STUCK = "a" * 60 + "!"


@pytest.fixture
def children(monkeypatch):
    """The processes that searches start. None of them, and no thread, may be left."""
    started, threads = [], set(threading.enumerate())

    class Recorded(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            started.append(self.pid)

    monkeypatch.setattr(subprocess, "Popen", Recorded)
    monkeypatch.setattr(patterns, "PATTERN_SECONDS", 0.2)
    yield started
    assert not any(map(psutil.pid_exists, started))
    assert set(threading.enumerate()) <= threads


@pytest.mark.parametrize(
    "pattern",
    [
        "^(a+)+$",
        "(a|a)*b",
        "(?:a?){40}a{40}",
        "a*" * 12 + "b",
        "(?=(a*)*b)",
        "(?<=(a*)*b)",
        "(?<n>a|aa)+$",
        "[(](a+)+[)]",
        r"\[(a+)+\]",
        "[](a+)+]",
        "(?:){999999999}",
        "(((){999}){999}){999}",
        "(a|a)" * 40 + "b",
    ],
)
def test_a_pattern_that_can_explode_is_never_priced_as_cheap(pattern):
    assert search_cost(pattern, 60) > 1e9


def test_everyday_patterns_start_no_process(children):
    schema = array({**TEXT, "pattern": r"^(?<team>[A-Z]+)-\d+$"})
    tickets = [f"DB-{n}" for n in range(2000)]
    assert pairs(core.validate(schema, [*tickets, "no"])) == [("[2000]", "pattern")]
    assert children == []


def test_a_risky_pattern_gives_true_results_from_one_process(children):
    texts = ["a" * n for n in range(30, 130)]
    assert pairs(core.validate(array(ENDLESS), ["b\ud800", *texts])) == [("[0]", "pattern")]
    assert len(children) == 1


def test_an_endless_search_is_reported_and_blames_no_other_field(children):
    schema = record({"a": ENDLESS, "b": ENDLESS, "c": ENDLESS})
    [problem] = core.validate(schema, {"a": "aa", "b": STUCK, "c": "aaa"})
    assert (problem.path, problem.code) == ("b", "pattern") and "too long" in problem.message


def test_many_endless_defaults_cost_one_deadline(children):
    problems = core.check_form(form({f"f{n}": {**ENDLESS, "default": STUCK} for n in range(50)}))
    assert "too long" in problems[0].message and len(children) == 1


def test_an_interrupt_ends_the_search_and_its_process(children, monkeypatch):
    def interrupted(*_, **__):
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(subprocess.Popen, "_communicate", interrupted)
    with pytest.raises(KeyboardInterrupt):
        core.validate(ENDLESS, STUCK)
    assert len(children) == 1


@pytest.mark.parametrize(
    "pattern",
    [
        "(?:(?:a?)?)+b",
        "((a?)?)*b",
        "((a*)?){2,}b",
        "((a?){2})+b",
        "((a*)+)+b",
        "^(b{2,}|(a{0,2}.{1,3}?)+){2,}b",
    ],
)
def test_a_repeated_group_within_another_is_decided(pattern, children):
    assert nests_repeated_groups(pattern)  # or the search below would take all memory
    found = patterns.Searcher().search([(pattern, "a"), (pattern, "aab")])
    assert found == {(pattern, "a"): False, (pattern, "aab"): True}
    assert not children
