// Stopwatches that run inside the JupyterLab page. `panel` is the notebook; its last cell is used.
window.bench = {
  frame: () => new Promise(requestAnimationFrame),

  // A task queued from an animation frame runs once that frame has been painted.
  afterPaint: () => new Promise((done) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => done(performance.now());
    channel.port2.postMessage(0);
  }),

  // Where the cell's newest widget draws: a shadow root if it has one.
  root(panel) {
    const output = panel.content.widgets.at(-1).outputArea.node;
    return [...output.getElementsByClassName("askforms")].at(-1)?.shadowRoot ?? output;
  },

  // Milliseconds from running the cell until `count` elements match `selector` and are painted.
  async draw(panel, source, selector, count) {
    const cell = panel.content.widgets.at(-1);
    panel.content.activeCellIndex = panel.content.widgets.length - 1;
    cell.model.sharedModel.setSource(source);
    await new Promise((done) => setTimeout(done, 300));
    const start = performance.now();
    jupyterapp.commands.execute("notebook:run-cell");
    do {
      await this.frame();
      if (performance.now() - start > 120_000) throw new Error(`never drawn: ${source}`);
    } while (this.root(panel).querySelectorAll(selector).length < count);
    return await this.afterPaint() - start;
  },

  // Collect the milliseconds from each key press, or other event, to the next paint.
  watchKeys(type = "keydown") {
    const times = this.keyTimes = [];
    this.watcher?.abort();
    this.watcher = new AbortController();
    addEventListener(type, async (event) => {
      await this.frame();
      times.push(await this.afterPaint() - event.timeStamp);
    }, { capture: true, signal: this.watcher.signal });
  },

  // Press the open form's Submit button as soon as there is one. Returns the time of day.
  async submit(panel) {
    for (const start = performance.now();; await this.frame()) {
      if (performance.now() - start > 120_000) throw new Error("no Submit button was drawn");
      const buttons = [...this.root(panel).querySelectorAll("button:not([data-pressed])")];
      const button = buttons.find((each) => each.textContent.trim() === "Submit");
      if (!button) continue;
      button.dataset.pressed = "";
      const now = performance.timeOrigin + performance.now();
      button.click();
      return now;
    }
  },
};
