import asyncio
import base64
import io
import json
import random
import re
import sys
from datetime import UTC, datetime
from html.parser import HTMLParser

import pytest
from PIL import Image

from askforms import examples, ui
from askforms.core import auto_answer
from askforms.errors import Dismissed, nobody_there
from askforms.opening import open_ask
from askforms.page.receipt import receipt
from askforms.pending import Recalled
from support.row_forms import AWKWARD, form_of, review_form, rows_form

TEXT = {"type": "string"}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags = "", []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def both(pending):
    """What is read in each of the two forms of the receipt."""
    bundle = receipt(pending)
    return Page(bundle["text/html"]).text, bundle["text/plain"]


def answered(form, data, values, **options):
    pending = open_ask(form, data, **options)
    assert pending.submit(values) == []
    return pending


def name_form(**options):
    form = form_of({"name": TEXT | {"default": "raw"}}, [{"widget": "text", "field": "name"}])
    return open_ask(form, {}, title="Name the table", agent="cleaner", **options)


def time_out(pending, auto=False):
    pending.auto = auto
    pending.limit(0)
    pending.expire_if_due()


def find_nobody(pending, auto=False):
    pending.auto = auto
    pending.give_up(nobody_there("no page"))


@pytest.mark.parametrize(
    ("end", "words"),
    [
        (lambda p: p.submit({"name": "sales"}), ["Answered", "sales"]),
        (lambda p: p.submit({"name": "sales"}, source="script"), ["Scripted answer", "sales"]),
        (lambda p: time_out(p, auto=True), ["Automatic answer", "Time ran out", "raw"]),
        (lambda p: find_nobody(p, auto=True), ["Automatic answer", "Nobody was there", "raw"]),
        (lambda p: p.decline("Too early"), ["Declined", "Reason: Too early"]),
        (lambda p: p.decline(), ["Declined", "No reason"]),
        (time_out, ["Timed out", "Asked for"]),
        (find_nobody, ["Nobody there"]),
        (lambda p: p.close(KeyboardInterrupt()), ["Interrupted"]),
        (lambda p: p.close(asyncio.CancelledError()), ["Cancelled"]),
        (lambda p: p.close(Dismissed()), ["Cancelled"]),
        (lambda p: p.close(), ["Closed"]),
        (lambda p: p.close(OSError()), ["Closed", "OSError"]),
    ],
)
def test_each_ending_is_named(end, words):
    pending = name_form()
    end(pending)
    for text in both(pending):
        assert text.startswith(words[0])
        assert all(word in text for word in [*words, "Name the table", "cleaner"])
    assert len(json.dumps(receipt(pending))) < 1600


def test_remembered_answer_says_when_and_how_to_be_asked_again():
    pending = name_form()
    pending.recalled = Recalled("it's", datetime(2027, 3, 15, 12, tzinfo=UTC))
    pending.submit({"name": "sales"}, source="remembered")
    for text in both(pending):
        assert text.startswith("Remembered")
        assert "Mar 2027 at" in text and 'askforms.forget("it\'s")' in text


def test_failed_check_keeps_the_values_but_not_the_secret():
    layout = [
        {"widget": "text", "field": "user"},
        {"widget": "text", "field": "key", "secret": True},
    ]
    form = form_of({"user": TEXT, "key": TEXT}, layout)
    pending = open_ask(form, {}, check=lambda values: int(values["key"]))
    pending.submit({"user": "loader", "key": "sk-12345"})
    for text in both(pending):
        assert text.startswith("Check failed") and "ValueError" in text
        assert "loader" in text and "••••••" in text and "sk-1" not in text


def test_values_are_shown_by_label_and_hidden_items_are_left_out():
    fields = {
        "size": {"type": "integer", "enum": [0, 16]},
        "fast": {"type": "boolean"},
        "hours": {"type": "integer"},
        "why": TEXT,
        "more": TEXT,
    }
    layout = [
        {"widget": "callout", "text": "Careful", "when": {"fast": True}},
        {"widget": "select", "field": "size", "label": "Size", "labels": {"0": "Automatic"}},
        {"widget": "toggle", "field": "fast"},
        {"widget": "number", "field": "hours", "unit": " h"},
        {"widget": "text", "field": "why", "when": {"fast": True}},
        {"widget": "text", "field": "more"},
    ]
    values = {"size": 0, "fast": False, "hours": 2**64 + 1, "why": "typed, then hidden"}
    assert both(answered(form_of(fields, layout, required=[]), {}, values))[1].splitlines() == [
        "Answered: Rows",
        "  Size   Automatic",
        "  fast   No",
        "  hours  18446744073709551617 h",
        "  more   Not answered",
    ]


def test_long_review_is_a_count_and_the_first_exceptions():
    rows = [{"id": f"r{n}", "title": f"Call {n}"} for n in range(2000)]
    calls = [{"id": f"r{n}", "verdict": n % 100 != 7} for n in range(2000)]
    calls[1]["note"] = "close"
    form = review_form([True, False], labels={"true": "Keep", "false": "Drop"})
    pending = answered(form, {"rows": rows}, {"rows": calls})
    lines = [line.removeprefix("  Calls").strip() for line in both(pending)[1].splitlines()[1:]]
    assert lines == [
        "2,000 rows · Keep: 1,980 · Drop: 20",
        "#2 Call 1: Keep — close",
        *(f"#{n + 1} Call {n}: Drop" for n in (7, 107, 207, 307)),
        "and 16 more",
    ]
    assert len(json.dumps(receipt(pending))) < 2500


@pytest.mark.parametrize("widget", ["rank", "table-select"])
def test_long_list_of_rows_is_cut(widget):
    rows = [{"id": f"r{n}", "title": f"Call {n}"} for n in range(500)]
    ids = [row["id"] for row in rows][::-1]
    for text in both(answered(rows_form(widget), {"rows": rows}, {"rows": ids})):
        assert "Call 499" in text and "and 490 more" in text and "r499" not in text


def test_long_text_is_cut_wherever_it_stands():
    long = "word " * 50_000
    layout = [
        *({"widget": name, "bind": "data.text"} for name in ("markdown", "code", "json", "diff")),
        {"widget": "textarea", "field": "why", "label": long},
    ]
    form = form_of({"why": TEXT}, layout, data={"text": TEXT})
    pending = answered(form, {"text": long}, {"why": long}, agent=long)
    assert len(receipt(pending)["text/plain"]) < 2000


@pytest.mark.parametrize("text", AWKWARD)
def test_content_stays_text(text):
    form = review_form(["a", "b"], label=text, labels={"a": text})
    form["layout"].insert(0, {"widget": "callout", "text": text})
    values = {"rows": [{"id": "r", "verdict": "a", "note": text}]}
    pending = answered(form, {"rows": [{"id": "r", "title": text}]}, values, title=text, agent=text)
    page = Page(receipt(pending)["text/html"])
    assert {tag for tag, _ in page.tags} == {"div", "span", "b", "bdi"}
    assert page.text.count(text) == 7


def test_control_characters_are_written_out():
    pending = name_form()
    pending.decline("a\x1b[2J\rb\x9b\u202e\ud800")
    for text in both(pending):
        assert r"a\x1b[2J\rb\x9b\u202e\ud800" in text


def picked_picture(tmp_path, content):
    (tmp_path / "a.png").write_bytes(content)
    form = rows_form("gallery", TEXT, row={"id": TEXT, "caption": TEXT, "file": {"type": "file"}})
    data = {"rows": [{"id": "a", "caption": "It's <noise>", "file": "a.png"}]}
    page = Page(receipt(answered(form, data, {"rows": "a"}, root=tmp_path))["text/html"])
    assert "It's <noise>" in page.text
    return [attributes for tag, attributes in page.tags if tag == "img"]


def noise(side):
    image = Image.frombytes("RGB", (side, side), random.Random(1).randbytes(3 * side * side))
    image.save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


def test_picked_image_leaves_a_small_thumbnail(tmp_path):
    [picture] = picked_picture(tmp_path, noise(600))
    content = base64.b64decode(picture["src"].removeprefix("data:image/jpeg;base64,"))
    assert Image.open(io.BytesIO(content)).size == (120, 120) and len(content) < 6000
    assert picture["alt"] == "It's <noise>"


def test_damaged_image_leaves_its_name(tmp_path):
    assert picked_picture(tmp_path, noise(600)[:20_000]) == []


def test_without_pillow_only_a_small_file_is_kept(tmp_path, monkeypatch):
    small, large = noise(16), noise(600)
    monkeypatch.setitem(sys.modules, "PIL", None)
    assert picked_picture(tmp_path, large) == []
    assert picked_picture(tmp_path, small)[0]["src"].endswith(base64.b64encode(small).decode())


@pytest.mark.parametrize(
    ("widget", "source", "expected"),
    [
        ("markdown", "## Plan\n\nDrop **two** rows & `go`", ["Plan", "Drop two rows & go"]),
        (
            "diff",
            "--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n same\n-old\n+new",
            ["Diff  x", "-old", "+new"],
        ),
        ("code", "a\nb\nc\nd\ne", ["Code  a", "b", "c", "d …"]),
    ],
)
def test_excerpt_of_what_was_shown(widget, source, expected):
    form = form_of({}, [{"widget": widget, "bind": "data.text"}], data={"text": TEXT})
    lines = both(answered(form, {"text": source}, {}))[1].splitlines()
    assert [line.strip() for line in lines[1:]] == expected


@pytest.mark.parametrize(
    ("count", "expected"),
    [(2, ["Table  N", "0", "1"]), (9, ["Table  N", *"012345678"]), (13, ["Table  13 rows …"])],
)
def test_short_table_is_kept_whole_and_a_long_one_counted(count, expected):
    table = {"widget": "table", "bind": "data.t", "columns": [{"key": "n", "label": "N"}]}
    form = form_of({}, [table], data={"t": {"type": "array", "items": {"type": "object"}}})
    lines = both(answered(form, {"t": [{"n": n} for n in range(count)]}, {}))[1].splitlines()
    assert [line.strip() for line in lines[1:]] == expected


def test_excerpt_of_a_text_file_stands_under_its_name(tmp_path):
    (tmp_path / "fit.py").write_text("import this")
    form = form_of({}, [{"widget": "code", "bind": "data.text"}], data={"text": {"type": "file"}})
    assert "fit.py  import this" in both(answered(form, {"text": "fit.py"}, {}, root=tmp_path))[1]


def test_every_example_has_a_receipt_with_something_in_it(tmp_path):
    examples.make_files(tmp_path)
    for name in examples.names():
        form = examples.definition(name)
        pending = open_ask(form, form["example"], root=tmp_path)
        if pending.submit(auto_answer(pending.ask)):
            pending.decline()
        title, *rest = both(pending)[1].splitlines()
        assert form["title"] in title and rest, name


def read(items, values):
    """The whole text of the page's receipt, and the lines of the plain one."""
    page, plain = both(answered(items, None, values))
    return page, [" ".join(line.split()) for line in plain.splitlines()[1:]]


WORDS = [f"word{n}" for n in range(300)]


@pytest.mark.parametrize(
    ("item", "value"),
    [
        (ui.textarea("x"), " ".join(WORDS)),
        (ui.textarea("x"), "\n\n".join(WORDS)),
        (ui.multiselect("x", WORDS), WORDS),
        (ui.multiselect("x", [" ".join(WORDS)]), [" ".join(WORDS)]),
        (ui.rank("x", WORDS), WORDS),
        (ui.review_list("x", ["a"]), [{"id": "a", "verdict": "reject", "note": " ".join(WORDS)}]),
        (ui.markdown(" ".join(WORDS)), None),
        (ui.code("\n".join(WORDS)), None),
        (ui.diff("", "\n".join(WORDS)), None),
        (ui.table([{"a": a, "b": b} for a, b in zip(WORDS[::2], WORDS[1::2], strict=True)]), None),
        (ui.group([ui.callout(" ".join(WORDS[n : n + 30])) for n in range(0, 300, 30)]), None),
        (ui.group([ui.text(word, label=word, required=False) for word in WORDS]), None),
    ],
)
def test_what_is_cut_can_be_opened_and_stands_there_once(item, value):
    page, plain = read([item], {"x": value})
    assert re.findall(r"word\d+", page) == WORDS
    assert WORDS[-1] not in "\n".join(plain)


def test_what_the_receipt_does_not_keep_is_said():
    page, _ = read([ui.code("line\n" * 50_000)], {})
    assert page.endswith("does not keep the rest.") and len(page) < 11_000


def test_fields_stand_under_the_titles_of_their_groups_and_tabs():
    train = ui.group([ui.columns(ui.number("a", label="Size"), ui.callout("Hi"))], title="Train")
    tabs = ui.tabs({"Data": train, "Test": ui.number("b", label="Size")})
    lines = read([tabs], {"a": 80, "b": 20})[1]
    assert lines == ["Data › Train Hi", "Data › Train › Size 80", "Test › Size 20"]


@pytest.mark.parametrize(("unit", "text"), [("epochs", "12 epochs"), ("%", "12%"), ("€", "12 €")])
def test_a_unit_stands_apart_from_its_number(unit, text):
    table = ui.table([{"n": 12}], columns=[{"key": "n", "unit": unit}])
    assert read([table, ui.number("n", unit=unit)], {"n": 12})[1][1:] == [text, f"N {text}"]


def test_a_diff_names_its_files_and_keeps_changes_that_look_like_headers():
    patch = (
        'diff --git "a/caf\\303\\251.sql" "b/caf\\303\\251.sql"\nindex 1..2\n'
        '--- "a/caf\\303\\251.sql"\n+++ "b/caf\\303\\251.sql"\n@@ -1 +1 @@\n--- old\n+++ new\n x\n'
        "diff --git a/logo.png b/logo.png\nBinary files a/logo.png and b/logo.png differ\n"
    )
    assert read([ui.diff(patch)], {})[1] == ["Diff café.sql and logo.png", "--- old", "+++ new"]


@pytest.mark.parametrize(
    ("item", "names"),
    [
        (ui.image(noise(16), caption="Loss"), ["Loss"]),
        (ui.compare(noise(16), noise(17)), ["Before: ", "After: "]),
        (ui.gallery({"Roof": noise(16), "Porch": noise(17)}), ["Roof", "Porch"]),
    ],
)
def test_shown_images_leave_their_captions_and_thumbnails(item, names):
    page = Page(receipt(answered([item], None, {}))["text/html"])
    pictures = [attributes["alt"] for tag, attributes in page.tags if tag == "img"]
    assert all(alt.startswith(name) for alt, name in zip(pictures, names, strict=True))
    assert all(alt in page.text for alt in pictures)
