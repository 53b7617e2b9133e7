import pytest

from askforms.core.files.media_types import Unrecognised, admits, binary_type, text_type
from askforms.core.files.roots import NotFound, split_rel


@pytest.mark.parametrize(
    ("content", "mime"),
    [
        (b"\x89PNG\r\n\x1a\n", "image/png"),
        (b"\xff\xd8\xff\xe0", "image/jpeg"),
        (b"GIF89a", "image/gif"),
        (b"RIFF\n\0\0\0WEBP", "image/webp"),
        (b"\0\0\0\x1cftypavif", "image/avif"),
        (b"\0\0\0\x1cftypM4V ", "video/mp4"),
        (b"\x1a\x45\xdf\xa3", "video/webm"),
        (b"OggS\0", "audio/ogg"),
        (b"RIFF\0\0\0\0WAVE", "audio/wav"),
        (b"ID3\x04", "audio/mpeg"),
        (b"\xff\xfb\x90", "audio/mpeg"),
        (b"%PDF-1.7\n1 0 obj", "application/pdf"),
        (b"junk\n%PDF-1.4\n%\xe2\xe3\xcf\xd3\n", "application/pdf"),
        (bytes(1024) + b"%PDF-1.4", "application/pdf"),
        (b"A PDF starts with %PDF-1.7\n", "text/plain"),
        (b"%PDF- is how a PDF starts.", "text/plain"),
        (b'\xef\xbb\xbf<?xml version="1.0"?>\n<!-- a -->\n<svg/>', "image/svg+xml"),
        (b'<!DOCTYPE svg [<!ENTITY a "b">]><s:SVG>', "image/svg+xml"),
        (b"<!DOCTYPE html><svg>", "text/plain"),
        (b"<!-- a --><html><!-- b --><svg>", "text/plain"),
        (b"<svg:script>", "text/plain"),
        (b' {"a": [1]}', "application/json"),
        (b"[" + b"9" * 5000 + b"]", "application/json"),
        ("[1]".encode("utf-16"), "application/json"),
        (b"[NaN]", "text/plain"),
        (b"[" * 100_000, "text/plain"),
        (b"From a\r\ndiff --git a b", "text/x-diff"),
        (b"--- a\n+++ b\n", "text/x-diff"),
        (b"--- a\n", "text/plain"),
        ("café;€".encode("cp1252"), "text/plain"),
    ],
    ids=lambda value: ascii(value[:16]),
)
def test_content_decides_the_type(content, mime):
    assert (binary_type(content[:4096]) or text_type(content)) == mime


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \n", "is empty"),
        (b"PK\x03\x04\0", "not a kind of file"),
        (b"\0\0\0\x18ftypheic%PDF-", "not a kind of file"),
        (bytes(1025) + b"%PDF-1.4", "not a kind of file"),
        (b"\xff\xfea\0b", "not a kind of file"),
        (b"ok\n\x1b[31m", "line 2 has the control character U\\+001B"),
    ],
    ids=lambda value: ascii(value[:16]),
)
def test_other_content_is_refused_with_the_cause(content, words):
    assert binary_type(content) is None
    with pytest.raises(Unrecognised, match=words):
        text_type(content)


@pytest.mark.parametrize(
    ("accept", "mime", "admitted"),
    [
        ([" "], "video/mp4", True),
        ([" IMAGE/* "], "image/svg+xml", True),
        (["text/csv"], "text/plain", True),
        (["text/markdown"], "text/x-diff", True),
        (["text/*"], "application/json", False),
        (["image/png"], "image/gif", False),
    ],
)
def test_accept(accept, mime, admitted):
    assert admits(accept, mime) is admitted


@pytest.mark.parametrize("rel", ["run 12:30.png", "a?.txt", "dir./a", "NUL", "com1.txt"])
def test_windows_names_are_refused_on_windows_alone(rel):
    assert split_rel(rel, platform="linux") == rel.split("/")
    with pytest.raises(NotFound, match="Windows"):
        split_rel(rel, platform="win32")
