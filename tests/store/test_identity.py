"""A remembered answer is for the same question only."""

import json
import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path

import pandas as pd
import pytest
from matplotlib.figure import Figure
from PIL import Image
from pydantic import BaseModel, Field, SecretStr, create_model
from pydantic.json_schema import SkipJsonSchema
from store.questions import Estimator, ask_all, refund, with_toggle

from askforms import Form, NobodyThere, ask, choose, review, ui
from askforms.testing import answering
from support.kernels import TESTS

OK = {"ok": True}


def is_remembered(question):
    with answering(NobodyThere()) as asked:
        try:
            question()
        except NobodyThere:
            return False
        assert not asked
        with pytest.raises(NobodyThere):
            ask([ui.text("unused")])
    return True


def fingerprints(store):
    return [json.loads(line)["fingerprint"] for line in store.read_bytes().splitlines()]


@pytest.mark.parametrize("seed", [1, 2])
def test_different_questions_never_share_and_the_same_one_is_not_asked_again(seed):
    first = ask_all(seed)
    assert len(first) > 200
    assert [place for place, source, _ in first if source != "person"] == []
    environment = {**os.environ, "PYTHONPATH": str(TESTS), "PYTHONHASHSEED": str(seed)}
    command = [
        sys.executable,
        "-c",
        f"import store.questions as q, json; print(json.dumps(q.ask_all({seed})))",
    ]
    again = json.loads(subprocess.check_output(command, env=environment))
    assert [place for place, source, _ in again if source != "remembered"] == []
    assert [picked for *_, picked in again] == [picked for *_, picked in first]


def test_options_and_ways_of_writing_a_call_do_not_count():
    with answering({"size": 8}):
        ask([ui.select("size", [8, 16], label="Size")], remember="k")
    item = ui.select(label="Size", choices=(n for n in (8, 16)), field="size", required=True)
    options = {
        "agent": "A",
        "timeout": 9,
        "check": lambda _: None,
        "root": ".",
        "unattended": "auto",
    }
    with answering():
        assert ask(item, remember="k", **options) == {"size": 8}


@pytest.mark.parametrize(
    "make", [lambda: [object(), object()], lambda: [Estimator(threading.Lock()), 1]]
)
def test_options_that_cannot_be_told_apart_are_asked_again_with_the_reason(make):
    with answering("1", "1") as asked:
        choose("Which?", make(), remember="k")
        choose("Which?", make(), remember="k")
    assert "cannot tell whether" in asked[1].layout[0]["text"]


@pytest.mark.parametrize("frame", [list, pd.DataFrame])
@pytest.mark.parametrize("column", ["title", "amount"])
def test_rows_count_as_they_were_when_the_item_was_made(frame, column):
    def table(rows):
        return ui.table(rows, columns=["title"])

    rows = frame([refund("5")])
    item = table(rows)
    if frame is list:
        rows[0][column] = "5000"
    else:
        rows.loc[0, column] = "5000"
    with answering(OK):
        with_toggle(item, remember="k")
    assert not is_remembered(lambda: with_toggle(table(rows), remember="k"))
    assert is_remembered(lambda: with_toggle(table(frame([refund("5")])), remember="k"))


def test_figure_that_was_redrawn_after_its_item_was_made_is_not_taken_as_seen():
    figure = Figure(figsize=(1, 1))
    axes = figure.add_subplot()
    item = ui.image(figure)
    axes.plot([1, 3, 2])
    with answering(OK):
        with_toggle(item, remember="k")
    assert not is_remembered(lambda: with_toggle(ui.image(figure), remember="k"))


@pytest.mark.parametrize(
    "show",
    [
        lambda: ui.code(Path("log.txt")),
        lambda: ui.file_list(["log.txt"]),
        lambda: ui.file_list({Path("log.txt").resolve(): "The log"}),
        lambda: ui.diff(Path("log.txt"), Path("log.txt")),
    ],
)
def test_file_counts_by_its_content_in_any_checkout(show, store, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(store))
    Path("log.txt").write_text("one")
    with answering(OK):
        with_toggle(show(), remember="k")
    Path("checkout").mkdir()
    monkeypatch.chdir("checkout")
    for content, same in [("one", True), ("two", False)]:
        Path("log.txt").write_text(content)
        assert is_remembered(lambda: with_toggle(show(), remember="k")) == same


def test_data_that_was_changed_after_ui_form_counts():
    def question(text):
        form, data = ui.form([ui.markdown("Refund 5"), ui.toggle("ok")])
        data["markdown"] = text
        return ask(form, data, remember="k")

    with answering(OK, OK):
        for text in ("Refund 5", "Refund 5000") * 2:
            question(text)


def test_hidden_value_that_cannot_be_read_costs_only_the_remembering():
    closed, endless = Image.new("L", (1, 1)), []
    closed.close()
    for _ in range(5000):
        endless = [endless]
    for hidden in (closed, endless):
        with answering(OK, OK):
            for _ in range(2):
                with_toggle(ui.table([refund(hidden)], columns=["title"]), remember="k")


def test_every_ui_function_keeps_its_call():
    names = set(ui.__all__) - {"Item", "form", "using", "embed"}
    builders = [getattr(ui, name) for name in names]
    assert ui.embed("shown").invocation is not None  # It records what stands for the object.
    assert [one.__name__ for one in builders if not hasattr(one, "__wrapped__")] == []


def test_item_can_be_pickled_whatever_its_arguments():
    item = ui.table([refund(threading.Lock())], columns=["title"])
    with answering(OK):
        for _ in range(2):
            assert with_toggle(pickle.loads(pickle.dumps(item)), remember="k") == OK


class Login(BaseModel):
    user: str = "ada"
    password: SecretStr | None = None
    token: str = Field("", json_schema_extra={"writeOnly": True})


class Logins(BaseModel):
    first: Login = Login()
    others: list[Login] = []


class Hidden(BaseModel):
    name: str = "March"
    login: SkipJsonSchema[Login | None] = None


PASSWORD = {"type": "string", "format": "password"}


@pytest.mark.parametrize(
    "question",
    [
        lambda s: (Login, Login(password=s)),
        lambda s: (Login, Login(token=s)),
        lambda s: (Login, {"password": s}),
        lambda s: (Logins, {"first": {"token": s}}),
        lambda s: (Logins, Logins(others=[Login(password=s, token=s)])),
        lambda s: (create_model("Key", key=(SecretStr, s)), None),
        lambda s: (create_model("Key", key=(SkipJsonSchema[SecretStr], s), n=(int, 1)), None),
        lambda s: (Hidden, {"login": {"password": s}}),
        lambda s: (create_model("Key", key=(SecretStr, Field(default_factory=lambda: s))), None),
        lambda s: (create_model("Key", login=(Login, Login(token=s))), None),
        lambda s: (Form.from_schema({"properties": {"pin": {**PASSWORD, "default": s}}}), None),
        lambda s: (Form.from_schema({"properties": {"pin": PASSWORD}}), {"pin": s}),
        lambda s: ([ui.table([{"key": SecretStr(s)}]), ui.toggle("ok")], None),
    ],
)
def test_no_secret_goes_into_a_line_or_its_digest(question, store):
    for number, secret in enumerate(["zq-one", "zq-two"]):
        with answering({}):
            ask(*question(secret), remember=f"k{number}")
    assert len(set(fingerprints(store))) == 1
    assert b"zq" not in store.read_bytes()


def test_what_stands_beside_a_secret_counts(store):
    with answering({}, {}):
        for user in ("ada", "bob"):
            ask(Logins, Logins(others=[Login(user=user, password="zq")]), remember="k")
    assert len(set(fingerprints(store))) == 2


def test_frame_counts_by_its_cells_and_not_by_the_dtypes_that_pandas_infers():
    frame = pd.DataFrame({"body": ["a", None], "at": pd.to_datetime(["2027-03-01", None])})
    with answering("0:approve, 1:reject"):
        for dtypes in ({"body": object, "at": "M8[ns]"}, {"body": "string", "at": "M8[us]"}):
            assert list(review("Keep?", frame.astype(dtypes), remember="k").verdict)[1] == "reject"
