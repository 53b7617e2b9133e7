"""The name and the type of an uploaded file, and whether `accept` lets it in."""

import re
from collections.abc import Iterable
from functools import cache

from askforms.core.files.media_types import HEAD_BYTES, OTHER, SUFFIXES, binary_type, text_type

#: Room under the 255 bytes of most file systems, for a suffix that a program may add.
_MOST_NAME_BYTES = 200
# What Windows forbids, controls, marks that reverse text, and halves of surrogate pairs.
_FORBIDDEN = re.compile(r'[<>:"|?*\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]')
_DEVICE = re.compile(r"(?i)(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:\.|\Z)")

_OFFICE = "application/vnd.openxmlformats-officedocument."
#: Python's own table lacks these, or has them only in some versions.
_MORE_TYPES = {
    ".docx": f"{_OFFICE}wordprocessingml.document",
    ".gz": "application/gzip",
    ".ipynb": "application/x-ipynb+json",
    ".js": "text/javascript",
    ".jsonl": "application/jsonl",
    ".md": "text/markdown",
    ".parquet": "application/vnd.apache.parquet",
    ".pptx": f"{_OFFICE}presentationml.presentation",
    ".toml": "application/toml",
    ".xlsx": f"{_OFFICE}spreadsheetml.sheet",
    ".xml": "application/xml",
    ".yaml": "application/yaml",
    ".yml": "application/yaml",
}
_TEXT_ENDINGS = ("json", "jsonl", "/xml", "yaml", "toml")


def safe_name(given: str) -> str:
    r"""The last part of `given`, as a name that stays in any folder on any system.

    >>> safe_name("../../etc/passwd"), safe_name("C:\\x\\a:b.txt"), safe_name("nul.txt")
    ('passwd', 'a_b.txt', '_nul.txt')
    """
    name = _FORBIDDEN.sub("_", re.split(r"[/\\]", given[-4096:])[-1]).strip()
    if len(name.encode()) > _MOST_NAME_BYTES:
        ending = found[0] if (found := re.search(r"(?:\.\w{1,10}){1,2}\Z", name[-24:])) else ""
        room = _MOST_NAME_BYTES - len(ending.encode())
        name = name.encode()[:room].decode(errors="ignore") + ending
    name = re.sub(r"[.\s]+\Z", "", name) or "file"
    return f"_{name}" if _DEVICE.match(name) else name


def type_of(name: str, head: bytes) -> str:
    """A file's type by its first bytes. Its name counts only where those leave a choice.

    >>> type_of("a.csv", b"x,y"), type_of("a.png", b"x,y"), type_of("a.txt", b"%PDF-1.7\\n")
    ('text/csv', 'text/plain', 'application/pdf')
    """
    head = head[:HEAD_BYTES]
    if signed := binary_type(head):
        return signed
    named = _types().get(name[name.rfind(".") :].lower(), OTHER)
    names_text = is_text_type(named)
    # The head may end inside a character, which would make UTF-16 look like no text at all.
    if (read := text_type(head)) == OTHER and len(head) == HEAD_BYTES:
        read = text_type(head[:-2])
    if read == OTHER:
        return OTHER if names_text or named in SUFFIXES else named
    return named if names_text and read != "image/svg+xml" else read


def is_text_type(mime: str) -> bool:
    return mime.startswith("text/") or mime.endswith(_TEXT_ENDINGS)


@cache
def _types() -> dict[str, str]:
    import mimetypes

    # A new table, which unlike the module's own is the same on every machine.
    return mimetypes.MimeTypes().types_map[True] | _MORE_TYPES


def patterns(accept: Iterable[str]) -> tuple[str, ...]:
    """Each entry of `accept` as an ending or a type. There are none if anything is accepted.

    >>> patterns(["CSV, *.tsv", "image/*"])
    ('.csv', '.tsv', 'image/*')
    """
    entries = [one for text in accept for one in re.split(r"[,\s]+", text.lower()) if one]
    if {"*", "*/*", "*.*"} & set(entries):
        return ()
    return tuple(dict.fromkeys(e if "/" in e else f".{e.lstrip('*.')}" for e in entries))


def is_accepted(accept: tuple[str, ...], name: str, mime: str) -> bool:
    """Whether any of the `patterns` fits. An ending is held against the name."""
    family = f"{mime.partition('/')[0]}/*"
    return not accept or any(
        name.lower().endswith(pattern) if pattern[0] == "." else pattern in (mime, family)
        for pattern in accept
    )
