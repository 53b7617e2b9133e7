import shlex

import plotly.graph_objects as go
import plotly.io
import pytest
from PIL import Image

from askforms import DataError, choose, ui
from support.browser import FLAGS, installed_chromium
from support.seeing import viewing


@pytest.fixture
def figures():
    return [go.Figure(go.Scatter(y=[1, n]), {"title": f"Fit {n}"}) for n in (1, 2)]


@pytest.mark.parametrize("suffix", [".tif", ".TIFF", ".bmp"])
def test_any_image_file_among_pictures_leaves_them_a_gallery(tmp_path, suffix):
    paths = [tmp_path / "a.png", tmp_path / f"b{suffix}"]
    for path in paths:
        Image.new("RGB", (4, 4)).save(path)
    with viewing(lambda item: item["tiles"][1]["id"]) as viewer:
        assert choose("Which?", [*paths, Image.new("L", (4, 4))]) is paths[1]
    assert not any("problem" in tile["file"] for tile in viewer.item["tiles"])


def test_plotly_figures_are_a_gallery(figures, tmp_path, monkeypatch, browser):
    (script := tmp_path / "none.js").touch()  # Kaleido would fetch MathJax from the network.
    monkeypatch.setattr(plotly.io.defaults, "mathjax", script.as_uri())
    command = shlex.join([installed_chromium() or browser.browser_type.executable_path, *FLAGS])
    (quiet := tmp_path / "chromium").write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    quiet.chmod(0o755)
    monkeypatch.setenv("BROWSER_PATH", str(quiet))
    with viewing(lambda item: item["tiles"][1]["id"]) as viewer:
        assert choose("Best?", figures) is figures[1]
    tiles = viewer.item["tiles"]
    assert [(t["caption"], t["file"]["mime"]) for t in tiles] == [
        ("Fit 1", "image/png"),
        ("Fit 2", "image/png"),
    ]


def test_plotly_figures_that_cannot_be_exported_say_what_that_takes(figures, monkeypatch):
    monkeypatch.setattr("plotly.io._kaleido.kaleido_available", lambda: False)
    with viewing(lambda item: "Fit 2"), pytest.warns(UserWarning, match="as a list.*kaleido"):
        assert choose("Best?", figures) is figures[1]
    with pytest.raises(DataError, match=r"ui\.image\(…\): image could not be exported.*kaleido"):
        ui.image(figures[0])
