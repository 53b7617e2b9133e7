"""An ask as the lists show it."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Row:
    """Its fields are the columns of the table `asks`, which says what they hold."""

    number: int | None = None
    id: str
    job: str
    title: str
    agent: str | None
    program: str
    host: str
    recipients: tuple[str, ...] | None
    audience: tuple[str, ...] | None
    senders: tuple[str, ...] = ()
    asked_at: float
    deadline: float | None
    away_since: float | None = None
    status: str = "open"
    presumed: bool = False
    answered_by: str | None = None
    answered_in: str | None = None
    ended_at: float | None = None
    end_number: int | None = None

    def view(self) -> dict[str, Any]:
        """What a page is told."""
        view = {
            "id": self.id,
            "n": self.number,
            "title": self.title,
            "agent": self.agent,
            "program": self.program,
            "host": self.host,
            "to": self.recipients,
            "asked_at": self.asked_at,
            "deadline": self.deadline,
            "status": self.status,
        }
        if self.status == "open":
            job = "here" if self.away_since is None else "away"
            return view | {"job": job, "away_since": self.away_since, "dead": self.presumed}
        return view | {"by": self.answered_by, "where": self.answered_in, "ended_at": self.ended_at}
