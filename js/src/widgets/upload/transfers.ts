// The files that this page is sending. They outlive the component, which a tab or a `when` may hide.
import { type Signal, signal } from "@preact/signals";
import type { FieldState } from "../../form/fields.ts";
import type { Input } from "../../form/protocol.ts";
import type { Store } from "../../form/store.ts";
import { sendFile, Unreadable } from "./chunks.ts";
import { heldSubmit } from "./held-submit.ts";

export interface UploadItem extends Input {
  /** Endings such as `.csv`, and types such as `image/*`. */
  accept: string[];
  most: number;
  limit: { bytes: number; text: string };
  chunk: number;
}

/** A file in the field's value. It has a `type` once Python has all of it. */
export interface Entry {
  id: string;
  name: string;
  size: number;
  type?: string;
}

/** Where files go. `refuse` tells the person why one did not. */
export interface Target {
  store: Store;
  item: UploadItem;
  field: FieldState<Entry[]>;
  refuse(message: string): void;
}

interface Transfer {
  file: File;
  done: Signal<number>;
  /** Absent once it has ended, or its form has gone. */
  target?: Target;
}

const FILES_AT_ONCE = 3;

/** By id. A finished one stays, for its thumbnail. */
export const transfers = new Map<string, Transfer>();
const queues = new WeakMap<Store, { waiting: string[]; running: number }>();

const entriesOf = ({ field }: Target) => field.value.peek() ?? [];
const put = ({ field }: Target, entries: Entry[]) =>
  field.set(entries.length ? entries : undefined);

export function add(target: Target, files: File[]) {
  const added = files.map((file): Entry => {
    const id = crypto.getRandomValues(new BigUint64Array(2)).join("-");
    transfers.set(id, { file, done: signal(0) });
    return { id, name: file.name, size: file.size };
  });
  // A single file stays until the one that replaces it has arrived, since that may be refused.
  const many = target.item.type === "array";
  const replaced = entriesOf(target).filter(({ id, name, type }) =>
    !type && (!many || (!transfers.has(id) && files.some((file) => file.name === name)))
  );
  remove(target, replaced, added);
  resume(target);
}

/** Cancel these files or take them out, and put any `others` at the end. */
export function remove(target: Target, entries: Entry[], others: Entry[] = []) {
  const ids = new Set(entries.map(({ id }) => id));
  put(target, [...entriesOf(target).filter(({ id }) => !ids.has(id)), ...others]);
  for (const id of ids) {
    transfers.delete(id);
    target.store.request(target.item, "drop", { id }).catch(() => {});
  }
}

/** Send the field's files that are not on their way. A queue of asks draws its form anew. */
export function resume(target: Target) {
  const { store } = target;
  const queue = queues.get(store) ?? { waiting: [], running: 0 };
  queues.set(store, queue);
  for (const { id, type } of entriesOf(target)) {
    const transfer = transfers.get(id);
    if (!transfer || type) continue;
    if (transfer.target?.store !== store) queue.waiting.push(id);
    transfer.target = target;
  }
  async function work() {
    queue.running++;
    const submit = heldSubmit(store);
    const guard = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", guard);
    for (let id; (id = queue.waiting.shift());) await send(id, store, submit.through);
    removeEventListener("beforeunload", guard);
    if (!--queue.running) submit.release();
  }
  while (queue.waiting.length && queue.running < FILES_AT_ONCE) work();
}

/** `unnoticed` makes a change that is no edit of the person's. */
async function send(id: string, store: Store, unnoticed: (change: () => void) => void) {
  const transfer = transfers.get(id);
  const wanted = () => transfers.has(id) && transfer!.target?.store === store;
  if (!transfer || !wanted()) return;
  const { file, done } = transfer;
  const { name, size } = file;
  const listed = () => entriesOf(transfer.target!).filter((entry) => entry.id === id);
  try {
    const arrived = await sendFile(file, {
      chunkBytes: transfer.target!.item.chunk,
      async send(index, data) {
        const chunk = { id, name, size, index, data };
        const response = await store.request(transfer.target!.item, "chunk", chunk);
        return JSON.parse(await new Blob([response]).text());
      },
      onProgress: (share) => done.value = share,
      wanted,
    });
    if (!arrived || !wanted()) return;
    const target = transfer.target!;
    const entry = { id, size, ...arrived };
    unnoticed(() => {
      // Another tab may have written its own list meanwhile, and so left this one out.
      const entries = [...entriesOf(target), ...listed().length ? [] : [entry]];
      if (target.item.type !== "array") remove(target, entries.filter((e) => e.id !== id), []);
      put(
        target,
        target.item.type === "array" ? entries.map((e) => e.id === id ? entry : e) : [entry],
      );
    });
    store.announce(store.t("{name} has been added", { name: entry.name }));
  } catch (error) {
    if (!wanted()) return;
    const target = transfer.target!;
    // If its form has gone, the file waits for the next one that shows this ask.
    if (!store.stopped) {
      remove(target, listed());
      target.refuse(
        error instanceof Unreadable
          ? store.t("“{name}” could not be read. It may have been moved or changed. Add it again", {
            name,
          })
          : (error as Error).message,
      );
    }
  }
  if (store.status.peek() !== "open") transfers.delete(id);
  transfer.target = undefined;
}
