"""The rows of `load_answers` as CSV or JSON Lines."""

import csv
import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, TextIO

from askforms.annotating.answers import COLUMNS
from askforms.core import json_text
from askforms.core.render.escape import escape_controls, escape_json

#: How a formula starts, also in the full-width signs that Excel takes for those.
_FORMULA = re.compile(r"[\t\r\n]|[\s\0\ufeff]*[=+\-@＝＋－＠]")


def write_jsonl(rows: Sequence[Mapping[str, Any]], stream: TextIO) -> None:
    for row in rows:
        stream.write(escape_json(json.dumps(row, ensure_ascii=False)) + "\n")


def write_csv(rows: Sequence[Mapping[str, Any]], stream: TextIO) -> None:
    """Text that a spreadsheet would run gets an apostrophe in front. Lists are JSON."""
    names = list(dict.fromkeys([*COLUMNS, *(name for row in rows for name in row)]))
    in_terminal = stream.isatty()

    def cell(value: object) -> object:
        if isinstance(value, list | dict):
            value = json_text(value)
        if not isinstance(value, str):
            return value
        text = f"'{value}" if _FORMULA.match(value) else value
        return escape_controls(text) if in_terminal else text

    # All text is quoted, or a spreadsheet that splits at ";" could find a formula inside it.
    writer = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(map(cell, names))
    writer.writerows([cell(row.get(name)) for name in names] for row in rows)
