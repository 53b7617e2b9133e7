// One person in two tabs of a form with live parts, on a bad connection.
// tests/live/test_lossy_channel.py runs this.
import { deepStrictEqual as equal, ok } from "node:assert";
import { isDeepStrictEqual as same } from "node:util";
import type { Snapshot } from "../../src/form/channel.ts";
import { walk } from "../../src/form/protocol.ts";
import { Store } from "../../src/form/store.ts";
import type { ChoiceItem } from "../../src/kit/choices/choices.tsx";
import { Clock, seeded } from "./clock.ts";
import { Link, Network, python } from "./network.ts";

const LONG = 600_000;

/** What is on a page. A city goes by its position, and `echo` is a display of the two choices. */
interface Shown {
  country?: string;
  city?: string;
  note?: string;
  echo?: string;
}

const oneOf = <T>(options: T[]) => options[Math.floor(Math.random() * options.length)];
const echoOf = ({ country, city }: Shown) => `${country} ${city ?? "nowhere"}`;

class Page {
  readonly link: Link;
  readonly store: Store;

  constructor(network: Network, snapshot: Snapshot) {
    this.store = new Store(snapshot, this.link = new Link(network), () => ({}));
  }

  get isOpen() {
    return this.store.status.peek() === "open";
  }

  field(name: string) {
    return this.store.fields.all.find(({ item }) => item.field === name);
  }

  choices(name: string) {
    return (this.field(name)?.item as ChoiceItem | undefined)?.choices ?? [];
  }

  shown(): Shown {
    const [country, city, note] = ["country", "city", "note"]
      .map((name) => this.field(name)?.value.peek() as string);
    const { text: echo } = walk(this.store.view.items).at(-1) as { text?: string };
    const picked = this.choices("city").find(({ value }) => value === city);
    ok(city === undefined || picked, "a pick is among the choices");
    return { country, city: picked?.label, note, echo };
  }
}

async function play(seed: number, clock: Clock): Promise<string> {
  const network = new Network(), snapshots: Snapshot[] = [python("open", seed)];
  const pages = [0, 1].map(() => new Page(network, snapshots[0]));
  const picked = new Set<string | undefined>([undefined]), submitted: Shown[] = [];
  let note: string | undefined;

  function pick(page: Page, name: string) {
    const choice = oneOf(page.choices(name));
    if (choice) page.field(name)!.set(choice.value);
    if (choice && name === "city") picked.add(choice.label);
  }
  function submit(page: Page) {
    submitted.push(page.shown());
    page.store.submit(() => {});
  }
  function reload(index: number) {
    const { store, link } = pages[index], unsent = structuredClone(store.draft.unsent);
    store.stop();
    network.links.delete(link);
    snapshots.push(python("snapshot"));
    pages[index] = new Page(network, oneOf(snapshots.slice(-2)));
    pages[index].store.draft.adopt(unsent);
  }
  async function calmDown() {
    network.faults = { loss: 0, repeat: 0, delay: 0 };
    for (const { link } of pages) link.down = false;
    await clock.pass(LONG);
    for (const { store } of pages.filter(({ isOpen }) => isOpen)) {
      equal([store.awaiting.peek(), store.live!.busy.peek()], ["no", false], "no page hangs");
    }
    for (const { link } of pages) link.reconnect();
    await clock.pass(LONG);
  }

  network.faults = { loss: Math.random() * 0.5, repeat: Math.random() * 0.4, delay: Math.random() };
  for (let left = 5 + Math.random() * 25; left > 0; left--) {
    const index = oneOf([0, 1]), page = pages[index], dice = Math.random();
    if (!page.isOpen) continue;
    if (dice < 0.25) pick(page, "country");
    else if (dice < 0.55) pick(page, "city");
    else if (dice < 0.7) page.field("note")!.set(note = `note ${left}`);
    else if (dice < 0.8) submit(page);
    else if (dice < 0.86) page.link.down = !page.link.down;
    else if (dice < 0.93) page.link.reconnect();
    else reload(index);
    await clock.pass(oneOf([10, 10, 100, 400, 3000]));
  }
  await calmDown();
  const early = !pages[0].isOpen;
  if (!early) {
    const shown = pages[0].shown();
    equal(pages[1].shown(), shown, "both pages show the same");
    equal(shown.echo, echoOf(shown), "the display follows the values");
    equal(shown.note, note, "typed text is kept");
    ok(picked.has(shown.city), "no city is shown as picked that never was");
    const page = oneOf(pages);
    pick(page, "city");
    await clock.pass(1000);
    submit(page);
    await calmDown();
  }
  const answer = python<Shown | null>("answer");
  ok(answer && picked.has(answer.city), "the city was picked");
  const expected = { note: undefined, ...answer, echo: echoOf(answer) };
  ok(submitted.some((shown) => same(shown, expected)), "the answer is what a page showed");
  return early ? "ended amid the faults" : "ended after them";
}

const [first, count] = Deno.args.map(Number);
for (let seed = first; seed < first + count; seed++) {
  using clock = new Clock(seeded(seed));
  await play(seed, clock).then(
    (ending) => python("passed", ending),
    ({ message, actual, expected }) => python("failed", { seed, message, actual, expected }),
  );
}
