import base64
import json
import re

import pytest
from pydantic import BaseModel, SecretStr

from askforms import DataError, Form, examples, ui
from askforms.cli import main
from askforms.handover.html import recording
from support.showing import png


def recorded(html):
    return json.loads(re.search(r'id="recording">(.*?)</script>', html)[1])


def test_plain_page_is_small_and_the_same_in_any_encoding():
    html = Form.load(examples.path("select")).to_html()
    assert html.isascii() and len(html) < 250_000


def test_page_holds_no_secret_and_no_data_that_it_does_not_show(tmp_path, monkeypatch):
    class Login(BaseModel):
        token: SecretStr = SecretStr("hush-default")

    assert "hush" not in Form.from_model(Login).to_html({"token": "hush-start"})
    assert "hush" not in Form.from_model(Login).to_html()

    monkeypatch.chdir(tmp_path)
    for name, width in (("shown.png", 10), ("hush.png", 20)):
        (tmp_path / name).write_bytes(png(width))
    form, data = ui.form([ui.image("shown.png")])
    definition = form.to_dict()
    definition["data"]["properties"] |= {"other": {"type": "file"}, "note": {"type": "string"}}
    html = Form(definition).to_html(data | {"other": "hush.png", "note": "hush"})
    assert "hush" not in html and str(tmp_path) not in html
    assert list(map(base64.b64decode, recorded(html)["files"].values())) == [png(10)]


def test_files_of_an_example_may_be_absent_but_not_those_of_data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    form = Form.load(examples.path("image"))
    assert recorded(form.to_html())["files"] == {}
    with pytest.raises(DataError):
        form.to_html(form.to_dict()["example"])


def test_items_are_shown_whole_even_if_their_data_is_not_passed():
    html = ui.form([ui.markdown("word " * 2000 + "the-end"), ui.image(png(10))])[0].to_html()
    assert "the-end" in html and len(recorded(html)["files"]) == 1


def test_files_past_the_limit_are_refused(monkeypatch):
    monkeypatch.setattr(recording, "MAX_FILE_BYTES", 10)
    form, data = ui.form([ui.image(png(10))])
    with pytest.raises(DataError, match="Show smaller ones"):
        form.to_html(data)


def test_command_finds_the_pictures_beside_the_form(tmp_path, capsys):
    (tmp_path / "plot.png").write_bytes(png(10))
    form, data = ui.form([ui.image("plot.png")])
    definition = form.to_dict() | {"example": data}
    (tmp_path / "form.json").write_text(json.dumps(definition))
    assert main(["show", str(tmp_path / "form.json"), "--html"]) == 0
    assert len(recorded(capsys.readouterr().out)["files"]) == 1
