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
  /** What a reader should know, such as the encoding that its text was read in. */
  notice?: string;
}

/** What Python makes of a file for the page: UTF-8, a small copy, or one that a browser draws. */
export type Rendition = "text" | "thumbnail" | "picture" | "screen" | "upright";

export interface ChunkRequest {
  index: number;
  offset: number;
  length: number;
  rendition?: Rendition;
}

export interface Progress {
  /** From 0 to 1. */
  done: number;
  /** The kernel has not replied for a while: it may be running another cell. */
  stalled?: boolean;
  blob?: Blob;
  error?: string;
}

/** `bytes` is the size of the whole rendition. */
type Fetch = (request: ChunkRequest) => Promise<{ chunk: BlobPart; bytes?: number }>;

class Transfer {
  readonly progress = signal<Progress>({ done: 0 });
  readonly parts: Blob[] = [];
  users = 0;
  asked = 0;
  received = 0;
  /** Of a rendition, it is not known before the first chunk. */
  bytes: number;

  constructor(readonly key: string, readonly file: FileView, readonly rendition?: Rendition) {
    this.bytes = rendition ? 1 : file.bytes!;
    if (!this.bytes) this.progress.value = { done: 1, blob: new Blob() };
  }
}

export class Files {
  /** In the order last used. */
  #transfers = new Map<string, Transfer>();
  #busy = 0;

  constructor(private fetch: Fetch, private chunk = 2 ** 20) {}

  /** Follow a file's progress until the returned function is called. */
  watch(file: FileView, listener: (progress: Progress) => void, rendition?: Rendition): () => void {
    const key = `${file.index} ${rendition}`;
    let transfer = this.#transfers.get(key);
    if (!transfer || transfer.progress.peek().error) transfer = new Transfer(key, file, rendition);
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

  /** Resolves once those of the files that are plots are here, or have failed. */
  preload(files: FileView[]): Promise<unknown> {
    const plots = files.filter(({ mime, bytes }) => mime === "image/png" && bytes! < this.chunk);
    return Promise.all(
      plots.slice(0, 8).map(async (file) => {
        let unwatch;
        await new Promise((done) =>
          unwatch = this.watch(file, ({ blob, error }) => (blob || error) && done(0), "picture")
        );
        unwatch!();
      }),
    );
  }

  /** Let go of the files that `gone` picks, which Python no longer has. */
  forget(gone: (index?: number) => boolean) {
    for (const { key, file } of this.#transfers.values()) {
      if (gone(file.index)) this.#transfers.delete(key);
    }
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
    this.#transfers.delete(transfer.key);
    this.#transfers.set(transfer.key, transfer);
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
    const { progress, parts, file, rendition } = transfer;
    const offset = transfer.asked;
    transfer.asked += this.chunk;
    this.#busy++;
    try {
      const request = { index: file.index!, offset, length: this.chunk };
      const { chunk, bytes } = await this.fetch(rendition ? { ...request, rendition } : request);
      transfer.bytes = bytes ?? transfer.bytes;
      const part = parts[offset / this.chunk] = new Blob([chunk]);
      transfer.received += part.size;
      const done = transfer.bytes ? transfer.received / transfer.bytes : 1;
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
    for (const { key, users, received } of [...this.#transfers.values()].reverse()) {
      if (!users && (spare += received) > SPARE_BYTES) this.#transfers.delete(key);
    }
  }
}
