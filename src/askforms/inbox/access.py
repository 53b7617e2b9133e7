"""Who may do what. No other module decides that."""

import hashlib
import hmac
import unicodedata
from dataclasses import dataclass

from askforms.inbox.rows import Row

#: `may_answer` as a condition on the table `asks`, with the person's `key` as `:person`.
MAY_ANSWER = "(audience IS NULL OR :person IN (SELECT value FROM json_each(audience)))"


@dataclass(frozen=True)
class Person:
    """Whoever holds a token. The owner, whose link the server prints, has no name."""

    name: str | None
    #: Of the token.
    digest: str

    @property
    def key(self) -> str | None:
        return None if self.name is None else name_key(self.name)


def name_key(name: str) -> str:
    """What is the same for every spelling of a name, whatever its case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def digest_of(secret: str) -> str:
    """What is stored of a token, which is random and so needs no salt."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def audiences_of(person: Person) -> set[str | None]:
    """The entries of a row's `audience` that include this person. `None` stands for everybody."""
    return {None, person.key}


def may_answer(person: Person, row: Row) -> bool:
    """Whether they may also see it, draft, decline, fetch its files and read its receipt."""
    return row.audience is None or person.key in row.audience


def may_clear(person: Person, row: Row) -> bool:
    """Only a job can end an ask that it still waits on."""
    return may_answer(person, row) and row.away_since is not None


def is_own(job: str, row: Row) -> bool:
    """All jobs share one key, so each is known by the digest of a secret of its own."""
    return hmac.compare_digest(job, row.job)


def credited(name: str | None, row: Row) -> str | None:
    """The person whom a job names as having answered, if they really sent it something."""
    return name if name in row.senders else None
