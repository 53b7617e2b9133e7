import pytest


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    """The default store, in an empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path / "askforms-answers.jsonl"
