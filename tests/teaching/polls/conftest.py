import pytest


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(path := tmp_path / "answers.jsonl"))
    return path
