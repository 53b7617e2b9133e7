"""Open a poll to its voters: in the inbox that is set, or on a server of its own."""

import contextlib
import secrets
from collections.abc import Iterator

from askforms.core.messages.message import say
from askforms.inbox.address import Address
from askforms.inbox.errors import InboxError
from askforms.inbox.polls.codes import is_code, link_to, new_code
from askforms.surfaces.remote.address import configured_address
from askforms.teaching.polls.board import Board
from askforms.teaching.polls.memory import Memory
from askforms.teaching.polls.teller import Teller


def address_in(url: str | None) -> Address | None:
    try:
        return None if url is None else Address.parse(url)
    except InboxError as error:
        raise ValueError(f"poll: {str(error).removeprefix('--')}") from None


@contextlib.contextmanager
def hosted(
    teller: Teller, board: Board, memory: Memory, host: str | None, given: Address | None
) -> Iterator[None]:
    """Take votes at `board.link`. A poll that was cut short gets the link that it had."""
    try:
        import segno  # noqa: F401

        from askforms.teaching.polls.network import LOOPBACK, is_local, take_place
        from askforms.teaching.polls.own_server import serving
        from askforms.teaching.polls.via_inbox import InboxLink
    except ImportError as error:
        advice = 'Run: pip install "askforms[inbox]"'
        raise ImportError(f"A poll needs more packages ({error}). {advice}") from None
    kept = memory.link()
    code = kept["code"] if is_code(kept.get("code")) else new_code()
    secret, port = str(kept.get("secret") or secrets.token_hex(24)), kept.get("port")
    with contextlib.ExitStack() as stack:
        if host is None and (inbox := configured_address()) is not None:
            base = stack.enter_context(InboxLink(inbox, code, secret, teller, board).held())
            base = given.url if given else base
            board.note("reach", LOOPBACK if is_local(base) else None)
        else:
            place = take_place(host, given, port)
            stack.enter_context(place.listener)
            stack.enter_context(serving(place, code, teller))
            base, port = place.address.url, place.port
            board.note("reach", place.obstacle())
            if given and not given.origin.endswith(f":{port}"):
                board.note("port", say("poll.listening", address=f"{place.host}:{port}"))
        board.link = link_to(base, code)
        memory.keep_link(code=code, secret=secret, port=port)
        stack.enter_context(teller.working())
        yield
