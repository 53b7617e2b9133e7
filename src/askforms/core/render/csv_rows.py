"""Cut CSV text into rows. A quote that breaks the rules stays in its cell, as it was written."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple


class Row(NamedTuple):
    """The cells on the lines from `first` to `last`, which count from 1."""

    cells: list[str]
    first: int
    last: int
    #: Whether a quote opens a cell and never closes.
    open_quote: bool = False

    @property
    def filled(self) -> int:
        """How many cells it has, less the empty ones at its end."""
        count = len(self.cells)
        while count and not self.cells[count - 1].strip():
            count -= 1
        return count


def split_lines(text: str) -> list[str]:
    """The lines with their ends. Unlike `str.splitlines`, only CR and LF end one."""
    return io.StringIO(text, newline="").readlines()


def read_rows(lines: list[str], separator: str) -> Iterator[Row]:
    """The rows that are not blank."""
    if csv.field_size_limit() < 2**31 - 1:
        csv.field_size_limit(2**31 - 1)  # The module has no limit per reader.
    done = 0
    while done < len(lines):
        start, rest = done, map(lines.__getitem__, range(done, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                if any(map(str.strip, cells)):
                    yield Row(cells, done + 1, start + reader.line_num)
                done = start + reader.line_num
        except csv.Error:
            # The line on which a later quote was met may well be sound, so it is read again.
            end = max(done + 1, start + reader.line_num - 1)
            rows = (read_line(lines[at], separator, at + 1) for at in range(done, end))
            yield from (row for row in rows if row.filled)
            done = end


def read_line(line: str, separator: str, number: int) -> Row:
    """One line as a row, in which only a cell that is quoted from end to end loses its quotes."""
    mark = re.escape(separator)
    cell = rf' *+"((?:[^"]++|"")*+)" *+{mark}|([^{mark}]*+){mark}'
    found = re.findall(cell, line.rstrip("\r\n") + separator)
    open_quote = any(bare.lstrip().startswith('"') and bare.count('"') % 2 for _, bare in found)
    cells = [quoted.replace('""', '"') or bare for quoted, bare in found]
    return Row(cells, number, number, open_quote)
