"""Point at words of a text and pixels of a picture, in a form with spans or boxes."""

import ast

#: Finds words by what is drawn, and knows nothing of the widget's own offsets.
EDGES = """(box, words) => {
  const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT), units = [];
  for (let node; node = walker.nextNode();)
    for (let at = 0; at < node.length; at++) units.push([node, at]);
  const start = box.textContent.lastIndexOf(words);
  if (start < 0) throw new Error(`${words} is not drawn`);
  const rect = ([node, at]) => {
    const range = new Range();
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    return range.getBoundingClientRect();
  };
  const [first, last] = [rect(units[start]), rect(units[start + words.length - 1])];
  return [[first.left + 1, first.top + 8], [last.right - 1, last.top + 8]];
}"""


def edges(text, words):
    """The points just inside both ends of the last `words` that the text draws."""
    return text.evaluate(EDGES, words)


def middle(element):
    box = element.evaluate("element => element.getBoundingClientRect().toJSON()")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def on_picture(form, size, *points):
    """Where pixels of the upright original are in the window."""
    box = form.get_by_role("img").first.bounding_box()
    return [
        (box["x"] + x / size[0] * box["width"], box["y"] + y / size[1] * box["height"])
        for x, y in points
    ]


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def swipe(page, *fingers):
    """Real touches. Each finger is a start and an end, and one that stays where it is taps."""
    session = page.context.new_cdp_session(page)
    for step in range(7):
        points = [
            {"id": n, "x": x + (to_x - x) * step / 6, "y": y + (to_y - y) * step / 6}
            for n, ((x, y), (to_x, to_y)) in enumerate(fingers)
        ]
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


def show(nb, item):
    """Ask for the field `marks`. Returns the form, and its text or its picture."""
    nb.start(f"from askforms import ask, ui\nanswer = ask([{item}])")
    surface = nb.form().get_by_role("application")
    surface.wait_for()
    if "ui.boxes" in item:
        surface.get_by_role("img").wait_for()
    return nb.form(), surface


def submit(nb):
    nb.form().get_by_role("button", name="Submit").click()
    nb.wait_done()
    return ast.literal_eval(nb.evaluate("answer.get('marks')"))
