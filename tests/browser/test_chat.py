from playwright.sync_api import expect

from support.showing import png

ASK = f"""
import base64
from askforms import ask, ui
def image(url): return {{"type": "image_url", "image_url": {{"url": url}}}}
picture = "data:image/png;base64," + base64.b64encode({png(120)!r}).decode()
messages = [
    {{"role": "user", "content": ["<img src=/fetched>", image(picture), image("/fetched.png")]}},
    {{"role": "assistant", "reasoning": "Hm. " * 99 + "Got it", "content": "![x](/fetched)"}},
    {{"role": "tool", "content": "line\\n" * 500 + "The end"}},
    *[(who, f"**Turn {{n}}**") for n in range(2500) for who in ("user", "assistant")],
]
ask([ui.chat(messages)], title="Chat")
"""


def test_a_long_chat_draws_what_is_in_view_and_fetches_nothing(nb):
    fetched = []

    def note(request):
        fetched.append(request.url)

    nb.page.on("request", note)
    nb.start(ASK)
    form = nb.form("Chat")
    chat = form.get_by_role("list", name="Chat")
    expect(chat.get_by_text("<img src=/fetched>")).to_be_visible()
    expect(chat.get_by_text("Image not loaded: /fetched.png")).to_be_visible()
    expect(chat.get_by_role("img")).to_have_js_property("naturalWidth", 120)
    expect(chat.get_by_role("button", name="Enlarge")).to_have_css("position", "absolute")
    chat.get_by_role("button", name="Reasoning").press("Enter")
    expect(chat.get_by_text("Got it")).to_be_visible()
    chat.get_by_role("button", name="Show more").press("Enter")
    expect(chat.get_by_text("The end")).to_be_visible()
    assert nb.violations(form) == []

    chat.evaluate("list => list.scrollTop = list.scrollHeight")
    expect(chat.locator("strong", has_text="Turn 2499")).to_be_visible()
    assert chat.get_by_role("listitem").count() < 60
    form.get_by_role("button", name="Plain text").click()
    expect(chat.get_by_text("**Turn 2499**")).to_have_count(2)
    chat.evaluate("list => list.scrollTop = 0")
    expect(chat.get_by_text("Got it")).to_be_visible()
    nb.page.remove_listener("request", note)
    assert [url for url in fetched if "fetched" in url] == []
    assert nb.errors == []
