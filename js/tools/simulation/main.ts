// One person in two tabs, on a bad connection. tests/page/test_lossy_channel.py runs this.
import { deepStrictEqual as equal, ok } from "node:assert";
import { isDeepStrictEqual as same } from "node:util";
import type { Change, Snapshot } from "../../src/form/channel.ts";
import { Clock, seeded } from "./clock.ts";
import { Network, python } from "./network.ts";
import { type Content, contentOf, Page, ROWS, VERDICTS } from "./page.ts";

const LONG = 600_000;
const CALM = { loss: 0, repeat: 0, delay: 0 };

type Outcome = { status: string; draft: Content; answer: Content | null };

const oneOf = <T>(options: T[]) => options[Math.floor(Math.random() * options.length)];

class Run {
  network = new Network();
  snapshots: Snapshot[];
  pages: Page[];
  /** The last value entered in each place, by either page. */
  expected: Content;
  start: Content;
  /** Every text that was typed, in order, and whether it has reached Python. */
  texts: { place: string; value: string; arrived?: true }[] = [];
  /** What the page showed at each press of Submit. */
  submitted: Content[] = [];
  /** The pages that wait for the file. */
  downloading = new Set<Page>();

  constructor(seed: number, private clock: Clock) {
    this.snapshots = [python("open", seed)];
    this.pages = [0, 1].map(() => new Page(this.network, this.snapshots[0]));
    this.start = this.pages[0].shown();
    this.expected = { ...this.start };
    this.network.onDelivery = ({ changes = [] }, said) => {
      if (!said.some(({ kind }) => kind === "draft")) return;
      for (const text of this.texts) {
        if ((changes as Change[]).some(({ value }) => value === text.value)) text.arrived = true;
      }
    };
  }

  async play(): Promise<string> {
    const faults = { loss: Math.random() * 0.6, repeat: Math.random() * 0.4, delay: Math.random() };
    this.network.faults = faults;
    for (let left = 5 + Math.random() * 30; left > 0; left--) {
      this.act(oneOf([0, 1]));
      await this.clock.pass(oneOf([10, 10, 100, 400, 3000]));
    }
    await this.calmDown();
    const early = python<Outcome>("outcome").status !== "open";
    if (!early) {
      equal(this.drafted(), this.expected, "Python has all that was typed");
      await this.reconnect();
      for (const page of this.pages) equal(page.shown(), this.expected, "both pages show it");
      this.network.faults = faults;
      await this.finish(oneOf(this.pages));
    }
    await this.judge(early);
    return early ? "ended amid the faults" : "ended after them";
  }

  act(index: number) {
    const page = this.pages[index], dice = Math.random();
    if (page.store.status.peek() !== "open") return;
    if (dice < 0.66) this.edit(page);
    else if (dice < 0.76) this.submit(page);
    else if (dice < 0.77) page.store.decline("No", () => {});
    else if (dice < 0.83) page.link.down = !page.link.down;
    else if (dice < 0.88) page.link.reconnect();
    else if (dice < 0.92) this.download(page);
    else if (dice < 0.95) page.enter("token", "hunter2");
    else this.reload(index);
  }

  edit(page: Page) {
    const row = oneOf(ROWS), count = this.texts.length + 1, shown = page.shown();
    const [place, value] = oneOf<[string, unknown]>([
      ["name", `name ${count}`],
      ["why", oneOf([`why ${count}`, `bad ${count}`, undefined])],
      ["rate", oneOf([`${count}`, `${count}.5`, `${count}e`])],
      ["day", oneOf(["2027-03-01", { typed: `0${count}` }, undefined])],
      ["order", [row, ...(shown.order as string[]).filter((id) => id !== row)]],
      [`verdict ${row}`, oneOf([...VERDICTS, undefined])],
      [`note ${row}`, `note ${count}`],
      [`pick ${row}`, !shown[`pick ${row}`] || undefined],
    ]);
    if (!same(shown[place], value)) this.enter(page, place, value);
  }

  enter(page: Page, place: string, value: unknown) {
    page.enter(place, value);
    if (value === undefined) delete this.expected[place];
    else this.expected[place] = value;
    if (/^(name|note)/.test(place)) this.texts.push({ place, value: value as string });
  }

  submit(page: Page) {
    this.submitted.push(page.shown());
    page.store.submit(() => {});
  }

  download(page: Page) {
    this.downloading.add(page);
    const bytes = python<number>("file_size");
    page.store.files.watch({ name: "", index: 0, bytes }, ({ blob }) => {
      if (blob?.size === bytes) this.downloading.delete(page);
    });
  }

  /** A host may hand the new page a snapshot that is no longer the latest. */
  reload(index: number) {
    const { store, link } = this.pages[index];
    const unsent = structuredClone(store.draft.unsent);
    store.stop();
    this.network.links.delete(link);
    this.snapshots.push(python("snapshot"));
    this.pages[index] = new Page(this.network, oneOf(this.snapshots.slice(-2)));
    this.pages[index].store.draft.adopt(unsent);
  }

  /** The faults stop, and nobody tells the pages. */
  async calmDown() {
    this.network.faults = CALM;
    for (const { link } of this.pages) link.down = false;
    await this.clock.pass(LONG);
    for (const page of this.pages.filter(({ store }) => store.status.peek() === "open")) {
      equal(page.store.awaiting.peek(), "no", "no page hangs");
      ok(!this.downloading.has(page), "every file arrives");
    }
  }

  async reconnect() {
    for (const { link } of this.pages) link.reconnect();
    await this.clock.pass(LONG);
  }

  /** Mend what Python would refuse, and press Submit once. */
  async finish(page: Page) {
    const shown = page.shown();
    const mended: Content = { why: "fine", rate: "2", day: "2027-03-01" };
    for (const id of ROWS) if (!shown[`verdict ${id}`]) mended[`verdict ${id}`] = "ask";
    for (const [place, value] of Object.entries(mended)) this.enter(page, place, value);
    page.enter("token", "hunter2");
    await this.clock.pass(oneOf([0, 300]));
    this.submit(page);
    await this.clock.pass(20_000);
    await this.calmDown();
    equal(page.store.status.peek(), "answered", "the page that submitted hears of it");
  }

  async judge(early: boolean) {
    const { status, answer } = python<Outcome>("outcome");
    await this.reconnect();
    for (const { store } of this.pages) equal(store.status.peek(), status, "both pages end");
    if (!answer) return;
    const content = contentOf(answer);
    if (!early) equal(content, this.expected, "the answer has all that was typed");
    ok(this.submitted.some((shown) => same(shown, content)), "the answer is what a page showed");
    for (const [at, { place, arrived }] of this.texts.entries()) {
      const kept = this.texts.slice(at).some(({ value }) => value === content[place]);
      ok(kept || !arrived, `the answer has no older ${place} than Python had heard of`);
    }
  }

  /** Python's draft, with the start of each field that it does not have. */
  drafted(): Content {
    const { draft } = python<Outcome>("outcome");
    const start = Object.entries(this.start)
      .filter(([place]) => !((place.startsWith("verdict") ? "calls" : place) in draft));
    return { ...Object.fromEntries(start), ...contentOf(draft) };
  }
}

const [first, count] = Deno.args.map(Number);
for (let seed = first; seed < first + count; seed++) {
  using clock = new Clock(seeded(seed));
  const run = new Run(seed, clock);
  await run.play().then(
    (ending) => python("passed", ending),
    ({ message, actual, expected }) => python("failed", { seed, message, actual, expected }),
  );
}
