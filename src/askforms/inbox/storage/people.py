"""The people who have been invited, and their tokens."""

import hmac
import secrets
import time
import unicodedata

from askforms.core.messages.wording import hint, show
from askforms.core.render.escape import one_line
from askforms.inbox.access import Person, digest_of, name_key
from askforms.inbox.errors import InboxError
from askforms.inbox.limits import MAX_NAME_CHARS
from askforms.inbox.storage.database import transaction
from askforms.inbox.storage.folder import Folder


class People:
    """Reads the database each time, since `invite` and `revoke` run in another process."""

    def __init__(self, folder: Folder) -> None:
        self._db = folder.db
        self._owner = Person(None, digest_of(folder.keys.owner_token))

    def invite(self, name: str) -> str:
        """A new token. Those that the person already has go on working."""
        name = unicodedata.normalize("NFC", name.strip())
        if not name_key(name) or len(name) > MAX_NAME_CHARS or one_line(name) != name:
            raise InboxError(
                f"A name must be one line of 1 to {MAX_NAME_CHARS} characters that can be seen."
            )
        token = secrets.token_hex(24)
        with transaction(self._db):
            spelled = self.names().get(name_key(name), name)
            values = digest_of(token), spelled, time.time()
            self._db.execute("INSERT INTO tokens VALUES (?, ?, ?)", values)
        return token

    def revoke(self, name: str) -> str:
        """End all of a person's tokens, and return their name as it was spelled."""
        with transaction(self._db):
            names = self.names()
            if (spelled := names.get(name_key(name))) is None:
                advice = hint(name, sorted(names.values()), "There are links for")
                raise InboxError(f"{show(name)} has no link to this inbox.{advice}")
            self._db.execute("DELETE FROM tokens WHERE name = ?", [spelled])
        return spelled

    def names(self) -> dict[str, str]:
        """By their `name_key`."""
        return {name_key(name): name for (name,) in self._db.execute("SELECT name FROM tokens")}

    def holder_of(self, token: str) -> Person | None:
        """Only digests are compared, so the time taken tells nothing about any token."""
        digest = digest_of(token)
        if hmac.compare_digest(digest, self._owner.digest):
            return self._owner
        found = self._db.execute("SELECT name FROM tokens WHERE digest = ?", [digest]).fetchone()
        return found and Person(found[0], digest)

    def is_current(self, person: Person) -> bool:
        """Whether their token is still good."""
        query = "SELECT 1 FROM tokens WHERE digest = ?"
        return person == self._owner or bool(self._db.execute(query, [person.digest]).fetchone())
