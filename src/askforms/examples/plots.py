"""The examples' pictures and report. They bypass pyplot, so that a notebook does not show them."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import imsave
from matplotlib.patches import Circle, Rectangle

BLUE, ORANGE, GREY = "#2563a8", "#d9730d", "#8793a1"
DEGREES = (1, 3, 5, 8, 12, 20)


def save_plots(folder: Path) -> None:
    for degree in DEGREES:
        _fit(degree).savefig(folder / f"fit-{degree}.png")

    forecast = Figure(figsize=(8, 3), dpi=130, layout="tight")
    _draw_forecast(forecast.subplots())
    forecast.savefig(folder / "forecast.png")
    metadata = {"Title": "The week ahead", "CreationDate": None}
    _report().savefig(folder / "report.pdf", metadata=metadata)

    _dock().savefig(folder / "dock.png", dpi=100)

    depth = _harbour()
    noise = np.random.default_rng(1).normal(0, 0.16, depth.shape)
    for name, picture in {"raw": depth + noise, "denoised": np.round(depth * 9) / 9}.items():
        imsave(folder / f"harbour-{name}.png", picture, cmap="YlGnBu", vmin=-0.2, vmax=1.4)


def _demand(hour: Any) -> Any:
    """Rentals at an hour of a working day: two rush hours and a bump at lunch."""
    peaks = ((8, 1.5, 62), (13, 2.2, 22), (17.5, 1.9, 70))
    return 6 + sum(height * np.exp(-(((hour - at) / width) ** 2)) for at, width, height in peaks)


def _tidy(axes: Axes) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(GREY)
    axes.tick_params(color=GREY, labelcolor="#44505e")


def _fit(degree: int) -> Figure:
    hours, smooth = np.linspace(0, 24, 37), np.linspace(0, 24, 300)
    seen = np.abs(_demand(hours) + np.random.default_rng(4).normal(0, 5, hours.size))
    figure = Figure(figsize=(4, 3), dpi=130, layout="tight")
    axes = figure.subplots()
    axes.scatter(hours, seen, s=16, color=GREY)
    axes.plot(smooth, np.polynomial.Chebyshev.fit(hours, seen, degree)(smooth), color=BLUE, lw=2.5)
    axes.set(ylim=(-10, 90), xticks=range(0, 25, 6), yticks=range(0, 81, 40))
    _tidy(axes)
    return figure


def _draw_forecast(axes: Axes) -> None:
    days = np.linspace(0, 7, 7 * 48, endpoint=False)
    hour = days % 1 * 24
    rentals = np.where(days < 5, _demand(hour), 6 + 44 * np.exp(-(((hour - 14) / 4) ** 2)))
    rentals *= 1 - 0.45 * np.exp(-(((days - 2.6) / 0.4) ** 2))
    spread = 0.12 + 0.03 * days
    axes.fill_between(days, rentals * (1 - spread), rentals * (1 + spread), color="#cfe0f3")
    axes.plot(days, rentals, color=BLUE)
    axes.text(2.5, 62, "Rain", color=ORANGE, ha="center", weight="bold")
    axes.set_xticks(np.arange(7) + 0.5, ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"])
    axes.set(xlim=(0, 7), ylim=(0, 100), ylabel="Rentals per hour")
    _tidy(axes)


def _report() -> Figure:
    page = Figure(figsize=(8.27, 5.83))
    page.text(0.09, 0.88, "Harbour bikes: the week ahead", size=20, weight="bold")
    page.text(0.09, 0.81, "Rain on Wednesday will cut rentals by about a third.", size=12)
    _draw_forecast(page.add_axes((0.11, 0.12, 0.81, 0.6)))
    return page


def _harbour() -> Any:
    """A depth map: a winding channel and two basins."""
    y, x = np.mgrid[0:1:320j, 0:2.4:768j]
    channel = np.exp(-(((y - 0.5 - 0.22 * np.sin(3.2 * x)) / 0.2) ** 2))
    basins = sum(np.exp(-((x - a) ** 2 + (y - b) ** 2) / 0.05) for a, b in ((0.5, 0.2), (1.5, 0.8)))
    return channel * (0.55 + 0.25 * x) + 0.7 * basins


def _dock() -> Figure:
    """Two bicycles, a sign and a person, in 640 by 360 pixels."""
    figure = Figure(figsize=(6.4, 3.6), facecolor="#dcebf7")
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, 640), ylim=(360, 0))
    axes.set_axis_off()
    axes.add_patch(Rectangle((0, 170), 640, 90, color="#9cc3de"))
    axes.add_patch(Rectangle((0, 260), 640, 100, color="#d8d2c6"))
    for left, colour in ((40, BLUE), (240, ORANGE)):
        for hub in (32, 128):
            axes.add_patch(Circle((left + hub, 266), 30, fill=False, color="#2b333c", lw=3))
        frame = np.array([(54, 206), (74, 266), (32, 266), (59, 220), (114, 218), (74, 266)])
        for x, y in (frame.T, ((128, 110, 122), (266, 202, 200)), ((46, 64), (205, 205))):
            axes.plot(np.add(x, left), y, color=colour, lw=3)
    axes.plot((450, 450), (120, 296), color=GREY, lw=4, zorder=1)
    axes.add_patch(Rectangle((424, 76), 52, 52, color=BLUE))
    axes.text(450, 104, "P", color="white", size=26, weight="bold", ha="center", va="center")
    axes.add_patch(Circle((540, 146), 15, color="#b9825a"))
    axes.plot((526, 540, 554), (294, 226, 294), color="#2b333c", lw=8)
    axes.plot((518, 532, 548, 562), (224, 172, 172, 224), color="#2f7d5b", lw=6)
    axes.add_patch(Rectangle((528, 168), 24, 62, color="#2f7d5b", zorder=3))
    return figure
