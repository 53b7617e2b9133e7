"""The inbox's page, over plain HTTP and under a path prefix, with jobs in other processes."""

import contextlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from askforms import examples, ui
from askforms.opening import open_ask
from askforms.page.session import PageSession
from support.browser import PATIENCE
from support.inbox import BareJob, fill_history, new_id
from support.inbox_pages import PHONE, Job, Visitor, lan_chromium, lan_inbox, variable_of
from support.jobs import until
from support.kernels import kernel_spec
from support.lab import write_json
from support.operating import operate
from support.showing import wait_for_files

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="jobs are paused by a signal")


@pytest.fixture(scope="module")
def lan(playwright):
    with lan_chromium(playwright) as browser:
        yield browser


@pytest.fixture
def inbox():
    with lan_inbox() as inbox:
        yield inbox


@pytest.fixture
def visit(lan):
    """Opens a link in a browser of its own. No page may log an error."""
    visitors = []

    def visit(link, **options):
        visitors.append(Visitor(lan, link, **options))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture
def start(inbox, tmp_path):
    with contextlib.ExitStack() as jobs:
        yield lambda *job: jobs.enter_context(contextlib.closing(Job(inbox, tmp_path, *job)))


TEAM = """
def even(answer):
    return {"epochs": "Epochs must be even"} if answer["epochs"] % 2 else None

@meanwhile
def train():
    items = [ui.text("name"), ui.number("epochs", maximum=50)]
    answer = ask(items, title="Train it", agent="trainer", check=even, timeout=3000)
    tell(dict(answer), answer.by)

input()
meanwhile(lambda: tell(ask([ui.text("note")], title="Ship it", to=["ana", "ben"]).by))
input()
try:
    ask([ui.text("salary")], title="Only for Ben", to=["ben"])
except Declined as declined:
    tell(declined.reason)
"""


def test_two_people_sign_in_answer_and_look_back(inbox, visit, start):
    job = start(TEAM)
    fill_history(inbox.data, 60)
    links = {name: inbox.invite(name) for name in ("Ana", "Ben")}
    ben = visit(links["Ben"], color_scheme="dark")
    assert not ben.page.evaluate("isSecureContext")
    expect(ben.row("Train it")).to_contain_text(re.compile(r"trainer · train\.py on .*min.* left"))

    # The link of a notice, followed by somebody who is not signed in.
    address = inbox.url + "ask/" + ben.row("Train it").get_attribute("href").split("/")[-1]
    ana = visit(address)
    page, keys = ana.page, ana.page.keyboard
    for pasted, said in [(inbox.variable, "is for jobs"), (links["Ana"][:-1], "does not work")]:
        page.get_by_label("Your link").fill(pasted)
        keys.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text(said)
    assert ana.faults() == []
    page.get_by_label("Your link").fill(links["Ana"])
    keys.press("Enter")
    expect(page).to_have_title("(1) Train it · askforms inbox")
    assert page.url == address

    # By keyboard alone, while another ask arrives.
    for key in ("Tab", "Enter", "Tab", *"ad"):
        keys.press(key)
    place = ana.row("Train it").bounding_box()
    job.go()
    expect(ana.row("Ship it")).to_contain_text("For you or ben")
    expect(page).to_have_title(re.compile(r"^\(2\) "))
    assert ana.row("Train it").bounding_box() == place
    for key in ("a", "Tab", *"51", "Enter"):
        keys.press(key)
    problems = ana.form.locator(".summary").get_by_role("link")
    expect(problems).to_have_text(["Epochs must be 50 or less"])
    ana.form.get_by_label("Epochs").fill("7")
    keys.press("Enter")
    expect(problems).to_have_text(["Epochs must be even"])
    assert ana.faults() == []
    expect(ben.open("Train it").get_by_label("Name")).to_have_value("ada")
    ben.form.get_by_label("Name").focus()
    ana.form.get_by_label("Epochs").fill("8")
    keys.press("Enter")
    expect(ana.outcome).to_have_text("The job has your answer.")
    assert job.told() == [{"name": "ada", "epochs": 8}, "Ana"]
    expect(ana.receipt).to_contain_text("ada")

    # It closes for the other person too, and its row stays where it was.
    expect(ben.outcome).to_have_text("Ana answered this.")
    expect(ben.row("Train it")).to_contain_text("Answered by Ana")
    assert (ana.row("Train it").bounding_box(), ben.faults()) == (place, [])
    keys.press("Tab")
    expect(ana.pane.get_by_role("link", name="Next Ship it")).to_be_focused()
    keys.press("Enter")
    expect(ana.rows).to_have_count(1)
    ana.form.get_by_label("Note").fill("Looks good")
    ana.press("Submit")
    assert job.told() == ["Ana"]
    expect(ana.pane).to_contain_text("Nothing else is waiting")
    expect(page).to_have_title("Ship it · askforms inbox")

    job.go()
    ben.open("Only for Ben")
    for elsewhere in (ben.page.url, f"{inbox.url}ask/{new_id()}"):
        page.goto(elsewhere)
        expect(ana.pane).to_contain_text("There is no such ask for you")
    ben.press("Decline")
    ben.form.get_by_label("Reason for declining").fill("Not mine")
    ben.press("Decline")
    assert job.told() == ["Not mine"]
    expect(page.get_by_role("heading", name="Nothing is waiting")).to_be_visible()

    ana.follow("History")
    expect(ana.rows).to_have_count(50)
    ana.press("Show older")
    expect(ana.rows).to_have_count(62)
    page.get_by_role("searchbox").fill("looks good")
    expect(ana.rows).to_have_text([re.compile("Ship it.*Answered by Ana")])
    ana.rows.click()
    page.reload()
    expect(ana.receipt).to_contain_text("Looks good")
    assert ana.faults() == []
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("looks good")
    assert page.url == f"{inbox.url}history?q=looks+good"

    inbox.revoke("Ben")
    expect(ben.page.get_by_role("heading", level=1)).to_have_text("Your link was revoked")
    other_tab = ana.context.new_page()
    other_tab.goto(inbox.url)
    other_tab.get_by_role("button", name="Ana").click()
    other_tab.get_by_role("button", name="Sign out").click()
    for tab in (other_tab, page):
        expect(tab.get_by_role("heading", level=1)).to_have_text("Sign in to the inbox")


PATIENT = """
meanwhile(lambda: ask([ui.text("name")], title="Wer prüft?", locale="de"))
items = [ui.text("note"), ui.text("region"), ui.text("password", secret=True)]
tell(dict(ask(items, title="Deploy it", check=lambda answer: tell("checked"))))
"""


def test_a_phone_loses_nothing_while_the_inbox_the_browser_and_the_job_go(inbox, visit, start):
    job = start(PATIENT)
    first = visit(inbox.link, **PHONE)
    expect(first.rows).to_have_count(2)
    assert first.faults() == []
    form = first.open("Deploy it")
    expect(first.rows.first).to_be_hidden()
    expect(form.get_by_label("Note")).to_have_css("font-size", "16px")
    assert form.get_by_role("button", name="Submit").bounding_box()["height"] >= 44
    assert first.faults() == []

    inbox.kill()
    expect(first.status).to_have_text("Reconnecting…")
    expect(form.get_by_role("alert")).to_contain_text("The inbox cannot be reached")
    form.get_by_label("Password", exact=True).fill("hunter2")
    form.get_by_label("Note").fill("typed offline")
    first.page.go_back()
    expect(first.row("Deploy it")).to_be_focused()
    expect(first.open("Deploy it").get_by_label("Password", exact=True)).to_have_value("hunter2")
    first.page.wait_for_function("() => Object.values(localStorage).join().includes('offline')")
    assert "hunter2" not in first.stored()

    # A browser that is killed gets no last event, and leaves just what it had stored.
    address, profile = first.page.url, first.context.storage_state()
    first.context.close()
    job.process.send_signal(signal.SIGSTOP)
    inbox.start()
    phone = visit(address, storage_state=profile, **PHONE)
    form = phone.form
    expect(form.get_by_label("Note")).to_have_value("typed offline")
    expect(form.get_by_role("alert")).to_contain_text("The job is not connected")
    form.get_by_label("Region").fill("eu-west")
    until(lambda: phone.stored() and "eu-west" in str(phone.sent))  # the call lets events in
    phone.page.wait_for_function("() => !localStorage.length")
    laptop = visit(inbox.link)
    expect(laptop.open("Deploy it").get_by_label("Region")).to_have_value("eu-west")
    expect(laptop.form.get_by_label("Note")).to_have_value("typed offline")

    form.get_by_label("Password", exact=True).fill("hunter3")
    phone.press("Submit")
    expect(form.get_by_role("alert")).to_contain_text("Your answer is not confirmed yet")
    phone.follow("Waiting")
    expect(phone.row("Deploy it")).to_contain_text("Sending…")
    job.process.send_signal(signal.SIGCONT)
    assert job.told() == ["checked"]
    assert job.told() == [{"note": "typed offline", "region": "eu-west", "password": "hunter3"}]
    expect(phone.row("Deploy it")).to_contain_text("Answered")
    expect(laptop.receipt).to_contain_text("eu-west")
    assert "hunter" not in laptop.page.content() + laptop.receipt.inner_html() + phone.stored()

    expect(phone.open("Wer prüft?").get_by_role("button", name="Absenden")).to_be_visible()
    job.process.kill()
    expect(phone.form.get_by_role("alert")).to_contain_text("Der Job hat die Verbindung getrennt")
    expect(phone.pane).to_contain_text("Der Job ist wohl abgebrochen")
    expect(laptop.row("Wer prüft?")).to_contain_text("Job seems dead")
    phone.press("Aus dem Posteingang entfernen")
    expect(phone.outcome).to_contain_text("Die Anfrage wurde entfernt")
    expect(laptop.page).to_have_title("Deploy it · askforms inbox")


WIDGETS = """
from pathlib import Path
tell(dict(ask([
    ui.markdown(r"The loss is $\\frac{1}{n}$."),
    ui.pdf(Path("report.pdf")),
    ui.media(Path("chime.wav")),
    ui.image(Path("trap.svg")),
    ui.code(Path("trap.html")),
    ui.code_edit("query", "SELECT 1", lang="sql"),
    ui.table_edit("rows", [{"dock": "Ferry"}]),
    ui.upload("photo"),
], title="Everything")))

cities = {"fr": ["Paris", "Lyon"], "de": ["Bonn", "Ulm"]}
city = ui.live(lambda values: [ui.select("city", cities[values["country"]])])
steps = {"Where": [ui.select("country", list(cities), default="fr"), city], "Why": ui.text("why")}
tell(dict(ask([ui.steps(steps)], title="Wizard", locale="ar")))
"""
RUNS = "<script>localStorage.ran = 1</script>"
TRAPS = {
    "trap.svg": f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{RUNS}</svg>',
    "trap.html": f"<!doctype html>{RUNS}",
}


def test_heavy_widgets_and_changing_forms_work_under_the_policy_with_no_code_from_the_job(
    inbox, visit, start, tmp_path
):
    examples.make_files(tmp_path)
    for name, text in TRAPS.items():
        (tmp_path / name).write_text(text)
    job = start(WIDGETS)
    person = visit(inbox.link)
    page, form = person.page, person.open("Everything")
    wait_for_files(form)
    expect(form.locator("mfrac")).to_be_visible()
    assert form.locator(".prose").get_attribute("tabindex") is None, (
        "A fraction is no cause to scroll."
    )
    expect(form.locator(".pdf-page").first).to_contain_text("Harbour bikes")
    page.wait_for_function("one => one.duration > 1", arg=form.locator("audio").element_handle())
    with page.expect_download() as download:
        person.press("Download trap.html")
    assert download.value.path().read_text() == TRAPS["trap.html"]
    with page.context.expect_page() as opened:
        form.get_by_role("link", name="Open trap.svg").click()
    expect(opened.value.locator("svg > *")).to_have_attribute("href", re.compile("^data:"))
    opened.value.close()

    operate(form)
    expect(form.locator(".placeholder, .why, [role=alert]")).to_have_count(0)
    person.press("Submit")
    [answer] = job.told()
    assert (answer["query"], answer["rows"]) == ("SELECT 17", [{"dock": "7"}])
    assert Path(answer["photo"]["path"]).name == "a.png"
    expect(person.receipt).to_contain_text("a.png")
    assert "ran" not in person.stored()

    expect(person.open("Wizard")).to_have_css("direction", "rtl")
    for choice in ("de", "Ulm"):
        form.get_by_role("radio", name=choice, exact=True).check()
    onwards = form.locator(".form-foot .primary")
    onwards.click()
    form.get_by_role("textbox", name="Why").fill("The minster")
    onwards.click()
    person.press("إرسال")
    assert job.told() == [{"country": "de", "city": "Ulm", "why": "The minster"}]
    asked = {one.get("name", one["kind"]) for one in person.sent}
    assert {"file", "chunk"} <= asked and not {"module", "part"} & asked


HOSTILE = (
    "<b id=title>kept</b><img src=x onerror='localStorage.ran = 1'><style>* {display: none}</style>"
    "<a href='javascript:localStorage.ran = 1'>link</a><form action=signout><input name=a></form>"
    "<meta http-equiv=refresh content='0; /'><iframe src=/></iframe>"
    "<i style='color: red; position: fixed; inset: 0'>red</i>"
    "<img src='data:image/svg+xml;base64,'>"  # as a receipt has a small drawing
)


def test_what_a_job_sends_is_not_trusted_and_breaks_only_its_own_ask(inbox, visit, tmp_path):
    def post(title, items, change):
        session = PageSession(open_ask(items, title=title, root=tmp_path))
        snapshot = session.snapshot()
        change(snapshot["view"])
        job.post(ask := new_id(), session, snapshot=snapshot)
        job.expect("posted", ask=ask)

    def replacing(old, new):
        return lambda view: view.update(items=view["items"].replace(old, new))

    (tmp_path / "trap.svg").write_text(TRAPS["trap.svg"])
    inbox.clients.append(job := BareJob(inbox.direct, inbox.key))
    post("No items", [ui.text("a")], lambda view: view.update(items="[null]"))
    post("No widget", [ui.text("a")], replacing('"text"', '"../inbox"'))
    locale = {"tag": "en", "dir": "ltr", "decimal": ".", "words": {"There is a problem": 5}}
    post("Fails late", [ui.text("a")], lambda view: view.update(locale=locale))
    post("<i>Mime</i>", [ui.image(tmp_path / "trap.svg")], replacing("svg+xml", "svg+xml;a=b"))
    post("Markup", [ui.markdown("plain"), ui.text("a")], lambda view: None)
    person = visit(inbox.link)
    page = person.page

    person.row("No items").click()
    expect(person.pane).to_contain_text("This ask cannot be shown")
    expect(person.open("No widget")).to_contain_text("could not be drawn")
    person.open("Fails late")
    person.press("Submit")
    job.step("submit")
    expect(person.pane).to_contain_text("This ask cannot be shown")
    form = person.open("<i>Mime</i>")
    job.step("file")
    with page.context.expect_page() as opened:
        form.get_by_role("link", name="Open trap.svg").click()
    expect(opened.value.locator("pre")).to_have_text(TRAPS["trap.svg"])
    opened.value.close()

    # The inbox cleans HTML too, so this is put in past it.
    def relay(socket):
        server = socket.connect_to_server()
        server.on_message(lambda frame: socket.send(frame.replace("<p>plain</p>", HOSTILE)))

    page.route_web_socket(re.compile("/ws/page"), relay)
    page.goto(inbox.url)
    assert person.open("Markup").locator(".prose").inner_html().strip() == (
        '<b>kept</b><img><a>link</a><i style="color: red">red</i>'
        '<img src="data:image/svg+xml;base64,">'
    )
    assert "ran" not in person.stored()
    # Even to parse such markup, in order to clean it, makes the policy speak.
    person.errors = [error for error in person.errors if "Content Security Policy" not in error]


BOTH = """import os, unittest.mock
from askforms import ask, ui
with unittest.mock.patch.dict(os.environ, ASKFORMS_INBOX={!r}):
    answers = [ask([ui.text("name")], title=title) for title in ("First", "Second")]
given = [(answer["name"], answer.by) for answer in answers]"""


def test_papermill_waits_for_the_inbox_and_jupyterlab_shows_its_ask_in_both_places(
    inbox, visit, nb, tmp_path
):
    spec = tmp_path / "kernels/under-test/kernel.json"
    write_json(spec, kernel_spec())
    source = "import askforms; print(askforms.confirm('Publish the report?'))"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    notebook.metadata.kernelspec = {"name": "under-test", "display_name": "", "language": "python"}
    nbformat.write(notebook, tmp_path / "in.ipynb")
    variables = {"ASKFORMS_INBOX": variable_of(inbox), "JUPYTER_DATA_DIR": str(tmp_path)}
    command = [sys.executable, "-m", "papermill", "in.ipynb", "out.ipynb"]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | variables) as papermill:
        try:
            ana = visit(inbox.invite("Ana"))
            ana.open("Publish the report?").get_by_role("radio", name="Yes").check()
            ana.press("Submit")
            assert papermill.wait(PATIENCE) == 0
        finally:
            papermill.terminate()
    [cell] = nbformat.read(tmp_path / "out.ipynb", as_version=4).cells
    assert cell.outputs[-1].text == "True\n"

    nb.start(BOTH.format(variable_of(inbox)))
    nb.form("First").get_by_label("Name").fill("from the notebook")
    expect(ana.open("First").get_by_label("Name")).to_have_value("from the notebook")
    ana.press("Submit")
    expect(nb.panel.locator(".askforms-receipt")).to_contain_text("from the notebook")
    ana.open("Second").get_by_label("Name").fill("from the inbox")
    expect(nb.form("Second").get_by_label("Name")).to_have_value("from the inbox")
    nb.form("Second").get_by_role("button", name="Submit").click()
    expect(ana.outcome).to_have_text("This was answered where the job runs.")
    nb.wait_done()
    assert nb.evaluate("given") == "[('from the notebook', 'Ana'), ('from the inbox', None)]"
    assert nb.errors == []
