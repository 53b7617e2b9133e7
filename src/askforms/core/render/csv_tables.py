"""Read a CSV file as people save it. Cells stay text, none is dropped, and each guess is named."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from askforms.core.limits import MAX_TABLE_CELLS, MAX_TABLE_COLUMNS
from askforms.core.messages.message import say
from askforms.core.render.csv_numbers import are_numbers
from askforms.core.render.csv_rows import Row, read_line, read_rows, split_lines

#: The first of those that fit equally well wins: a comma is the likeliest to be part of a cell.
SEPARATORS = "\t;,|"
#: The separator of a file with one column: ASCII's own, which no cell holds.
_NO_SEPARATOR = "\x1f"
_SAMPLE_ROWS = 50
_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)  # Excel's first line
_FENCED = re.compile(r"```\w*\r?\n(.*)\n```", re.DOTALL)  # as a model writes it


class Unreadable(Exception):
    """Why a text is not a table, as a clause."""


@dataclass(frozen=True)
class CsvTable:
    """Each of `columns` holds a cell per row. `above` is the lines before the header."""

    headings: list[str]
    columns: list[list[str]]
    above: list[str]
    #: A sentence for each way in which the file may be meant otherwise.
    doubts: list[str] = field(default_factory=list)


def read_csv(text: str) -> CsvTable:
    """The table in `text`. A repeated heading is numbered, and a missing one is made up."""
    text = text.lstrip("\ufeff")
    if fenced := _FENCED.fullmatch(text.rstrip()):
        text = "\n" + fenced[1]  # so that lines keep their numbers
    hint = _HINT.match(text)
    if hint and hint[1] == '"':
        hint = None
    lines = split_lines(text[hint.end() :] if hint else text)
    separator, doubts = (hint[1], []) if hint else _separator(lines)
    rows = list(read_rows(lines, separator))
    if not rows:
        raise Unreadable(say("csv.no-rows").text())
    width = max(row.filled for row in rows)
    if width > MAX_TABLE_COLUMNS or width * len(rows) > MAX_TABLE_CELLS:
        most = {"most_columns": MAX_TABLE_COLUMNS, "most_cells": MAX_TABLE_CELLS}
        raise Unreadable(say("csv.too-big", rows=len(rows), width=width, **most).text())
    start = _header_at(rows[:_SAMPLE_ROWS])
    header, *body = ((row.cells + [""] * width)[:width] for row in rows[start:])
    columns = [[row[index].strip() for row in body] for index in range(width)]
    above = [" ".join(filter(None, row.cells)) for row in rows[:start]]
    doubts += [
        *_header_doubts(rows[start], rows[:start]),
        *_row_doubts(rows[start:], lines, separator),
    ]
    return CsvTable(_headings(header), columns, above, doubts)


def _sample(lines: list[str], separator: str) -> list[Row]:
    return list(islice(read_rows(lines, separator), _SAMPLE_ROWS))


def _separator(lines: list[str]) -> tuple[str, list[str]]:
    samples = {separator: _sample(lines, separator) for separator in SEPARATORS}
    if not all(samples.values()):
        raise Unreadable(say("csv.no-rows").text())
    best = max(samples, key=lambda separator: _fit(samples[separator]))
    if not _fit(samples[best])[0]:
        return _NO_SEPARATOR, []
    if best == "," and len(samples[best][0].cells) == 1:
        # One heading, above lines with commas: that may be one column, and not a title.
        cells = [row.cells[0].strip() for row in _sample(lines, _NO_SEPARATOR)[1:]]
        in_prose = not any(re.search(r",(?! )", cell) for cell in cells)
        if are_numbers(cells) or (in_prose and not _is_titled(samples[best])):
            doubt = say("csv.one-heading").text()
            return _NO_SEPARATOR, [doubt]
    return best, []


def _is_titled(rows: list[Row]) -> bool:
    """Whether more than a lone first line speaks for a title: a gap, or numbers under words."""
    header = next(row for row in rows if len(row.cells) > 1)
    return header.first > rows[0].last + 1 or (_is_worded(header) and not _is_worded(rows[-1]))


def _fit(rows: list[Row]) -> tuple[float, int]:
    """What share of these rows a separator cuts alike, and into how many cells."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    if not widths:
        return 0, 0
    [(width, count)] = widths.most_common(1)
    under_titles = count > 1 and all(len(row.cells) == width for row in rows[-widths.total() :])
    if len(rows[0].cells) == 1 and widths.total() <= len(rows) / 2 and not under_titles:
        return 0, 0
    return count / len(rows), width


def _is_worded(row: Row) -> bool:
    return all(any(map(str.isalpha, cell)) for cell in row.cells[1 : row.filled])


def _header_at(rows: list[Row]) -> int:
    """The header is the first row, unless the lines above it are too narrow to be one."""
    widest = max(row.filled for row in rows)
    if rows[0].filled > 1 and not rows[0].cells[0] and all(rows[0].cells[1:]):
        return 0  # as pandas writes it, with no heading for the index
    counts = [sum(bool(cell.strip()) for cell in row.cells) for row in rows]
    start = next((at for at, count in enumerate(counts) if count > widest / 2), 0)
    has_titles = all(row.filled == 1 for row in rows[:start])
    is_header = has_titles or (_is_worded(rows[start]) and counts[start] == widest)
    return start if is_header and start + 1 < len(rows) else 0


def _header_doubts(header: Row, above: list[Row]) -> Iterator[str]:
    if above and (above[-1].filled > 1 or not _is_worded(header)):
        yield say("csv.title", line=header.first).text()
    elif are_numbers(header.cells):
        yield say("csv.numbers", line=header.first).text()


def _row_doubts(rows: list[Row], lines: list[str], separator: str) -> Iterator[str]:
    """The first row with each kind of doubt. `rows` starts with the header."""
    width = len(rows[0].cells)

    def spans_rows(row: Row) -> bool:
        spanned = filter(str.strip, lines[row.first - 1 : row.last])
        return all(len(read_line(line, separator, 0).cells) == width for line in spanned)

    def spans_cells(row: Row) -> bool:
        return len(row.cells) + sum(cell.count(separator) for cell in row.cells) == width

    if row := next((row for row in rows if row.open_quote), None):
        yield say("csv.open-quote", line=row.first).text()
    if row := next((row for row in rows if row.last > row.first and spans_rows(row)), None):
        yield say("csv.joined-rows", first=row.first, last=row.last).text()
    if row := next((row for row in rows if len(row.cells) < width and spans_cells(row)), None):
        yield say("csv.joined-cells", line=row.first).text()
    if row := next((row for row in rows if len(row.cells) > width and row.filled > width), None):
        yield say("csv.extra-cells", line=row.first).text()


def _headings(header: list[str]) -> list[str]:
    names = [
        cell.strip() or say("csv.column", number=place).text()
        for place, cell in enumerate(header, 1)
    ]
    taken, seen, headings = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        heading = name
        while seen[name] > 1 and (heading := f"{name} ({seen[name]})") in taken:
            seen[name] += 1
        headings.append(heading)
    return headings
