import os
import re
import subprocess
import sys
from importlib.metadata import version

import pytest

from support.front import VIEW, start_kernel
from support.kernels import COLAB, OVERLAYS

IN_A_CELL = "%run -m askforms doctor"


def lines_of(text):
    return {name.strip(): rest for name, rest in re.findall(r"^(\S.{19}) (.*)", text, re.M)}


def doctor(tmp_path, **env):
    inherited = {name: value for name, value in os.environ.items() if name != "JPY_PARENT_PID"}
    done = subprocess.run(
        [sys.executable, "-m", "askforms", "doctor"],
        env={**inherited, "IPYTHONDIR": str(tmp_path / "ipython"), **env},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_in_a_shell_it_lists_versions_hides_secrets_and_tries_a_kernel(tmp_path):
    text = doctor(tmp_path, ASKFORMS_GRACE="90", ASKFORMS_TOKEN="s3cret")
    lines = lines_of(text)
    for name in ("askforms", "anywidget", "ipykernel", "jupyterlab", "regress"):
        assert lines[name] == version(name)
    assert (lines["ASKFORMS_GRACE"], lines["ASKFORMS_TOKEN"]) == ("90", "set")
    assert "s3cret" not in text
    assert "input is not a terminal" in lines["Host"]
    assert lines["A cell can wait"].startswith("yes, in a test kernel")
    assert IN_A_CELL in text


def test_in_a_shell_it_finds_a_broken_installation(tmp_path):
    (tmp_path / "anywidget.py").write_text("raise ImportError('half installed')")
    verdict = lines_of(doctor(tmp_path, PYTHONPATH=str(tmp_path)))["A cell can wait"]
    assert verdict.startswith("no") and "half installed" in verdict


@pytest.fixture(scope="module")
def kernel():
    with start_kernel(COLAB) as front:
        yield front


@pytest.fixture
def front(kernel):
    kernel.greets = True
    return kernel


def test_in_a_cell_it_tries_the_page_and_leaves_no_form(front):
    cell = front.run(IN_A_CELL).finish()
    lines = lines_of(cell.text)
    assert lines["ipywidgets"] == "7.7.1"
    assert lines["Host"].startswith("JupyterLab")
    assert lines["A cell can wait"].startswith("yes. The page responded")
    assert not any(VIEW in data for data in cell.outputs)
    front.until(lambda: not front.models)


@pytest.mark.parametrize("unattended", ["raise", "auto"])
def test_in_a_cell_that_hears_no_page_it_says_no(front, unattended):
    front.greets = False
    settings = {"ASKFORMS_GRACE": "0.2", "ASKFORMS_UNATTENDED": unattended}
    front.do(f"import os; from unittest import mock; set = mock.patch.dict(os.environ, {settings})")
    text = front.do(f"set.start()\n{IN_A_CELL}\nset.stop();")
    assert lines_of(text)["A cell can wait"].startswith("no.")


def test_in_a_run_without_a_page_it_says_no(front):
    lines = lines_of(front.run(IN_A_CELL, allow_stdin=False).finish().text)
    assert lines["Host"].startswith("a run without a page")
    assert lines["A cell can wait"].startswith("no.")


def test_an_upgrade_under_the_running_kernel_is_pointed_out(front):
    hide = f"import sys; path = sys.path[:]; sys.path.remove({str(OVERLAYS / COLAB)!r})"
    front.do("import askforms.cli, askforms.doctor, askforms.ask_widget")
    text = front.do(f"{hide}\n{IN_A_CELL}\nsys.path[:] = path")
    expected = f"7.7.1 is loaded, but {version('ipywidgets')} is installed. Restart the kernel."
    assert lines_of(text)["ipywidgets"] == expected


def test_as_a_cells_shell_command_it_claims_neither_a_terminal_nor_the_page(front):
    lines = lines_of(front.do(f"!{sys.executable} -m askforms doctor"))
    assert "a notebook has started" in lines["Host"]
    assert lines["A cell can wait"].startswith("not known")
