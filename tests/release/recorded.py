"""Where the recordings are, and how a result is written in them."""

import dataclasses
import enum
import json
from pathlib import Path

import pandas as pd
import polars as pl
from pydantic import BaseModel, SecretStr

from askforms import Answer

HERE = Path(__file__).parent
FILES = HERE / "files"
RELEASES = sorted(folder for folder in HERE.glob("[0-9]*") if folder.is_dir())


def entries(file_name):
    """`(release, name, entry)` for each entry of this file, in every recorded release."""
    return [
        (release.name, name, entry)
        for release in RELEASES
        for name, entry in json.loads((release / file_name).read_text(encoding="utf-8")).items()
    ]


def ids(cases):
    return [f"{release}-{name}" for release, name, _ in cases]


def exact(value):
    """Text to compare JSON values by, since `==` takes `1`, `1.0` and `True` for the same."""
    return json.dumps(value, sort_keys=True, indent=1, ensure_ascii=False)


def plain(value):
    """A result as JSON, which names every type that JSON lacks."""
    kind = type(value).__name__
    match value:
        case enum.Enum():
            return {kind: value.name}
        case None | bool() | int() | float() | str():
            return value
        case Answer():
            return {"Answer": plain(value.payload())}
        case dict():
            return {str(key): plain(entry) for key, entry in value.items()}
        case list():
            return [plain(entry) for entry in value]
        case tuple():
            return {"tuple": plain(list(value))}
        case set():
            return {"set": plain(sorted(value))}
        case BaseModel():
            return {kind: plain(dict(value))}
        case SecretStr():
            return {kind: value.get_secret_value()}
        case pd.DataFrame():
            cells = value.astype(object).where(value.notna(), None)
            return {"pandas.DataFrame": plain(cells.to_dict("split"))}
        case pd.Series():
            return {"pandas.Series": plain({"name": str(value.name), "cells": value.to_dict()})}
        case pl.DataFrame():
            return {"polars.DataFrame": plain({"columns": value.columns, "rows": value.rows()})}
        case Path():
            return {"Path": value.as_posix()}
        case type():
            return {"class": value.__name__}
    return {kind: plain(vars(value)) if dataclasses.is_dataclass(value) else str(value)}
