import os
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

from askforms import ask, forget
from askforms.opening import open_ask
from askforms.page.receipt import receipt
from askforms.store import remember_answer
from askforms.store.records import StoredAnswer
from askforms.testing import answering
from support.kernels import TESTS
from support.plain_forms import VERDICT

WRITER = """
import sys
from askforms import ask, forget, testing
from support.plain_forms import VERDICT
sys.stdin.readline()
for n in range(int(sys.argv[2])):
    with testing.answering(f"verdict=approve | budget={n % 500}", "verdict=approve"):
        ask(VERDICT, remember=f"{sys.argv[1]}{n}")
        print(n, flush=True)
        ask(VERDICT, remember=f"passing-{sys.argv[1]}")
    forget(f"passing-{sys.argv[1]}")
"""


def give(key, budget=1):
    with answering({"verdict": "reject", "why": "café", "budget": budget}):
        return ask(VERDICT, remember=key)


def recall(key):
    with answering():
        return ask(VERDICT, remember=key)


def writer(name, count):
    return subprocess.Popen(
        [sys.executable, "-W", "error", "-c", WRITER, name, str(count)],
        env={**os.environ, "PYTHONPATH": str(TESTS)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )


def test_two_processes_that_write_and_forget_lose_nothing(store):
    with writer("a", 40) as one, writer("b", 40) as two:
        for process in (one, two):
            process.stdin.close()
        assert (one.wait(), two.wait()) == (0, 0)
    assert len(store.read_bytes().splitlines()) == 80
    for name in "ab":
        assert [recall(f"{name}{n}")["budget"] for n in range(40)] == list(range(40))


@pytest.mark.filterwarnings("ignore:.*cannot be read")
def test_killed_writer_loses_no_returned_answer_and_holds_no_lock():
    with writer("a", 10**6) as process:
        process.stdin.close()
        returned = [int(process.stdout.readline()) for _ in range(15)]
        process.kill()
        returned += map(int, process.stdout)
    give("after")
    forget("after")
    assert [recall(f"a{n}")["budget"] for n in returned] == [n % 500 for n in returned]


@pytest.mark.filterwarnings("ignore:.*cannot be read")
def test_line_cut_at_any_byte_costs_no_other_answer(store):
    give("first")
    give("cut")
    first, cut = store.read_bytes().splitlines(keepends=True)
    for length in range(1, len(cut)):
        store.write_bytes(first + cut[:length])
        give("next", length)
        assert (recall("first")["budget"], recall("next")["budget"]) == (1, length)


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        (b'{"askforms":1,"key":"a","val', "line 2 cannot be read"),
        (b"\0\0\0\0\xff", "line 2 cannot be read"),
        (b'{"askforms":1,"key":[]}', "line 2 cannot be read"),
        pytest.param(b"[" * 100_000, "line 2 cannot be read", id="deep"),
        (b"=======", "line 2 marks a git conflict"),
        (b'{"askforms":3,"key":"a","answer":{}}', "line 2 comes from a later release"),
    ],
)
def test_foreign_line_is_warned_of_once_and_kept(store, line, warning):
    give("a")
    give("b")
    store.write_bytes(store.read_bytes().replace(b"\n", b"\n" + line + b"\n", 1))
    with pytest.warns(RuntimeWarning, match=warning):
        assert recall("a").source == "remembered"
    assert recall("b").source == "remembered"
    forget("a")
    assert store.read_bytes().startswith(line + b"\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_store_that_an_editor_saved_is_read_and_added_to(store, encoding):
    give("a")
    give("b")
    store.write_bytes(store.read_text("utf-8").strip().replace("\n", "\r\n\r\n").encode(encoding))
    give("c")
    assert [recall(key)["why"] for key in "abc"] == ["café"] * 3


@pytest.mark.parametrize("named", ["folder", "file/answers.jsonl"])
def test_store_that_cannot_be_used_costs_only_a_warning(monkeypatch, named):
    Path("folder").mkdir()
    Path("file").touch()
    monkeypatch.setenv("ASKFORMS_ANSWERS", named)
    with pytest.warns(RuntimeWarning) as caught:
        assert give("a")["why"] == "café"
    assert "the answer is not remembered" in str(caught[-1].message)


def test_answer_is_stored_even_where_no_lock_can_be_made():
    Path(".askforms").touch()
    with warnings.catch_warnings(action="error"):
        give("a")
    assert recall("a").source == "remembered"


def test_forget_keeps_a_link_and_the_permissions(store):
    real = Path("real.jsonl")
    store.symlink_to(real)
    give("a")
    real.chmod(0o600)
    forget("a")
    assert (store.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (
        True,
        b"",
        0o600,
    )


def test_each_line_is_read_a_fixed_number_of_times(monkeypatch):
    calls, from_line, read_bytes = [], StoredAnswer.from_line, Path.read_bytes
    monkeypatch.setattr(StoredAnswer, "from_line", lambda line: calls.append(1) or from_line(line))
    monkeypatch.setattr(Path, "read_bytes", lambda path: calls.append(100) or read_bytes(path))
    for step in (give, recall):
        for n in range(100):
            step(f"k{n}")
    assert sum(calls) <= 400


@pytest.fixture
def parsed(monkeypatch):
    """The lines that have been parsed."""
    lines, from_line = [], StoredAnswer.from_line
    monkeypatch.setattr(
        StoredAnswer, "from_line", lambda line: lines.append(line) or from_line(line)
    )
    return lines


def lines_for(store, count):
    give("k0")
    line = store.read_text("utf-8")
    return [line.replace('"k0"', f'"k{n}"') for n in range(count)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_only_what_another_writer_appended_is_read(store, parsed, encoding, ending):
    lines = lines_for(store, 210)
    store.write_text("".join(lines[:200]).rstrip(), encoding, newline=ending)
    recall("k0")
    parsed.clear()
    for n in range(200, 210):
        with store.open("a", encoding=encoding, newline=ending) as file:
            file.write("\n" * (n == 200) + lines[n])
        assert recall(f"k{n}")["why"] == "café"
    assert len(parsed) <= 21


def test_own_answers_do_not_make_a_store_with_a_mark_be_read_again(store, parsed):
    store.write_text("".join(lines_for(store, 200)), "utf-8-sig")
    recall("k0")
    parsed.clear()
    for n in range(10):
        give(f"new{n}")
    assert len(parsed) <= 10


@pytest.mark.parametrize("budget", [7, 250])
@pytest.mark.parametrize("then", ["nothing", "an append", "a rename"])
def test_edit_in_the_middle_of_a_long_store_is_noticed(store, budget, then):
    lines = lines_for(store, 201)
    store.write_text("".join(lines[:200]), "utf-8")
    assert recall("k100")["budget"] == 1
    lines[100] = lines[100].replace('"budget":1', f'"budget":{budget}')
    written = Path("saved") if then == "a rename" else store
    written.write_text("".join(lines if then != "nothing" else lines[:200]), "utf-8")
    written.replace(store)
    assert recall("k100")["budget"] == budget


def test_line_that_was_half_written_is_read_once_it_is_whole(store):
    first, second = (line.encode() for line in lines_for(store, 2))
    store.write_bytes(first + second[:30])
    with pytest.warns(RuntimeWarning, match="line 2 cannot be read"):
        recall("k0")
    with store.open("ab") as file:
        file.write(second[30:])
    assert recall("k1").source == "remembered"


@pytest.mark.filterwarnings("ignore:.*cannot be read")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_torn_line_does_not_change_how_the_others_are_read(store, encoding):
    why = "é上一\u0a05\u4e00\u0a05"  # In UTF-16, these hold the bytes of a line break.
    first, torn, last = (line.replace("café", why).encode(encoding) for line in lines_for(store, 3))
    for length in range(1, len(torn) - 8, 3):
        mark, newline = "\ufeff".encode(encoding), "\n".encode(encoding)
        store.write_bytes(mark + first + torn[:length] + newline + last)
        assert [recall(key)["why"] for key in ("k0", "k2")] == [why, why]
    give("new")
    assert [recall(key)["why"] for key in ("k0", "k2", "new")] == [why, why, "café"]


def test_receipt_names_an_encoding_that_is_not_unicode(store):
    store.write_bytes(lines_for(store, 1)[0].encode("cp1252"))
    pending = open_ask(VERDICT)
    remember_answer(pending, "k0")
    assert "read as Windows-1252" in receipt(pending)["text/plain"]


def test_lines_in_different_encodings_are_each_read_in_their_own(store):
    lines = zip(lines_for(store, 3), ["cp1252", "utf-8", "utf-8-sig"], strict=True)
    store.write_bytes(b"".join(line.replace("\n", "\r").encode(name) for line, name in lines))
    assert [recall(f"k{n}")["why"] for n in range(3)] == ["café"] * 3
