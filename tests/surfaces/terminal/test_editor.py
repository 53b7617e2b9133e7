import os
import re
import tempfile
from pathlib import Path

import pytest

from askforms import AskTimeout, ui
from askforms.opening import open_ask
from askforms.surfaces.terminal.console import Console, Settled
from askforms.surfaces.terminal.editor import edit_text
from support.editors import editor, replacing


class Terminal:
    def __init__(self, master, keyboard, screen):
        self.pending = open_ask([ui.text("name", default="x")])
        self.console, self._master = Console(self.pending, keyboard, screen), master

    def said(self):
        self.console.say("END")
        seen = b""
        while b"END" not in seen:
            seen += os.read(self._master, 65536)
        return re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]|\r", "", seen.decode())


@pytest.fixture
def terminal(tmp_path, monkeypatch):
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    master, slave = os.openpty()
    with os.fdopen(slave) as keyboard, os.fdopen(os.dup(slave), "w", encoding="utf-8") as screen:
        yield Terminal(master, keyboard, screen)
    os.close(master)


def kept(terminal):
    return Path(re.search(r"kept in (.*)", terminal.said())[1]).read_text()


def test_the_editor_gets_the_terminal_and_leaves_no_file(terminal, tmp_path, monkeypatch):
    body = (
        "assert sys.stdin.isatty() and sys.stdout.isatty() and file.suffix == '.sql'\n"
        "file.write_bytes(text.replace(b'1', b'2').replace(b'\\r', b''))"
    )
    monkeypatch.setenv("EDITOR", "false")
    monkeypatch.setenv("VISUAL", editor(tmp_path, body))
    assert edit_text(terminal.console, "é\r\n\t1\nend", suffix=".sql") == "é\r\n\t2\nend"
    assert "line endings" in terminal.said()
    assert list(tmp_path.glob("askforms-*")) == []


def test_an_aborted_editor_changes_nothing_and_what_it_saved_is_kept(
    terminal, tmp_path, monkeypatch
):
    monkeypatch.setenv("EDITOR", editor(tmp_path, "file.write_text('work'); sys.exit(1)"))
    assert edit_text(terminal.console, "a") is None
    assert kept(terminal) == "work"


@pytest.mark.parametrize("command", ["no-such-editor --wait", "'unclosed"])
def test_an_editor_that_cannot_start_is_reported(terminal, tmp_path, monkeypatch, command):
    monkeypatch.setenv("EDITOR", command)
    assert edit_text(terminal.console, "a") is None
    assert "VISUAL or EDITOR" in terminal.said()
    assert list(tmp_path.glob("askforms-*")) == []
    monkeypatch.setenv("EDITOR", replacing(tmp_path, "a", "b"))
    assert edit_text(terminal.console, "a") == "b"


def test_time_runs_out_in_an_editor_and_no_automatic_answer_overrules_it(
    terminal, tmp_path, monkeypatch
):
    saved = tmp_path / "saved"
    body = f"file.write_text('work'); pathlib.Path({str(saved)!r}).touch(); time.sleep(600)"
    monkeypatch.setenv("EDITOR", editor(tmp_path, body))
    pending = terminal.pending
    pending.auto = True
    pending.limit(600)
    monkeypatch.setattr(pending, "time_left", lambda: 0 if saved.exists() else 1)
    with pytest.raises(Settled):
        edit_text(terminal.console, "a")
    assert isinstance(pending.error, AskTimeout)
    assert kept(terminal) == "work"
