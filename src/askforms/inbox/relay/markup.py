"""HTML from a job, less all that askforms itself would not write."""

import html
import re

import nh3

from askforms.inbox.limits import MAX_HTML_DEPTH


def _names(text: str) -> set[str]:
    return set(text.split())


_HTML_TAGS = _names(
    "a b bdi blockquote br code del details div em h1 h2 h3 h4 h5 h6 hr i img li ol p pre s span "
    "strong summary table tbody td th thead tr ul"
)
_MATHS_TAGS = _names(
    "annotation-xml math mfrac mi mn mo mover mroot mrow mspace msqrt mstyle msub msubsup msup "
    "mtable mtd mtext mtr munder munderover semantics"
)
_MATHS_ATTRIBUTES = _names(
    "accent display displaystyle encoding fence form largeop linethickness lspace mathvariant "
    "maxsize minsize movablelimits rspace scriptlevel separator stretchy width"
)
_ATTRIBUTES = {
    "*": _names("aria-hidden aria-label aria-level class dir lang style title"),
    "a": _names("href target"),
    "img": _names("alt src"),
    "ol": _names("start"),
    **dict.fromkeys(_MATHS_TAGS, _MATHS_ATTRIBUTES),
}
_SIDES = ("", "-top", "-bottom", "-left", "-right", "-inline", "-inline-start", "-inline-end")
# None that takes an element out of its place, as `position` and `transform` do.
_STYLES = {f"{box}{side}" for box in ("border", "margin", "padding") for side in _SIDES} | _names(
    "align-items background background-color border-radius box-sizing color column-gap cursor "
    "direction display flex flex-wrap font-family font-size font-weight justify-items line-height "
    "max-height max-width min-width opacity overflow overflow-x text-align white-space word-wrap"
)

_ADDRESSES = {
    "href": re.compile(r"https?://|mailto:", re.IGNORECASE),
    "src": re.compile(r"data:image/(png|jpeg|gif|webp|bmp|avif|svg\+xml);base64,", re.IGNORECASE),
}
_FETCHING_STYLE = re.compile(r"\\|(url|image|image-set|src)\(", re.IGNORECASE)
_TAG = re.compile(
    r"""<(?:(/?)([a-z][\w-]*+)(?:\s++[\w:-]++(?:="[^"<]*+"|='[^'<]*+')?)*+\s*+(/?)>)?"""
)


def _kept(_tag: str, name: str, value: str) -> str | None:
    if name in _ADDRESSES:
        return value if _ADDRESSES[name].match(value) else None
    return None if name == "style" and _FETCHING_STYLE.search(value) else value


_CLEANER = nh3.Cleaner(
    tags=_HTML_TAGS | _MATHS_TAGS,
    attributes=_ATTRIBUTES,
    attribute_filter=_kept,
    url_schemes=_names("data http https mailto"),
    filter_style_properties=_STYLES,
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
