"""Reading whole messages, and putting each tool's result with its call."""

from typing import Any

from askforms.core.render.chats.blocks import Keys, read_block, read_content, read_result, reader_of
from askforms.core.render.chats.parts import Call, Result, Turn, Unknown, Words

#: LangChain's words for who speaks, from a message's `type` or the name of its class.
_ROLES = {
    "human": "user",
    "user": "user",
    "ai": "assistant",
    "assistant": "assistant",
    "system": "system",
    "developer": "developer",
    "tool": "tool",
    "function": "tool",
}


def role_named(word: str) -> str | None:
    """The usual role that a library means by `word`, if any."""
    return _ROLES.get(word.lower().removesuffix("chunk").removesuffix("message"))


def is_message(value: dict[str, Any]) -> bool:
    """Whether `value` says who speaks and what, or is an item of OpenAI's Responses API."""
    keys = _opened(value)
    role, kind = keys.text("role"), keys.text("type")
    if role_named(role or kind):
        said = keys.source.keys() | keys.left.keys()
        return bool(said & {"content", "tool_calls", "function_call", "refusal"})
    return kind == "reasoning" or kind.endswith(("_call", "_call_output"))


def read_chat(messages: list[dict[str, Any]]) -> list[Turn]:
    """The turns of a chat. A message that holds only results goes to the turn that called."""
    turns: list[Turn] = []
    waiting: dict[str, list[tuple[Call, Turn]]] = {}
    for turn in map(read_turn, messages):
        kept, caller = [], None
        for part in turn.parts:
            if isinstance(part, Result) and waiting.get(part.id):
                call, caller = waiting[part.id].pop(0)
                call.result = part
                continue
            if isinstance(part, Call) and part.id and part.result is None:
                # Some servers count their ids afresh in each turn.
                own = [entry for entry in waiting.get(part.id, ()) if entry[1] is turn]
                waiting[part.id] = [*own, (part, turn)]
            kept.append(part)
        turn.parts = kept
        if caller is None or kept:
            turns.append(turn)
        else:
            caller.details += turn.details
            if turn.name and turn.name != call.name:
                caller.details.append(("name", turn.name))
    return turns


def read_turn(message: dict[str, Any]) -> Turn:
    """One message, as it stands."""
    keys = _opened(message)
    kind = keys.left.get("type")
    kind = kind if isinstance(kind, str) else ""
    if kind in ("message", "chat") or role_named(kind):
        keys.take("type")
    role = keys.text("role")
    turn = Turn(role_named(role or kind) or role)
    if not turn.role and kind not in ("", "message"):
        turn.parts = (
            read_block(message, turn.details) if reader_of(kind) else [Unknown(kind, message)]
        )
        if reader_of(kind):
            turn.role = "tool" if isinstance(next(iter(turn.parts), None), Result) else "assistant"
        return turn
    turn.name = keys.text("name")
    keys.lift("additional_kwargs")
    if turn.role == "tool":
        turn.parts.append(read_result(keys, turn.details))
    else:
        _read_speech(keys, turn)
    turn.details += keys.left.items()
    return turn


def _opened(message: dict[str, Any]) -> Keys:
    """The keys of a message, out of the wrapping in which LangChain saves one."""
    match message:
        case {"lc": 1, "id": [*_, str(name)], "kwargs": dict(inner)} if len(message) <= 4:
            return Keys({"type": name, **inner})
        case {"type": str(kind), "data": {"content": _} as inner} if len(message) == 2:
            return Keys({"type": kind, **inner})
    return Keys(message)


def _read_speech(keys: Keys, turn: Turn) -> None:
    if reasoning := keys.text("reasoning_content", "reasoning", "thinking"):
        turn.parts.append(Words("reasoning", reasoning))
    turn.parts += read_content(keys.take("content"), turn.details)
    if refusal := keys.text("refusal"):
        turn.parts.append(Words("refusal", refusal))
    # LangChain lists again, under `tool_calls`, the calls that the provider's blocks hold.
    said = [(p.id, p.name, p.argument_texts()) for p in turn.parts if isinstance(p, Call)]
    for name, kind in (
        ("tool_calls", "tool_call"),
        ("invalid_tool_calls", "invalid_tool_call"),
        ("function_call", "tool_call"),
    ):
        listed = keys.take(name) or []
        for entry in listed if isinstance(listed, list) else [listed]:
            block = {**entry, "type": kind} if isinstance(entry, dict) else entry
            turn.parts += [
                part
                for part in read_block(block, turn.details)
                if not (said and isinstance(part, Call))
                or (part.id, part.name, part.argument_texts()) not in said
            ]
