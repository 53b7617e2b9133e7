"""Start a browser, and web servers on loopback for it to visit."""

import contextlib
import os
import random
import shutil
import socket
import subprocess
import time
import urllib.error
import urllib.request

from playwright.sync_api import expect, sync_playwright

PATIENCE = 60  # seconds that any one wait may take, generous for a busy machine
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
OFFLINE = {
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "browser.region.update.enabled": False,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # For whatever service is not named above. The tests' servers have no names to look up.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
}
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def installed_chromium():
    """The path of the browser named by CHROMIUM or found on PATH, if any."""
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextlib.contextmanager
def driver():
    """Playwright, of which a thread can run only one."""
    expect.set_options(timeout=PATIENCE * 1000 / 2)
    with sync_playwright() as playwright:
        yield playwright


@contextlib.contextmanager
def chromium(playwright=None):
    """That browser, else the one Playwright installed."""
    with contextlib.nullcontext(playwright) if playwright else driver() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_chromium(), args=FLAGS)
        with contextlib.closing(browser):
            yield browser


def installed_firefox():
    """The path of the browser named by FIREFOX or found on PATH, if any."""
    names = [os.environ.get("FIREFOX", ""), "firefox-esr", "firefox"]
    return next(filter(None, map(shutil.which, names)), None)


@contextlib.contextmanager
def firefox(playwright):
    """Firefox as its users have it, over WebDriver BiDi, and not Playwright's patched build."""
    browser = playwright.firefox.launch(
        channel="moz-firefox", executable_path=installed_firefox(), firefox_user_prefs=OFFLINE
    )
    with contextlib.closing(browser):
        yield browser


def free_port():
    """A port below those that the system hands out, which a kernel could take before the server."""
    for port in random.SystemRandom().sample(range(20_000, 32_000), 100):
        with socket.socket() as probe, contextlib.suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port
    raise OSError("There is no free port on 127.0.0.1.")


@contextlib.contextmanager
def server(command, url, log, **options):
    """Run `command` until the block ends, entering it once `url` answers."""
    with log.open("w") as output:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options
        )
    try:
        deadline = time.monotonic() + 2 * PATIENCE
        while not _answers(url):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield process
    finally:
        process.terminate()
        try:
            process.wait(15)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def _answers(url):
    try:
        DIRECT.open(url, timeout=PATIENCE).close()
    except urllib.error.HTTPError:
        return True
    except OSError:
        return False
    return True
