"""A poll in JupyterLab, with phones that reach it over plain HTTP."""

import nbformat
import psutil
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from askforms import ui
from support.browser import FLAGS, free_port, installed_chromium
from support.inbox import running_inbox
from support.inbox_pages import NAME, PHONE, Visitor, lan_chromium
from support.polls import open_poll, vote

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>'


@pytest.fixture(scope="module")
def phones(playwright):
    with lan_chromium(playwright) as browser:
        yield browser


def heading(page):
    return page.get_by_role("heading", level=1)


def choose(page, name, button="Vote"):
    page.get_by_role("radio", name=name).check()
    page.get_by_role("button", name=button, exact=True).click()


def bars(receipt):
    """The length of each, as a share of the longest."""
    widths = receipt.locator("[style*='26px']").evaluate_all("all => all.map(e => e.offsetWidth)")
    return [round(width / max(widths), 1) for width in widths]


def test_a_room_votes_and_the_chart_outlasts_the_kernel(lab, phones):
    source = (
        "from askforms import poll\n"
        rf"votes = poll('Up?', ['rises', 'falls', r'$\frac12$'], url='http://{NAME}:{free_port()}')"
    )
    with lab.notebook([source], own_page=True) as nb:
        nb.run_all()
        link = nb.form("Up?").get_by_role("link").get_attribute("href")
        assert nb.cells()[0][1][0] == f"Vote at {link}"
        ana = Visitor(phones, link, **PHONE)
        ana.press("Vote")
        expect(ana.page.get_by_text("There is a problem")).to_be_visible()
        expect(ana.page.get_by_role("button", name="Decline")).to_have_count(0)
        assert ana.faults() == []
        (tab := ana.context.new_page()).goto(link[:-8] + link[-8:-4].upper() + " " + link[-4:])
        choose(tab, "rises")
        expect(heading(ana.page)).to_have_text("Your vote is counted")
        ana.page.reload()
        ana.press("Change my vote")
        expect(ana.page.get_by_role("radio", name="rises")).to_be_checked()
        ana.press("Cancel")
        ana.press("Change my vote")
        choose(ana.page, "falls")
        expect(tab.get_by_role("definition")).to_have_text("falls")
        assert ana.faults() == ana.errors == []

        nb.page.bring_to_front()
        count = nb.page.locator(".poll-count")
        expect(count).to_have_text("1 vote")
        assert nb.violations(nb.form()) == []
        assert "falls" not in str(nbformat.read(nb.save(), 4).cells[0].outputs)
        nb.page.reload()
        expect(count).to_have_text("1 vote")
        for answer in ("falls", "rises"):
            vote(link.replace(NAME, "127.0.0.1"), answer=answer)
        expect(count).to_have_text("3 votes")
        nb.page.get_by_role("button", name="Close the poll").press("Enter")
        expect(heading(ana.page)).to_have_text("This poll has closed")
        expect(nb.panel.locator(".askforms-receipt")).to_contain_text("3 votes")
        assert nb.evaluate("sorted(v['answer'] for v in votes)") == "['falls', 'falls', 'rises']"
        saved = nb.save()
        ana.context.close()

    with lab.notebook(saved) as untrusted:
        receipt = untrusted.panel.locator(".askforms-receipt")
        expect(receipt).to_contain_text(r"$\frac12$")
        assert not untrusted.js("return p.content.model.cells.get(0).trusted")
        assert bars(receipt) == [0.5, 1, 0]
    page = phones.new_page()
    page.set_content(HTMLExporter(template_name="basic").from_filename(saved)[0])
    assert bars(page.locator(".askforms-receipt")) == [0.5, 1, 0]
    page.close()


def test_stop_returns_the_votes(nb):
    nb.start("from askforms import poll\nvotes = poll('Up?', ['rises', 'falls'])")
    vote(nb.form("Up?").get_by_role("link").get_attribute("href"), answer="falls")
    expect(nb.form().get_by_role("alert")).to_contain_text("No phone can reach this link")
    nb.interrupt()
    nb.wait_done()
    assert nb.evaluate("votes") == "[{'answer': 'falls'}]"
    expect(nb.panel.locator(".askforms-receipt")).to_contain_text("1 vote")


def test_through_an_inbox_a_killed_browser_is_still_one_voter(playwright, tmp_path, monkeypatch):
    def start(link):
        profile = playwright.chromium.launch_persistent_context(
            tmp_path / "profile", executable_path=installed_chromium(), args=FLAGS, **PHONE
        )
        profile.pages[0].goto(link)
        return profile, profile.pages[0]

    monkeypatch.chdir(tmp_path)
    (picture := tmp_path / "square.svg").write_text(SQUARE)
    form = [ui.image(picture), ui.number("n", label="Zahl"), ui.rank("order", ["a", "b"])]
    with running_inbox() as inbox:
        monkeypatch.setenv("ASKFORMS_INBOX", inbox.variable)
        monkeypatch.setenv("ASKFORMS_LOCALE", "de")
        with open_poll("Wie viel?", form) as teacher:
            _, page = start(teacher.link)
            expect(page.locator("img")).to_have_js_property("naturalWidth", 40)
            page.get_by_label("Zahl").fill("1,5")
            page.wait_for_function("() => sessionStorage.length")
            page.reload()
            expect(page.get_by_label("Zahl")).to_have_value("1,5")
            page.get_by_role("button", name="Abstimmen").click()
            expect(heading(page)).to_have_text("Ihre Stimme ist gezählt")
            flag = f"--user-data-dir={tmp_path / 'profile'}"
            children = psutil.Process().children(recursive=True)
            own = [
                one
                for one in children
                if flag in " ".join(one.as_dict(["cmdline"])["cmdline"] or [])
            ]
            own[0].kill()
            psutil.wait_procs(own[:1], timeout=10)

            profile, page = start(teacher.link)
            expect(page.get_by_role("definition").first).to_have_text("1,5")
            assert teacher.close() == [{"n": 1.5, "order": ["a", "b"]}]
            page.reload()
            expect(heading(page)).to_have_text("Diese Umfrage ist geschlossen")
            profile.close()
