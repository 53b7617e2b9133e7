"""The arguments of `askforms inbox`. It imports little, since every command builds them."""

import argparse
from pathlib import Path

SUMMARY = "serve a page where people answer the asks of jobs that run elsewhere"
_PORT = 8470
_DEFAULTS = {"host": "127.0.0.1", "port": _PORT, "url": None, "data": "~/.askforms/inbox"}
_ACTIONS = {"invite": "print a person's own link", "revoke": "end all of a person's links"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _add_options(parser)
    parser.set_defaults(**_DEFAULTS)
    actions = parser.add_subparsers(dest="action", metavar="[ACTION]")
    for name, summary in _ACTIONS.items():
        action = actions.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        action.add_argument("name", metavar="NAME", help="as to= and Answer.by have it")
        _add_options(action)


def run(call: argparse.Namespace) -> None:
    """Raises `InboxError`."""
    from askforms.inbox import commands
    from askforms.inbox.address import Address

    data = Path(call.data).expanduser()
    if call.action == "invite":
        unstarted = Address.listening_at(call.host, call.port or _PORT)
        commands.invite(data, call.name, call.url, unstarted)
    elif call.action == "revoke":
        commands.revoke(data, call.name)
    else:
        commands.serve(data, call.host, call.port, call.url)


def _add_options(parser: argparse.ArgumentParser) -> None:
    """With no defaults, so that an option may come before the action or after it."""
    options = parser.add_argument_group("server options", argument_default=argparse.SUPPRESS)
    options.add_argument("--host", help=f"where to listen (default: {_DEFAULTS['host']})")
    options.add_argument("--port", type=_port, help=f"0 for any (default: {_PORT})")
    options.add_argument("--url", help="the address that links use, as behind a proxy")
    options.add_argument("--data", metavar="FOLDER", help=f"(default: {_DEFAULTS['data']})")


def _port(text: str) -> int:
    if not text.isdecimal() or len(text) > 5 or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)
