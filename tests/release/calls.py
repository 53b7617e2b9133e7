"""Calls whose remembered answers every later release must give back.

A function's name is its key in the store, and its decorator holds the answer that was given. A
recorded call must never change. Each runs in a copy of `files/`. Pictures are fixed bytes, since
the PNG that a library encodes differs between its versions.
"""

import asyncio
import base64
import dataclasses
import datetime as dt
import json
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
from release import models

from askforms import Form, ask, ask_async, choose, confirm, load_forms, rank, review, ui


@dataclasses.dataclass(frozen=True)
class Case:
    call: Callable
    answer: dict | str
    #: Data that the caller passed, and that the digest of version 1 does not cover.
    blind_to: str | None


CASES = {}


def answered(answer, *, blind_to=None):
    def register(call):
        CASES[call.__name__] = Case(call, answer, blind_to)
        return call

    return register


PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
GIF = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")
PDF = b"%PDF-1.4\n%%EOF\n"
WAV = b"RIFF$\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0@\x1f\0\0@\x1f\0\0\1\0\x08\0data\0\0\0\0"

RUNS = [{"id": "a1", "name": "Baseline", "loss": 0.31}, {"id": "b7", "name": "Wide", "loss": 0.28}]
CARDS = [
    {"id": "a", "title": "Roof", "body": "Drop 3 rows", "meta": "2 min"},
    {"id": "b", "title": "Cellar", "body": "Fill the gaps", "meta": "1 h"},
]
COLUMNS = {"sensor": ["Roof", "Cellar"], "lost": [2.5, 2.0], "days": [3, 4], "live": [True, False]}
DOCKS = {"docks": [{"id": "d1", "name": "Ferry"}, {"id": "d2", "name": "Station"}], "usual": 4}
MARCH = {"start": "2027-03-01", "end": "2027-03-31"}
OK = {"ok": True}

PUBLISH = {
    "version": 2,
    "title": "Publish these notes?",
    "data": {
        "type": "object",
        "required": ["notes"],
        "properties": {
            "notes": {"type": "file", "accept": ["text/*"]},
            "plots": {
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": {"id": {"type": "string"}, "file": {"type": "file"}},
                },
            },
        },
    },
    "answer": {"type": "object", "properties": {"ok": {"type": "boolean"}}},
    "layout": [
        {"widget": "markdown", "bind": "data.notes"},
        {"widget": "gallery", "bind": "data.plots"},
        {"widget": "toggle", "field": "ok", "label": "Publish"},
    ],
    "example": {"notes": "any.md", "plots": []},
}
CONNECT = {
    "version": 1,
    "title": "Connect",
    "data": {"type": "object", "properties": {"token": {"type": "string"}}},
    "answer": {
        "type": "object",
        "properties": {
            "host": {"type": "string"},
            "token": {"type": "string", "defaultFrom": "data.token"},
        },
    },
    "layout": [
        {"widget": "text", "field": "host"},
        {"widget": "text", "field": "token", "secret": True},
    ],
    "example": {"token": "example"},
}


def show(how, *items):
    return ask([*items, ui.toggle("ok")], **how)


def awkward_frame():
    """Dates, missing cells, categories, float32 and a named index."""
    columns = {
        "day": pd.to_datetime(["2027-03-01", None]),
        "at": pd.to_datetime(["2027-03-01 09:30", "2027-03-02 10:00"]),
        "lost": [0.5, float("nan")],
        "share": np.array([0.1, 0.2], dtype="float32"),
        "kind": pd.Categorical(["in", "out"]),
    }
    return pd.DataFrame(columns, index=pd.Index(["roof", "cellar"], name="sensor"))


def verdicts(field, **by_id):
    return {field: [{"id": id, "verdict": verdict} for id, verdict in by_id.items()]}


# Inputs


@answered({"name": "Zoë 数"})
def text(**how):
    return ask([ui.text("name")], **how)


@answered({"table": "raw"})
def text_with_options(**how):
    return ask(
        [
            ui.text(
                "table",
                label="Table",
                help="Its name",
                default="sales",
                placeholder="name",
                mono=True,
                min_length=2,
                max_length=20,
                pattern="^[a-z]+$",
                pattern_hint="Use small letters",
            )
        ],
        **how,
    )


@answered({"email": "a@example.com", "userURL": "https://example.com", "api_id": "7"})
def text_with_formats(**how):
    return ask(
        [
            ui.text("email", format="email"),
            ui.text("userURL", format="uri"),
            ui.text("at", format="date-time", default="2027-03-01T09:30:00Z"),
            ui.text("api_id", pattern=re.compile(r"\d")),
            ui.text("note", required=False),
        ],
        **how,
    )


@answered({"user": "ada"})
def text_secret_left_empty(**how):
    return ask([ui.text("user"), ui.text("token", secret=True, required=False)], **how)


@answered({"user": "ada", "token": "hunter2"})
def text_secret_given(**how):
    return ask([ui.text("user"), ui.text("token", secret=True)], **how)


@answered({"why": "Too\nslow"})
def textarea(**how):
    return ask([ui.textarea("why")], **how)


@answered({})
def textarea_with_options(**how):
    return ask(
        [
            ui.textarea(
                "why",
                label="Why?",
                help="Be brief",
                default="No reason",
                placeholder="Reason",
                rows=6,
                min_length=2,
                max_length=99,
                pattern="o",
                pattern_hint="Use an o",
                required=False,
            )
        ],
        **how,
    )


@answered({"rate": 3.0, "offset": 0})
def number(**how):
    return ask([ui.number("rate"), ui.number("offset")], **how)


@answered({"epochs": 12})
def number_with_options(**how):
    return ask(
        [
            ui.number(
                "epochs",
                integer=True,
                minimum=0,
                maximum=100,
                multiple_of=2,
                default=10,
                unit="passes",
                placeholder="10",
            ),
            ui.number("lr", default=1e-7),
            ui.number("scale", default=np.float64(2.0)),
        ],
        **how,
    )


@answered({"share": 40})
def slider(**how):
    return ask([ui.slider("share")], **how)


@answered({"dropout": 0.25, "stars": 4})
def slider_with_options(**how):
    return ask(
        [
            ui.slider(
                "dropout",
                maximum=1,
                multiple_of=0.05,
                default=0,
                unit="p",
                min_label="None",
                max_label="All",
            ),
            ui.slider("stars", minimum=1, maximum=5, integer=True),
        ],
        **how,
    )


@answered({"shuffle": False})
def toggle(**how):
    return ask(
        [ui.toggle("shuffle", default=True), ui.toggle("cache"), ui.toggle("log", required=False)],
        **how,
    )


@answered({"start": "2027-03-01"})
def date(**how):
    return ask(
        [
            ui.date("start"),
            ui.date("end", default=dt.date(2027, 3, 31)),
            ui.date("due", default="2027-04-01"),
            ui.date("sent", default=dt.datetime(2027, 4, 2, 9)),
        ],
        **how,
    )


@answered({"verdict": "reject"})
def select(**how):
    return ask([ui.select("verdict", ["approve", "reject"])], **how)


@answered({"verdict": "no"})
def select_with_options(**how):
    return ask(
        [
            ui.select(
                "verdict",
                ["yes", "no"],
                default="yes",
                style="cards",
                labels={"yes": "Go"},
                descriptions={"no": "Stop here"},
                tones={"yes": "ok", "no": "bad"},
            )
        ],
        **how,
    )


@answered({"a": "x", "b": "y"})
def select_styles(**how):
    return ask(
        [
            ui.select("a", ["x", "y"], style="segmented"),
            ui.select("b", ["x", "y"], style="dropdown"),
        ],
        **how,
    )


@answered({"batch": 16, "rate": 0.5})
def select_numbers(**how):
    return ask([ui.select("batch", range(8, 25, 8)), ui.select("rate", [0.5, 1.0, 2])], **how)


@answered({"workers": 4, "flag": False})
def select_mixed_types(**how):
    return ask([ui.select("workers", ["auto", 4, ""]), ui.select("flag", [True, False])], **how)


@answered({"size": 2})
def select_mapping(**how):
    return ask([ui.select("size", {1: "Small", 2: "Large"})], **how)


@answered({"split": "test", "level": 2})
def select_enum(**how):
    return ask(
        [
            ui.select("split", models.Split),
            ui.select("level", models.Level, default=models.Level.LOW),
        ],
        **how,
    )


@answered({"plan": "p"})
def select_rows(**how):
    return ask(
        [
            ui.select(
                "plan",
                [
                    {"id": "f", "label": "Free", "description": "Slow"},
                    {"id": "p", "label": "Paid", "description": "Fast"},
                ],
            )
        ],
        **how,
    )


@answered({"a": "y", "b": 2, "c": "x"})
def select_series_and_set(**how):
    return ask(
        [
            ui.select("a", pd.Series(["x", "y"])),
            ui.select("b", pl.Series([1, 2])),
            ui.select("c", {"y", "x"}),
        ],
        **how,
    )


@answered({"cause": "Storm"})
def select_suggest(**how):
    return ask([ui.select("cause", suggest=["Power cut", "Update"])], **how)


@answered({"metrics": ["f1", "loss"]})
def multiselect(**how):
    return ask([ui.multiselect("metrics", ["loss", "f1"])], **how)


@answered({"metrics": []})
def multiselect_with_options(**how):
    return ask(
        [
            ui.multiselect(
                "metrics",
                ["loss", "f1"],
                default=["loss"],
                style="chips",
                labels={"f1": "F1"},
                descriptions={"loss": "Lower is better"},
                min_items=0,
                max_items=2,
            )
        ],
        **how,
    )


@answered({"sizes": [32, 8]})
def multiselect_numbers(**how):
    return ask([ui.multiselect("sizes", [8, 16, 32], style="rows")], **how)


@answered({"order": ["cost", "speed"]})
def rank_item(**how):
    return ask([ui.rank("order", ["speed", "cost"])], **how)


@answered({})
def rank_item_with_options(**how):
    return ask(
        [ui.rank("order", RUNS, default=["b7", "a1"], title_key="name", meta_key="loss")], **how
    )


@answered({"order": ["Cellar", "Roof"]})
def rank_item_frame(**how):
    return ask([ui.rank("order", pd.DataFrame(COLUMNS), id_key="sensor")], **how)


@answered({"run": "b7"})
def table_select(**how):
    return ask([ui.table_select("run", RUNS)], **how)


@answered({"runs": ["b7", "a1"]})
def table_select_many(**how):
    return ask(
        [
            ui.table_select(
                "runs",
                RUNS,
                many=True,
                default=["a1"],
                min_items=1,
                max_items=2,
                columns=["id", "name", {"key": "loss", "label": "Loss"}],
            )
        ],
        **how,
    )


@answered({"row": "cellar"})
def table_select_pandas(**how):
    return ask([ui.table_select("row", awkward_frame())], **how)


@answered({"row": "1"})
def table_select_polars(**how):
    return ask([ui.table_select("row", pl.DataFrame(COLUMNS))], **how)


@answered({"run": "1"})
def table_select_by_position(**how):
    return ask([ui.table_select("run", RUNS, id_key=None)], **how)


@answered(verdicts("calls", ls="approve", rm="reject"))
def review_list(**how):
    return ask([ui.review_list("calls", ["ls", "rm"])], **how)


@answered(
    {"steps": [{"id": "a", "verdict": "keep"}, {"id": "b", "verdict": "skip", "note": "Later"}]}
)
def review_list_with_options(**how):
    return ask(
        [
            ui.review_list(
                "steps",
                CARDS,
                verdicts=["keep", "skip"],
                default="keep",
                labels={"skip": "Not now"},
                tones={"skip": "warn"},
                note_placeholder="Why?",
            )
        ],
        **how,
    )


@answered(verdicts("marks", a1=1, b7=2))
def review_list_numbers(**how):
    return ask(
        [
            ui.review_list(
                "marks",
                RUNS,
                verdicts=[1, 2],
                notes=False,
                default={"a1": 2},
                title_key="name",
                meta_key="loss",
            )
        ],
        **how,
    )


@answered({})
def review_list_frame(**how):
    return ask(
        [ui.review_list("rows", pd.DataFrame(COLUMNS), default=["reject", "approve"])], **how
    )


@answered({"best": "1"})
def gallery_pick(**how):
    return ask([ui.gallery([PNG, GIF], field="best")], **how)


@answered({"best": ["new"]})
def gallery_pick_many(**how):
    return ask(
        [
            ui.gallery(
                {"old": "red.svg", "new": Path("blue.svg")},
                field="best",
                many=True,
                default=["old"],
                min_items=1,
                max_items=2,
            )
        ],
        **how,
    )


@answered({"best": "b"})
def gallery_pick_rows(**how):
    return ask(
        [
            ui.gallery(
                [{"key": "a", "png": PNG, "says": "One"}, {"key": "b", "png": GIF, "says": "Two"}],
                field="best",
                id_key="key",
                file_key="png",
                caption_key="says",
            )
        ],
        **how,
    )


# Displays


@answered(OK)
def markdown(**how):
    return show(how, ui.markdown("The run **failed**.", label="Log"), ui.markdown("Twice."))


@answered(OK)
def markdown_file(**how):
    return show(how, ui.markdown(Path("notes/march.md")), ui.markdown(b"# Bytes"))


@answered(OK)
def callout(**how):
    return show(how, ui.callout("Plain"), ui.callout("No undo.", title="Careful.", tone="warn"))


@answered(OK)
def image(**how):
    return show(how, ui.image(PNG, caption="Loss"), ui.image(GIF), ui.image(PNG))


@answered(OK)
def image_file(**how):
    return show(how, ui.image("red.svg"), ui.image(Path("blue.svg").resolve()))


@answered(OK)
def compare(**how):
    return show(how, ui.compare(PNG, "red.svg", before_label="Raw", after_label="Clean"))


@answered(OK)
def pdf(**how):
    return show(how, ui.pdf(PDF, label="Report"))


@answered(OK)
def media(**how):
    return show(how, ui.media(WAV))


@answered(OK)
def code(**how):
    return show(
        how,
        ui.code("DROP TABLE runs;", lang="sql", name="drop.sql"),
        ui.code(Path("settings.json")),
    )


@answered(OK)
def diff_of_texts(**how):
    return show(how, ui.diff("a\nlr = 0.1\nb\n", "a\nlr = 0.01\nb", name="config.py"))


@answered(OK)
def diff_of_moved_lines(**how):
    return show(how, ui.diff("a\nb\nc\na\nb\n", "c\nb\na\nb\nc\n"))


@answered(OK)
def diff_of_files(**how):
    return show(how, ui.diff(Path("red.svg"), Path("blue.svg")))


@answered(OK)
def diff_patch(**how):
    return show(how, ui.diff("@@ -1 +1 @@\n-a\n+b\n"), ui.diff(Path("change.diff")))


@answered(OK)
def table(**how):
    return show(how, ui.table(RUNS))


@answered(OK)
def table_with_columns(**how):
    return show(
        how,
        ui.table(
            RUNS,
            columns=[
                {"key": "id", "mono": True},
                "name",
                {"key": "loss", "unit": "%", "align": "left"},
            ],
        ),
        ui.table(RUNS, columns={"loss": "Loss", "name": "Run", "id": "ID"}),
    )


@answered(OK)
def table_of_mappings(**how):
    return show(how, ui.table(COLUMNS), ui.table({"lr": 0.1, "epochs": 3}))


@answered(OK)
def table_pandas(**how):
    return show(how, ui.table(awkward_frame()), ui.table(pd.Series([1, 2], index=["a", "b"])))


@answered(OK)
def table_polars(**how):
    return show(how, ui.table(pl.DataFrame({**COLUMNS, "day": [dt.date(2027, 3, 1), None]})))


@answered(OK)
def table_of_objects(**how):
    return show(how, ui.table([models.Run("Wide", 0.28)]), ui.table(np.array([[1, 2], [3, 4]])))


@answered(OK)
def table_csv(**how):
    return show(how, ui.table("sensors.csv"), ui.table(Path("sensors.csv"), columns=["lost"]))


@answered(OK)
def json_value(**how):
    return show(
        how,
        ui.json(
            {
                "z": 1.0,
                "a": [None, True, 10**20],
                "day": dt.date(2027, 3, 1),
                "pair": (1, 2),
                "split": models.Split.TRAIN,
            }
        ),
    )


@answered(OK)
def json_file(**how):
    return show(how, ui.json(Path("settings.json")))


@answered(OK)
def file_list(**how):
    return show(
        how,
        ui.file_list(["sensors.csv", Path("notes/march.md")]),
        ui.file_list({"settings.json": "As run"}),
    )


@answered(OK)
def file_list_rows(**how):
    return show(
        how,
        ui.file_list([{"path": "sensors.csv", "says": "2 rows"}], file_key="path", note_key="says"),
    )


@answered(OK)
def gallery(**how):
    return show(
        how,
        ui.gallery([PNG, "red.svg"], captions=["One", "Two"]),
        ui.gallery([GIF, Path("blue.svg")]),
    )


# Conditions, layouts and the options of ask


@answered({"verdict": "reject", "why": "Slow"})
def when(**how):
    return ask(
        [
            ui.select("verdict", ["approve", "edit", "reject"]),
            ui.textarea("why", when={"verdict": ["edit", "reject"]}),
            ui.text("tag", when={"verdict": "approve"}),
            ui.callout("Sure?", when={"verdict": "reject"}),
        ],
        **how,
    )


@answered({"workers": 4, "pin": True, "core": 1})
def when_typed(**how):
    return ask(
        [
            ui.select("workers", ["auto", 4]),
            ui.toggle("pin"),
            ui.number("core", when={"workers": 4, "pin": True}),
        ],
        **how,
    )


@answered({"proxy": True, "host": "gate"})
def group(**how):
    return ask(
        [ui.toggle("proxy"), ui.group([ui.text("host")], title="Proxy", when={"proxy": True})],
        **how,
    )


@answered({"a": 1, "b": 2})
def columns(**how):
    return ask([ui.columns(ui.number("a"), [ui.markdown("Or"), ui.number("b")])], **how)


@answered({"name": "run"})
def tabs(**how):
    return ask(
        [
            ui.tabs(
                {
                    "Basics": ui.text("name"),
                    "More": [
                        ui.group([ui.columns(ui.number("seed", default=0), ui.toggle("log"))])
                    ],
                }
            )
        ],
        **how,
    )


@answered(OK)
def one_item(**how):
    return ask(ui.toggle("ok"), **how)


@answered(OK)
def ui_form(**how):
    return ask(
        ui.form([ui.markdown("Hello"), ui.toggle("ok")], title="Greeting", id="greet", version=4),
        **how,
    )


@answered(OK)
def ask_with_options(**how):
    return ask(
        [ui.toggle("ok")],
        **{"title": "Go on?", **how},
        agent="Cleaner",
        check=lambda values: None,
        timeout=60,
        unattended="raise",
    )


@answered(OK)
def ask_with_root(**how):
    return ask([ui.file_list(["march.md"]), ui.toggle("ok")], root="notes", **how)


@answered(OK)
def ask_in_a_task(**how):
    return asyncio.run(ask_async([ui.toggle("ok")], **how))


# Shortcuts


@answered("yes")
def confirm_yes(**how):
    return confirm("Delete 3 checkpoints?", **how)


@answered("no")
def confirm_no_with_default(**how):
    return confirm("Delete 3 checkpoints?", default=True, **how)


@answered("yes")
def confirm_several_lines(**how):
    return confirm("Delete these?\n\na.pt\nb.pt", **how)


@answered("yes")
def confirm_long_question(**how):
    return confirm("Delete " + "very " * 30 + "old files?", **how)


@answered("yes")
def confirm_with_title(**how):
    return confirm("Delete them?", **{"title": "Clean up", **how})


@answered("cost")
def choose_text(**how):
    return choose("Which?", ["speed", "cost"], **how)


@answered("16")
def choose_number(**how):
    return choose("Which?", [8, 16, 32], default=32, **how)


@answered({"choice": [32, 8]})
def choose_many(**how):
    return choose("Which?", [8, 16, 32], many=True, default=[16], **how)


@answered({"choice": []})
def choose_none_of_many(**how):
    return choose("Which?", ["a", "b"], many=True, **how)


@answered({"choice": 0.5})
def choose_with_label(**how):
    return choose("Which?", [0.1, 0.5], label=lambda share: f"{share:.0%}", **how)


@answered({"choice": "l"})
def choose_mapping(**how):
    return choose("Which?", {"s": "Small", "l": "Large"}, **how)


@answered("test")
def choose_enum(**how):
    return choose("Which?", models.Split, **how)


@answered("Sgd")
def choose_classes(**how):
    return choose("Which?", [models.Adam, models.Sgd], **how)


@answered("b7")
def choose_dicts(**how):
    return choose("Which?", RUNS, **how)


@answered("wide")
def choose_mapping_of_dicts(**how):
    return choose("Which?", {"base": {"lr": 0.1}, "wide": {"lr": 0.2}}, **how)


@answered("2")
def choose_dataclasses(**how):
    return choose("Which?", [models.Run("Base", 0.31), models.Run("Wide", 0.28)], **how)


@answered("2")
def choose_models(**how):
    return choose("Which?", [models.Adam(), models.Adam(beta=0.5)], **how)


@answered("2")
def choose_pandas(**how):
    return choose("Which?", pd.DataFrame(COLUMNS), **how)


@answered({"choice": ["cellar"]})
def choose_pandas_many(**how):
    return choose("Which?", awkward_frame(), many=True, default=[0], **how)


@answered("y")
def choose_pandas_series(**how):
    return choose("Which?", pd.Series(["x", "y"]), **how)


@answered("2")
def choose_polars(**how):
    return choose("Which?", pl.DataFrame(COLUMNS), **how)


@answered("2,1")
def choose_polars_many(**how):
    return choose("Which?", pl.DataFrame(COLUMNS), many=True, **how)


@answered("2")
def choose_pictures(**how):
    return choose("Which?", [Path("red.svg"), Path("blue.svg")], **how)


@answered("new")
def choose_named_pictures(**how):
    return choose("Which?", {"old": Path("red.svg"), "new": Path("blue.svg")}, many=True, **how)


@answered("cost, quality")
def rank_texts(**how):
    return rank("Order?", ["speed", "cost", "quality"], **how)


@answered({"order": [32, 8]})
def rank_with_label(**how):
    return rank("Order?", [8, 32], label=lambda size: f"{size} rows", **how)


@answered("l, s")
def rank_mapping(**how):
    return rank("Order?", {"s": "Small", "l": "Large"}, **how)


@answered("b7, a1")
def rank_dicts(**how):
    return rank("Order?", RUNS, **how)


@answered("2, 1")
def rank_dataclasses(**how):
    return rank("Order?", [models.Run("Base", 0.31), models.Run("Wide", 0.28)], **how)


@answered("2, 1")
def rank_pandas(**how):
    return rank("Order?", pd.DataFrame(COLUMNS), **how)


@answered("2, 1")
def rank_polars(**how):
    return rank("Order?", pl.DataFrame(COLUMNS), **how)


@answered("ls:approve, rm:reject:too risky")
def review_texts(**how):
    return review("Run these?", ["ls", "rm"], **how)


@answered("a:keep, b:drop")
def review_mapping(**how):
    return review("Keep?", {"a": "Roof", "b": "Cellar"}, verdicts=["keep", "drop"], **how)


@answered("a:approve, b:reject")
def review_dicts(**how):
    return review("Apply?", CARDS, **how)


@answered(verdicts("verdicts", a1=1, b7=2))
def review_with_options(**how):
    return review(
        "Good?",
        RUNS,
        verdicts={1: "Poor", 2: "Good"},
        default=2,
        notes=False,
        title_key="name",
        body_key="loss",
        tones={1: "bad"},
        **how,
    )


@answered("a:train, b:test")
def review_enum_verdicts(**how):
    return review("Where?", CARDS, verdicts=models.Split, **how)


@answered("0:approve, 1:reject")
def review_dataclasses(**how):
    return review("Keep?", [models.Run("Base", 0.31), models.Run("Wide", 0.28)], **how)


@answered("0:approve, 1:reject:stuck")
def review_pandas(**how):
    return review("Keep?", pd.DataFrame(COLUMNS), **how)


@answered("roof:approve, cellar:reject")
def review_pandas_indexed(**how):
    return review("Keep?", awkward_frame(), into=("decision", "remark"), **how)


@answered("a:approve, b:reject")
def review_pandas_series(**how):
    return review("Keep?", pd.Series(["Good", "Bad"], index=["a", "b"], name="text"), **how)


@answered("0:approve, 1:reject:stuck")
def review_polars(**how):
    return review("Keep?", pl.DataFrame(COLUMNS), **how)


# Models and schemas


@answered({"name": "March", "epochs": 3})
def model_flat(**how):
    return ask(models.Flat, **how)


@answered({"shuffle": False})
def model_flat_from_instance(**how):
    return ask(models.Flat, models.Flat(name="April", epochs=2), **how)


@answered({"name": "May"})
def model_flat_from_dict(**how):
    return ask(models.Flat, {"epochs": 5}, **how)


@answered({"name": "March", "window": MARCH})
def model_nested(**how):
    return ask(models.Nested, **how)


@answered({"window": {"start": "2027-03-08"}})
def model_nested_from_instance(**how):
    return ask(models.Nested, models.Nested(name="March", window=MARCH), **how)


@answered({"seed": None})
def model_optionals_empty(**how):
    return ask(models.Optionals, **how)


@answered({"note": "Hi", "limit": 0.5, "verbose": False, "split": "test", "window": MARCH})
def model_optionals_filled(**how):
    return ask(models.Optionals, **how)


@answered({})
def model_optionals_from_instance(**how):
    return ask(models.Optionals, models.Optionals(limit=None, seed=None, window=MARCH), **how)


@answered({"split": "test", "level": 2})
def model_enums(**how):
    return ask(models.Enums, **how)


@answered({})
def model_enums_from_instance(**how):
    return ask(models.Enums, models.Enums(split="test"), **how)


@answered({"mode": "exact", "batch": 32, "mixed": 1})
def model_literals(**how):
    return ask(models.Literals, **how)


@answered({})
def model_literals_from_instance(**how):
    return ask(models.Literals, models.Literals(mode="fast", mixed=False), **how)


@answered({"tags": ["a", "b"], "sizes": [8], "splits": ["test"], "metrics": ["f1"]})
def model_lists(**how):
    return ask(models.Lists, **how)


@answered({})
def model_lists_from_instance(**how):
    return ask(models.Lists, models.Lists(tags=["x"], splits=["train"], metrics={"loss"}), **how)


@answered({"weights": {"b": 0.5}, "windows": [MARCH]})
def model_containers(**how):
    return ask(models.Containers, **how)


@answered({})
def model_containers_from_instance(**how):
    return ask(models.Containers, models.Containers(windows=[MARCH, MARCH]), **how)


@answered({"name": "root", "child": {"name": "leaf"}})
def model_recursive(**how):
    return ask(models.Tree, **how)


@answered({"optimiser": {"kind": "sgd", "momentum": 0.5}, "workers": 4})
def model_unions(**how):
    return ask(models.Unions, **how)


@answered({})
def model_unions_from_instance(**how):
    return ask(
        models.Unions,
        models.Unions(optimiser=models.Adam(beta=0.8), workers=2, either=MARCH),
        **how,
    )


@answered({"day": "2027-03-01", "at": "2027-03-01T09:30:00"})
def model_dates(**how):
    return ask(models.Dates, **how)


@answered({})
def model_dates_from_instance(**how):
    return ask(models.Dates, models.Dates(day="2027-03-01", at="2027-03-01T09:30:00Z"), **how)


@answered(
    {
        "price": "1.50",
        "folder": "out/raw",
        "token": "12345678-1234-5678-1234-567812345678",
        "site": "https://example.com/",
    }
)
def model_texts(**how):
    return ask(models.Texts, **how)


@answered({"table": "raw", "sample": 0.1})
def model_constraints(**how):
    return ask(models.Constraints, **how)


@answered({"layers": 4})
def model_constraints_from_instance(**how):
    return ask(models.Constraints, models.Constraints(table="raw", epochs=100), **how)


@answered({})
def model_aliases(**how):
    return ask(models.Aliases, {"batch_size": 4}, **how)


@answered({"user": "ada"})
def model_secret_left_empty(**how):
    return ask(models.Login, **how)


@answered({"user": "ada", "password": "hunter2"})
def model_secret_given(**how):
    return ask(models.Login, **how)


@answered({"user": "bob"})
def model_secret_from_instance(**how):
    return ask(models.Login, models.Login(user="ada", password="hunter2"), **how)


@answered({"name": "March"})
def form_from_model(**how):
    return ask(Form.from_model(models.Flat, title="Train", id="train"), **how)


@answered({})
def form_from_model_with_start(**how):
    return ask(Form.from_model(models.Flat), {"name": "June"}, **how)


@answered({"address": {"city": "Oslo"}})
def schema(**how):
    return ask(Form.from_schema(models.DELIVERY), **how)


@answered({"boxes": 3})
def schema_with_start(**how):
    return ask(
        Form.from_schema(models.DELIVERY, title="Send"), {"address": {"city": "Bergen"}}, **how
    )


@answered(
    {
        "email": "a@example.com",
        "born": "1990-01-02",
        "plan": "p",
        "size": 2,
        "days": ["tue"],
        "scores": [1.5, 2],
        "age": 3,
        "limit": 5,
        "extra": {"a": [1]},
    }
)
def schema_with_every_control(**how):
    return ask(Form.from_schema(models.EVERY_CONTROL), **how)


@answered({"by": "phone", "number": "123"})
def schema_tagged_union(**how):
    return ask(Form.from_schema(models.TAGGED), **how)


@answered({"value": 8})
def schema_scalar(**how):
    return ask(Form.from_schema({"type": "integer", "minimum": 1}), **how)


# Definitions, form files and files in the data


@answered({"dock": "d2"})
def definition(**how):
    return ask(json.loads(Path("docks.json").read_bytes()), DOCKS, **how)


@answered({"dock": "d1", "bikes": 0})
def definition_as_form(**how):
    return ask(Form(json.loads(Path("docks.json").read_bytes()), id="docks"), DOCKS, **how)


@answered({"dock": "d2"})
def definition_with_pandas(**how):
    return ask("docks.json", {"docks": pd.DataFrame(DOCKS["docks"])}, **how)


@answered({"dock": "d2"})
def definition_with_polars(**how):
    return ask("docks.json", {"docks": pl.DataFrame(DOCKS["docks"])}, **how)


@answered({"host": "db"})
def definition_with_secret_default(**how):
    return ask(CONNECT, {"token": "hunter2"}, **how)


@answered({"dock": "d2"})
def file_json(**how):
    return ask(Path("docks.json"), DOCKS, **how)


@answered("verdict=ship | canary=Half")
def file_yaml(**how):
    return ask("release.yaml", {"notes": "Two fixes."}, **how)


@answered("verdict=hold")
def file_loaded(**how):
    return ask(Form.load("release.yaml"), **how)


@answered({"go": False})
def file_set(**how):
    return ask(load_forms("set.yaml")["stop"], **how)


@answered(OK)
def data_file_by_name(**how):
    return ask(PUBLISH, {"notes": "notes/march.md"}, **how)


@answered(OK)
def data_file_under_root(**how):
    return ask(PUBLISH, {"notes": "march.md"}, root="notes", **how)


@answered(OK)
def data_file_by_path(**how):
    return ask(PUBLISH, {"notes": Path("notes/march.md").resolve()}, **how)


@answered(OK)
def data_files_as_bytes(**how):
    return ask(
        PUBLISH,
        {"notes": b"# Notes", "plots": [{"id": "a", "file": PNG}, {"id": "b", "file": GIF}]},
        **how,
    )


# Calls that pass more than the form shows


@answered("0:approve, 1:reject", blind_to="hidden columns")
def review_hidden_columns(**how):
    return review("Keep?", pd.DataFrame(COLUMNS), title_key="sensor", body_key="lost", **how)


@answered("a:approve, b:reject", blind_to="hidden columns")
def review_hidden_keys(**how):
    return review("Apply?", [{**card, "cost": 3} for card in CARDS], **how)


@answered(verdicts("runs", a1="approve", b7="reject"), blind_to="hidden columns")
def review_list_hidden_columns(**how):
    return ask([ui.review_list("runs", RUNS, body_key="name")], **how)


@answered({"order": ["1", "0"]}, blind_to="hidden columns")
def rank_item_hidden_columns(**how):
    return ask(
        [ui.rank("order", pl.DataFrame(COLUMNS), title_key="sensor", meta_key="lost")], **how
    )


@answered(OK, blind_to="hidden columns")
def table_hidden_columns(**how):
    return show(how, ui.table(RUNS, columns=["name"]))


@answered({"run": "b7"}, blind_to="hidden columns")
def table_select_hidden_columns(**how):
    return ask([ui.table_select("run", RUNS, columns=["name"])], **how)


@answered("Forest (2)", blind_to="which option is which")
def choose_two_with_one_label(**how):
    return choose("Which?", [models.Estimator("Forest", 3), models.Estimator("Forest", 9)], **how)


@answered("Run (2), Run", blind_to="which option is which")
def rank_two_with_one_label(**how):
    return rank("Order?", RUNS, label=lambda run: "Run", **how)


@answered("Tree", blind_to="all but the labels")
def choose_objects(**how):
    return choose("Which?", [models.Estimator("Forest", 3), models.Estimator("Tree", 9)], **how)


@answered("Wide", blind_to="all but the labels")
def choose_dicts_with_label(**how):
    return choose("Which?", RUNS, label=lambda run: run["name"], **how)


@answered(OK, blind_to="unchanged lines far from a change")
def diff_of_long_texts(**how):
    return show(how, ui.diff("a\nb\nc\nd\ne\nf\n", "a\nb\nc\nd\ne\ng\n"))
