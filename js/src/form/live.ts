// The parts of a form that Python makes again whenever a value above them changes.
import { batch, signal } from "@preact/signals";
import type { Revision, Snapshot, ToPython } from "./channel.ts";
import type { Draft } from "./draft.ts";
import type { Fields } from "./fields.ts";
import type { Files, FileView } from "./files.ts";
import { type Item, type View, walk } from "./protocol.ts";
import type { Requests } from "./requests.ts";

/** A result that took longer is not shown if the values have moved on. Quicker ones keep up. */
const SLOW = 300;

const filesOf = (items: Item[]) =>
  walk(items).flatMap((item) => (item as { file?: FileView }).file ?? []);
const indexes = (items: Item[]) => filesOf(items).map(({ index }) => index);

interface Store {
  view: View;
  fields: Fields;
  draft: Draft;
  files: Files;
  modules: Snapshot["modules"];
}

export class Live {
  /** The number of the revision that is shown. */
  number = 0;
  /** While Python is asked: the first field that has changed, or `true` for any. */
  readonly busy = signal<Item | boolean>(false);

  #parts = signal<Record<string, Item[]>>({});
  #reads = new Set<string>();
  /** By field, as JSON: the values that the revision is known to follow. */
  #followed?: Map<string, string>;
  #following?: Promise<void>;

  constructor(private store: Store, private requests: Requests<ToPython>, first: Snapshot["live"]) {
    this.#bind(store.view.items);
    this.#take(first!, this.#parsed(first!));
    this.busy.value = first!.busy;
  }

  /** Resolves once the parts follow the values. With `anew`, Python is asked in any case. */
  follow(anew?: boolean): Promise<void> {
    if (anew) this.#followed = undefined;
    // What is entered in a part must be with Python by the time that the part changes.
    if (this.busy.peek()) queueMicrotask(() => this.store.draft.live[0] && this.store.draft.sync());
    return this.#following ??= this.#exchange();
  }

  /** One request at a time, so the pace is that of the round trip. */
  async #exchange() {
    const { fields, draft, view } = this.store;
    await 0; // for the edit that is being made
    try {
      let hasAsked = false;
      for (;;) {
        const [values, texts] = this.#values(), before = this.#followed, began = Date.now();
        const changed = fields.all.find(({ item: { field } }) =>
          before?.get(field) !== texts.get(field)
        );
        if (before && !changed) break;
        if (before) this.busy.value = changed!.item;
        this.#followed = texts;
        const { revision, behind } = await this.requests.request<
          { revision: Revision; behind: boolean }
        >({
          kind: "revise",
          revision: this.number,
          values,
          changes: draft.live,
          ...draft.origin(),
        });
        if (behind) {
          await draft.catchUp();
          this.#followed = undefined;
        } else if (Date.now() - began > SLOW && `${[...this.#values()[1]]}` !== `${[...texts]}`) {
          this.#followed = undefined;
        } else if (revision.number > this.number) await this.#show(revision, view.items);
        hasAsked = true;
      }
      // The link is free now. A sync just before the next request would cost that one 40 ms, since
      // Jupyter's server leaves Nagle's algorithm on.
      if (hasAsked) draft.sync();
    } catch {
      // The form has ended.
    }
    this.#following = undefined;
    this.busy.value = false;
  }

  #values(): [Record<string, unknown>, Map<string, string>] {
    const given = this.store.fields.answer(this.#reads).map(([{ field }, v]) =>
      [field, v] as const
    );
    return [
      Object.fromEntries(given),
      new Map(given.map(([name, v]) => [name, JSON.stringify(v)])),
    ];
  }

  async #show(revision: Revision, items: Item[]) {
    const { store } = this, { files, draft } = store;
    const parts = this.#parsed(revision), before = indexes(items);
    // So that a plot changes together with the text beside it.
    await files.preload(filesOf(Object.values(parts).flat()));
    batch(() => {
      Object.assign(store.modules, revision.modules);
      this.#take(revision, parts);
      store.fields.revise(
        items,
        revision,
        (name) => draft.edited.get(name)! > revision.clocks[name],
      );
    });
    const kept = indexes(items);
    files.forget((index) => before.includes(index) && !kept.includes(index));
    draft.rewind(revision.version);
  }

  /** An item that has not changed is the very one that was drawn, so nothing redraws it. */
  #parsed({ parts }: Revision): Record<string, Item[]> {
    const old = new Map(walk(this.store.view.items).map((item) => [item.stamp, item]));
    const reuse = (item: Item): Item =>
      item.parts
        ? { ...item, parts: item.parts.map((part) => part.map(reuse)) }
        : old.get(item.stamp) ?? item;
    return Object.fromEntries(
      Object.entries(parts).map(([key, text]) => [
        key,
        text ? this.#bind(JSON.parse(text).map(reuse)) : this.#parts.peek()[key],
      ]),
    );
  }

  #take({ number, reads }: Revision, parts: Record<string, Item[]>) {
    this.number = number;
    this.#reads = new Set(reads);
    this.#parts.value = parts;
  }

  /** Whoever walks a slot finds its present items, and hears when they change. */
  #bind(items: Item[]): Item[] {
    for (const item of walk(items)) {
      if (!item.live) continue;
      Object.defineProperty(item, "parts", { get: () => [this.#parts.value[item.id] ?? []] });
    }
    return items;
  }
}
