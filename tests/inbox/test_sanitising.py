"""What askforms writes passes unchanged, and nothing that could run does."""

import json
import re
from html.parser import HTMLParser

import pytest

from askforms import examples, ui
from askforms.core import auto_answer
from askforms.form import Form
from askforms.inbox.relay.markup import clean_html
from askforms.inbox.relay.sanitising import sanitise
from askforms.opening import open_ask
from askforms.page.receipt import receipt
from askforms.page.session import PageSession

PROSE = r"""# Title `a<b`
[link](https://example.org/?a=1&b=2 "tip") [mail](mailto:a@example.org) [bare](/x) ~~gone~~
![dot](data:image/png;base64,AAAA) ![far](https://example.org/a.png) <img src=x> *a* **b**\
next

3. one
4. > two

| left | right |
|:--|--:|
| $\frac{a}{b^2}$ | $\mathrm{d}x \cancel{y} \boxed{z} \color{red}{w} \quad \overline{v}$ |

$$\sum_{i=1}^n \sqrt[3]{x_i} \begin{cases} 1 & a \\ 0 & b \end{cases} \left( \binom{n}{k} \right)$$

---
```python
def f(): return "<b>"
```
"""
EVIL = "<b onclick='run()'>bold</b><script>run()</script>"


class Tree(HTMLParser):
    """What a browser would make of it, whatever the quoting and the spacing of styles."""

    def __init__(self, html):
        super().__init__()
        self.events = []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        kept = {name: value for name, value in attrs if name != "rel"}
        self.events.append(
            (tag, kept | {"style": re.sub(r"\s|0(?=\.)", "", kept.get("style", ""))})
        )

    def handle_data(self, data):
        self.events.append(data)


def meaning(value, key=None):
    if isinstance(value, dict):
        return {key: meaning(part, key) for key, part in value.items()}
    if isinstance(value, list):
        return [meaning(part, key) for part in value]
    if isinstance(value, str) and key == "items":
        return meaning(json.loads(value))
    is_html = isinstance(value, str) and key in ("html", "lines", "receipt")
    return Tree(value).events if is_html else value


def assert_unchanged(pending):
    snapshot = PageSession(pending).snapshot()
    pending.submit(auto_answer(pending.ask))
    pending.decline("<no>")
    snapshot["receipt"] = receipt(pending)["text/html"]
    sent = json.loads(json.dumps(snapshot))
    before = meaning(sent)
    sanitise(sent)
    assert meaning(sent) == before
    pending.ask.discard()


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    examples.make_files(folder := tmp_path_factory.mktemp("files"))
    return folder


@pytest.mark.parametrize("name", examples.names())
def test_the_view_and_the_receipt_of_each_example_pass_unchanged(name, root):
    form = examples.definition(name)
    assert_unchanged(open_ask(Form(form), form.get("example", {}), root=root))


def test_all_of_markdown_and_maths_passes_unchanged():
    items = [ui.markdown(PROSE), ui.select("root", [r"$\sqrt{2}$", "$x_1$"], label="Is $x^2 < 3$?")]
    assert_unchanged(open_ask(items, title=r"What is $\int_0^1 x\,dx$?"))


@pytest.mark.parametrize(
    "html",
    [
        EVIL,
        '<img src="x" onerror="run()">',
        "<img src=x onerror=run()>",
        '<img src="https://example.org/seen.png">',
        '<img src="/signout">',
        '<a href="javascript:run()">a</a>',
        '<a href="data:text/html,run()">a</a>',
        '<a href="/?token=theirs">a</a>',
        '<svg onload="run()"></svg>',
        '<math href="javascript:run()"><mi xlink:href="javascript:run()">x</mi></math>',
        '<math><annotation-xml encoding="text/html"><style>*{}</style></annotation-xml></math>',
        '<iframe srcdoc="run()"></iframe><form action="https://example.org"><input></input></form>',
        '<meta http-equiv="refresh" content="0"></meta><base href="https://example.org"></base>',
        '<div style="position:fixed;background:url(https://example.org)" id="root">a</div>',
        '<div style="position:fixed">a</div>',
        r'<div style="background:u\72l(https://example.org)">a</div>',
        "<!--><script>run()</script>-->",
        pytest.param("<div>" * 200_000, id="deep"),
    ],
)
def test_nothing_is_left_that_runs_fetches_or_covers(html):
    elements = [event for event in Tree(clean_html(html)).events if isinstance(event, tuple)]
    for tag, attributes in elements:
        assert tag in ("a", "b", "div", "img", "math", "mi", "annotation-xml")
        assert attributes.keys() <= {"style", "encoding"} and not attributes["style"]
    assert len(elements) < 3


def test_a_job_gets_no_markup_and_no_code_to_a_page(inbox):
    page, job = inbox.page(), inbox.job()
    items = json.dumps([{"parts": [[{"html": EVIL}, {"lines": [EVIL, [EVIL]], "html": [EVIL]}]]}])
    live = {"parts": {"i1": items}, "modules": {"pdf-view": {"hash": "1", "packed": "run()"}}}
    view = {"items": items, "maths": [{"html": EVIL}]}
    snapshot = {"status": "open", "version": 0, "view": view, "live": live, "receipt": EVIL}
    heard = [page.open(ask := job.ask(snapshot=snapshot))]
    job.send("message", ask=ask, message={"kind": "revision", "revision": live})
    job.send("message", ask=ask, message={"kind": "state", "status": "open", "receipt": EVIL})
    heard += [page.hear(ask, kind="revision"), page.hear(ask, status="open")]
    job.end(ask, receipt=EVIL)
    heard += [page.hear(ask, status="answered"), page.open(ask)]
    for message in heard:
        assert "<b>bold</b>" in str(message) and "run()" not in str(message)


def test_what_a_person_typed_is_not_taken_for_markup():
    items = json.dumps([{"start": {"html": EVIL}}], separators=(",", ":"))
    sent = {"draft": {"html": EVIL, "lines": [EVIL]}, "view": {"items": items}}
    sanitise(copy := json.loads(json.dumps(sent)))
    assert copy == sent
