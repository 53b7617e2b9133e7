// Keeps this page's fields in step with Python's draft, and through it with other pages.
import type { Change, Origin, Path, Snapshot, ToPage, ToPython } from "./channel.ts";
import type { Fields } from "./fields.ts";
import { newId, type Requests } from "./requests.ts";

const PAUSE = 250;
/** Well under the 10 MiB at which Jupyter drops a message. A larger value travels alone. */
const BATCH_BYTES = 2 ** 20;

export const bytesOf = (value: unknown) => new TextEncoder().encode(JSON.stringify(value)).length;
const keyOf = (change: Change) => JSON.stringify(change.path);

/** The changes that Python had not confirmed when a page went away, and what they were made on. */
export interface Unsent {
  seen: number;
  changes: Change[];
}

export class Draft {
  #page = newId();
  /** The version of Python's draft that the fields show, apart from `#unsent`. */
  #seen: number;
  #clock: number;
  #behind = false;
  #unsent = new Map<string, Change>();
  /** By field, the `at` of this page's last edit. */
  readonly edited = new Map<string, number>();
  #tooLong = new WeakSet<Change>();
  #timer?: ReturnType<typeof setTimeout>;
  #syncing?: Promise<void>;

  constructor(
    { version, clock, view }: Snapshot,
    private requests: Requests<ToPython>,
    private fields: Fields,
    private limit = view.limit,
  ) {
    this.#seen = version;
    this.#clock = clock;
  }

  /** Who acts, and when. Later than all that this page has seen, whatever the computers' clocks. */
  origin(): Origin {
    const at = this.#clock = Math.max(Date.now(), this.#clock + 1);
    return { page: this.#page, at, seen: this.#seen };
  }

  /** Note an edit, which is sent after a pause. */
  record(values: [Path, unknown][]) {
    const { at } = this.origin();
    for (const [path, value] of values) {
      const change = { path, value, at, of: this.#since(path) };
      this.edited.set(path[0], at);
      this.#unsent.set(keyOf(change), change);
    }
    this.#timer ??= setTimeout(() => this.sync(), PAUSE);
  }

  /** Resolves once Python has every edit, and the page every change that it knows of. */
  sync(): Promise<void> {
    this.stop();
    return this.#syncing ??= this.#exchange();
  }

  /** Fetch what has changed, unless the page has seen that `version`. */
  catchUp(version = Infinity): Promise<void> | undefined {
    if (version <= this.#seen) return;
    this.#behind = true;
    return this.sync();
  }

  /** Hear again what has changed since `version`, for fields that the page did not have then. */
  rewind(version: number) {
    if (version >= this.#seen) return;
    this.#seen = version;
    this.catchUp();
  }

  /** The unsent changes to live fields. */
  get live(): Change[] {
    return this.unsent.changes.filter(({ of }) => of);
  }

  hear({ since, version, changes }: ToPage & { kind: "draft" }) {
    if (version <= this.#seen) return;
    if (since > this.#seen) return void this.catchUp();
    this.#seen = version;
    this.fields.apply(changes.filter((change) => {
      this.#clock = Math.max(this.#clock, change.at);
      const key = keyOf(change);
      if (change.at < (this.#unsent.get(key)?.at ?? 0)) return false;
      this.#unsent.delete(key);
      return change.page !== this.#page;
    }));
  }

  get unsent(): Unsent {
    return { seen: this.#seen, changes: [...this.#unsent.values()] };
  }

  /** Take over from a page that went away. Python then says whether any value has a newer one. */
  adopt({ seen, changes }: Unsent) {
    changes = changes.filter(({ path, of }) => of === this.#since(path));
    if (!changes.length) return;
    for (const change of changes) {
      this.#unsent.set(keyOf(change), change);
      this.#clock = Math.max(this.#clock, change.at);
    }
    this.#seen = Math.min(seen, this.#seen);
    this.fields.apply(changes);
    this.sync();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #since([name]: Path): number | undefined {
    return this.fields.named(name)?.item.since;
  }

  async #exchange() {
    await 0; // so that `#syncing` is set before it is cleared
    try {
      for (let changes; (changes = this.#batch()).length || this.#behind;) {
        this.#behind = false;
        await this.requests.request({ kind: "sync", page: this.#page, seen: this.#seen, changes });
        for (const change of changes) {
          if (this.#unsent.get(keyOf(change)) === change) this.#unsent.delete(keyOf(change));
        }
      }
    } catch {
      // The form has ended.
    }
    this.#syncing = undefined;
  }

  #batch(): Change[] {
    const batch = [];
    let total = 0;
    for (const change of this.#unsent.values()) {
      if (this.#tooLong.has(change)) continue;
      const bytes = bytesOf(change);
      if (bytes > this.limit.bytes) {
        this.#tooLong.add(change);
        this.fields.named(change.path[0])!.warning.value = this.fields.t(
          "This is over {size}, so it can be neither sent nor kept after a reload",
          { size: this.limit.text },
        );
      } else if ((total += bytes) < BATCH_BYTES || !batch.length) batch.push(change);
      else break;
    }
    return batch;
  }
}
