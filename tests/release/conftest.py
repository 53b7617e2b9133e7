import io
import shutil

import pytest
from release.recorded import FILES


@pytest.fixture(autouse=True)
def nobody_there(tmp_path, monkeypatch):
    """Run in a copy of `files/`, with no terminal and a store of the test's own."""
    monkeypatch.chdir(shutil.copytree(FILES, tmp_path / "files"))
    monkeypatch.setattr("sys.stdin", io.StringIO())
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(tmp_path / "answers.jsonl"))
