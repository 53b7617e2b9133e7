"""MCP: answer a server's elicitation requests with forms."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from askforms import ui
from askforms.agents.extras import needs
from askforms.agents.questions import Question
from askforms.agents.showing import as_title, headed
from askforms.asking import Unattended
from askforms.authoring.schemas.forms import compile_schema
from askforms.core import AskError
from askforms.core.messages.locales import find_locale, speaking, spoken
from askforms.core.messages.message import Message, say
from askforms.core.render.escape import reveal
from askforms.errors import Declined, NobodyThere
from askforms.opening import open_ask
from askforms.pending import Pending, allows_auto
from askforms.surfaces.remote.audience import Audience, Notify, To

with needs("mcp"):
    from mcp import types
    from mcp.client.session import ClientRequestContext, ElicitationFnT

__all__ = ["elicitation"]

Reply = types.ElicitResult | types.ErrorData


def elicitation(
    *,
    agent: str | None = None,
    timeout: float | None = None,
    unattended: Unattended | None = None,
    locale: str | None = None,
    to: To | None = None,
    notify: Notify | None = None,
) -> ElicitationFnT:
    """A callback for an MCP client. Submit is `accept`, Decline `decline` and Cancel `cancel`.

    Only a person accepts. A timeout is `cancel`, and so is nobody being there with
    `unattended="auto"`. `agent` replaces the name that the server gives itself.

    Example::

        async with mcp.Client(server, elicitation_callback=elicitation()) as client:
            result = await client.call_tool("book_room", {})
    """
    language, audience = find_locale(locale), Audience.of(to, notify)

    async def elicit(context: ClientRequestContext, params: types.ElicitRequestParams) -> Reply:
        auto = allows_auto(unattended)

        def otherwise(error: AskError) -> Reply:
            if isinstance(error, NobodyThere) and not auto:
                return types.ErrorData(code=types.INVALID_REQUEST, message=str(error))
            return types.ElicitResult(action="decline" if isinstance(error, Declined) else "cancel")

        def accept(answer: Mapping[str, Any]) -> Reply:
            content = {name: value for name, value in answer.items() if value is not None}
            return types.ElicitResult(
                action="accept", content=content if params.mode == "form" else None
            )

        try:
            with speaking(language):
                server = agent or _server_name(context)
                if params.mode == "url":
                    pending = _consent(server, params.message, params.url)
                else:
                    pending = _form(server, params.message, params.requested_schema)
        except ValueError as error:
            return types.ErrorData(code=types.INVALID_PARAMS, message=f"Cannot ask this: {error}")
        pending.dismissable = True
        return await Question(pending, accept, otherwise, timeout, "raise", audience).ask_async()

    return elicit


def _server_name(context: ClientRequestContext) -> str:
    info = context.session.server_info
    named = info and say("mcp.server", server=as_title(info.title or info.name))
    return (named or say("mcp.unnamed")).text()


def _form(server: str, message: str, schema: Mapping[str, Any]) -> Pending:
    title, above = headed(message, say("mcp.question", server=server).text())
    # To MCP, a list of choices is a multi-select, though its schema has no word for that.
    properties = {
        name: {"uniqueItems": True, **node} if _is_multi_select(node) else node
        for name, node in schema.get("properties", {}).items()
    }
    form = compile_schema(
        {"type": "object", **schema, "properties": properties},
        None,
        title=title,
        above=above,
        id="elicitation",
    )
    return open_ask(form, agent=server, check=_sendable, locale=spoken().tag)


def _is_multi_select(node: object) -> bool:
    items = node.get("items") if isinstance(node, dict) else None
    return isinstance(items, dict) and bool(items.keys() & {"enum", "anyOf", "oneOf", "$ref"})


def _sendable(answer: Mapping[str, Any]) -> dict[str, Message]:
    """MCP carries less than a schema can ask for, and a server gives no second chance."""
    problems = {}
    for name, value in answer.items():
        try:
            types.ElicitResult(action="accept", content={name: value})
        except ValueError:
            problems[name] = say("mcp.unsendable")
    return problems


def _consent(server: str, message: str, url: str) -> Pending:
    address = urlsplit(url)
    host = address.hostname or ""
    risks = {
        "mcp.risk.http": address.scheme != "https",
        "mcp.risk.at": "@" in address.netloc,
        "mcp.risk.backslash": "\\" in address.netloc,
        "mcp.risk.lookalike": (not host.isascii() or "xn--" in host),
    }
    items = [ui.callout(reveal(message))] if message.strip() else []
    name = say("mcp.address.on" if host else "mcp.address", host=reveal(host))
    items.append(ui.code(reveal(url), name=name.text()))
    if found := [say(risk).text() for risk, applies in risks.items() if applies]:
        items.append(ui.callout(" ".join(found), tone="warn"))
    items.append(
        ui.toggle(
            "consent",
            label=say("mcp.agree").text(),
            help=say("mcp.agree.help").text(),
        )
    )
    return open_ask(
        items,
        title=say("mcp.open").text(),
        locale=spoken().tag,
        agent=server,
        check=lambda answer: None if answer["consent"] else {"consent": say("mcp.must-agree")},
    )
