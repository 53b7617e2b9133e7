import os

import pytest

from askforms import FormError
from askforms.editor.saving import CannotSave, FormFile, WouldOverwrite


def opened(path, content=b"title: Old\n"):
    path.write_bytes(content)
    file = FormFile(path.parent, path.name)
    file.load()
    return file


def test_own_file_is_saved_again_and_again_with_its_mode_and_line_ends(tmp_path):
    path = tmp_path / "form.yaml"
    file = opened(path, "# é\r\ntitle: Old\r\n".encode("utf-16"))
    path.chmod(0o640)
    assert (file.syntax, file.saved) == ("yaml", "# é\ntitle: Old\n")
    file.save("form.yaml", "title: New\n")
    file.save("./form.yaml", "# é\ntitle: Newer\n")
    assert path.read_bytes() == "# é\r\ntitle: Newer\r\n".encode()
    assert path.stat().st_mode & 0o777 == 0o640
    assert list(tmp_path.iterdir()) == [path]


def test_consent_covers_only_the_change_that_was_asked_about(tmp_path):
    path = tmp_path / "form.yaml"
    file = opened(path)
    path.write_text("title: One\n")
    with pytest.raises(WouldOverwrite, match="has changed") as first:
        file.save("form.yaml", "mine")
    path.write_text("title: Two\n")
    with pytest.raises(WouldOverwrite) as second:
        file.save("form.yaml", "mine", overwrite=first.value.digest)
    assert path.read_text() == "title: Two\n"
    file.save("form.yaml", "mine", overwrite=second.value.digest)
    assert path.read_text() == "mine"


def test_file_that_was_never_loaded_is_asked_about(tmp_path):
    file = FormFile(tmp_path, "form.json")
    assert file.load() == ""
    (tmp_path / "form.json").write_text("{}")
    with pytest.raises(WouldOverwrite, match=r"form\.json already exists"):
        file.save("form.json", "mine")


def test_folders_are_made_and_a_link_stays_a_link(tmp_path):
    FormFile(tmp_path, "form.json").save("a/b/form.json", "{}")
    (tmp_path / "link.json").symlink_to("a/b/form.json")
    opened(tmp_path / "link.json", b"[]").save("link.json", "new")
    assert (tmp_path / "link.json").is_symlink()
    assert (tmp_path / "a/b/form.json").read_text() == "new"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("form.json", r"holds YAML, so give a file name that ends in \.yaml"),
        ("notes.ipynb", "ends in"),
        ("", "ends in"),
        ("form.yaml/inner.yaml", "was not saved"),
        ("folder.yaml", "not an ordinary file"),
        ("a\0.yaml", "was not saved"),
    ],
)
def test_bad_name_is_reported_and_nothing_is_written(name, message, tmp_path):
    file = opened(tmp_path / "form.yaml")
    (tmp_path / "folder.yaml").mkdir()
    with pytest.raises(CannotSave, match=message):
        file.save(name, "mine")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["folder.yaml", "form.yaml"]
    assert (file.name, file.saved) == ("form.yaml", "title: Old\n")


def test_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    file = opened(tmp_path / "form.yaml")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CannotSave, match="was not saved: No space left"):
        file.save("form.yaml", "mine")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["title: Old\n"]


def test_what_is_not_a_text_file_cannot_be_opened(tmp_path):
    with pytest.raises(FormError, match="not text"):
        opened(tmp_path / "form.json", "é".encode() + b"\x81\xff\xfe")
    with pytest.raises(FormError, match="cannot be read"):
        FormFile(tmp_path, ".").load()
