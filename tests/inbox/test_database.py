"""The file in the data folder: what it holds, and which files are refused."""

import contextlib
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from askforms.inbox.access import Person
from askforms.inbox.errors import InboxError
from askforms.inbox.storage.asks import Asks
from askforms.inbox.storage.folder import DATABASE, SECRET, open_folder
from support.inbox import fill_history, running_inbox

FORMAT_1 = Path(__file__).with_name("format-1.sqlite")
OWNER = Person(None, "")


@pytest.fixture
def data(tmp_path):
    (folder := tmp_path / "data").mkdir()
    shutil.copy(FORMAT_1, folder / DATABASE)
    return folder


def test_a_database_of_format_1_opens_with_all_that_it_holds(data):
    (data / SECRET).write_text("5" * 64)
    with contextlib.closing(sqlite3.connect(data / DATABASE)) as db, db:
        db.execute("UPDATE asks SET away_since = NULL")  # or a month would see it cleared
    with running_inbox(data) as inbox:
        assert inbox.link.endswith("token=c5c113d232c42cff89176c4658e3a547d04fe7906e4f85b3")
        assert inbox.key == "ab4e3a58de133853b27b94bff97924a1e80118fec4d2c59c"
        page = inbox.page(f"{inbox.url}?token=3fdef44df7fa0a3d344c838d8dffcb6aae502cb0f5cd1c7f")
        page.expect("welcome", name="Ana")
        [(ask, row)] = page.waiting().items()
        assert (row["title"], row["to"], row["job"]) == ("Still waiting", ["ana"], "away")
        assert page.open(ask)["held"]["changes"][0]["value"] == "typed later"
        assert page.hear(ask, kind="draft")["changes"][0]["value"] == "typed first"
        [ended] = page.history("東京 cafe")
        assert (ended["status"], ended["by"], ended["where"]) == ("answered", "Ana", "inbox")
        assert "Café" in page.open(ended["id"])["receipt"]
        job = inbox.job("a job's own secret, of 32 letters")
        job.end(ask, "closed")
        assert not page.waiting()


def run_sql(path, script):
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def foreign(path):
    path.unlink()
    run_sql(path, "CREATE TABLE notes (text)")


def newer_and_killed(path):
    """Its version is only in the log."""
    script = "db = sqlite3.connect(sys.argv[1]); db.execute('PRAGMA user_version = 2'); os._exit(0)"
    subprocess.run([sys.executable, "-c", f"import os, sqlite3, sys; {script}", path], check=True)


def overwritten(path):
    with contextlib.closing(sqlite3.connect(path)) as db:
        [[page]] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'receipts'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: run_sql(path, "PRAGMA user_version = 2"), "format 2, from a newer askforms"),
        (newer_and_killed, "format 2, from a newer askforms"),
        (foreign, "another program's database"),
        (lambda path: path.write_text("Dear diary,\n" * 99), "is damaged, or is no database"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "is damaged"),
        (lambda path: run_sql(path, "DROP TABLE changes"), "is damaged"),
        (overwritten, "is damaged"),
    ],
)
def test_a_file_that_is_newer_foreign_or_damaged_is_refused_and_left_alone(data, spoil, words):
    def contents():
        return {path.name: path.read_bytes() for path in data.iterdir() if "-shm" not in path.name}

    spoil(data / DATABASE)
    before = contents()
    with pytest.raises(InboxError, match=words) as refusal, open_folder(data, to_serve=True):
        pass
    assert str(data / DATABASE) in str(refusal.value)
    assert contents() == before


def test_damage_that_a_quick_look_misses_is_still_an_error_that_names_the_file(data):
    overwritten(data / DATABASE)
    with pytest.raises(InboxError, match=DATABASE), open_folder(data, to_serve=False) as folder:
        folder.db.execute("SELECT * FROM receipts").fetchall()


def test_a_damaged_secret_is_refused_and_a_deleted_one_is_replaced(data):
    with open_folder(data, to_serve=True) as folder:
        first = folder.keys
    (data / SECRET).write_text("")
    with pytest.raises(InboxError, match="delete it"), open_folder(data, to_serve=True):
        pass
    (data / SECRET).unlink()
    with open_folder(data, to_serve=True) as folder:
        assert folder.keys.job_key != first.job_key


TITLES = [
    "Deploy model-v2.1 to production?",
    "東京都の天気を確認しますか",
    "Crème brûlée für STRASSE 5",
    'Say "NOT this" OR that*',
    "Запустить обучение 🚀",
    "हिन्दी में उत्तर दें",
]


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    data = tmp_path_factory.mktemp("history")
    fill_history(data, len(TITLES) + 120, lambda n: TITLES[n] if n < len(TITLES) else "Filler")
    with open_folder(data, to_serve=False) as folder:
        yield Asks(folder.db).history


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("production DEPLOY", [0]),
        ("prod", [0]),
        ("model-v2.1", [0]),
        ("ＤＥＰＬＯＹ ana staging gpu-1", [0]),
        ("deploy ben", []),
        ("天気", [1]),
        ("京", [1]),
        ("確認します", [1]),
        ("気天", []),
        ("creme straße", [2]),
        ("NOT OR", [3]),
        ('"not this', [3]),
        ("deploy OR say", []),
        ("ОБУЧЕНИЕ", [4]),
        ("🚀", [4]),
        ("उत्तर", [5]),
        *((text, []) for text in ["*", '"', "words:deploy", "NEAR(a b)", "%", "'; --", "\0\ud800"]),
        ("display:flex", []),
    ],
)
def test_a_search_is_text_and_finds_words_in_any_script(history, query, found):
    assert [TITLES.index(row.title) for row in history(OWNER, query, None)] == found


@pytest.mark.parametrize("query", ["", "answered"])
def test_the_history_comes_in_pages_newest_first(history, query):
    numbers, before = [], None
    while rows := history(OWNER, query, before)[:50]:
        numbers += [row.end_number for row in rows]
        before = numbers[-1]
    assert numbers == list(range(126, 0, -1))
