// One filling-in of the form. Its draft stays in this tab, and Python hears only the vote.
import type { Change, Channel, Snapshot, ToPage, ToPython } from "../../form/channel.ts";
import type { Store } from "../../form/store.ts";
import { createStore } from "../mount.tsx";
import { rewordings } from "./wording.ts";

/** A draft is only a convenience, so a browser that keeps none can still vote. */
function inTab<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

export const keptChanges = (): Change[] =>
  inTab((storage) => JSON.parse(storage.getItem(location.pathname)!)) ?? [];

export class Ballot {
  readonly store: Store;

  #listeners: ((message: ToPage, buffers: DataView[]) => void)[] = [];
  #gapListeners: (() => void)[] = [];
  #changes = new Map<string, Change>();

  constructor(snapshot: Snapshot, send: (message: ToPython) => void, cancel: () => void) {
    const channel: Channel = {
      send: (message) => {
        if (message.kind === "sync") this.#keep(message.id, message.changes);
        else if (message.kind === "dismiss") queueMicrotask(cancel);
        else send(message);
      },
      listen: (listener) => void this.#listeners.push(listener),
      onGap: (listener) => void this.#gapListeners.push(listener),
    };
    this.store = createStore(snapshot, channel);
    Object.assign(this.store.t.words, rewordings(this.store.t));
    this.store.draft.adopt({ seen: 0, changes: keptChanges() });
  }

  hear(message: ToPage, buffers: DataView[] = []) {
    for (const listener of this.#listeners) listener(message, buffers);
  }

  /** Messages may have been lost. */
  gap() {
    for (const listener of this.#gapListeners) listener();
  }

  discard() {
    this.store.stop();
    inTab((storage) => storage.removeItem(location.pathname));
  }

  #keep(id: number, changes: Change[]) {
    for (const change of changes) this.#changes.set(JSON.stringify(change.path), change);
    const kept = JSON.stringify([...this.#changes.values()]);
    inTab((storage) => storage.setItem(location.pathname, kept));
    this.hear({ kind: "draft", id, since: 0, version: 0, changes: [] });
  }
}
