"""Bytes as text."""

import codecs
import json
import re
from dataclasses import dataclass

from askforms.core.messages.message import say

#: It takes any byte, so the library never goes on to guess. Text in it is nearly always misread.
LAST_RESORT = "ISO-8859-1"
_LEGACY = {"windows-1252": "Windows-1252", "iso-8859-1": LAST_RESORT}
_EMPTY = (
    b"",
    codecs.BOM_UTF8,
    codecs.BOM_UTF16_LE,
    codecs.BOM_UTF16_BE,
    codecs.BOM_UTF32_LE,
    codecs.BOM_UTF32_BE,
)
# The control characters that no log has. It may have bell to shift-in, Ctrl+Z and escape.
_BINARY = re.compile(r"[\x01-\x06\x10-\x19\x1c-\x1f]")


@dataclass(frozen=True)
class Decoded:
    """Text without its byte-order mark. `legacy_encoding` is `None` if it was Unicode."""

    text: str
    legacy_encoding: str | None = None

    @property
    def is_binary(self) -> bool:
        """Whether the bytes were no text at all, which a legacy encoding does not notice."""
        zeros = self.text.count("\0")
        if self.legacy_encoding:
            return bool(zeros or _BINARY.search(self.text))
        # A fixed-width export or a crash may leave a few zeros in a text.
        return bool(zeros and (zeros * 10 > len(self.text) or _BINARY.search(self.text)))

    @property
    def shown(self) -> str:
        """The text, with line feeds if its lines all end in a lone CR, as on old Macs."""
        return self.text if "\n" in self.text else self.text.replace("\r", "\n")

    @property
    def notice(self) -> str | None:
        """What a reader must be told, since nothing tells one legacy encoding from another."""
        return self.legacy_encoding and say("file.legacy", encoding=self.legacy_encoding).text()


def decode(content: bytes) -> Decoded:
    r"""`content` as UTF-8, UTF-16 or UTF-32, or else in a legacy encoding. It never fails.

    >>> decode(b"caf\xc3\xa9").text, decode(b"caf\xe9").legacy_encoding
    ('café', 'Windows-1252')
    """
    if content in _EMPTY:  # The library takes an empty result for a failure, and logs a warning.
        return Decoded("")
    from bs4 import UnicodeDammit

    # JSON names the Unicode encoding, since it allows UTF-16 and UTF-32 without a mark.
    read = UnicodeDammit(content, user_encodings=[json.detect_encoding(content), *_LEGACY])
    return Decoded(read.unicode_markup or "", _LEGACY.get(read.original_encoding or ""))


def decode_whole(content: bytes) -> Decoded:
    """As `decode`, but UTF-8 keeps its byte-order mark, so that it encodes as it was."""
    decoded = decode(content)
    is_marked = content.startswith(codecs.BOM_UTF8) and not decoded.legacy_encoding
    return Decoded("\ufeff" + decoded.text) if is_marked else decoded
