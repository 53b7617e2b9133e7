"""Answer the small form of `support.callers` in a page."""

from playwright.sync_api import expect


def form_in(page, title):
    return page.get_by_role("form", name=title, exact=True)


def submit(form, name):
    form.get_by_role("textbox", name="Name").fill(name)
    form.get_by_role("button", name="Submit").click()


def refuse_then_accept(form, name):
    """A page sends its second submit only if the kernel has reported the first one idle."""
    submit(form, "bad")
    expect(form.get_by_role("link", name="Choose another name")).to_be_visible()
    submit(form, name)
