"""The inbox's page as people have it on a local network, and jobs in other processes."""

import contextlib
import json
import os
import queue
import subprocess
import sys
import threading

from playwright.sync_api import expect

from support.browser import FLAGS, PATIENCE, free_port, installed_chromium
from support.inbox import running_inbox
from support.notebook import violations

#: Any name but `localhost` makes a page over plain HTTP an insecure context.
NAME = "inbox.test"
PREFIX = "/team/asks/"
WIDE = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 720}, "is_mobile": True, "has_touch": True}
#: A browser logs these by itself while the inbox is down.
_UNREACHABLE = ("WebSocket connection to", "net::ERR_CONNECTION_")
_PRELUDE = """import json, threading
from askforms import *
from askforms import ui
def tell(*news):
    print(json.dumps(news, default=str) + "\\n", end="", flush=True)
def meanwhile(function):
    threading.Thread(target=function).start()
"""


@contextlib.contextmanager
def lan_chromium(playwright):
    """A Chromium to which `NAME` is this machine."""
    flags = [*FLAGS, "--no-proxy-server", f"--host-resolver-rules=MAP {NAME} 127.0.0.1"]
    browser = playwright.chromium.launch(executable_path=installed_chromium(), args=flags)
    with contextlib.closing(browser):
        yield browser


@contextlib.contextmanager
def lan_inbox(data=None):
    """An inbox at `NAME` and `PREFIX`. Its `variable` and `direct` address need no such name."""
    port = str(free_port())
    with running_inbox(data, "--port", port, "--url", f"http://{NAME}:{port}{PREFIX}") as inbox:
        inbox.direct = inbox.url.replace(NAME, "127.0.0.1")
        yield inbox


def variable_of(inbox):
    return inbox.variable.replace(NAME, "127.0.0.1")


class Visitor:
    """One browser profile, with one page."""

    def __init__(self, browser, link, **options):
        self.context = browser.new_context(**{**WIDE, "locale": "en-GB", **options})
        self.context.set_default_timeout(PATIENCE * 1000 / 2)
        self.page = page = self.context.new_page()
        #: Uncaught exceptions and console errors, such as violations of the security policy.
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._log)
        page.on("dialog", lambda dialog: dialog.accept())  # "Leave this page?"
        #: What its forms have sent to their jobs.
        self.sent = []
        page.on("websocket", lambda socket: socket.on("framesent", lambda text: self._note(text)))
        self.pane = page.get_by_role("region", name="Ask", exact=True)
        self.form = self.pane.get_by_role("form")
        self.rows = page.locator("#list li a")
        self.status = page.get_by_role("banner").get_by_role("status")
        self.outcome = self.pane.locator(".outcome h2")
        self.receipt = self.pane.locator(".askforms-receipt")
        page.goto(link)

    def _log(self, entry):
        if entry.type == "error" and not any(text in entry.text for text in _UNREACHABLE):
            self.errors.append(entry.text)

    def _note(self, text):
        if message := json.loads(text).get("message"):
            self.sent.append(message)

    def row(self, title):
        return self.rows.filter(has=self.page.get_by_text(title, exact=True))

    def open(self, title):
        """Follow a row of the list, and return the form."""
        self.row(title).click()
        expect(self.form).to_have_accessible_name(title)
        return self.form

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()

    def stored(self):
        return self.page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")

    def faults(self):
        """What axe-core finds wrong with the page, and whether it scrolls sideways."""
        overflows = self.page.evaluate("document.documentElement.scrollWidth > screen.width")
        return violations(self.page, self.page.locator("html")) + ["It overflows."] * overflows


class Job:
    """A script that asks. What it passes to `tell` comes from `told`, and `go` ends its `input`."""

    def __init__(self, inbox, folder, source, name="train.py"):
        (folder / name).write_text(_PRELUDE + source, encoding="utf-8")
        self.log = folder / f"{name}.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, name],
                cwd=folder,
                env={**os.environ, "ASKFORMS_INBOX": variable_of(inbox)},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        self._lines = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put("")

    def told(self):
        line = self._lines.get(timeout=PATIENCE)
        assert line, self.log.read_text()
        return json.loads(line)

    def go(self):
        print(file=self.process.stdin, flush=True)

    def close(self):
        self.process.kill()
        self._reader.join()
        self.process.__exit__(None, None, None)
