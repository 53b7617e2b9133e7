"""A poll in a terminal: the QR code and the count as text, until Enter."""

import contextlib
from collections.abc import Iterator

from askforms.core.messages.message import say
from askforms.surfaces.terminal.console import Console, Interrupted, Settled
from askforms.teaching.polls.board import Board

#: By the module above and the one below. Ink is light, which also suits a dark screen in no colour.
_BLOCKS = {"00": "█", "01": "▀", "10": "▄", "11": " "}


def hold_in_terminal(board: Board, console: Console) -> None:
    told = board.notes

    def status() -> str:
        news = [note for note in board.notes if note not in told]
        votes = say("poll.votes", count=board.count).text(board.pending.ask.locale)
        return " ".join([*news, votes])

    console.say(("title", board.pending.ask.title))
    for line in _lines_of(board.modules()):
        console.say("  ", ("picture", line))
    console.say("  ", ("strong", board.link))
    for note in told:
        console.say(("warn", note))
    console.say(say("poll.enter").text())
    with contextlib.suppress(Settled, Interrupted, EOFError):
        console.drop_unread_keys()
        console.read(status)
    board.pending.submit({})


def _lines_of(rows: list[str]) -> Iterator[str]:
    rows = [*rows, "0" * len(rows)]
    for upper, lower in zip(rows[::2], rows[1::2], strict=False):
        yield "".join(_BLOCKS[above + below] for above, below in zip(upper, lower, strict=True))
