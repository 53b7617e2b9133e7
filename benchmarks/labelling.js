// More stopwatches for `bench`, of a labelling run and its peer.
Object.assign(window.bench, {
  // `textPainted` becomes the milliseconds from the next `type` of event until `text` is painted.
  expectText(panel, text, type) {
    this.textPainted = new Promise((done) => {
      addEventListener(type, async (event) => {
        const root = this.root(panel);
        do await this.frame();
        while (!root.textContent.includes(text) && performance.now() - event.timeStamp < 60_000);
        done(await this.afterPaint() - event.timeStamp);
      }, { capture: true, once: true });
    });
  },

  // Label as fast as items come, until `total` have been shown and labelled.
  async labelUpTo(panel, total) {
    const stage = this.root(panel).querySelector(".labelling-stage");
    for (; !(stage.dataset.position >= total); await this.afterPaint()) {
      if (!stage.dataset.position) await this.frame();
      else stage.dispatchEvent(new KeyboardEvent("keydown", { key: "1", bubbles: true }));
    }
  },
});
