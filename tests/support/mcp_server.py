"""An MCP server that asks whatever its caller tells it to. Run as a script, it uses stdio."""

import sys

from mcp import StdioServerParameters, stdio_client, types
from mcp.server import MCPServer
from mcp.server.mcpserver import Context

BOOKING = {
    "message": "Which room should be booked?",
    "requestedSchema": {
        "type": "object",
        "properties": {
            "room": {
                "type": "string",
                "title": "Room",
                "oneOf": [{"const": "a", "title": "Attic"}, {"const": "c", "title": "Cellar"}],
            },
            "seats": {"type": "integer", "title": "Seats", "minimum": 1, "maximum": 12},
            "projector": {"type": "boolean", "title": "Projector", "default": False},
        },
        "required": ["room", "seats"],
    },
}


def over_stdio():
    # A kernel that is started under pytest has no file descriptor behind sys.stderr.
    command = StdioServerParameters(command=sys.executable, args=["-P", __file__])
    return stdio_client(command, errlog=sys.__stderr__)


async def elicit(request: dict, ctx: Context) -> str | types.InputRequiredResult:
    """Send an elicitation request, and return the client's reply as JSON."""
    is_url = request.get("mode") == "url"
    kind = types.ElicitRequestURLParams if is_url else types.ElicitRequestFormParams
    params = kind.model_validate(request)
    if ctx.protocol_version < "2026" and is_url:
        reply = await ctx.session.elicit_url(params.message, params.url, "e1", ctx.request_id)
    elif ctx.protocol_version < "2026":
        schema = params.requested_schema
        reply = await ctx.session.elicit_form(params.message, schema, ctx.request_id)
    elif ctx.input_responses:
        reply = ctx.input_responses["it"]
    else:
        return types.InputRequiredResult(input_requests={"it": types.ElicitRequest(params=params)})
    return reply.model_dump_json(include={"action", "content"}, exclude_none=True)


if __name__ == "__main__":
    server = MCPServer("rooms", title="Room booking", log_level="CRITICAL")
    server.add_tool(elicit)
    server.run()
