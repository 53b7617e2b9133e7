"""Install the project in each way that the README offers, with no Node, and use that copy."""

import gzip
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from base64 import b64decode
from pathlib import Path

import pytest

from support.front import start_kernel

ROOT = Path(__file__).parents[1]
UV = Path(sys.executable).with_name("uv")
SOURCES = ["pyproject.toml", "hatch_build.py", "README.md", "LICENSE", ".gitignore", "src", "js"]
ASK = "print(askforms.ask([askforms.ui.number('n', maximum=9)], title='Installed'))"

pytestmark = pytest.mark.timeout(600)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs a command with only a shell and git on PATH: no Node, and no Deno from outside."""
    tools = tmp_path_factory.mktemp("tools")
    for name in ("git", "git-upload-pack", "sh", "uname", "sed", "basename"):
        (tools / name).symlink_to(shutil.which(name))
    env = {**os.environ, "PATH": str(tools), "VIRTUAL_ENV": ""}

    def run(*command, cwd=None):
        done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "checkout"
    folder.mkdir()
    built = shutil.ignore_patterns("node_modules", "__pycache__")
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=built)
        else:
            shutil.copy(ROOT / name, folder)
    shutil.rmtree(folder / "src/askforms/static")
    return folder


@pytest.fixture(scope="module")
def python(run, tmp_path_factory):
    """A new environment that has a kernel, and none of the development tools."""
    venv = tmp_path_factory.mktemp("venv")
    run(UV, "venv", "--python", sys.executable, venv)
    run(UV, "pip", "install", "--python", venv, "ipykernel")
    return venv / "bin/python"


@pytest.fixture
def install(run, python, checkout):
    """Installs a source with the given installer, removes the checkout, and asks in a kernel."""

    def install(*command):
        run(UV, "pip", "uninstall", "--python", python, "askforms")
        run(*command)
        shutil.rmtree(checkout)
        with start_kernel(python=python) as front:
            home = Path(front.do("import askforms; print(askforms.__file__)")).parent
            assert home.is_relative_to(python.parents[1]) and (home / "py.typed").exists()
            cell = front.run(ASK)
            form = front.form("Installed")
            assert b"There is a problem" in gzip.decompress(b64decode(form.state["_bundle"]))
            assert form.submit({"n": 10}) == ["N must be 9 or less"]
            assert form.submit({"n": 9}) == []
            assert cell.finish().text == "{'n': 9}"
        assert "check" in run(python.with_name("askforms"), "--help")

    return install


def test_it_installs_from_a_git_url(run, python, checkout, install):
    run("git", "init", cwd=checkout)
    run("git", "add", ".", cwd=checkout)
    run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "Test", cwd=checkout)
    install(UV, "pip", "install", "--python", python, f"git+{checkout.as_uri()}")


def test_it_installs_from_a_wheel_built_from_the_sdist(run, python, checkout, install, tmp_path):
    run(UV, "build", "--python", python, "--out-dir", tmp_path / "dist", checkout)
    (sdist,), (wheel,) = tmp_path.glob("dist/*.tar.gz"), tmp_path.glob("dist/*.whl")
    with tarfile.open(sdist) as packed, zipfile.ZipFile(wheel) as built:
        assert not [name for name in packed.getnames() if "/js/" in name]
        assert {"askforms/static/playground.js", "askforms/form.schema.json"} < {*built.namelist()}
        assert {"askforms/static/inbox.js", "askforms/inbox/shell.html"} < {*built.namelist()}
    install(UV, "pip", "install", "--python", python, wheel)


def test_pip_installs_it_from_the_folder(python, checkout, install):
    install(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", checkout)
