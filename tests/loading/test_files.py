import json
from pathlib import Path

import pytest

from askforms import DataError, Form, FormError, load_forms
from askforms.loading import load_data
from support.plain_forms import VERDICT

FORM = {**VERDICT, "title": "Café – ship it?"}
TEXT = json.dumps(FORM, indent=2, ensure_ascii=False)
BROKEN = {**FORM, "layout": [{"widget": "slidr"}]}


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(content, name="ship.json"):
    if not isinstance(content, bytes):
        content = (content if isinstance(content, str) else json.dumps(content)).encode()
    Path(name).write_bytes(content)
    return name


@pytest.mark.parametrize("name", ["ship.json", "ship.YAML", "ship"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_file_reads_the_same_however_it_was_saved(name, encoding, line_end):
    form = Form.load(saved(TEXT.replace("\n", line_end).encode(encoding), name))
    assert (form.id, form.to_dict()) == ("ship", FORM)


@pytest.mark.parametrize("name", ["ship.json", "ship.YAML", "ship"])
def test_file_in_windows_1252_opens_and_the_encoding_is_named(name):
    with pytest.warns(UnicodeWarning, match=f"{name}: .*read as Windows-1252"):
        assert Form.load(saved(TEXT.encode("cp1252"), name)).to_dict() == FORM


def test_mixed_encodings_are_not_read_in_silence():
    with pytest.warns(UnicodeWarning, match="read as Windows-1252.*save it as UTF-8"):
        load_data(saved('{"a": "é",\n'.encode() + '"b": "é"}'.encode("cp1252")))


@pytest.mark.parametrize(
    ("name", "form_id"),
    [
        ("Review_Patch v2.json", "review-patch-v2"),
        ("café.form.yml", "cafe-form"),
        ("01-first.json", "form-01-first"),
        ("表.json", "form"),
        ("x" * 60 + ".json", "x" * 48),
    ],
)
def test_id_comes_from_the_name(name, form_id):
    assert Form.load(saved(FORM, name)).id == form_id


def test_syntax_error_gives_file_line_and_column():
    with pytest.raises(FormError, match=r"ship\.json, line 2, column 11: .*trailing comma"):
        Form.load(saved('{\n"title": 1,}'))
    with pytest.raises(DataError, match=r"rows\.yaml, line 2, column 1: .*already"):
        load_data(saved("a: 1\na: 2", "rows.yaml"))


def test_gate_1_names_the_file_and_keeps_its_paths():
    with pytest.raises(FormError, match=r"(?s)ship\.json.*slider") as caught:
        Form.load(saved(BROKEN))
    assert caught.value.problems[0].path == "layout#1"


def test_missing_file_suggests_the_near_miss():
    saved(FORM)
    with pytest.raises(FormError, match=r"shp\.json.*Did you mean \"ship\.json\""):
        Form.load("shp.json")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(" \n", "empty"), ("[1]", "object"), (b"\x89PNG\0\0\x81", "not text")],
)
def test_file_that_holds_no_object_says_so(content, cause):
    with pytest.raises(DataError, match=cause):
        load_data(saved(content))


def test_size_limit_is_exact():
    padded = TEXT.encode().ljust(4 * 2**20)
    assert Form.load(saved(padded)).id == "ship"
    with pytest.raises(FormError, match="4 MiB"):
        Form.load(saved(padded + b" "))


def test_set_gives_forms_by_id_in_order():
    forms = load_forms(saved({"forms": {"b": FORM, "a": VERDICT}}))
    assert [(name, form.id) for name, form in forms.items()] == [("b", "b"), ("a", "a")]
    assert list(load_forms(saved(FORM))) == ["ship"]


def test_set_reports_every_broken_form():
    with pytest.raises(FormError) as caught:
        load_forms(saved({"forms": {"good": FORM, "bad": BROKEN, "Bad Id": FORM, "none": None}}))
    forms = {problem.path.split(".")[1] for problem in caught.value.problems}
    assert forms == {"bad", "Bad Id", "none"}


def test_set_holds_at_most_256_forms():
    forms = {f"f{n}": FORM for n in range(256)}
    assert len(load_forms(saved({"forms": forms}))) == 256
    with pytest.raises(FormError, match="256"):
        load_forms(saved({"forms": {**forms, "more": FORM}}))


def test_loading_a_set_as_one_form_names_the_way():
    assert Form.load(saved({"forms": {"only": FORM}})).id == "only"
    with pytest.raises(FormError, match="load_forms"):
        Form.load(saved({"forms": {"a": FORM, "b": FORM}}))
