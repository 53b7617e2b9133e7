"""Drive a real JupyterLab (or Notebook 7) in Chromium.

with chromium() as browser, start_lab(browser) as lab, lab.notebook(["x = ask(...)"]) as nb:
    nb.run_all()
    nb.form("Its title").get_by_role("button", name="Submit").click()
    nb.wait_done()
"""

import contextlib
import json
import os
import secrets
import sys
import tempfile
import urllib.request
from pathlib import Path

import nbformat

from support.browser import DIRECT, PATIENCE, free_port, server
from support.kernels import EVERY, NEWEST, OLD_ANYWIDGET, kernel_spec
from support.notebook import Notebook

QUIET = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
}
FOLDERS = {
    "JUPYTER_DATA_DIR": "data",
    "JUPYTER_CONFIG_DIR": "config",
    "JUPYTER_RUNTIME_DIR": "run",
    "IPYTHONDIR": "ipython",
    "JUPYTERLAB_SETTINGS_DIR": "settings",
    "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
}
APP_FLAGS = {
    "jupyterlab": [
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ],
    "notebook": ["--JupyterNotebookApp.expose_app_in_browser=True"],
}


@contextlib.contextmanager
def start_lab(browser, app="jupyterlab", settings=None, env=None):
    """A server in a temporary home, with a kernelspec for every ipykernel release."""
    with tempfile.TemporaryDirectory(prefix="lab-", ignore_cleanup_errors=True) as home:
        port = free_port()
        lab = Lab(browser, app, Path(home), f"http://127.0.0.1:{port}")
        for plugin, values in {**QUIET, **(settings or {})}.items():
            lab.set(plugin, values)
        for version in (*EVERY, OLD_ANYWIDGET):
            write_json(lab.home / f"data/kernels/k{version}/kernel.json", kernel_spec(version))
        command = [
            *(sys.executable, "-m", app, "--no-browser", "--allow-root", "--ip=127.0.0.1"),
            f"--port={port}",
            "--ServerApp.port_retries=0",
            f"--IdentityProvider.token={lab.token}",
            f"--ServerApp.root_dir={lab.root}",
            "--ServerApp.jpserver_extensions=jupyter_lsp=False",
            *APP_FLAGS[app],
        ]
        folders = {name: str(lab.home / to) for name, to in FOLDERS.items()}
        # With no grace time set, a page that a busy machine slows down gets a note in its cell.
        env = {**os.environ, **folders, "ASKFORMS_GRACE": str(PATIENCE), **(env or {})}
        with server(command, f"{lab.url}/api", lab.home / "server.log", env=env):
            try:
                yield lab
            finally:
                lab.context.close()


def write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value))


class Lab:
    def __init__(self, browser, app, home, url):
        self.browser, self.app, self.home, self.url = browser, app, home, url
        self.token = secrets.token_hex(12)
        self.root = home / "root"
        self.root.mkdir()
        self.context = self.new_context()
        self._page = None

    def new_context(self, **options):
        """A browser profile, for options such as `timezone_id`."""
        context = self.browser.new_context(
            **{"viewport": {"width": 1280, "height": 900}, **options}
        )
        context.set_default_timeout(PATIENCE * 1000)
        if self.browser.browser_type.name == "chromium":  # Firefox has no such permissions
            context.grant_permissions(["clipboard-read", "clipboard-write"])
        return context

    def set(self, plugin, values):
        """Change a setting. Pages opened afterwards see it."""
        package, name = plugin.split(":")
        write_json(self.home / "settings" / package / f"{name}.jupyterlab-settings", values)

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.url}/api/{path}", method=method, headers=headers)
        with DIRECT.open(request, timeout=PATIENCE) as response:
            return json.loads(response.read() or "null")

    def write(self, cells, kernel=NEWEST):
        """Save cell sources, or a copy of a notebook file, in a new folder. Returns its path."""
        if isinstance(cells, Path):
            document = nbformat.read(cells, as_version=4)
        else:
            document = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        document.metadata.kernelspec = {
            "name": f"k{kernel}",
            "display_name": "Python 3",
            "language": "python",
        }
        folder = self.root / f"n{secrets.token_hex(4)}"
        folder.mkdir()
        name = cells.name if isinstance(cells, Path) else "notebook.ipynb"
        nbformat.write(document, folder / name)
        return f"{folder.name}/{name}"

    def tab(self, path, context=None):
        """A new page in a workspace of its own, showing that notebook. It may not be ready yet."""
        page = (context or self.context).new_page()
        page.on("dialog", lambda dialog: dialog.accept())  # "Leave this page?"
        workspace = f"lab/workspaces/w{secrets.token_hex(3)}/tree"
        where = workspace if self.app == "jupyterlab" else "notebooks"
        notebook = Notebook(self, page, path)
        page.goto(f"{self.url}/{where}/{path}?token={self.token}")
        return notebook

    @contextlib.contextmanager
    def notebook(self, cells, kernel=NEWEST, own_page=False, context=None):
        """A fresh notebook, folder and kernel. It opens in a shared page, which is much faster,
        unless the test needs its own: to reload it, or for another `context` or setting."""
        path = self.write(cells, kernel)
        own_page = own_page or context is not None or self.app != "jupyterlab"
        if own_page or self._page is None:
            notebook = self.tab(path, context)
            self._page = self._page if own_page else notebook.page
        else:
            notebook = Notebook(self, self._page, path)
            notebook.command("docmanager:open", path=path)
        try:
            yield notebook.ready()
        finally:
            notebook.page.close() if own_page else notebook.dispose()
            for session in self.api("sessions"):
                if session["path"] == path:
                    self.api(f"kernels/{session['kernel']['id']}/interrupt", "POST")
                    self.api(f"sessions/{session['id']}", "DELETE")
