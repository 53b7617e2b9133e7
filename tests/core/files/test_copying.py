import errno
import gc
import hashlib
import os
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from askforms import core
from askforms.core import v1
from askforms.core.files.snapshot import Snapshot
from support.definitions import FILE, PNG, array, form, pairs, record

FORM = form(data={"one": FILE, "many": array(FILE), "picture": {**FILE, "accept": ["image/*"]}})


@pytest.fixture(autouse=True)
def temp(tmp_path, monkeypatch):
    """The folder in which snapshots are made."""
    folder = tmp_path / "temp"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture
def root(tmp_path):
    folder = tmp_path / "root"
    (folder / "out").mkdir(parents=True)
    (folder / "out" / "plot.dat").write_bytes(PNG)
    (folder / "notes.txt").write_text("inside")
    (tmp_path / "outside.txt").write_text("outside")
    return folder


def refused(data, root):
    with pytest.raises(core.DataError) as caught:
        core.prepare(FORM, data, roots=[root])
    return caught.value.problems


def test_what_is_seen_cannot_change_after_the_ask_is_made(root):
    ask = core.prepare(FORM, {"picture": r".\out/plot.dat", "one": "notes.txt"}, roots=[root])
    (root / "out" / "plot.dat").write_text("changed")
    digest = hashlib.sha256(PNG).hexdigest()
    entry = core.FileEntry(1, r".\out/plot.dat", "plot.dat", "image/png", 32, digest, "1.png")
    assert ask.file_for(r".\out/plot.dat") == entry
    assert (ask.read_file(1), ask.read_file(1, 1, 3), ask.read_file(1, 10**30)) == (
        PNG,
        b"PNG",
        b"",
    )
    assert ask.is_file("data.one") and not ask.is_file("data.many")
    with pytest.raises(IndexError):
        ask.read_file(-1)


@pytest.mark.parametrize(
    ("rel", "words"),
    [
        ("../outside.txt", '".."'),
        (r"out\..\notes.txt", '".."'),
        ("/notes.txt", "must be relative"),
        ("C:notes.txt", "must be relative"),
        ("a\nb", "control character"),
        ("\ud800", "control character"),
        ("a" * 1025, "1,024"),
        ("a" * 300, "does not exist"),
        ("notes.txt/a", "does not exist"),
        ("out/plot.dta", 'Did you mean "out/plot.dat"?'),
        ("out", "is a folder"),
        (".", "is a folder"),
        ("link", "out of the root"),
        ("up/outside.txt", "out of the root"),
        ("sibling/a.txt", "out of the root"),
        ("loop", "does not exist"),
        ("pipe", "not a regular file"),
    ],
    ids=lambda value: ascii(value[:16]),
)
def test_a_string_reaches_only_regular_files_in_the_root(root, rel, words):
    sibling = root.with_name("root2")
    sibling.mkdir()
    (sibling / "a.txt").write_text("outside")
    links = {"link": "../outside.txt", "up": "..", "sibling": sibling, "loop": "loop"}
    for name, target in links.items():
        (root / name).symlink_to(target)
    os.mkfifo(root / "pipe")
    [problem] = refused({"one": rel}, root)
    assert (problem.path, problem.code) == ("data.one", "file-path") and words in problem.message


def test_near_misses_are_not_looked_for_outside_the_root(root):
    (root / "up").symlink_to("..")
    assert "outside.txt" not in refused({"one": "up/outsid.txt"}, root)[0].message


def test_links_that_stay_inside_work_and_the_first_root_wins(root, tmp_path):
    (root / "link").symlink_to("notes.txt")
    (tmp_path / "alias").symlink_to(root)
    (tmp_path / "link").write_text("second root")
    data = {"many": ["link", "outside.txt"]}
    ask = core.prepare(FORM, data, roots=[tmp_path / "alias", tmp_path])
    assert [ask.read_text(index) for index in (0, 1)] == ["inside", "outside"]


def test_the_programs_own_files_lie_anywhere_and_get_distinct_names(root):
    outside = root.parent / "outside.txt"
    many = [PNG, bytearray(PNG), outside, outside, core.Blob("notes.txt", b"mine"), "notes.txt"]
    ask = core.prepare(FORM, {"many": many}, roots=[root])
    names = ["many.png", "many-2.png", "outside.txt", "outside.txt", "notes-2.txt", "notes.txt"]
    assert ask.data["many"] == [entry.rel for entry in ask.files] == names
    assert [ask.read_text(index) for index in (3, 4, 5)] == ["outside", "mine", "inside"]


def test_one_file_keeps_its_name_however_often_it_is_used(root, monkeypatch):
    (other := root / "out" / "notes.txt").write_text("another")
    monkeypatch.chdir(root)
    many = [root / "notes.txt", "notes.txt", other, Path("notes.txt"), other]
    ask = core.prepare(FORM, {"many": [*many, *[core.Blob("a.png", PNG)] * 2]}, roots=[root])
    names = ["notes.txt", "notes.txt", "notes-2.txt", "notes.txt", "notes-2.txt", "a.png", "a.png"]
    assert ask.data["many"] == [entry.name for entry in ask.files] == names
    assert ask.read_text(ask.file_for("notes-2.txt").index) == "another"
    with v1.compiling():
        assert core.prepare(FORM, {"many": [other] * 2}).data["many"][1] == "notes-2.txt"


def test_a_row_used_twice_gives_two_references():
    row = {"file": PNG}
    ask = core.prepare(form(data={"rows": array(record({"file": FILE}))}), {"rows": [row, row]})
    assert [ref.path for ref in ask.file_refs] == ["data.rows[0].file", "data.rows[1].file"]
    assert row == {"file": PNG}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(encoding):
    assert core.prepare(FORM, {"one": "café €\r\n".encode(encoding)}).read_text(0) == "café €\r\n"


def test_every_bad_file_is_listed_and_nothing_is_left(root, temp):
    data = {"one": Path("gone.png"), "many": ["notes.txt", "out"], "picture": "notes.txt"}
    problems = refused(data, root)
    assert pairs(problems) == [
        ("data.many[1]", "file-path"),
        ("data.one", "file-path"),
        ("data.picture", "type"),
    ]
    assert "holds text/plain, but the form accepts only image/*" in problems[2].message
    assert list(temp.iterdir()) == []


def test_any_file_is_taken_where_the_form_accepts_all(root):
    workbook = b"PK\x03\x04\0".ljust(17 * 2**20, b"x")
    ask = core.prepare(FORM, {"many": [workbook, b""]})
    assert [entry.mime for entry in ask.files] == ["application/octet-stream", "text/plain"]
    assert (ask.read_file(0), ask.read_text(1)) == (workbook, "")
    assert "holds binary data" in refused({"picture": workbook}, root)[0].message
    assert "is empty, but the form accepts only" in refused({"picture": b""}, root)[0].message


def test_a_full_disk_is_reported_and_nothing_is_left(root, temp, monkeypatch):
    def write(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Snapshot, "write", write)
    assert "No space left" in refused({"one": PNG}, root)[0].message
    assert list(temp.iterdir()) == []


def test_a_file_rewritten_during_the_copy_is_judged_by_its_copy(root, monkeypatch):
    plot, write = root / "out" / "plot.dat", Snapshot.write

    def rewrite_first(*arguments):
        plot.write_text("now text")
        os.utime(plot, (0, 0))
        return write(*arguments)

    monkeypatch.setattr(Snapshot, "write", rewrite_first)
    assert pairs(refused({"picture": "out/plot.dat"}, root)) == [("data.picture", "type")]


def test_an_ask_with_no_files_makes_no_folder(temp):
    ask = core.prepare(FORM, {"one": ""})
    assert (ask.file_refs, list(temp.iterdir())) == ((), [])


def test_a_preview_does_not_look_for_named_files():
    ask = core.prepare(FORM, {"one": "gone.png", "picture": PNG}, snapshot=False)
    assert ask.is_file("data.one") and ask.file_for("gone.png") is None
    assert ask.read_file(ask.file_for("picture.png").index) == PNG


def test_the_snapshot_goes_when_discarded_or_collected(temp):
    first, second = (core.prepare(FORM, {"one": PNG}) for _ in range(2))
    first.discard()
    first.discard()
    with pytest.raises(FileNotFoundError, match="ask is over"):
        first.read_file(0)
    pickle.loads(pickle.dumps(second)).discard()
    assert second.read_file(0) == PNG
    del second
    gc.collect()
    assert list(temp.iterdir()) == []


def test_the_snapshot_outlives_a_forked_child_and_goes_at_exit(temp):
    script = f"""
import os, sys
from askforms import core
ask = core.prepare({FORM!r}, {{"one": b"text"}})
if os.fork() == 0:
    sys.exit()
os.wait()
print(ask.read_text(0))
"""
    environment = {**os.environ, "TMPDIR": str(temp)}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment) == b"text\n"
    assert list(temp.iterdir()) == []


def test_an_ask_is_rebuilt_elsewhere_with_its_files():
    ask = core.prepare(FORM, {"many": [PNG, b"text"]})
    envelope = ask.to_dict()
    ask.discard()
    assert core.Ask.from_dict(envelope, contents=[PNG, b"text"]).read_text(1) == "text"
    with pytest.raises(ValueError, match="2 files"):
        core.Ask.from_dict(envelope, contents=[PNG])
