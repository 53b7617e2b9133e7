"""Telling a file's type from its content, and matching it to `accept`."""

import re
from collections.abc import Iterable

from askforms.core.files.decoding import decode
from askforms.core.values.strict_json import is_json
from askforms.core.values.text import WHITESPACE

HEAD_BYTES = 4096
#: The type of a file that no widget can show, and that can only be downloaded.
OTHER = "application/octet-stream"

SUFFIXES = {
    "image/png": ".png",
    "image/jpeg": ".jpg",
    "image/gif": ".gif",
    "image/webp": ".webp",
    "image/avif": ".avif",
    "image/bmp": ".bmp",
    "image/tiff": ".tif",
    "image/svg+xml": ".svg",
    "video/mp4": ".mp4",
    "video/webm": ".webm",
    "audio/ogg": ".ogg",
    "audio/wav": ".wav",
    "audio/mpeg": ".mp3",
    "audio/flac": ".flac",
    "audio/mp4": ".m4a",
    "application/pdf": ".pdf",
    "application/json": ".json",
    "text/x-diff": ".diff",
    "text/plain": ".txt",
    OTHER: ".bin",
}

# The longer patterns are compiled on first use, which `re` remembers. Most asks have no file.
_SIGNATURES = [
    (rb"\x89PNG\r\n\x1a\n", "image/png"),
    (rb"\xff\xd8\xff[\xc0-\xff]", "image/jpeg"),
    (rb"GIF8[79]a", "image/gif"),
    (rb"RIFF....WEBP", "image/webp"),
    (rb"....ftypavi[fs]", "image/avif"),
    (rb"....ftyp(?:iso[m2-6]|mp4[12]|mp71|avc1|dash|M4V )", "video/mp4"),
    (rb"....ftypM4[AB] ", "audio/mp4"),
    (rb"....ftyp....", None),
    (rb"\x1a\x45\xdf\xa3", "video/webm"),
    (rb"OggS", "audio/ogg"),
    (rb"RIFF....WAVE", "audio/wav"),
    (rb"ID3", "audio/mpeg"),
    (rb"II[*+]\0|MM\0[*+]", "image/tiff"),
    (rb"fLaC", "audio/flac"),
    (rb"BM....\0\0\0\0....[\x0c-\x7c]\0\0\0", "image/bmp"),
]
_PDF_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*+%PDF-[0-9.]*+ *+(?:[\r\n%]|\Z)")
_PDF_BODY = re.compile(rb"%PDF-[0-9]\.[0-9]\s++%[\x80-\xff]{4}")
_CONTROL = re.compile(rb"[\0-\x06\x10-\x1a\x1c-\x1f]")
_TEXT_BREAK = re.compile(rb"[\t\n\r,;]")
_SPACE = f"[{WHITESPACE}]"
_SVG = (
    rf"(?asi)(?><\?xml.*?\?>)?+"
    rf"(?:{_SPACE}++|(?><!--.*?-->)|<!doctype{_SPACE}++svg\b[^>\[]*+(?>\[.*?\]{_SPACE}*+>|>))*+"
    r"<(?:[a-z0-9_.-]++:)?svg(?![a-z0-9_.:-])"
)


def binary_type(head: bytes) -> str | None:
    """The type that a file's first bytes announce, if any."""
    has_controls = bool(_CONTROL.search(head))
    # Text may start with a signature's letters, as a column named ID3 does.
    if has_controls or not _TEXT_BREAK.search(head):
        for signature, mime in _SIGNATURES:
            if re.match(signature, head, re.DOTALL):
                return mime
        if len(head) > 2 and head[0] == 0xFF and _is_mp3_frame(head[1], head[2]):
            return "audio/mpeg"
    if b"%PDF-" not in head[: 1024 + 5]:
        return None
    # A PDF may have something before its header, but text may also just speak of one.
    is_pdf = _PDF_HEADER.match(head) or _PDF_BODY.search(head) or has_controls
    return "application/pdf" if is_pdf else None


def _is_mp3_frame(second: int, third: int) -> bool:
    return second & 0xE6 == 0xE2 and third & 0xF0 != 0xF0 and third & 0x0C != 0x0C


def text_type(content: bytes) -> str:
    """The type of a whole file that has no binary signature: `OTHER` if it is not text."""
    decoded = decode(content)
    if decoded.is_binary:
        return OTHER
    text = decoded.text.lstrip(WHITESPACE)
    if text.startswith("<"):
        return "image/svg+xml" if re.match(_SVG, text) else "text/plain"
    if text.startswith(("{", "[")) and is_json(text):
        return "application/json"
    if _starts_line(text, "diff --git ") or (
        _starts_line(text, "--- ") and _starts_line(text, "+++ ")
    ):
        return "text/x-diff"
    return "text/plain"


def _starts_line(text: str, start: str) -> bool:
    return text.startswith(start) or any(end + start in text for end in "\n\r\u2028\u2029")


def admits(accept: Iterable[str], mime: str) -> bool:
    """Whether a file node's `accept` lets in the type `mime`."""
    patterns = {pattern.strip(WHITESPACE).lower() for pattern in accept} - {""}
    major = mime.partition("/")[0]
    if not patterns or patterns & {"*", "*/*", f"{major}/*", mime}:
        return True
    return major == "text" and any(pattern.startswith("text/") for pattern in patterns)
