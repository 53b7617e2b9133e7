"""What Windows does differently, imitated as its documentation describes it."""

import datetime as dt
import errno
import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from askforms import FormError, cli, load_forms
from askforms.authoring.values import plain
from askforms.store import atomic
from support.plain_forms import VERDICT


class OnWindows:
    """Stands in for `sys` in one module, so that no library is misled."""

    platform = "win32"

    def __getattr__(self, name):
        return getattr(sys, name)


def denied(monkeypatch, method, times):
    """Have a method of `Path` fail as it does while another process has the file open."""
    real, refusals = getattr(Path, method), iter(range(times))

    def attempt(*args, **kwargs):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(*args, **kwargs)

    monkeypatch.setattr(Path, method, attempt)


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(atomic, "sys", OnWindows())
    monkeypatch.setattr(atomic, "time", SimpleNamespace(sleep=lambda _: None))
    (path := tmp_path / "file").write_text("old")
    return path


def test_a_file_that_is_open_for_a_moment_is_replaced_and_removed(file, monkeypatch):
    denied(monkeypatch, "replace", 3)
    atomic.replace_file(file, b"new", scratch_in=file.parent)
    assert file.read_text() == "new"
    denied(monkeypatch, "unlink", 3)
    atomic.remove_file(file)
    assert not list(file.parent.iterdir())


def test_a_file_that_stays_open_is_reported_and_kept(file, monkeypatch):
    denied(monkeypatch, "replace", 100)
    with pytest.raises(PermissionError):
        atomic.replace_file(file, b"new", scratch_in=file.parent)
    assert [path.read_text() for path in file.parent.iterdir()] == ["old"]


def test_a_folder_is_not_reported_as_a_lack_of_permission(tmp_path, monkeypatch):
    denied(monkeypatch, "open", 1)
    with pytest.raises(FormError, match="Is a directory"):
        load_forms(tmp_path)


def test_the_command_expands_wildcards(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(cli, "sys", OnWindows())
    monkeypatch.chdir(tmp_path)
    for name in ("b.json", "a.json", "[a].yaml", "a.yaml"):
        Path(name).write_text(json.dumps(VERDICT))
    assert cli.main(["check", "*.json", "[a].yaml", "none*"]) == 1
    *found, missing = (line for line in capsys.readouterr().out.splitlines() if "note:" not in line)
    assert found == ["a.json: ok", "b.json: ok", "[a].yaml: ok"]
    assert missing.startswith("none*: There is no such file")


def test_a_closed_pipe_ends_the_command_quietly(tmp_path, monkeypatch):
    def write(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(cli, "sys", OnWindows())
    (form := tmp_path / "form.json").write_text(json.dumps(VERDICT))
    with (tmp_path / "pipe").open("w") as pipe:
        monkeypatch.setattr(sys, "stdout", SimpleNamespace(write=write, fileno=pipe.fileno))
        assert cli.main(["check", str(form)]) == 1


def test_a_time_before_1970_gets_the_local_zone():
    class Moment(dt.datetime):
        def astimezone(self):
            if self.year < 1970:
                raise OSError(errno.EINVAL, "Invalid argument")
            return self.replace(tzinfo=dt.timezone(dt.timedelta(hours=2)))

    assert plain._in_local_zone(Moment(1955, 3, 1, 9)).isoformat() == "1955-03-01T09:00:00+02:00"
