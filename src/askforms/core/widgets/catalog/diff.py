"""The `diff` widget."""

import re

from askforms.core.messages.message import say, some
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Excerpt, View, Widget, given
from askforms.core.widgets.keys import NAME
from askforms.core.widgets.shared.texts import source_block, source_excerpt, text_view

_CHANGE = re.compile(r"^[-+].*", re.MULTILINE)
_FILE = re.compile(
    r'^diff --git .* "?b/(?P<git>.*?)"?\r?$(?:\n(?!diff |@@).*)*'
    r"|^--- (?P<old>[^\t\r\n]*).*\n\+\+\+ (?P<new>[^\t\r\n]*).*(?=\n@@)",
    re.MULTILINE,
)
_LINE_TONES = {"+": "ok", "-": "bad", "@": "mark"}


def _view(context: Context) -> View | None:
    if context.value == "":  # That nothing changed is worth showing.
        return given(text="", name=context.setting("name") or None)
    return text_view(context)


def _excerpt(context: Context) -> Excerpt | None:
    """The names of the files, then the changed lines."""
    if (source := source_excerpt(context, say("shown.diff").text())) is None:
        return None
    names = dict.fromkeys(map(_file_name, _FILE.finditer(source.text)))
    lines = _CHANGE.findall(_FILE.sub("", source.text)) or ([] if names else [source.text])
    listed = say("hint.all", parts=some(names, len(names), limit=1000)).text()
    heading = [listed] if names.keys() - {source.label} else []
    return source._replace(text="\n".join([*heading, *lines]), lines_shown=4 + len(heading))


def _file_name(header: re.Match[str]) -> str:
    name = header["git"] or (header["old"] if header["new"] == "/dev/null" else header["new"])
    name = name if header["git"] else re.sub(r'^"?[ab]/|"$', "", name)
    # git writes a name's other letters as the octal escapes of their bytes.
    raw = re.sub(
        rb"\\([0-3][0-7]{2})", lambda m: bytes([int(m[1], 8)]), name.encode(errors="replace")
    )
    return raw.decode(errors="replace")


WIDGET = Widget(
    name="diff",
    description="A unified diff.",
    manual="""
A unified diff of one file or several, with line numbers, counts, and the changed words marked.
""",
    keys={"name": NAME},
    binds="text",
    view=_view,
    text=source_block,
    line_tone=lambda _, line: _LINE_TONES.get(line[:1], ""),
    excerpt=_excerpt,
    in_full=lambda context: source_excerpt(context, ""),
)
