"""Forms with `ui.live` parts: a series of revisions, each of which is an ordinary ask."""
