"""Jobs that ask through a real inbox, and a person who answers there."""

import contextlib
import os
import subprocess
import sys
import textwrap
import time
import uuid
from urllib.parse import urlsplit

from support.inbox import PATIENCE
from support.kernels import TESTS
from support.terminals import in_thread

PRELUDE = "from askforms import *\nNOTE = [ui.text('note')]\n"


def unique(title="Ask"):
    return f"{title} {uuid.uuid4().hex[:8]}"


def until(find):
    """What `find` returns, once that is true."""
    deadline = time.monotonic() + 2 * PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, "It has not happened."
        time.sleep(0.02)
    return found


def port_of(inbox):
    return urlsplit(inbox.url).port


def listed(page, title):
    """The id of the one ask with that title, once its job is there."""

    def rows():
        return [r for r in page.waiting().values() if (r["title"], r["job"]) == (title, "here")]

    (row,) = until(rows)
    return row["id"]


def opened(page, title):
    page.open(ask := listed(page, title))
    return ask


def submit(page, ask, **answer):
    """The messages of the problems."""
    reply = page.hear(ask, id=page.say(ask, "submit", answer=answer))
    return [problem["message"] for problem in reply["problems"]]


def answer(page, title, **values):
    assert submit(page, opened(page, title), **values) == []


def type_in(page, ask, field, value, at=None):
    change = {"path": [field], "value": value, "at": at or time.time_ns() // 10**6}
    return page.hear(ask, id=page.say(ask, "sync", page=7, seen=0, changes=[change]))


def ended(page, title):
    """Its one row in the history, which must be there already."""
    (row,) = [row for row in page.history(title) if row["title"] == title]
    return row


def asking(function, *arguments, **options):
    """Start a call in this process. Its future has a `title`, which no other ask has."""
    title = unique()
    future = in_thread(function, *arguments, title=title, **options)
    future.title = title
    return future


@contextlib.contextmanager
def job(folder, variable, code, *arguments, **environment):
    """`code` as the script job.py, with no terminal. `communicate` gives its output."""
    (folder / "job.py").write_text(PRELUDE + textwrap.dedent(code))
    process = subprocess.Popen(
        [sys.executable, "job.py", *arguments],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(TESTS), "ASKFORMS_INBOX": variable, **environment},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    with process:
        try:
            yield process
        finally:
            process.kill()
