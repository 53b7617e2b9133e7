"""The text and the image that stand for an output where it cannot be drawn."""

import base64
import binascii
import re
from collections.abc import Iterable, Mapping
from typing import Any

from askforms.core import Blob
from askforms.core.limits import MAX_EMBEDDED_TEXT
from askforms.core.values.text import cut

_IMAGES = {"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif", "image/svg+xml": "svg"}
#: What Python and IPython print for an object that has no text of its own.
_BARE = re.compile(r"<[\w.<> ]+ (?:object|(?:object )?at 0x\w+)>|alt\.\w+\(\.\.\.\)")
_BLOCKS = ["p", "div", "br", "li", "tr", "caption", "pre", *(f"h{n}" for n in range(1, 7))]
#: No more HTML than this is parsed, so that a page with its library inside costs little.
_HTML_CHARS = 300_000


def picture_in(bundles: Iterable[Mapping[str, Any]]) -> Blob | None:
    """The first image."""
    for data in bundles:
        for mime, ending in _IMAGES.items():
            if isinstance(content := data.get(mime), str):
                try:
                    raw = content.encode() if ending == "svg" else base64.b64decode(content)
                except (binascii.Error, ValueError):
                    continue
                if raw:
                    return Blob(f"figure.{ending}", raw)
    return None


def text_in(bundles: Iterable[Mapping[str, Any]]) -> str:
    return cut("\n".join(filter(None, map(_text_of, bundles))), MAX_EMBEDDED_TEXT)


def is_bare(text: str) -> bool:
    """Whether it only names an object's class, and perhaps its address."""
    return _BARE.fullmatch(text) is not None


def _text_of(data: Mapping[str, Any]) -> str:
    texts = {mime: content for mime, content in data.items() if isinstance(content, str)}
    if (plain := texts.get("text/plain")) and not is_bare(plain):
        return plain
    written = texts.get("text/markdown") or texts.get("text/latex")
    return written or words_in(texts.get("text/html", ""))


def words_in(html: str) -> str:
    """What a reader sees of it: a line for each paragraph, and for each row of a table."""
    if "<" not in html and "&" not in html:
        return html.strip()
    from bs4 import BeautifulSoup

    shown = re.sub(r"<(script|style)\b.*?(?:</\1\s*>|\Z)", "", html, flags=re.S | re.I)
    page = BeautifulSoup(f"<div>{' '.join(shown[:_HTML_CHARS].split())}", "html.parser")
    for tag in page.find_all(["td", "th", *_BLOCKS]):
        is_cell = tag.name in ("td", "th")
        tag.insert(0, ("| " if tag.find_previous_sibling() else "") if is_cell else "\n")
        tag.append(" " if is_cell else "\n")
    lines = (" ".join(line.split()) for line in page.get_text().split("\n"))
    return "\n".join(filter(None, lines))
