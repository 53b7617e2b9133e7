import pytest

from askforms import examples


@pytest.fixture(scope="session")
def example_files(tmp_path_factory):
    return examples.make_files(tmp_path_factory.mktemp("examples"))


@pytest.fixture
def among_examples(example_files, monkeypatch):
    monkeypatch.chdir(example_files)
    return example_files
