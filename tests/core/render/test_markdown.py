import re
import time
from html import unescape
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askforms.core.render.highlight import MAX_CHARS, highlight_lines
from askforms.core.render.markdown import render_markdown


def elements(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def text_of(html):
    return unescape(re.sub("<[^>]*>", "", html))


def test_tables_strikethrough_and_fenced_code_are_drawn():
    html = render_markdown("| a |\n|--|\n| ~~b~~ |\n\n```python extra\nreturn 1 < 2\n```")
    assert {"table", "s", "pre"} <= {tag for tag, _ in elements(html)}
    assert '<span class="tok-keyword">return</span>' in html
    assert "return 1 < 2" in text_of(html)


@pytest.mark.parametrize("raw", ["<script>go()</script>", "<style>p {}</style>", "<img src=x>"])
@pytest.mark.parametrize(
    "template", ["{}", "a {} b", "```\n{}\n```", "```html\n{}\n```", "![{}](x)"]
)
def test_raw_html_stays_text(template, raw):
    html = render_markdown(template.format(raw))
    assert {tag for tag, _ in elements(html)} <= {"p", "pre", "code", "span"}
    assert raw in text_of(html)


@pytest.mark.parametrize("address", ["https://docs.example/a?b=1", "mailto:desk@docs.example"])
def test_link_opens_in_a_new_tab_and_tells_nothing(address):
    attributes = {"href": address, "target": "_blank", "rel": "noopener noreferrer"}
    assert ("a", attributes) in elements(render_markdown(f"[docs]({address})"))


@pytest.mark.parametrize(
    "address",
    ["javascript:go()", "JaVaScRiPt&colon;go()", "/logout", "//docs.example", "#top", "blob:x"],
)
def test_other_addresses_are_not_links(address):
    html = render_markdown(f"[docs]({address})")
    assert not any("href" in attributes for _, attributes in elements(html))
    assert "docs" in text_of(html)


def test_only_embedded_images_are_drawn():
    html = render_markdown("![far](https://docs.example/a.png) ![near](data:image/png;base64,AA==)")
    assert [found["alt"] for tag, found in elements(html) if tag == "img"] == ["near"]
    assert "Image not loaded: far" in text_of(html)


def test_headings_skip_no_level_for_screen_readers():
    html = render_markdown("### a\n###### b\n#### c\n# d\n## e", top_level=3)
    assert [found["aria-level"] for _, found in elements(html)] == ["3", "4", "4", "3", "4"]


@pytest.mark.parametrize(
    "text",
    [
        "a" * (MAX_CHARS + 1),
        "> " * 500 + "deep",
        f"[a]: https://docs.example/{'x' * 50_000}\n\n" + "[a] " * 100,
        "|a" * 300 + "\n" + "|-" * 300 + "\n" + "|\n" * 200,
    ],
    ids=["huge", "deep", "reused address", "sparse table"],
)
def test_unwieldy_markdown_is_left_as_plain_text(text):
    assert render_markdown(text) is None


def test_markdown_gives_up_at_its_deadline(monkeypatch):
    monkeypatch.setattr("askforms.core.render.markdown.CPU_SECONDS", -1)
    assert render_markdown("*a*") is None


@settings(max_examples=120, derandomize=True, deadline=None)
@given(
    st.text(st.sampled_from(list("ab1 \t\n\r\"'<>&#/*\\$:-{}\ufeff\u2028😀")), max_size=40),
    st.sampled_from(["python", "html", "sql", "yaml", "json", "bash", "console", "md", "rst"]),
)
def test_highlighting_keeps_the_exact_text(text, lang):
    lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n")
    assert [text_of(line) for line in highlight_lines(text, lang)] == lines


def test_token_over_several_lines_is_closed_on_each():
    assert all(
        line.count("<span") == line.count("</span>") > 0
        for line in highlight_lines('"""one\ntwo"""', "python")
    )


def test_language_is_guessed_from_the_file_name_only_when_not_given():
    assert "tok-keyword" in highlight_lines("import os", filename="job.py")[0]
    assert highlight_lines("import os", "text", filename="job.py") == ["import os"]


@pytest.mark.parametrize(
    ("text", "lang"),
    [("a", "no-such"), ("a\n" * MAX_CHARS, "c"), ("a" * 5000, "c"), ("a" + "\n" * 5000, "c")],
    ids=["unknown", "huge", "long line", "blank run"],
)
def test_unwieldy_code_is_not_highlighted(text, lang):
    assert highlight_lines(text, lang) is None


def test_code_left_at_the_deadline_is_plain():
    lines = highlight_lines("if a < b:\n  pass", "python", deadline=time.thread_time() - 1)
    assert lines == ["if a &lt; b:", "  pass"]
