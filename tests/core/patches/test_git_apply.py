"""Whichever hunks are accepted, real git applies the patch, and the files are then as they should.

What they should be is worked out from the two versions and git's own line numbers.
"""

import itertools
import os
import random
import re
from pathlib import Path

import pytest

from askforms import AnswerError, DataError, ask, ui
from askforms.opening import open_ask
from askforms.testing import answering
from support.repositories import Entry, Repository

RUNS = int(os.environ.get("ASKFORMS_TEST_RUNS", "30"))
NAMES = ["a.py", "src/b c.txt", "naïve ☃.md", 'say "hi"', "tab\there", "back\\slash", "x b/y", "-n"]
#: Few, so that a hunk would also fit in the wrong place. Some look like a patch's own lines.
LINES = [
    "x",
    "y",
    "",
    "\tz ",
    "-- a/sql",
    "++ b/c",
    "- ",
    "@@ -1 +1 @@",
    "\\ No",
    "é\f\u2028",
    "c\rd",
]
HEADER = re.compile(r"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", re.MULTILINE)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    return Repository(tmp_path_factory.mktemp("repository"))


def reviewed(item, accepted):
    """The patch, with a verdict on each hunk by `accepted(file, index)`."""
    hunks = open_ask([item]).ask.inputs["r"].reviewed.hunks
    given = [
        {"file": file, "index": n, "verdict": "accept" if accepted(file, n) else "reject"}
        for file, n in hunks
    ]
    with answering({"r": {"hunks": given}}):
        return ask([item])["r"]["patch"]


def two_texts(chance, words, tag=""):
    ends = chance.choice([["\n"], ["\n"], ["\r\n"], ["\n", "\r\n"]])

    def line():
        return chance.choice(words) + tag + chance.choice(ends)

    old = [line() for _ in range(chance.choice([1, 12, 40, 60]))] if not tag else []
    old += [f"{n} {line()}" for n in range(60 if tag else 0)]
    new = list(old)
    for _ in range(chance.randint(1, 4)):
        at = chance.choice([0, len(new), *chance.choices(range(len(new) + 1), k=4)])
        new[at : at + chance.randrange(3)] = [line() for _ in range(chance.choice([0, 1, 2, 6]))]
    texts = ("".join(lines) for lines in (old, new))
    return [(text.rstrip("\r\n") if chance.random() < 0.3 else text).encode() for text in texts]


def changes(chance, words):
    """For each file: its old name and entry, and its new ones."""
    for name in chance.sample(NAMES, chance.randint(1, 3)):
        how = chance.choice(["edit"] * 4 + ["new", "gone", "move", "mode", "binary", "empty"])
        old, new = map(Entry, two_texts(chance, words, f" of {name!r}" * (how == "move")))
        if how in ("move", "mode"):
            new = Entry(chance.choice([old, new]).content, chance.choice(["program", "file"]))
        elif how == "binary":
            old, new = (Entry(b"\0" + chance.randbytes(chance.randrange(200))) for _ in "ab")
        elif how == "empty":
            new = Entry(b"")
        if how == "new" or (how in ("binary", "empty") and chance.random() < 0.4):
            yield None, None, name, new
        elif how == "gone":
            yield name, old, None, None
        elif how == "move" or old != new:
            yield name, old, f"moved/{name}" if how == "move" else name, new


def spliced(old, new, ranges, taken):
    old, new = (re.findall(rb"[^\n]*\n|[^\n]+", entry.content) for entry in (old, new))
    for index, (i, size, j, new_size) in reversed(list(enumerate(ranges))):
        if index in taken:
            i, j = i - bool(size), j - bool(new_size)
            old[i : i + size] = new[j : j + new_size]
    return b"".join(old)


def miscounted(chance, patch):
    def header(found):
        old, new = (max(0, int(n or 1) + chance.randint(-2, 2)) for n in (found[2], found[4]))
        return f"@@ -{found[1]},{old} +{int(found[3]) + chance.randrange(3)},{new} @@"

    return f"Here it is:\n\n```diff\n{HEADER.sub(header, patch)}```\n\n- It is faster now."


@pytest.mark.parametrize("seed", range(RUNS))
def test_any_subset_of_hunks_applies_and_changes_just_those(repository, seed):
    chance, by_model = random.Random(seed), seed % 3 == 2
    # With no counts to go by, "--- a/sql" and "+++ b/c" above a hunk are a header.
    files = list(changes(chance, [line for line in LINES if not (by_model and "++" in line)]))
    before = {name: entry for name, entry, _, _ in files if name}
    after = {name: entry for _, _, name, entry in files if name}
    context = 3 if by_model else chance.choice([0, 1, 3])
    options = ["--binary", f"-U{context}", "-M80%"]
    patch = repository.diff(before, after, *options)
    parts = re.split(r"^(?=diff --git )", patch, flags=re.MULTILINE)[1:]
    status = iter(repository.listing(*options))
    listed = []
    for part, letter in zip(parts, status, strict=True):
        old = None if letter == "A" else next(status)
        new = next(status) if letter[0] in "AR" else None if letter == "D" else old
        ranges = [[int(n or 1) for n in found] for found in HEADER.findall(part)]
        listed.append((old, new, ranges))
    hunks = [(new or old, n) for old, new, ranges in listed for n in range(len(ranges) or 1)]
    item = ui.diff_review("r", miscounted(chance, patch) if by_model and patch else patch)

    subsets = list(itertools.product([False, True], repeat=min(len(hunks), 4)))
    if len(hunks) > 4:
        subsets = [[chance.random() < odds for _ in hunks] for odds in [0, 1, *[0.5] * 14]]
    for subset in subsets:
        taken, expected = set(itertools.compress(hunks, subset)), dict(before)
        for old, new, ranges in listed:
            if own := {n for name, n in taken if name == (new or old)}:
                expected.pop(old, None)
                if new and old and ranges:
                    content = spliced(before[old], after[new], ranges, own)
                    expected[new] = Entry(content, after[new].kind)
                elif new:
                    expected[new] = after[new]
        result = reviewed(item, lambda *hunk, taken=taken: hunk in taken)
        flags = ["--unidiff-zero"] * (context == 0)
        assert repository.applied(before, result, *flags) == expected
        if all(subset):
            assert expected == after
            assert result == patch


@pytest.mark.parametrize("seed", range(RUNS // 3))
def test_any_two_texts_give_hunks_that_apply_one_after_another(repository, seed):
    chance = random.Random(seed)
    old, new = two_texts(chance, LINES)
    name = chance.choice(NAMES)
    item = ui.diff_review("r", old.decode(), new.decode(), name=name)
    before = {name: Entry(old)}
    assert repository.applied(before, reviewed(item, lambda *_: True)) == {name: Entry(new)}
    whole = [[int(n or 1) for n in found] for found in HEADER.findall(reviewed(item, lambda *_: 1))]
    for index in range(len(whole)):
        patch = reviewed(item, lambda _, n, index=index: n != index)
        content = spliced(Entry(old), Entry(new), whole, set(range(len(whole))) - {index})
        assert repository.applied(before, patch) == {name: Entry(content)}


@pytest.mark.parametrize(
    ("before", "after", "new"),
    [
        ({"a": "text\n"}, {"a": Entry(b"elsewhere", "link")}, ("a", 1)),
        ({"a": "text\n"}, {"a/b": "other\n"}, ("a/b", 0)),
        ({"a/b": "text\n"}, {"a": "other\n"}, ("a", 0)),
    ],
)
def test_a_file_cannot_take_a_place_that_is_not_given_up(repository, before, after, new):
    item = ui.diff_review("r", repository.diff(before, after))
    with pytest.raises(AnswerError, match="needs the place of"):
        reviewed(item, lambda *hunk: hunk == new)
    assert repository.applied(before, reviewed(item, lambda *hunk: hunk != new)) == {}
    assert repository.applied(before, reviewed(item, lambda *_: True)).keys() == after.keys()


def test_a_binary_change_without_its_content_does_not_spoil_the_rest(repository):
    before, after = ({"a.png": Entry(b"\0" + n), "b": Entry(n)} for n in (b"1", b"2"))
    patch = reviewed(ui.diff_review("r", repository.diff(before, after)), lambda *_: True)
    assert repository.applied(before, patch) == before | {"b": after["b"]}


def test_a_mailed_commit_is_read_but_two_that_change_one_file_are_refused(repository):
    for text in ("a\n", "b\n", "c\n"):
        repository.set({"f": text})
        repository.git("add", "--all")
        repository.git("commit", "--quiet", "-m", "Title\n\n- a point\n@@ not a hunk\n+1")
    mail = repository.git("format-patch", "--stdout", "-1")
    patch = reviewed(ui.diff_review("r", mail), lambda *_: True)
    assert repository.applied({"f": "b\n"}, patch) == {"f": Entry(b"c\n")}
    with pytest.raises(DataError, match='changes "f" in several commits'):
        open_ask([ui.diff_review("r", repository.git("log", "-p", "-2"))])


FILE = "one\n\ntwo\nthree\nfour\nfive\n"
CHANGED = {"f": Entry(FILE.replace("three", "3").encode())}
SIDES, BODY = "--- a/f\n+++ b/f\n", "\n two\n-three\n+3\n four\n"


@pytest.mark.parametrize(
    ("patch", "others"),
    [
        (f"{SIDES}@@ -2,4 +2,4 @@\n{BODY}", {}),
        (f"{SIDES}@@ -2,4 +2,4 @@\n{BODY}".replace("\n", "\r\n"), {}),
        (f"\ufeff{SIDES}@@ -2,2 +2,2 @@\n{BODY}".rstrip(), {}),
        (f"{SIDES}@@ ... @@\n{BODY}\n\nThat is all.", {}),
        (f"diff --git a/f b/f\n@@\n{BODY}", {}),
        (f"@@ -2,9 +2,9 @@\n{BODY}", {}),
        (f"{SIDES}@@ -2,4 +2,4 @@\n{BODY}".replace("\n", "\r"), {}),
        (f"{SIDES}@@\n{BODY}--- /dev/null\n+++ b/g\n@@\n+a\n  \n", {"g": Entry(b"a\n")}),
        (
            f"{SIDES}@@ -2,5 +2,5 @@\n{BODY}--- /dev/null\n+++ b/g\n@@ -0,0 +1,9 @@\n+a\n\n+b\n",
            {"g": Entry(b"a\n\nb\n")},
        ),
        (
            f"diff --git a/g b/g\n--- /dev/null\n+++ b/g\n@@ -0,0 +1 @@\n+a\n\n{SIDES}@@\n{BODY}",
            {"g": Entry(b"a\n")},
        ),
    ],
)
def test_patches_as_models_and_windows_write_them(repository, patch, others):
    result = reviewed(ui.diff_review("r", patch, name="f"), lambda *_: True)
    assert repository.applied({"f": FILE}, result) == CHANGED | others


def test_a_removed_dash_after_counts_that_are_too_low_is_no_signature(repository):
    item = ui.diff_review("r", f"{SIDES}@@ -1 +1 @@\n-a\n+b\n-- \n c\n")
    result = reviewed(item, lambda *_: True)
    assert repository.applied({"f": "a\n- \nc\n"}, result) == {"f": Entry(b"b\nc\n")}


def test_two_files_give_a_patch_for_the_first_with_its_byte_order_mark(repository, monkeypatch):
    files = {"src/a.txt": "\ufeffone\r\ntwo\r\n", "new.txt": "\ufeff1\r\ntwo\r\n"}
    repository.set(files)
    monkeypatch.chdir(repository.folder)
    item = ui.diff_review("r", Path("src/a.txt"), Path("new.txt"))
    result = repository.applied(files, reviewed(item, lambda *_: True))
    assert result["src/a.txt"] == result["new.txt"]
