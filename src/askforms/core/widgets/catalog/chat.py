"""The `chat` widget."""

import base64
import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from askforms.core.messages.message import say
from askforms.core.render.chats.parts import Call, Image, Part, Result, Turn, Words, indented
from askforms.core.render.chats.turns import read_chat
from askforms.core.values.text import cut
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import EXCERPT_CHARS, Excerpt, Text, View, Widget, given
from askforms.core.widgets.shared.files import file_text, file_view
from askforms.core.widgets.shared.tags import tag

#: So much Markdown is formatted for the first screen. The page asks for the rest as it scrolls.
_FORMATTED_CHARS = 20_000
_MOST_JSON_CHARS = 2000
_ROLES = ("user", "assistant", "system", "developer", "tool")


def _view(context: Context) -> View:
    room = _FORMATTED_CHARS

    def drawn(part: Part, *, markdown: bool = False) -> View:
        nonlocal room
        if isinstance(part, Words):
            view: View = {"kind": part.kind, "text": part.text}
            if markdown and part.kind == "text":
                room -= len(part.text) + 200
                view["html"] = _html(part.text) if room > 0 else True
            return view
        if isinstance(part, Image):
            return {"kind": "image", **_image_view(context, part)}
        if isinstance(part, Call):
            arguments, result = part.argument_texts(), part.result and drawn(part.result)
            return given(kind="call", id=part.id, name=part.name, given=arguments, result=result)
        if isinstance(part, Result):
            parts = list(map(drawn, part.parts))
            return {"kind": "result", "id": part.id, "failed": part.failed, "parts": parts}
        return {"kind": "unknown", "type": part.type, "text": indented(part.value)}

    return {
        "turns": [
            given(
                role=turn.role,
                name=turn.name or None,
                parts=[drawn(part, markdown=turn.role == "assistant") for part in turn.parts],
                details=[(key, indented(value)) for key, value in turn.details] or None,
            )
            for turn in read_chat(context.rows)
        ]
    }


def _html(text: str) -> str:
    """Empty for a text that is best shown as it is."""
    from askforms.core.render.markdown import render_markdown

    # Markdown draws nothing for a link's definition, which is how a comment is hidden in it.
    return "" if "]:" in text else render_markdown(text, top_level=4) or ""


def _formatted(_: Context, arguments: Mapping[str, Any]) -> bytes:
    text = arguments.get("text")
    return json.dumps(_html(text) if isinstance(text, str) else "").encode()


def _image_view(context: Context, image: Image) -> View:
    if image.file:
        return {"file": file_view(context.ask, image.file, "image")}
    if image.address:
        return {"address": image.address}
    if (found := image.decoded()) is None:
        return {}
    return {"url": f"data:{found[1]};base64,{base64.b64encode(found[0]).decode()}"}


def _lines(context: Context) -> Iterator[str]:
    """What is said is indented, so that no text can pass for another speaker."""
    for turn in read_chat(context.rows):
        yield f"{_speaker(turn)}:"
        for part in turn.parts:
            yield from _inset(_part_lines(context, part))
        if turn.details and not turn.parts:
            yield from _inset(f"{key}: {_brief(value)}" for key, value in turn.details)
        elif turn.details:
            names = ", ".join(dict.fromkeys(key for key, _ in turn.details))
            yield from _inset([say("chat.also", names=names).text()])


def _speaker(turn: Turn) -> str:
    role = turn.role.capitalize()
    if turn.role in _ROLES or not role:
        role = say(f"chat.role.{turn.role or 'other'}").text()
    return " ".join((f"{role} ({turn.name})" if turn.name else role).split())


def _inset(texts: Iterable[str]) -> Iterator[str]:
    return (f"  {line}" for text in texts for line in text.replace("\r\n", "\n").split("\n"))


def _brief(value: Any) -> str:
    text = indented(value)
    more = len(text) - _MOST_JSON_CHARS
    return text if more <= 0 else say("chat.more", text=text[:_MOST_JSON_CHARS], count=more).text()


def _part_lines(context: Context, part: Part) -> Iterator[str]:
    if isinstance(part, Words):
        if part.kind == "text":
            yield part.text
        else:
            yield tag(part.kind)
            yield from _inset([part.text or say("chat.unreadable").text()])
    elif isinstance(part, Image):
        if part.address:
            yield say("chat.not-loaded", address=part.address).text()
        elif part.file:
            yield f"{tag('image')} {file_text(context.ask, part.file)}"
        else:
            found = part.decoded()
            yield f"{tag('image')} {found[1] if found else say('chat.damaged').text()}"
    elif isinstance(part, Call):
        yield say("chat.call", tool=part.name).text()
        yield from _inset(f"{k}: {text}" if k else text for k, text in part.argument_texts())
        if part.result is not None:
            yield from _part_lines(context, part.result)
    elif isinstance(part, Result):
        yield say("chat.error" if part.failed else "chat.result").text()
        for inner in part.parts:
            yield from _inset(_part_lines(context, inner))
    else:
        yield f"[{part.type}]" if part.type else tag("data")
        yield from _inset([_brief(part.value)])


def _excerpt(context: Context) -> Excerpt:
    text = ""
    for line in _lines(context):
        text += f" {line.strip()}" if text.endswith(":") and line[0] == " " else f"\n{line}"
        if len(text) > EXCERPT_CHARS:
            break
    return Excerpt(cut(text.lstrip(), 2 * EXCERPT_CHARS), say("shown.chat").text())


WIDGET = Widget(
    name="chat",
    since=2,
    description="A conversation: messages like {role, content}, with tool calls and images.",
    manual="""
Messages of OpenAI, Anthropic or LangChain, with reasoning, tool calls beside their results, and
images. [Showing a chat](guides/chats.md) says how each part is drawn.
""",
    aliases=("messages", "conversation", "transcript"),
    binds="rows",
    view=_view,
    requests={"format": _formatted},
    text=lambda context: Text(list(_lines(context))),
    excerpt=_excerpt,
)
