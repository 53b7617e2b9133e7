"""Read a CSV file as people save it. Cells stay text, and none is dropped."""

import csv
import io
import itertools
import re
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from askforms.core.limits import MAX_TABLE_CELLS, MAX_TABLE_COLUMNS

if TYPE_CHECKING:
    from _csv import Reader

#: The first of those that fit equally well wins: a comma is the likeliest to be part of a cell.
SEPARATORS = "\t;,|"
_SAMPLE_ROWS = 50
_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)  # Excel's first line
_FENCED = re.compile(r"```\w*\r?\n(.*)\n```", re.DOTALL)  # as a model writes it

Rows = list[list[str]]


class Unreadable(Exception):
    """Why a text is not a table, as a clause."""


@dataclass(frozen=True)
class CsvTable:
    """Each of `columns` holds a cell per row. `above` is the lines before the header."""

    headings: list[str]
    columns: Rows
    above: list[str]


def read_csv(text: str) -> CsvTable:
    """The table in `text`. A repeated heading is numbered, and a missing one is made up."""
    text = text.lstrip("\ufeff")
    if fenced := _FENCED.fullmatch(text.rstrip()):
        text = "\n" + fenced[1]  # so that lines keep their numbers
    if hint := _HINT.match(text):
        rows = _rows(text[hint.end() :], hint[1], first_line=2)
    else:
        rows = _rows(text, _separator(text))
    if not rows:
        raise Unreadable("it has no rows")
    width = max(map(_filled, rows))
    if width > MAX_TABLE_COLUMNS or width * len(rows) > MAX_TABLE_CELLS:
        raise Unreadable(
            f"it has {len(rows):,} rows of up to {width:,} cells, and a table holds at most "
            f"{MAX_TABLE_COLUMNS:,} columns and {MAX_TABLE_CELLS:,} cells"
        )
    start = _header_at(rows)
    header, *body = ((row + [""] * width)[:width] for row in rows[start:])
    columns = [[row[index].strip() for row in body] for index in range(width)]
    above = [" ".join(filter(None, row)) for row in rows[:start]]
    return CsvTable(_headings(header), columns, above)


def _reader(text: str, separator: str) -> "Reader":
    if csv.field_size_limit() < len(text):
        csv.field_size_limit(len(text))  # the module has no limit per reader
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _rows(text: str, separator: str, first_line: int = 1) -> Rows:
    """The rows that are not blank."""
    # The last line comes back as a row of its own unless an open quote swallows it.
    reader = _reader(text + "\n.", separator)
    rows, line, ended = [], 0, 0
    for row in reader:
        rows.append(row)
        line, ended = ended + first_line, reader.line_num
    if rows.pop() != ["."]:
        raise Unreadable(f'a quote (") opens in the row on line {line:,} and is never closed')
    return [row for row in rows if _filled(row)]


def _filled(row: list[str]) -> int:
    """How many cells a row has, less the empty ones at its end."""
    count = len(row)
    while count and not row[count - 1].strip():
        count -= 1
    return count


def _separator(text: str) -> str:
    fits = {separator: _fit(text, separator) for separator in SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best][0] else ","


def _fit(text: str, separator: str) -> tuple[float, int]:
    """What share of the first rows this separator cuts alike, and into how many cells."""
    rows = list(itertools.islice(filter(_filled, _reader(text, separator)), _SAMPLE_ROWS))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths or (len(rows[0]) == 1 and widths.total() <= len(rows) / 2):
        return 0, 0
    [(width, count)] = widths.most_common(1)
    return count / len(rows), width


def _header_at(rows: Rows) -> int:
    """A title is a line of one cell, above a row with a heading for each of several columns."""
    start = next((at for at, row in enumerate(rows[:_SAMPLE_ROWS]) if _filled(row) > 1), 0)
    widest = max(map(_filled, rows[start : start + _SAMPLE_ROWS]))
    header = rows[start][:widest]
    worded = all(any(map(str.isalpha, cell)) for cell in header[1:])
    return start if worded and len(header) == widest and start + 1 < len(rows) else 0


def _headings(header: list[str]) -> list[str]:
    names = [cell.strip() or f"Column {place}" for place, cell in enumerate(header, 1)]
    taken, seen, headings = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        heading = name
        while seen[name] > 1 and (heading := f"{name} ({seen[name]})") in taken:
            seen[name] += 1
        headings.append(heading)
    return headings
