"""Real git, in a folder whose files a test sets and reads."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

_ALONE = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "LC_ALL": "C"}
_NOBODY = ["-c", "user.name=test", "-c", "user.email=test@example.com"]


class Entry(NamedTuple):
    content: bytes
    #: "file", "program" or "link"
    kind: str = "file"


class Repository:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(exist_ok=True)
        self.git("init", "--quiet", "--template=")

    def git(self, *arguments, input=None):
        env = {k: v for k, v in os.environ.items() if not k.startswith("GIT_")} | _ALONE
        command = ["git", *_NOBODY, *arguments]
        done = subprocess.run(command, cwd=self.folder, env=env, input=input, capture_output=True)
        assert done.returncode == 0, f"{done.stderr.decode()}\n{(input or b'').decode()}"
        return done.stdout.decode()

    def set(self, files):
        for path in self.folder.iterdir():
            if path.is_symlink() or not path.is_dir():
                path.unlink()
            elif path.name != ".git":
                shutil.rmtree(path)
        for name, entry in files.items():
            content, kind = Entry(entry.encode()) if isinstance(entry, str) else entry
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if kind == "link":
                path.symlink_to(content.decode())
            else:
                path.write_bytes(content)
                path.chmod(0o755 if kind == "program" else 0o644)

    def files(self):
        found = {}
        for folder, folders, names in os.walk(self.folder):
            folders[:] = [name for name in folders if name != ".git"]
            for path in (Path(folder, name) for name in names):
                kind = "program" if path.lstat().st_mode & 0o100 else "file"
                found[path.relative_to(self.folder).as_posix()] = (
                    Entry(str(path.readlink()).encode(), "link")
                    if path.is_symlink()
                    else Entry(path.read_bytes(), kind)
                )
        return found

    def diff(self, before, after, *options):
        self._trees = trees = []
        for files in (before, after):
            self.set(files)
            self.git("read-tree", "--empty")
            self.git("add", "--all")
            trees.append(self.git("write-tree").strip())
        return self.git("diff", *options, *trees)

    def listing(self, *options):
        """For each file of the last diff, a letter for its status and then its one or two names."""
        options = [option for option in options if option.startswith("-M")]
        return self.git("diff", "--name-status", "-z", *options, *self._trees).split("\0")[:-1]

    def applied(self, before, patch, *options):
        """The files, once `git apply` has made `patch` to `before`."""
        self.set(before)
        self.git("apply", "--allow-empty", "--whitespace=nowarn", *options, input=patch.encode())
        return self.files()
