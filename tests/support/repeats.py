"""Forms with lists of entries."""

from askforms import ui

OSLO, ROME = {"city": "Oslo", "nights": 2}, {"city": "Rome", "nights": 3}
NO_DATA = {"type": "object", "properties": {}}


def stops(default=(OSLO, ROME), **options):
    items = [ui.text("city"), ui.number("nights", integer=True, minimum=1, default=1)]
    return ui.repeat("stops", items, default=list(default), entry_label="Stop", **options)


def tree(**options):
    items = [ui.text("name"), ui.repeat("kids", like="node")]
    return ui.repeat("nodes", items, anchor="node", entry_label="Node", **options)


def chain(levels):
    nodes = []
    for _ in range(levels):
        nodes = [{"name": "n", "kids": nodes}]
    return nodes


def servers():
    """A definition, since only a form file or a model can start with a secret."""
    items = [ui.text("host"), ui.text("key", secret=True)]
    form = ui.form([ui.repeat("servers", items, entry_label="Server")], title="Servers")[
        0
    ].to_dict()
    start = [{"host": "a", "key": "first-secret"}, {"host": "b", "key": "second-secret"}]
    form["answer"]["properties"]["servers"]["default"] = start
    return form
