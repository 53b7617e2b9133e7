import subprocess
import sys

import pytest

from askforms.core.files.decoding import Decoded, decode

UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("text", ["", "a", '{"café": "Łódź 数 😀"}\r\n'])
def test_unicode_is_read_exactly_and_quietly(text, mark, encoding, caplog):
    decoded = decode((mark + text).encode(encoding))
    assert (decoded, decoded.notice, decoded.is_binary) == (Decoded(text), None, False)
    assert not caplog.records


@pytest.mark.parametrize("text", ["é", "café;5 €", "“naïve” – Ærø", "Größe,Maß\n1,2"])
def test_windows_1252_is_read_and_named(text):
    decoded = decode(text.encode("cp1252"))
    assert (decoded.text, decoded.is_binary) == (text, False)
    assert "read as Windows-1252" in decoded.notice


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("город,цена".encode("cp1251"), "Windows-1252"),
        ("東京、大阪".encode("shift-jis"), "ISO-8859-1"),
        ("café".encode() + b"\xff", "Windows-1252"),
        (b'<?xml version="1.0" encoding="utf-7"?>\x81', "ISO-8859-1"),
    ],
)
def test_any_other_text_names_the_encoding_used(content, encoding):
    decoded = decode(content)
    assert decoded.text.encode(encoding) == content
    assert encoding in decoded.notice and not decoded.is_binary


@pytest.mark.parametrize("content", [b"PK\x03\x04\0", b"\x1f\x8b\x08", b"\xff\xfea\0b", bytes(64)])
def test_binary_content_is_told_from_text(content):
    assert decode(content).is_binary


def test_the_library_is_imported_only_on_use():
    code = "import sys, askforms; sys.exit('bs4' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_stray_zero_leaves_a_text_text():
    assert not decode(b"dock,note\nQuay,quiet\0\n").is_binary


def test_a_lone_carriage_return_ends_a_line_only_where_nothing_else_does():
    assert (decode(b"a\rb\r").shown, decode(b"a\rb\n").shown) == ("a\nb\n", "a\rb\n")
