"""A marimo app that shows its data editor on the benchmark's frame while a box is ticked."""

import marimo

app = marimo.App()


@app.cell
def _():
    import marimo as mo

    from benchmarks import workloads

    frame = workloads.frame(10_000)
    shown = mo.ui.checkbox(label="Show")
    mo.output.replace(shown)
    return frame, mo, shown


@app.cell
def _(frame, mo, shown):
    grid = mo.ui.data_editor(frame) if shown.value else mo.md("Hidden")
    mo.output.replace(grid)
