"""In Japanese, a Latin word is the author's, a command or a name, or else it escaped the tables."""

import contextlib
import dataclasses
import datetime as dt
import html
import json
import re
from decimal import Decimal
from pathlib import Path
from typing import Literal

import pandas as pd
import pydantic
import pytest
from matplotlib.figure import Figure

import askforms
from askforms import AskError, examples, ui
from askforms.agents.approval import approval
from askforms.agents.tool_call import ToolCall
from askforms.core import auto_answer, collect_answer
from askforms.core.messages.locales import find_locale, speaking
from askforms.core.messages.templates import table
from askforms.opening import open_ask
from askforms.page.receipt import receipt
from askforms.page.view import build_view
from askforms.pending import Pending
from askforms.surfaces.terminal.console import Console
from askforms.surfaces.terminal.dialogue import Dialogue
from support.person import person

JAPANESE = find_locale("ja")
#: What is typed, and the names of keys and of file types.
NOT_WORDS = """tab alt application text plain markdown csv image png audio wav pdf svg xml jpeg
    cancel edit replace reset add all show find changes revert empty rest hunk label list row
    skip next back flag unflag finish mib file"""


def words(text):
    return set(re.findall(r"[a-z]{3,}", text.lower()))


TEMPLATES = re.sub(r"\{[^{}\"]*\}", "", " ".join(map(str, table("ja").values())))
KNOWN = words(TEMPLATES) | words(NOT_WORDS)


class Typist(Console):
    """Types these lines, and keeps all that it is told."""

    def __init__(self, lines):
        self.lines, self.said = list(lines), []

    def say(self, *parts):
        self.said.append("".join(part if isinstance(part, str) else part[1] for part in parts))

    def read(self, label="", **_):
        self.said.append(label)
        if not self.lines:
            raise EOFError
        return self.lines.pop(0)

    keys_unechoed = contextlib.nullcontext

    def drop_unread_keys(self):
        pass


def sentences_in(view):
    """What is not a token of the protocol, which is one word in lower case."""
    if isinstance(view, str):
        if re.search(r"^[A-Z]| ", view):
            yield re.sub(r"<[^>]*>", " ", html.unescape(re.sub(r"<[^>]*>", " ", view)))
    elif isinstance(view, dict | list):
        for part in view.values() if isinstance(view, dict) else view:
            yield from sentences_in(part)


def all_that_is_read(ask, submit=None):
    yield from sentences_in({**build_view(ask), "locale": None, "limit": None})
    for wrong in (None, "¤", -1e9, 1e9, ["¤"], [{"¤": 1}], {"¤": 1}):
        values = dict.fromkeys(ask.inputs, wrong)
        problems = submit(values) if submit else collect_answer(ask, values).problems
        yield from (problem.text(ask.locale) for problem in problems)
    answered, declined = Pending(ask), Pending(ask)
    answered.submit(auto_answer(ask), source="auto")
    declined.decline()
    for pending in (answered, declined):
        shown = receipt(pending)
        yield shown["text/plain"]
        yield from sentences_in(shown["text/html"])
    for item in ask.layout:
        typist = Typist([":help", ":¤¤", "¤", "?", "1", "", "", "", "1", "", ""])
        with speaking(ask.locale):
            Dialogue(Pending(dataclasses.replace(ask, layout=[item])), typist).hold()
        yield from typist.said


def english_in(texts, own=""):
    known = KNOWN | words(own)
    # A text that is cut short may end in half a word.
    whole = (re.sub(r"\w+…|\\n", " ", text) for text in texts)
    return {text for text in whole if words(text) - known}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return examples.make_files(tmp_path_factory.mktemp("examples"))


@pytest.mark.parametrize("name", examples.names())
def test_an_example_has_no_english_but_its_own(name, folder):
    form = examples.definition(name)
    ask = open_ask(form, form["example"], root=folder, locale="ja").ask
    files = [ask.read_text(file.index) for file in ask.files if file.mime.startswith("text/")]
    shown = json.dumps([form["title"], ask.layout, ask.data, ask.answer_schema], ensure_ascii=False)
    own = " ".join([shown.replace("\\n", " "), *files])
    assert english_in(all_that_is_read(ask), own) == set()


def test_english_would_be_found(folder):
    form = examples.definition("number")
    ask = open_ask(form, form["example"], root=folder).ask
    assert len(english_in(all_that_is_read(ask), json.dumps(form))) > 10


class 住所(pydantic.BaseModel):
    市: str = pydantic.Field(min_length=2)


class 申請(pydantic.BaseModel):
    金額: Decimal = pydantic.Field(gt=Decimal("0.5"), decimal_places=2)
    比率: float = pydantic.Field(0.5, gt=0, lt=1)
    期限: dt.datetime
    時刻: dt.time
    期間: dt.timedelta
    確認: bool | None
    一覧: list[float]
    順序: list[Literal["甲", "乙"]]
    上限: int | Literal["自動"]
    対応: dict[str, int]
    組: tuple[int, str]
    どれか: list[int] | 住所
    宛先: 住所 | None = None
    住所録: list[住所]
    書類: pydantic.FilePath
    網: pydantic.IPvAnyNetwork
    中身: bytes = pydantic.Field(min_length=3)


@dataclasses.dataclass
class 予定:
    開始: dt.datetime
    費用: Decimal


@pytest.mark.parametrize("model", [申請, 予定, askforms.Form.from_model(申請)])
def test_a_model_has_no_english(model):
    pending = open_ask(model, locale="ja")
    assert english_in(all_that_is_read(pending.ask, pending.submit), "true false") == set()


def test_pydantic_is_not_heard_in_english():
    class 規則(pydantic.BaseModel):
        書類: pydantic.FilePath
        網: pydantic.IPvAnyNetwork
        中身: pydantic.ByteSize
        鍵: pydantic.UUID4
        額: Decimal = pydantic.Field(gt=Decimal("0.5"))
        場所: pydantic.HttpUrl

    values = {
        "書類": "¤",
        "網": "¤",
        "中身": "¤",
        "鍵": "6ba7b810-9dad-11d1-80b4-00c04fd430c8",
        "額": "0",
        "場所": "ftp://x",
    }
    problems = open_ask(規則, locale="ja").submit(values)
    assert [problem.path for problem in problems] == list(values)
    assert english_in(problem.text(JAPANESE) for problem in problems) == {
        "「場所」は'http'または'https'で始まるリンクにしてください"
    }


def test_items_that_were_made_before_the_ask_have_no_english(folder):
    pictures = [path.read_bytes() for path in sorted(Path(folder).rglob("*.png"))[:2]]
    items = [
        ui.diff("同\n", "同\n"),
        ui.gallery(pictures),
        ui.embed(Figure()),
        ui.table([{"列": n + 0.5} for n in range(60)]),
        ui.table_edit("表", [{"市": "京"}], schema=住所),
        ui.review_list("審査", ["甲", "乙"]),
        ui.repeat("繰返", [ui.toggle("可")], min_items=1),
    ]
    ask = open_ask(items, locale="ja").ask
    assert english_in(all_that_is_read(ask), "data bind verdict figure") == set()


@pytest.mark.parametrize(
    "call",
    [
        lambda **options: askforms.confirm("問", **options),
        lambda **options: askforms.choose("問", ["甲", "乙"], many=True, **options),
        lambda **options: askforms.rank("問", ["甲", "乙"], **options),
        lambda **options: askforms.review("問", ["甲", "乙"], **options),
        lambda **options: askforms.edit("問", "文\n", before="字\n", **options),
        lambda **options: askforms.edit("問", pd.DataFrame({"数": [1.5]}), **options),
        lambda **options: askforms.annotate(
            "問", ["文"], ["甲", "乙"], remember="k", by="私", **options
        ),
    ],
)
def test_a_shortcut_has_no_english(call, tmp_path, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(tmp_path / "answers.jsonl"))
    read = []

    def look(pending):
        read.extend(all_that_is_read(pending.ask))
        pending.decline()

    with person(look), contextlib.suppress(AskError):
        call(locale="ja")
    assert english_in(read, "verdict") == set()


def test_an_approval_has_no_english():
    call = ToolCall("送", {"宛": "京"}, {"approve", "edit", "reject", "respond"})
    question = approval(call, agent="係", timeout=None, unattended=None, locale=JAPANESE)
    assert english_in(all_that_is_read(question.pending.ask)) == set()
