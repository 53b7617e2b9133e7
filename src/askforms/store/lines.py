"""Split the answers file before it is decoded, so that a torn line spoils no other."""

import codecs
import re
from collections.abc import Iterator

# PowerShell saves UTF-16. The mark of UTF-32 LE starts with that of UTF-16 LE, so it comes first.
_WIDE = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class LineBreaks:
    """How lines end in a file that starts with `head`."""

    def __init__(self, head: bytes) -> None:
        encoding = next((name for mark, name in _WIDE.items() if head.startswith(mark)), "ascii")
        self.newline, self._opening = "\n".encode(encoding), '{"'.encode(encoding)
        self.endings = tuple(text.encode(encoding) for text in ("\r\n", "\n", "\r"))
        self._pattern = re.compile(b"|".join(map(re.escape, self.endings)))
        self.is_wide = len(self.newline) > 1

    def split(self, content: bytes) -> Iterator[tuple[int, bytes]]:
        """Each line without its break, and where it starts."""
        start = position = 0
        while found := self._pattern.search(content, position):
            # The halves of two wide characters can look like a break. But a torn line may have
            # lost half a character, so one that is out of step counts if an answer follows.
            in_step = (found.start() - start) % len(self.newline) == 0
            if in_step or content.startswith(self._opening, found.end()):
                yield start, content[start : found.start()]
                start = position = found.end()
            else:
                position = found.start() + 1
        if start < len(content):
            yield start, content[start:]
