"""Read a unified diff: as git or diff writes it, or as a model does, with counts that are wrong."""

import re
from collections import Counter
from dataclasses import replace

from askforms.core.limits import MAX_PATCH_LINES
from askforms.core.patches.headers import EXTENDED, GIT, LONGEST_LINE, header_for, read_header
from askforms.core.patches.patch import UNENDED, File, Hunk, Shift

_HUNK = re.compile(r"@@ -(\d{1,9})(?:,(\d{1,9}))? \+\d{1,9}(?:,(\d{1,9}))? @@(.*)")
_COMMIT = re.compile(r"(From|commit) [\da-f]{7,64}\b")
_BINARY = re.compile(r"Binary files (.+) and (.+) differ")
_BINARY_DATA = re.compile(r"(literal|delta) \d+|[A-Za-z][!-~]{5,65}|")
#: A bullet or a rule in the words around a patch, or the line above a mail's signature.
_PROSE = re.compile(r"- (\w|`|\*\*)|--+ ?$")
_FENCE = "```"


class PatchError(ValueError):
    """Why a text cannot be reviewed, as a clause that follows "the patch"."""


def read_patch(text: str, name: str) -> tuple[File, ...]:
    r"""The files that `text` changes. Hunks that name no file are of the one called `name`.

    >>> [file] = read_patch("@@ -7,9 +7,9 @@\n a\n-b\n", "notes.txt")
    >>> file.name, file.hunks[0].header(6)
    ('notes.txt', '@@ -7,2 +7 @@')
    """
    text = text if "\n" in text else text.replace("\r", "\n")
    if text.count("\n") > MAX_PATCH_LINES:
        raise PatchError(f"has more lines than the limit of {MAX_PATCH_LINES:,}")
    text = text.removeprefix("\ufeff")
    # Only the lines of a file may end in CRLF, so such a patch was converted as a whole.
    if re.search(r"^(@@|diff --git ).*\r$", text, re.MULTILINE) and not re.search(r"[^\r]\n", text):
        text = text.replace("\r\n", "\n")
    files = _Reader(text.removesuffix("\n").split("\n"), name).read()
    if not files and text.strip():
        raise PatchError('is not a unified diff: no line starts with "@@" or "diff --git"')
    return files


def _usual_sign(header: list[str]) -> str:
    return "+" if "--- /dev/null" in header else "-" if "+++ /dev/null" in header else " "


class _Reader:
    def __init__(self, lines: list[str], name: str) -> None:
        self._lines, self._name, self._at = lines, name, 0
        self._files: list[File] = []
        self._hunks: Counter[str] = Counter()
        self._commits = 0
        #: By file, the commit that first changed it.
        self._commit_of: dict[str, int] = {}

    def read(self) -> tuple[File, ...]:
        #: Whether a line with a sign here would be a change that has strayed from its hunk.
        after_hunks = False
        while self._at < len(self._lines):
            line = self._line()
            if line.startswith(("diff --cc ", "diff --combined ", "@@@ -")):
                raise self._error("is of a merge, which git cannot apply. Compare with one parent")
            if self._starts_file(self._at) or (line.startswith("@@") and not self._commits):
                self._add(self._file())
                after_hunks = True
                continue
            if after_hunks and line.startswith(("+", "-")) and not _PROSE.match(line):
                raise self._error(
                    'is a change outside any hunk. Start each line of a hunk with " ", "+" or "-"'
                )
            if _COMMIT.match(line) or line.startswith(_FENCE):
                self._commits += not line.startswith(_FENCE)
                after_hunks = False
            self._at += 1
        return tuple(self._files)

    def _line(self, at: int | None = None) -> str:
        at = self._at if at is None else at
        return self._lines[at] if at < len(self._lines) else ""

    def _error(self, reason: str) -> PatchError:
        return PatchError(f"has a fault at line {self._at + 1:,}, which {reason}")

    def _names_file(self, at: int) -> bool:
        return self._line(at).startswith("--- ") and self._line(at + 1).startswith("+++ ")

    def _starts_file(self, at: int) -> bool:
        line = self._line(at)
        if line.startswith(GIT) or (len(line) < LONGEST_LINE and _BINARY.fullmatch(line)):
            return True
        return self._names_file(at) and self._line(at + 2).startswith("@@")

    def _add(self, file: File) -> None:
        if self._commit_of.setdefault(file.name, self._commits) != self._commits:
            raise PatchError(
                f'changes "{file.name}" in several commits, so its hunks depend on each other. '
                "Give one diff of them all, as git diff makes it"
            )
        first, hunks = self._hunks[file.name], file.hunks or (Hunk(0),)
        self._hunks[file.name] += len(hunks)
        numbered = tuple(replace(hunk, index=first + n) for n, hunk in enumerate(hunks))
        self._files.append(replace(file, hunks=numbered))

    def _file(self) -> File:
        start = self._at
        if is_git := self._line().startswith(GIT):
            self._at += 1
            while EXTENDED.fullmatch(self._line()):
                self._at += 1
        if self._names_file(self._at):
            self._at += 2
        header = self._lines[start : self._at]
        if any(len(line) > LONGEST_LINE for line in header):
            self._at = start
            raise self._error("starts a header that is too long to name a file")
        if differ := len(self._line()) < LONGEST_LINE and _BINARY.fullmatch(self._line()):
            self._at += 1
            file = read_header(header or [f"--- {differ[1]}", f"+++ {differ[2]}"], has_hunks=False)
            return replace(file, is_binary=True, lacks_content=True)
        if is_git and self._line() == "GIT binary patch":
            data = self._at = self._at + 1
            while self._at < len(self._lines) and _BINARY_DATA.fullmatch(self._line()):
                self._at += 1
            content = "\n".join(self._lines[data - 1 : self._at]).rstrip("\n").split("\n")
            file = read_header(header, has_hunks=False)
            return replace(file, header=(*file.header, *content, ""), is_binary=True)
        if not header and self._files:
            raise self._error("starts a hunk that no header names a file for")
        hunks = self._hunks_here(is_git, _usual_sign(header))
        file = read_header(header or header_for(self._name), has_hunks=bool(hunks))
        if not hunks and not (is_git and (file.modes or file.old != file.new)):
            self._at = start
            raise self._error("names a file, but no hunk changes it")
        return replace(file, hunks=tuple(hunks))

    def _hunks_here(self, is_git: bool, blank: str) -> list[Hunk]:
        hunks: list[Hunk] = []
        # git takes a hunk at line 1 to be there and nowhere else, but looks around for any other.
        shift, reached = Shift(), 1
        while self._line(start := self._filled(self._at)).startswith("@@"):
            found = _HUNK.fullmatch(self._line(start))
            self._at = start + 1
            counts = (int(found[2] or 1), int(found[3] or 1)) if found else None
            body = self._body(counts, is_git)
            while blank != " " and body and not body[-1].strip():  # Such a file has no context.
                body.pop()
            # An empty line often loses its sign. git words its remark in any language.
            signed = (line or blank for line in body)
            lines = tuple(UNENDED if line[0] == "\\" else line for line in signed)
            hunk = Hunk(0, lines, heading=found[4].rstrip() if found else "")
            old_lines = hunk.signs.count(" ") + hunk.signs.count("-")
            offset = max(0, int(found[1]) - bool(old_lines)) if found else reached * bool(old_lines)
            reached = offset + old_lines
            if hunk.signs.strip(" \\"):
                landed = shift.apply(offset, hunk.growth)
                hunks.append(replace(hunk, old_offset=offset, new_offset=landed))
        return hunks

    def _filled(self, at: int) -> int:
        """The first line from `at` on that is not empty."""
        while at < len(self._lines) and not self._lines[at]:
            at += 1
        return at

    def _body(self, counts: tuple[int, int] | None, is_git: bool) -> list[str]:
        start = self._at
        end = counts and self._counted_end(*counts, is_git)
        if end is None:
            end = start
            while end < len(self._lines) and self._is_in_hunk(end):
                end += 1
            while end > start and not self._lines[end - 1]:
                end -= 1
        self._at = end
        return self._lines[start:end]

    def _is_in_hunk(self, at: int) -> bool:
        line = self._lines[at]
        if not line and at and self._lines[at - 1]:  # Words may follow, after a gap.
            return not _PROSE.match(self._line(self._filled(at)))
        return line[:1] in ("", " ", "+", "-", "\\") and not self._starts_file(at)

    def _counted_end(self, old: int, new: int, is_git: bool) -> int | None:
        """Where the hunk ends by its counts, or `None` if they cannot be right."""
        at = self._at
        while old > 0 or new > 0 or self._line(at).startswith("\\"):
            sign = self._line(at)[:1] or " "
            # Under git's header, "--- x" and "+++ y" can only be changes, as to comments in SQL.
            if at == len(self._lines) or sign not in " +-\\":
                return None
            if sign == "-" and not is_git and self._starts_file(at):
                return None
            old, new, at = old - (sign in " -"), new - (sign in " +"), at + 1
        following = self._filled(at)
        line = self._line(following)
        is_signature = line == "-- " and self._line(following + 1)[:1].isdigit()  # git's version
        is_prose = _PROSE.match(line) and (following > at or self._commits or is_signature)
        goes_on = line[:1] in (" ", "+", "-") and not (is_prose or self._starts_file(following))
        return None if old or new or goes_on else at
