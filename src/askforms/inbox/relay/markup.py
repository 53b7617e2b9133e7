"""HTML from a job, less all that askforms itself would not write."""

import html
import json
import re
from importlib.resources import files

import nh3

from askforms.inbox.limits import MAX_HTML_DEPTH

# Its styles have none that takes an element out of its place, as `position` and `transform` do.
_ALLOWED = json.loads(files("askforms.inbox.relay").joinpath("markup.json").read_bytes())


def _names(kind: str) -> set[str]:
    return set(" ".join(_ALLOWED[kind]).split())


_MATHS_TAGS = _names("maths_tags")
_ADDRESSES = {name: re.compile(_ALLOWED[name], re.IGNORECASE) for name in ("href", "src")}
_UNSAFE_STYLE = re.compile(_ALLOWED["unsafe_style"], re.IGNORECASE)
_TAG = re.compile(
    r"""<(?:(/?)([a-z][\w-]*+)(?:\s++[\w:-]++(?:="[^"<]*+"|='[^'<]*+')?)*+\s*+(/?)>)?"""
)


def _kept(_tag: str, name: str, value: str) -> str | None:
    if name in _ADDRESSES:
        return value if _ADDRESSES[name].match(value) else None
    return None if name == "style" and _UNSAFE_STYLE.search(value) else value


_CLEANER = nh3.Cleaner(
    tags=_names("tags") | _MATHS_TAGS,
    attributes={
        "*": _names("attributes"),
        **dict.fromkeys(_MATHS_TAGS, _names("maths_attributes")),
    },
    attribute_filter=_kept,
    url_schemes={"data", "http", "https", "mailto"},
    filter_style_properties=_names("styles"),
)


def clean_html(text: str) -> str:
    """HTML that cannot run, fetch anything, or cover the page. What is tangled is shown as text."""
    text = text.encode(errors="replace").decode()
    return _CLEANER.clean(text) if _is_tidy(text) else html.escape(text)


def _is_tidy(text: str) -> bool:
    """Whether each tag is closed in turn. Parsing takes quadratic time in the depth."""
    opened: list[str] = []
    for tag in _TAG.finditer(text):
        closes, name, is_empty = tag.groups()
        if name is None or len(opened) > MAX_HTML_DEPTH:
            return False
        if closes:
            if not opened or opened.pop() != name:
                return False
        elif name not in ("br", "hr", "img") and not (is_empty and opened and name in _MATHS_TAGS):
            opened.append(name)
    return True
