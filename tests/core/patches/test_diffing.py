import difflib
import random
import re
import sys

import pytest

from askforms import ui
from askforms.core.patches import diffing
from askforms.core.patches.diffing import lines_of, unified_diff


def applied(before, patch):
    """`before` with the patch applied, checking every line number and count on the way."""
    old, new, done = lines_of(before), [], 0
    parts = re.split(r"(?m)^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@\n", patch)[1:]
    for at in range(0, len(parts), 5):
        old_start, old_count, new_start, new_count = (int(n or 1) for n in parts[at : at + 4])
        lines = lines_of(parts[at + 4].replace("\n\\ No newline at end of file\n", "\0\n"))
        removed, added = (
            [line[1:].replace("\0\n", "") for line in lines if line[0] in signs]
            for signs in (" -", " +")
        )
        start = old_start - bool(old_count)
        new += old[done:start]
        assert start >= done and old[start : start + old_count] == removed
        done = start + old_count
        assert (len(new) + bool(new_count), len(added)) == (new_start, new_count)
        new += added
    return "".join(new + old[done:])


def changed(patch):
    return [len(re.findall(rf"(?m)^[{sign}]", patch)) for sign in "-+"]


@pytest.fixture(params=["rapidfuzz", "difflib"])
def either_library(request, monkeypatch):
    if request.param == "difflib":
        monkeypatch.setitem(sys.modules, "rapidfuzz.distance", None)


@pytest.mark.parametrize("window", [8, 4096])
def test_a_patch_turns_the_one_text_into_the_other(either_library, window, monkeypatch):
    monkeypatch.setattr(diffing, "_WINDOW", window)
    monkeypatch.setattr(diffing, "_STRETCH", window // 2)
    dice = random.Random(1)
    for _ in range(300):
        kinds = dice.choice([2, 10, 1000])
        old = [str(dice.randrange(kinds)) for _ in range(dice.randrange(60))]
        new = list(old)
        for _ in range(dice.randrange(5)):
            at, source = dice.randrange(60), dice.choice([old, ["new", "\r", ""] * 20])
            new[at : at + dice.randrange(12)] = source[dice.randrange(60) :][: dice.randrange(12)]
        before, after = ("\n".join(lines) + dice.choice(["", "\n"]) for lines in (old, new))
        patch = unified_diff(before, after)
        assert applied(before, patch) == after and bool(patch) == (before != after)


def test_hunks_are_laid_out_as_by_difflib():
    old = [f"{n}\n" for n in range(40)]
    new = [*old[1:9], "x\n", *old[9:15], *old[16:]]
    expected = "".join(list(difflib.unified_diff(old, new))[2:])
    assert unified_diff("".join(old), "".join(new)) == expected


def test_a_long_text_shows_only_what_changed(either_library):
    old = [f"line {n}\n" if n % 4 else "\n" for n in range(30_000)]
    edited = [f"new {line}" if n % 10 == 1 else line for n, line in enumerate(old)]
    for new, counts in [(edited, [3000, 3000]), (old[:5000] + old[25_000:], [20_000, 0])]:
        assert changed(unified_diff("".join(old), "".join(new))) == counts


def test_so_does_a_long_text_in_which_no_line_is_unique():
    dice = random.Random(1)
    old = [f"{dice.randrange(5)}\n" for _ in range(30_000)]
    new = ["x\n" if n % 10 == 1 else line for n, line in enumerate(old)]
    assert changed(unified_diff("".join(old), "".join(new))) == [3000, 3000]


def test_a_side_that_is_not_unicode_is_named():
    _, data = ui.form([ui.diff("é\n".encode("cp1252"), "é\n".encode())])
    assert re.fullmatch("Before: .* read as Windows-1252.*\nNo changes\n", data["diff"])
