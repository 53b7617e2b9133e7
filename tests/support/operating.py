"""Change any input by mouse and keys, knowing only the kinds of control that it draws."""

from playwright.sync_api import expect

from support.showing import png

TEXT = "input:is([type=text], [type=password], :not([type])), textarea, [contenteditable=true]"
IDS = "all => all.map(field => field.id)"
LONGEST_LINE = """element => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
  let longest = walker.nextNode();
  for (let node; node = walker.nextNode();) if (node.length > longest.length) longest = node;
  range.selectNodeContents(longest);
  return [...range.getClientRects()].sort((a, b) => b.width - a.width)[0].toJSON();
}"""


def _drag(control, start, end, find_box=None):
    """Press and move between two points, given as shares of the control's box or of another."""
    control.scroll_into_view_if_needed()
    box, mouse = control.bounding_box(), control.page.mouse
    if find_box:
        own = control.evaluate("element => element.getBoundingClientRect().toJSON()")
        part = control.evaluate(find_box)
        box = part | {axis: box[axis] + part[axis] - own[axis] for axis in "xy"}
    start, end = (
        (round(box["x"] + x * box["width"]), round(box["y"] + y * box["height"]))
        for x, y in (start, end)
    )
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=4)
    mouse.up()


def _tick(controls):
    """The second radio of each group, or else the last box."""
    groups = controls.evaluate_all("all => all.map(one => one.type === 'radio' ? one.name : '')")
    for at in [groups.index(group) + 1 for group in dict.fromkeys(groups) if group] or [-1]:
        controls.nth(at).click()


def _type(controls):
    box, keys = controls.first, controls.page.keyboard
    box.click()
    keys.press("ControlOrMeta+a" if box.get_attribute("inputmode") else "End")
    keys.type("7")


def _press(*keys):
    def press(controls):
        controls.first.focus()
        for key in keys:
            controls.page.keyboard.press(key)

    return press


def _edit_cell(cells):
    cells.first.click(force=True)  # through the text box that lies over the current cell
    cells.page.keyboard.type("7")
    cells.page.keyboard.press("Enter")


def _drop_down(boxes):
    boxes.first.click()
    boxes.first.locator("..").get_by_role("option").first.click()


def _upload(controls):
    wants_image = "image" in (controls.first.get_attribute("accept") or "image")
    name, kind, content = (
        ("a.png", "image/png", png(40)) if wants_image else ("a.txt", "text/plain", b"a")
    )
    controls.first.set_input_files({"name": name, "mimeType": kind, "buffer": content})


#: A field is operated by the first of these that it shows.
GESTURES = {
    "input[type=file]": _upload,
    "[role=grid] [role=gridcell]": _edit_cell,
    "[role=application] img": lambda found: _drag(found.first, (0.03, 0.03), (0.15, 0.2)),
    "[role=application]": lambda found: _drag(found.first, (0.2, 0.5), (0.8, 0.5), LONGEST_LINE),
    "[role=listitem] button:has-text('Reject')": lambda found: found.last.click(),
    "input[type=checkbox], input[type=radio]": _tick,
    "input[type=range]": lambda found: _drag(found.first, (0.5, 0.5), (0.85, 0.5)),
    "input[type=date], input[type=datetime-local]": _press(*"0304"),
    "select": _press("ArrowDown"),
    "[role=combobox]": _drop_down,
    "ol > li:has([aria-label^='Move'])": lambda found: _drag(found.first, (0.3, 0.5), (0.3, 2.5)),
    TEXT: _type,
}


def operate(form):
    """Change each input of `form`, in each of its tabs and steps."""
    innermost = form.locator(".field[id]:not(:has(.field[id])):visible")
    done = set()

    def change_what_shows():
        # From the last, since an input can hide those below it, or show more.
        while left := [name for name in innermost.evaluate_all(IDS) if name not in done]:
            done.add(left[-1])
            _operate_field(form.locator(f"[id='{left[-1]}']"))

    for tab in form.get_by_role("tab").all() or [None]:
        if tab is not None:
            tab.click()
        change_what_shows()
    while form.locator(".steps:not([data-last])").count():
        heading = form.locator(".steps-heading").text_content()
        form.get_by_role("button", name="Next").click()
        expect(form.locator(".steps-heading")).not_to_have_text(heading)
        change_what_shows()


def _operate_field(field):
    for selector, gesture in GESTURES.items():
        if (controls := field.locator(selector).filter(visible=True)).count():
            return gesture(controls)
    raise AssertionError(f"GESTURES has none for these controls:\n{field.aria_snapshot()}")
