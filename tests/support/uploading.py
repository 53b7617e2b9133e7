"""A page that uploads, with no browser."""

import base64
import json
import uuid

from askforms.core.files.uploads.receiving import CHUNK_BYTES
from askforms.page.session import PageSession


class Uploader:
    def __init__(self, pending):
        self.pending, self.session = pending, PageSession(pending)
        self.session.listen(lambda *heard: setattr(self, "heard", heard))
        self._count = 0

    def say(self, **message):
        self._count += 1
        self.session.receive(json.loads(json.dumps({"id": self._count, **message})))
        return self.heard[0]

    def request(self, name, arguments, item="i1"):
        """What Python returns, or the text of its refusal."""
        response = self.say(kind="widget", item=item, name=name, arguments=arguments)
        return response.get("error") or json.loads(self.heard[1][0])

    def chunk(self, entry, content, index, item="i1"):
        data = base64.b64encode(content[index * CHUNK_BYTES : (index + 1) * CHUNK_BYTES]).decode()
        return self.request("chunk", {**entry, "index": index, "data": data}, item)

    def send(self, name, content, item="i1"):
        """A whole file. Returns what the page lists for it, or the text of a refusal."""
        entry = entry_for(name, content)
        for index in range(max(1, -(-len(content) // CHUNK_BYTES))):
            if isinstance(reply := self.chunk(entry, content, index, item), str):
                return reply
        return entry | reply

    def draft(self, field, entries):
        change = {"path": [field], "value": entries, "at": self._count + 1}
        self.say(kind="sync", page=1, seen=0, changes=[change])

    def submit(self, **answer):
        """The messages of the problems."""
        return [
            problem["message"] for problem in self.say(kind="submit", answer=answer)["problems"]
        ]


def entry_for(name, content):
    return {"id": uuid.uuid4().hex, "name": name, "size": len(content)}
