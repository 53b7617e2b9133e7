"""Source code as HTML with the same text, its tokens wrapped in spans of a few classes."""

import re
from collections.abc import Iterator
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from askforms.core.values.clock import work_time

if TYPE_CHECKING:
    from pygments.lexer import Lexer

MAX_CHARS = 200_000
CPU_SECONDS = 1.0

# One match of a lexer's regular expression cannot be stopped, and some take quadratic time or
# worse in the length of a line or of a run of blanks. Such text is not source code to read.
_UNWIELDY = re.compile(r"^.{1000}|(?<!\s)\s{300}", re.MULTILINE)

# The first prefix that fits a token's name decides its class.
_CLASSES = {
    "Comment.Preproc": "keyword",
    "Comment": "comment",
    "Keyword.Constant": "number",
    "Keyword.Type": "type",
    "Keyword": "keyword",
    "Operator.Word": "keyword",
    "Literal.String": "string",
    "Literal.Number": "number",
    "Name.Builtin": "type",
    "Name.Class": "type",
    "Name.Exception": "type",
    "Name.Attribute": "type",
    "Name.Decorator": "name",
    "Name.Function": "name",
    "Name.Tag": "name",
    "Generic.Heading": "name",
    "Generic.Subheading": "name",
    "Generic.Inserted": "string",
    "Generic.Deleted": "deleted",
}


def highlight_lines(
    text: str, lang: str = "", *, filename: str = "", deadline: float | None = None
) -> list[str] | None:
    """HTML for each line, or `None` if the language is unknown or the text is too unwieldy.

    Lines end at LF or CRLF. Whatever is left at `deadline`, a `work_time`, stays plain.
    """
    if len(text) > MAX_CHARS or _UNWIELDY.search(text):
        return None
    lexer = _lexer(lang, filename)
    if lexer is None or ("\x1b" in text and "text" in lexer.aliases):  # a log has its own colours
        return None
    source = text.replace("\r\n", "\n").removesuffix("\n") + "\n"
    if deadline is None:
        deadline = work_time() + CPU_SECONDS
    html = "".join(_span(name, piece) for name, piece in _tokens(lexer, source, deadline))
    return html.split("\n")[:-1]


def _lexer(lang: str, filename: str) -> "Lexer | None":
    from pygments import lexers
    from pygments.util import ClassNotFound

    try:
        if lang:
            return lexers.get_lexer_by_name(lang.strip())
        return lexers.get_lexer_for_filename(filename) if "." in filename else None
    except ClassNotFound:
        return None


def _tokens(lexer: "Lexer", source: str, deadline: float) -> Iterator[tuple[str, str]]:
    """Classes and pieces that add up to `source`, even if the lexer drops text or fails."""
    done = 0
    try:
        # Unprocessed, since `get_tokens` trims the text and rewrites its line ends.
        for _, token, piece in lexer.get_tokens_unprocessed(source):
            if work_time() > deadline or not source.startswith(piece, done):
                break
            yield _class_of(str(token)), piece
            done += len(piece)
    except Exception:  # colour is not worth failing an ask for
        pass
    yield "", source[done:]


@cache
def _class_of(token: str) -> str:
    name = token.removeprefix("Token.")
    return next((found for prefix, found in _CLASSES.items() if name.startswith(prefix)), "")


def _span(name: str, piece: str) -> str:
    html = escape(piece, quote=False)
    if not name:
        return html
    return "\n".join(
        f'<span class="tok-{name}">{line}</span>' if line else "" for line in html.split("\n")
    )
