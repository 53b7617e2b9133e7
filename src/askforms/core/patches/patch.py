"""A patch as values, and the patch that some of its hunks make."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

UNENDED = "\\ No newline at end of file"


class Line(NamedTuple):
    """A line of a hunk, with its number in each version that has it."""

    sign: str
    text: str
    old: int | None
    new: int | None


@dataclass(frozen=True)
class Hunk:
    """What gets one verdict. With no `lines`, it is a file's whole change, such as a rename."""

    #: Its place among the hunks of its file, from 0.
    index: int
    #: Each with its sign, and without its line feed.
    lines: tuple[str, ...] = ()
    #: How many lines come before it in the old file, and in the new one if all hunks are applied.
    old_offset: int = 0
    new_offset: int = 0
    #: What follows the second `@@`, such as a function's name.
    heading: str = ""

    @cached_property
    def signs(self) -> str:
        return "".join(line[0] for line in self.lines)

    @property
    def growth(self) -> int:
        return self.signs.count("+") - self.signs.count("-")

    def header(self, new_offset: int) -> str:
        """Its `@@` line, with the true counts."""
        same = self.signs.count(" ")
        old = _range(self.old_offset, same + self.signs.count("-"))
        return f"@@ -{old} +{_range(new_offset, same + self.signs.count('+'))} @@{self.heading}"

    def numbered(self) -> Iterator[Line]:
        old, new = self.old_offset, self.new_offset
        for line in self.lines:
            in_old, in_new = line[0] in " -", line[0] in " +"
            old, new = old + in_old, new + in_new
            yield Line(line[0], line[1:], old if in_old else None, new if in_new else None)


@dataclass(frozen=True)
class File:
    """The changes to one file. Its `header`, with any rename or mode, goes with each hunk."""

    #: Its paths, of which a new or a deleted file has only one.
    old: str | None
    new: str | None
    #: All that comes before the first hunk. For a binary file, that includes its content.
    header: tuple[str, ...]
    hunks: tuple[Hunk, ...]
    is_copy: bool = False
    is_binary: bool = False
    #: Whether the patch says that a binary file differs but not how, which git cannot apply.
    lacks_content: bool = False
    #: The mode before and after, if it changes.
    modes: tuple[str, str] | None = None

    @property
    def name(self) -> str:
        return self.new or self.old or ""


#: A hunk, by its file's name and its index.
HunkId = tuple[str, int]


class Shift:
    """Follows how far the hunks applied so far have moved the lines of a file."""

    def __init__(self) -> None:
        self._lines = self._reached = 0

    def apply(self, old_offset: int, growth: int) -> int:
        """Where a hunk lands. One that is out of order lies above what has moved."""
        moved = self._lines if old_offset >= self._reached else 0
        self._lines, self._reached = moved + growth, old_offset
        return max(0, old_offset + moved)


def write_patch(files: Collection[File], accepted: Collection[HunkId]) -> str:
    """The patch of the `accepted` hunks alone. With none, it is empty."""
    lines: list[str] = []
    for file in files:
        hunks = [hunk for hunk in file.hunks if (file.name, hunk.index) in accepted]
        if hunks and not file.lacks_content:
            shift = Shift()
            lines += file.header
            for hunk in (hunk for hunk in hunks if hunk.lines):
                lines += [hunk.header(shift.apply(hunk.old_offset, hunk.growth)), *hunk.lines]
    return "".join(line + "\n" for line in lines)


def clashes(files: Collection[File], accepted: Collection[HunkId]) -> Iterator[tuple[File, File]]:
    """Each accepted file that needs the place of one that now stays, and that one.

    A file may have become a link or a folder, or the other way round, or have taken another's name.
    """
    taken = [any((file.name, hunk.index) in accepted for hunk in file.hunks) for file in files]
    staying = {
        file.old: file
        for file, is_taken in zip(files, taken, strict=True)
        if file.old and file.old != file.new and not (file.is_copy or is_taken)
    }
    below = {folder: file for name, file in staying.items() for folder in _folders(name)}
    for file, is_taken in zip(files, taken, strict=True):
        if is_taken and file.new and file.new != file.old:
            in_the_way = [below.get(file.new), *map(staying.get, [file.new, *_folders(file.new)])]
            if other := next(filter(None, in_the_way), None):
                yield file, other


def _folders(path: str) -> list[str]:
    return [path[:at] for at, letter in enumerate(path) if letter == "/"]


def _range(offset: int, count: int) -> str:
    return str(offset + 1) if count == 1 else f"{offset + bool(count)},{count}"
