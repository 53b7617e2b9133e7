"""Files that a person gives, from every surface, and how long they last."""

import errno
import json
import random
import shutil
import subprocess
import sys
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askforms import AnswerError, AskError, NobodyThere, ask, forget, testing, ui
from askforms.agents import Toolbox
from askforms.core import collect_answer, project_form
from askforms.core.files.uploads import held, receiving
from askforms.core.files.uploads.naming import safe_name, type_of
from askforms.core.files.uploads.receiving import CHUNK_BYTES
from askforms.core.limits import MAX_FILE_BYTES
from askforms.opening import open_ask
from askforms.page.receipt import receipt
from askforms.page.session import PageSession
from support.person import is_away, person
from support.showing import png
from support.terminals import attending, in_thread
from support.uploading import Uploader, entry_for

CSV = b"dock,trips\nNorth,3\n"
LARGE = random.Random(0).randbytes(3 * CHUNK_BYTES + 5)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_bytes(CSV)
    return tmp_path


def page(**options):
    return Uploader(open_ask([ui.upload("f", **options)]))


def read(file):
    return Path(file["path"]).read_bytes()


def test_chunks_may_be_repeated_late_and_out_of_order():
    for seed in range(10):
        tab, entry = page(), entry_for("x.bin", LARGE)
        order = random.Random(seed).sample([0, 1, 1, 2, 2, 3, 3], 7)
        assert tab.chunk(entry, LARGE, 0) is None
        for count, index in enumerate(order):
            whole = {1, 2, 3} <= set(order[: count + 1])
            assert bool(tab.chunk(entry, LARGE, index)) == whole
            assert whole or "has not fully arrived" in tab.submit(f=[entry])[0]
        assert tab.submit(f=[entry]) == []
        tab.request("drop", entry)
        tab.chunk(entry, bytes(len(LARGE)), 0)
        tab.pending.ask.discard()
        assert read(tab.pending.answer["f"]) == LARGE


def test_an_unfinished_replacement_is_not_lost_by_submitting_the_file_before_it():
    tab = page(required=False)
    old, new = tab.send("a.csv", CSV), entry_for("x.bin", LARGE)
    assert tab.submit(f=[old, new]) == [
        "“x.bin” has not fully arrived. Wait for it, add it again or remove it"
    ]


def test_two_files_with_one_name_both_survive_and_the_others_go_with_the_ask():
    tab = page(many=True)
    assert tab.submit(f=[]) == ["Add a file for “F”"]
    entries = [tab.send("a.csv", content) for content in (CSV, b"", b"unused")]
    unused = Path(held.by_id(entries.pop()["id"])["path"])
    cancelled = entry_for("x.bin", LARGE)
    tab.chunk(cancelled, LARGE, 0)
    tab.request("drop", cancelled)
    assert "no longer there" in tab.chunk(cancelled, LARGE, 0)
    assert tab.submit(f=entries) == []
    shown = receipt(tab.pending)["text/plain"]
    tab.pending.ask.discard()
    files = tab.pending.answer["f"]
    assert [(f["name"], f["type"], f["size"], read(f)) for f in files] == [
        ("a.csv", "text/csv", len(CSV), CSV),
        ("a.csv", "text/csv", 0, b""),
    ]
    assert "a.csv (1 KB)" in shown and files[0]["path"] not in shown
    assert not unused.parent.exists()


def test_a_page_cannot_name_a_file_on_the_disk(folder):
    with testing.answering({"f": "a.csv"}):
        earlier = ask([ui.upload("f")])["f"]
    forged = {**earlier, "path": str(folder / "a.csv")}
    for many in (False, True):
        tab = page(many=many)
        for sent in (forged["path"], forged, earlier, {**forged, "id": "../x"}, 7, {"id": []}):
            for value in (sent, [sent]):
                assert tab.submit(f=value)
                tab.draft("f", value)
                assert str(folder) not in json.dumps(tab.pending.draft)
        assert collect_answer(tab.pending.ask, {"f": [forged] if many else forged}).problems


NAMES = ["..", "../../x", "..\\..\\x", "C:x", "C:\\a\\b", "CON", "nul .txt", "a.", "x:s", "/", ""]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(NAMES) | st.text(max_size=90), max_size=4).map("".join))
def test_a_name_stays_in_its_folder_on_any_system(given_name):
    name = safe_name(given_name)
    assert PurePosixPath(name).parts == PureWindowsPath(name).parts == (name,) != ("..",)
    assert not PureWindowsPath(name).drive and name == name.rstrip(". ") == safe_name(name)
    assert name.split(".")[0].strip().upper() not in ("CON", "NUL") and len(name.encode()) < 255


def test_names_keep_what_is_harmless():
    tab = page(many=True)
    names = ["../../résumé 1.csv", "é" * 300 + ".tar.gz", "\ud800\u202egpj.exe", ".env"]
    assert tab.submit(f=[tab.send(name, CSV) for name in names]) == []
    files = tab.pending.answer["f"]
    assert [f["name"] for f in files] == ["résumé 1.csv", "é" * 96 + ".tar.gz", "__gpj.exe", ".env"]
    assert [Path(f["path"]).name for f in files] == [f["name"] for f in files]


@pytest.mark.parametrize(
    ("accept", "name", "content", "taken"),
    [
        ("image/*", "a.png", png(1), True),
        ("image/*", "a.png", b"<html>", False),
        ("image/*", "a.png", b"MZ\0\1\2", False),
        ("application/pdf", "scan", b"%PDF-1.7\n", True),
        ("csv, *.TSV", "A.Tsv", CSV, True),
        ([".csv"], "a.csv.exe", CSV, False),
        ("text/csv", "a.csv", CSV.decode().encode("utf-16"), True),
        ("text/csv", "a.csv", png(1), False),
        (".tar.gz", "a.tar.gz", b"\x1f\x8b\x08\0\1", True),
    ],
)
def test_accept_is_checked_in_python(accept, name, content, taken):
    reply = page(accept=accept).send(name, content)
    assert isinstance(reply, dict) if taken else "Add a file of the type" in reply


def test_a_long_text_is_text_wherever_its_first_bytes_end():
    for encoding in ("utf-8", "utf-16", "utf-32"):
        heads = [("x" * n + "😀,é\n" * 2000).encode(encoding) for n in range(8)]
        assert {type_of("a.csv", head) for head in heads} == {"text/csv"}


def test_a_file_cannot_get_past_accept_by_way_of_another_field():
    tab = Uploader(open_ask([ui.upload("any", required=False), ui.upload("f", accept="image/*")]))
    assert tab.submit(f=[tab.send("a.csv", CSV)]) == [
        "“a.csv” is of the type text/csv. Add a file of the type image/*"
    ]


def test_limits_refuse_at_the_first_chunk_and_a_removed_file_makes_room(monkeypatch):
    tab = page(many=True)
    huge = entry_for("x.bin", b"") | {"size": MAX_FILE_BYTES + 1}
    assert tab.chunk(huge, LARGE, 0).endswith("limit of 200 MiB. Compress it or split it")
    assert "changed while" in tab.chunk(entry_for("x.bin", b"ab"), LARGE, 0)
    monkeypatch.setattr(receiving, "MAX_ALL_FILES_BYTES", len(LARGE))
    first = tab.send("x.bin", LARGE)
    assert "Remove another file first" in tab.send("a.csv", CSV)
    tab.request("drop", first)
    assert tab.submit(f=[tab.send("a.csv", CSV)]) == []


def test_a_full_disk_is_reported_and_the_form_stays_open(monkeypatch):
    def full(path):
        raise OSError(errno.ENOSPC, "No space left on device")

    tab = page()
    with monkeypatch.context() as patch:
        patch.setattr(Path, "touch", full)
        assert tab.send("a.csv", CSV) == "“a.csv” could not be saved: No space left on device"
    assert tab.submit(f=[tab.send("a.csv", CSV)]) == []


def test_a_new_page_finds_the_files_and_no_path():
    tab, cut_off = page(many=True), entry_for("x.bin", LARGE)
    whole = tab.send("a.csv", CSV)
    tab.chunk(cut_off, LARGE, 0)
    tab.draft("f", [whole, cut_off])
    assert tab.session.snapshot()["draft"] == {"f": [whole, cut_off]}
    assert tab.pending.has_entries()
    tab.draft("f", None)
    assert not tab.pending.has_entries()


def test_a_script_gives_paths_and_the_program_gets_copies(folder):
    (folder / "b, c.csv").write_bytes(b"b")
    form = [ui.upload("one", accept=".csv"), ui.upload("more", many=True, required=False)]
    scripts = [{"one": Path("a.csv"), "more": ["b, c.csv"]}, "one=a.csv | more=a.csv, b\\, c.csv"]
    with testing.answering(*scripts):
        first, second = ask(form), ask(form)
    assert [read(f) for f in (first["one"], *first["more"], *second["more"])] == [
        CSV,
        b"b",
        CSV,
        b"b",
    ]
    with testing.answering({"one": first["one"]}):
        Path(ask(form)["one"]["path"]).unlink()
    assert read(first["one"]) == (folder / "a.csv").read_bytes() == CSV
    for wrong, message in [("no.csv", "There is no file “no.csv”"), (".", "is not a file")]:
        with pytest.raises(AnswerError, match=message), testing.answering({"one": wrong}):
            ask(form)
    assert "path of a file (.csv)" in project_form(open_ask(form).ask)


def test_entries_of_a_list_take_files_from_a_page_and_from_a_script():
    form = [ui.repeat("rows", [ui.upload("f")])]

    def add(pending):
        tab = Uploader(pending)
        entry = tab.send("a.csv", CSV, item="i1_n-a_i1")
        assert tab.submit(rows={"entries": [["n-a", {"f": [entry]}]]}) == []

    with person(add, add):
        answers = [ask(form), ask(form, remember="k")]
    with testing.answering({"rows": [{"f": "a.csv"}]}):
        answers += [ask(form, remember="k"), ask(form)]
    assert [read(answer["rows"][0]["f"]) for answer in answers] == [CSV] * 4


def test_the_draft_of_a_list_has_its_files_for_the_store_and_only_their_ids_for_the_page():
    pending = open_ask([ui.repeat("rows", [ui.upload("f")])])
    entry = Uploader(pending).send("a.csv", CSV, item="i1_n-a_i1")
    session = PageSession(pending)
    changes = [{"path": ["rows", "n-a", "f"], "value": [entry], "at": 1}]
    session.receive({"kind": "sync", "id": 1, "page": 1, "seen": 0, "changes": changes})
    [[_, file]] = pending.draft["rows"]["changes"]
    assert read(file) == CSV
    [[_, [shown]]] = session.held_draft()["rows"]["changes"]
    assert shown["id"] == entry["id"] and "path" not in shown


def test_a_terminal_takes_typed_and_dropped_paths(folder):
    (folder / "my notes.txt").write_bytes(b"notes")
    with attending() as typist:
        answer = in_thread(ask, [ui.upload("one", accept=".csv"), ui.upload("more", many=True)])
        assert "path of a file (.csv)" in typist.prompt()
        typist.type("my notes.txt")
        assert "Add a file of the type .csv" in typist.prompt()
        typist.type(f"'{folder}/a.csv' ", ":back")
        assert "Enter keeps “a.csv”" in typist.prompt()
        typist.type("", "my\\ notes.txt a.csv")
        assert list(map(read, [answer.result()["one"], *answer.result()["more"]])) == [
            CSV,
            b"notes",
            CSV,
        ]


def in_a_new_process(source):
    program = f"from askforms import *\nfrom askforms import testing, ui\n{source}"
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    return done.stdout.split()


def test_a_file_lasts_until_the_process_ends_or_as_long_as_its_remembered_answer(
    folder, monkeypatch
):
    passing, lasting = in_a_new_process(
        "with testing.answering('a.csv', 'a.csv'):\n"
        "    for key in None, 'k': print(ask([ui.upload('f')], remember=key)['f']['path'])"
    )
    assert not Path(passing).exists()
    assert ask([ui.upload("f")], remember="k")["f"]["path"] == lasting
    assert str(folder) not in (folder / "askforms-answers.jsonl").read_text()

    monkeypatch.chdir(shutil.copytree(folder, folder.with_name("checkout")))
    moved = ask([ui.upload("f")], remember="k")
    assert (moved.source, read(moved["f"])) == ("remembered", CSV)
    forget("k")
    assert not Path("askforms-answers.jsonl.files").exists() and Path(lasting).exists()


@pytest.mark.parametrize("change", ["edited", "removed", "elsewhere"])
def test_a_remembered_file_that_is_not_what_was_given_is_asked_for_again(folder, change):
    with testing.answering({"f": "a.csv"}):
        path = Path(ask([ui.upload("f")], remember="k")["f"]["path"])
    store = folder / "askforms-answers.jsonl"
    if change == "elsewhere":
        store.write_text(store.read_text().replace(path.relative_to(folder).as_posix(), "a.csv"))
    else:
        path.write_bytes(CSV.upper()) if change == "edited" else path.unlink()
    with pytest.raises(NobodyThere) as raised, person(is_away):
        ask([ui.upload("f")], remember="k")
    assert "“a.csv” is no longer there, or has changed" in "".join(raised.value.__notes__)


def test_a_remembered_draft_keeps_its_file_and_a_refused_one_is_not_kept(folder):
    def leave(pending):
        tab = Uploader(pending)
        tab.draft("f", [tab.send("a.csv", CSV)])
        assert tab.submit(f=[tab.send("bad.csv", b"")]) == ["Empty"]
        pending.close()

    def finish(pending):
        tab = Uploader(pending)
        assert tab.submit(**tab.session.snapshot()["draft"]) == []

    def check(values):
        return None if read(values["f"]) else "Empty"

    with person(leave, finish):
        with pytest.raises(AskError):
            ask([ui.upload("f")], remember="k", check=check)
        answer = ask([ui.upload("f")], remember="k", check=check)
    assert read(answer["f"]) == CSV
    assert set(folder.rglob("*.csv")) == {folder / "a.csv", Path(answer["f"]["path"])}


def test_a_model_gets_the_start_of_text_files_and_can_name_no_file_itself(folder):
    (folder / "long.txt").write_text("é😀" * 50_000, encoding="utf-8")
    (folder / "a.png").write_bytes(png(1))
    secret = {"name": "a.csv", "type": "text/csv", "size": len(CSV), "path": str(folder / "a.csv")}
    files = {"type": "array", "items": {"type": "object"}, "default": [secret]}
    form = {
        "title": "Your data?",
        "answer": {"type": "object", "properties": {"f": files}},
        "layout": [{"widget": "upload", "field": "f"}],
    }
    with testing.answering({"f": ["long.txt", "a.png", "a.csv"]}, {}) as asked:
        given, untouched = (
            Toolbox(write_forms=True).call("write_form", {"form": form}) for _ in range(2)
        )
    assert [(text["text"][:4], text["truncated"]) for text in given["texts"]] == [
        ("dock", False),
        ("é😀é😀", True),
    ]
    assert sum(len(text["text"]) for text in given["texts"]) == 20_000
    assert read(given["values"]["f"][1]) == png(1) and str(folder) not in json.dumps(given)
    assert untouched["values"] == {} and "texts" not in untouched
    assert "can read what it holds" in project_form(asked[0])
