"""Markdown as HTML that cannot run script, restyle the page or fetch anything."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from html import escape
from typing import TYPE_CHECKING, Any

from askforms.core.messages.message import say
from askforms.core.render.highlight import CPU_SECONDS, highlight_lines
from askforms.core.render.markdown_maths import maths_plugin
from askforms.core.values.clock import work_time
from askforms.core.values.formulas import Formula

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

MAX_CHARS = 200_000
# A little Markdown can ask for a lot of HTML, by reusing a long address or with a wide table.
MAX_TOKENS = 60_000
MAX_ATTRIBUTE_CHARS = 1_000_000

# Not relative addresses: they would lead into the Jupyter server, as the person.
_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
_EMBEDDED_IMAGE = re.compile(r"data:image/(png|jpeg|gif|webp);base64,", re.IGNORECASE)


class _TooSlow(Exception):
    pass


def render_markdown(
    text: str, *, top_level: int = 3, draw: Callable[[Formula], str] | None = None
) -> str | None:
    """HTML for `text`, or `None` if it is too large or too tangled, and best shown as it is.

    To a screen reader its headings start at `top_level` and skip no level. `draw` gives the HTML of
    a formula, in place of its bare MathML.
    """
    if len(text) > MAX_CHARS:
        return None
    parser = _parser()
    env = {"deadline": work_time() + CPU_SECONDS, "draw": draw}
    try:
        blocks = parser.parse(text, env)
    except (_TooSlow, RecursionError):
        return None
    tokens = [token for block in blocks for token in (block, *(block.children or ()))]
    attributes = sum(len(str(value)) for token in tokens for value in token.attrs.values())
    if len(tokens) > MAX_TOKENS or attributes > MAX_ATTRIBUTE_CHARS:
        return None
    # The parser silently drops what is nested deeper than its limit.
    if any(token.level >= parser.options["maxNesting"] - 1 for token in blocks):
        return None
    _level_headings(blocks, top_level)
    _disarm_links(tokens)
    html: str = parser.renderer.render(blocks, parser.options, env)
    return html


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("js-default")  # unlike the default preset, it escapes raw HTML
    parser.use(maths_plugin)
    parser.block.ruler.before("table", "deadline", _check_deadline)
    parser.inline.ruler.before("text", "deadline", _check_deadline)
    parser.add_render_rule("image", _image)
    parser.add_render_rule("fence", _fence)
    return parser


def _check_deadline(state: Any, *_: object) -> bool:
    """A rule that never matches. The parser tries it first at every step."""
    if work_time() > state.env["deadline"]:
        raise _TooSlow
    return False


def _level_headings(blocks: Sequence["Token"], top_level: int) -> None:
    above: list[str] = []
    for token in blocks:
        if token.type == "heading_open":
            above = [*(tag for tag in above if tag < token.tag), token.tag]
            token.attrs["aria-level"] = top_level + len(above) - 1


def _disarm_links(tokens: Sequence["Token"]) -> None:
    for token in tokens:
        if token.type == "link_open":
            if _LINK.match(str(token.attrs["href"])):
                token.attrs.update(target="_blank", rel="noopener noreferrer")
            else:
                token.attrs = {}


def _image(renderer: Any, tokens: Sequence["Token"], at: int, options: Any, env: Any) -> str:
    source = str(tokens[at].attrs["src"])
    for child in tokens[at].children or ():
        child.type = "text" if child.type == "maths" else child.type
    alt = escape(renderer.renderInlineAsText(tokens[at].children, options, env))
    if _EMBEDDED_IMAGE.match(source):
        return f'<img src="{escape(source)}" alt="{alt}">'
    words = say("image.not-loaded", image=alt or escape(source)).text()
    return f'<span class="unloaded">{words}</span>'


def _fence(renderer: Any, tokens: Sequence["Token"], at: int, options: Any, env: Any) -> str:
    code, lang = tokens[at].content, "".join(tokens[at].info.split()[:1])
    # Past the deadline even looking a language up is too slow, for thousands of fences.
    in_time = work_time() < env["deadline"]
    lines = highlight_lines(code, lang, deadline=env["deadline"]) if in_time else None
    html = escape(code.removesuffix("\n")) if lines is None else "\n".join(lines)
    return f"<pre><code>{html}</code></pre>\n"
