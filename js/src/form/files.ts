// Fetches snapshots from Python by index. The page pulls a few chunks at a time, so that
// Jupyter's message limits are never near and a Submit never waits behind more than those few.
import { signal } from "@preact/signals";

/** Requests under way at once. */
const LANES = 3;
/** How much is kept of files that nothing shows any more. */
const SPARE_BYTES = 128 * 2 ** 20;

export interface FileView {
  name: string;
  /** Left out, with `mime`, `bytes` and `size`, where there is no snapshot. */
  index?: number;
  mime?: string;
  bytes?: number;
  size?: string;
  /** Why the widget cannot show this file. */
  problem?: string;
}

export interface Progress {
  /** From 0 to 1. */
  done: number;
  /** The kernel has not replied for a while: it may be running another cell. */
  stalled?: boolean;
  blob?: Blob;
  error?: string;
}

type Fetch = (index: number, offset: number, length: number) => Promise<BlobPart>;

class Transfer {
  readonly progress = signal<Progress>({ done: 0 });
  readonly parts: Blob[] = [];
  users = 0;
  asked = 0;
  received = 0;
  constructor(readonly index: number, readonly bytes: number) {}
}

export class Files {
  /** In the order last used. */
  #transfers = new Map<number, Transfer>();
  #busy = 0;

  constructor(private fetch: Fetch, private chunk = 2 ** 20) {}

  /** Follow a file's progress until the returned function is called. */
  watch({ index, bytes }: FileView, listener: (progress: Progress) => void): () => void {
    let transfer = this.#transfers.get(index!);
    if (!transfer || transfer.progress.peek().error) transfer = new Transfer(index!, bytes!);
    transfer.users++;
    this.#toBack(transfer);
    const unsubscribe = transfer.progress.subscribe(listener);
    this.#pump();
    return () => {
      unsubscribe();
      transfer.users--;
      this.#trim();
    };
  }

  /** Say of every unfinished file that Python has not replied for a while. */
  stall() {
    for (const { progress } of this.#transfers.values()) {
      if (!progress.peek().blob) progress.value = { ...progress.peek(), stalled: true };
    }
  }

  clear() {
    this.#transfers.clear();
  }

  #toBack(transfer: Transfer) {
    this.#transfers.delete(transfer.index);
    this.#transfers.set(transfer.index, transfer);
  }

  /** Files take turns, so a picture does not wait for a video. */
  #pump() {
    for (const transfer of this.#transfers.values()) {
      if (this.#busy === LANES) return;
      if (transfer.users && transfer.asked < transfer.bytes) {
        this.#toBack(transfer);
        this.#pull(transfer);
      }
    }
  }

  async #pull(transfer: Transfer) {
    const { progress, parts, bytes } = transfer;
    const offset = transfer.asked;
    transfer.asked += this.chunk;
    this.#busy++;
    try {
      const chunk = await this.fetch(transfer.index, offset, this.chunk);
      const part = parts[offset / this.chunk] = new Blob([chunk]);
      transfer.received += part.size;
      const done = transfer.received / bytes;
      const blob = done === 1 ? new Blob(parts, { type: "application/octet-stream" }) : undefined;
      if (!progress.peek().error) progress.value = { done, blob };
    } catch (error) {
      transfer.asked = Infinity;
      progress.value = { done: 0, error: (error as Error).message };
    }
    this.#busy--;
    this.#pump();
  }

  #trim() {
    let spare = 0;
    for (const { index, users, received } of [...this.#transfers.values()].reverse()) {
      if (!users && (spare += received) > SPARE_BYTES) this.#transfers.delete(index);
    }
  }
}
