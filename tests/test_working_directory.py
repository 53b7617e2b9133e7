"""An ask needs no working directory, which a cleaned-up temporary folder often takes away."""

import pytest

from askforms import DataError, Form, FormError, ask, confirm, playground, testing, ui
from support.definitions import PNG


@pytest.fixture(autouse=True)
def deleted(tmp_path, monkeypatch):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()


def test_it_asks():
    with testing.answering("yes"):
        assert confirm("Go on?") is True


def test_files_from_elsewhere_are_shown_and_a_slow_pattern_is_checked(tmp_path):
    (tmp_path / "a.png").write_bytes(PNG)
    items = [ui.gallery([PNG, tmp_path / "a.png"]), ui.text("name", pattern="^(a+)+$")]
    with testing.answering({"name": "a" * 40}, {"name": "a"}):
        assert ask(items)["name"] == "a" * 40
        assert ask([ui.image("a.png"), *items], root=tmp_path)["name"] == "a"


def test_a_relative_name_says_what_is_wrong():
    with pytest.raises(DataError, match="working directory is gone"):
        ask([ui.image("a.png")])
    with pytest.raises(FormError, match="no such file"):
        Form.load("form.json")


def test_an_answer_that_cannot_be_stored_still_comes_back(monkeypatch):
    monkeypatch.delenv("ASKFORMS_ANSWERS", raising=False)
    with testing.answering("yes"), pytest.warns(RuntimeWarning, match="ASKFORMS_ANSWERS"):
        assert confirm("Go on?", remember="go") is True


@pytest.mark.parametrize("form", [None, "form.json"])
def test_the_playground_opens(form):
    assert playground(form).comm is not None
