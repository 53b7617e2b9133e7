import pytest

from askforms.core.files.media_types import OTHER, admits, binary_type, text_type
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
        (b"ID3\x03\0\0\0\0\n,", "audio/mpeg"),
        (b"fLaC\0\0\0\x22", "audio/flac"),
        (b"\0\0\0\x1cftypM4A ", "audio/mp4"),
        (b"BM:\0\0\0\0\0\0\x006\0\0\0(\0\0\0", "image/bmp"),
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
    "content",
    [b"PK\x03\x04\0", b"\0\0\0\x18ftypheic%PDF-", bytes(1025) + b"%PDF-1.4", b"\xff\xfea\0b"],
    ids=lambda value: ascii(value[:16]),
)
def test_other_content_can_only_be_downloaded(content):
    assert (binary_type(content), text_type(content)) == (None, OTHER)


@pytest.mark.parametrize(
    "content",
    [
        *(
            b"",
            b"\xef\xbb\xbf \n",
            b"ok\n\x1b[31mfailed\x1b[0m\x0f",
            b"10%\b\b\b20%\a",
            b"a\fb\v\x1a",
        ),
        *(b"ID3,name\n1,a", b"ID3;name", b"OggS\tx", b"GIF89a files\n", b"BMI,age\n", b"fLaC,1"),
        *(b"the ftypisom box\n", "явка,1".encode("cp1251"), b"\x1b[1mno %PDF- header\n"),
    ],
    ids=lambda value: ascii(value[:16]),
)
def test_logs_empty_files_and_text_that_starts_like_a_signature_are_text(content):
    assert (binary_type(content), text_type(content)) == (None, "text/plain")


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
