import pytest

from support.browser import chromium, driver
from support.lab import start_lab

pytest.register_assert_rewrite("support.matrix", "support.neighbours")

TELEMETRY_OFF = {
    "LANGSMITH_TRACING": "false",
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "MARIMO_SKIP_UPDATE_CHECK": "1",
}
#: What starts many kernels or processes, installs something, or generates many cases.
SLOW = (
    "tests/kernel/",
    "tests/agents/test_dask.py",
    "tests/agents/test_in_a_kernel.py",
    "tests/agents/test_in_the_inbox.py",
    "tests/authoring/schemas/test_model_laws.py",
    "tests/core/test_limits.py",
    "tests/core/widgets/test_scopes.py",
    "tests/inbox/",
    "tests/shortcuts/test_edit_any_frame.py",
    "tests/shortcuts/test_pictures.py",
    "tests/surfaces/remote/",
    "tests/teaching/polls/test_elsewhere.py",
    "tests/teaching/polls/test_voting.py",
    "tests/test_docs.py",
    "tests/test_doctor.py",
    "tests/test_lowest_versions.py",
    "tests/test_packaging.py",
    "tests/test_pyodide.py",
    "tests/test_typing.py",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW):
            item.add_marker("slow")
    in_browser = [item for item in items if "playwright" in item.fixturenames]
    for item in in_browser:
        item.add_marker("browser")
    # Playwright keeps an event loop running in this thread, where asyncio.run would then fail. So
    # they go last, and their whole files, since each worker takes a file at a time.
    files = {item.path for item in in_browser}
    items.sort(key=lambda item: (item.path in files, "playwright" in item.fixturenames))


@pytest.fixture(scope="session", autouse=True)
def clean_environment():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("ASKFORMS_UNATTENDED", raising=False)
        patch.delenv("ASKFORMS_LOCALE", raising=False)
        patch.delenv("ASKFORMS_ANSWERS", raising=False)
        patch.delenv("ASKFORMS_INBOX", raising=False)
        patch.delenv("ASKFORMS_NOTIFY", raising=False)
        for name, value in TELEMETRY_OFF.items():
            patch.setenv(name, value)
        yield


@pytest.fixture(scope="session")
def playwright():
    with driver() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    with chromium(playwright) as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(browser):
    with start_lab(browser) as lab:
        yield lab


@pytest.fixture(scope="session")
def shared_notebook(lab):
    with lab.notebook([""], own_page=True) as notebook:
        yield notebook


@pytest.fixture
def nb(shared_notebook):
    """A one-cell notebook whose page and kernel serve many tests: use `nb.start(source)`."""
    notebook = shared_notebook
    notebook.page.bring_to_front()
    notebook.errors.clear()
    yield notebook
    if notebook.js("return p.content.model.cells.get(0).executionState") == "running":
        notebook.js("await k.interrupt()")
    notebook.wait_done()
    notebook.js("p.content.model.cells.get(0).clearExecution()")
    notebook.theme("Light")
