"""The lines of a patch that name a file, and say what becomes of it."""

import re
from dataclasses import replace

from askforms.core.patches.patch import File

GIT = "diff --git "
#: The lines that git may put between `diff --git` and `---`.
EXTENDED = re.compile(
    r"(index|(?:old|new|new file|deleted file) mode|(?:dis)?similarity index"
    r"|(?:rename|copy) (?:from|to)) (.*)"
)
LONGEST_LINE = 10_000

_NO_FILE = "/dev/null"
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_ESCAPES = dict(zip(b'abtnvfr"\\', b'\a\b\t\n\v\f\r"\\', strict=True))
_LETTERS = {byte: letter for letter, byte in _ESCAPES.items()}


def header_for(name: str) -> list[str]:
    """The lines that git would write above the hunks of a file that stays where it is."""
    return [f"{GIT}{_quoted('a/' + name)} {_quoted('b/' + name)}", *_sides(name, name)]


def read_header(lines: list[str], *, has_hunks: bool) -> File:
    """The file that these lines are about, as yet without hunks.

    What git needs and a model may leave out is added to its header.
    """
    said = {found[1]: found[2] for line in lines if (found := EXTENDED.fullmatch(line))}
    sides = [_side(line) for line in lines if line.startswith(("--- ", "+++ "))]
    is_git = lines[0].startswith(GIT)
    same = _same_name(lines[0].removeprefix(GIT)) if is_git else None
    old, new = (same, same) if same else _without_prefixes(sides or _two_names(lines[0]))
    for how in ("rename", "copy"):
        if f"{how} from" in said and f"{how} to" in said:
            old, new = _unquoted(said[f"{how} from"]), _unquoted(said[f"{how} to"])
    is_new = "new file mode" in said or sides[:1] == [_NO_FILE]
    is_gone = "deleted file mode" in said or sides[1:] == [_NO_FILE]
    if not is_git and not (is_new or is_gone):  # Such names are of two versions, and no rename.
        old = new
    file = File(
        None if is_new else old,
        None if is_gone else new,
        tuple(lines),
        (),
        is_copy="copy from" in said,
        modes=(said["old mode"], said["new mode"]) if {"old mode", "new mode"} <= {*said} else None,
    )
    if not is_git:
        return file
    mode = "new file mode" if is_new else "deleted file mode" if is_gone else None
    unsaid = [f"{mode} 100644"] if mode and mode not in said else []
    unnamed = _sides(file.old, file.new) if has_hunks and not sides else []
    return replace(file, header=(lines[0], *unsaid, *lines[1:], *unnamed))


def _sides(old: str | None, new: str | None) -> list[str]:
    def side(prefix: str, name: str | None) -> str:
        return _NO_FILE if name is None else _quoted(prefix + name) + "\t" * (" " in name)

    return [f"--- {side('a/', old)}", f"+++ {side('b/', new)}"]


def _side(line: str) -> str:
    return _unquoted(line[4:].split("\t")[0].rstrip("\r"))


def _without_prefixes(names: list[str]) -> tuple[str, str]:
    old, new = names
    if old.startswith(("a/", _NO_FILE)) and new.startswith(("b/", _NO_FILE)):
        return old.removeprefix("a/"), new.removeprefix("b/")
    return old, new


def _same_name(names: str) -> str | None:
    """Names may hold spaces, but unless the file has moved they are equal behind their prefixes."""
    middle = len(names) // 2
    for space in re.compile(" ").finditer(names, max(0, middle - 32), middle + 32):
        old, new = names[: space.start()], names[space.end() :]
        if old == new:
            return _unquoted(old)
        if (name := old.partition("/")[2]) and name == new.partition("/")[2]:
            return _unquoted(old).partition("/")[2]
    return None


def _two_names(line: str) -> list[str]:
    names = line.removeprefix(GIT)
    found = re.fullmatch(f'({_QUOTED}|.+?) ({_QUOTED}|b/.+|[^ "]+)', names)
    return list(map(_unquoted, found.groups() if found else (names, names)))


def _unquoted(name: str) -> str:
    """git quotes an unusual name as C would, with each byte of its UTF-8 in octal."""
    if not re.fullmatch(_QUOTED, name):
        return name

    def byte(escape: re.Match[bytes]) -> bytes:
        code = escape[1]
        return bytes([int(code, 8) if len(code) == 3 else _ESCAPES.get(code[0], code[0])])

    raw = re.sub(rb"\\([0-3][0-7]{2}|.)", byte, name[1:-1].encode(errors="replace"))
    return raw.decode(errors="backslashreplace")


def _quoted(name: str) -> str:
    def escape(found: re.Match[str]) -> str:
        byte = ord(found[0])
        return f"\\{chr(_LETTERS[byte])}" if byte in _LETTERS else f"\\{byte:03o}"

    escaped = re.sub(r'[\0-\x1f\x7f"\\]', escape, name)
    return name if escaped == name else f'"{escaped}"'
