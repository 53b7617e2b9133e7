"""How much a job or a page may send, and how fast. Each figure itself is allowed."""

from dataclasses import dataclass
from typing import NamedTuple

from askforms.core.limits import MIB
from askforms.surfaces.remote.protocol import MAX_FRAME_BYTES


@dataclass(frozen=True, kw_only=True)
class Allowance:
    """Of one websocket."""

    message_bytes: int
    #: Messages at once, and then per second.
    burst: int
    rate: int


class Rate(NamedTuple):
    burst: int
    per_second: float


JOB = Allowance(message_bytes=MAX_FRAME_BYTES, burst=20_000, rate=2_000)
PAGE = Allowance(message_bytes=16 * MIB, burst=10_000, rate=1_000)
#: A poll only answers its voters, so none of them may get it refused by asking a lot.
POLL = Allowance(message_bytes=MAX_FRAME_BYTES, burst=200_000, rate=20_000)
VOTER = Allowance(message_bytes=64 * 1024, burst=500, rate=50)

MAX_DEPTH = 500
#: What may wait to be sent on one websocket, besides the largest message among it.
MAX_BACKLOG_BYTES = 16 * MIB

MAX_JOBS = 1_000
MAX_PAGES_PER_PERSON = 100
MAX_OPEN_PER_PAGE = 100
MAX_WAITING = 20_000
MAX_WAITING_PER_JOB = 5_000
MAX_RECIPIENTS = 200
MAX_DRAFT_BYTES = 64 * MIB
MAX_RECEIPT_CHARS = 4 * MIB
MAX_HTML_DEPTH = 300

MAX_POLLS = 100
MAX_VOTERS = 2_000
MAX_VOTING_PAGES = 4_000
MAX_TABS_PER_VOTER = 20
MAX_VOTE_BYTES = 32 * 1024
MAX_CHANGES = 100
#: From one address, which a whole room may share: new voters, and different wrong codes.
ARRIVALS = Rate(1_000, 10)
WRONG_CODES = Rate(150, 1)

MAX_NAME_CHARS = 200
#: A longer title, agent, program, host or search is cut.
MAX_LABEL_CHARS = 300
MAX_SEARCHED_CHARS = 20_000
PAGE_ROWS = 50

#: A job that leaves a ping unanswered for so long counts as away.
PING_EVERY, PING_PATIENCE = 5.0, 20.0
#: A job that drops its connection counts as dead after so long. A live one is back in a second.
DEAD_AFTER = 3.0
#: An ask whose job has been away for so many seconds is cleared.
MAX_AWAY = 30 * 24 * 3600
