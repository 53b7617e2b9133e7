// The asks that wait, oldest first. A new one comes at the end, and one that has ended keeps its
// place until `sweep`, so that no row moves under a finger.
import { computed, signal } from "@preact/signals";
import type { Connection } from "./connection.ts";
import type { Row } from "./protocol.ts";

/** As many as the inbox sends at a time. */
const STEP = 50;

export const isOpen = (row: Row) => row.status === "open";

export class Waiting {
  /** How many wait for this person, fetched or not. */
  readonly total = signal(0);
  readonly loaded = signal(false);
  readonly rows = computed(() => {
    let room = this.#wanted.value;
    return this.#known.value.filter((row) => isOpen(row) ? room-- > 0 : room >= 0);
  });

  #known = signal<Row[]>([]);
  /** How many open rows to show. */
  #wanted = signal(STEP);
  /** Where the rows that have not been fetched start. */
  #next: number | null = null;
  #fetching?: Promise<void>;

  constructor(private connection: Pick<Connection, "listen" | "query">) {
    connection.listen((message) => {
      if ("total" in message) this.total.value = message.total;
      if (message.type === "welcome") this.#fetch(true);
      if (message.type === "changed") this.#change(message.rows);
    });
  }

  showMore() {
    this.#wanted.value += STEP;
    this.#topUp();
  }

  /** Take out the rows that have ended, but for that one. */
  sweep(kept?: string) {
    const left = this.#known.peek().filter((row) => isOpen(row) || row.id === kept);
    if (left.length < this.#known.peek().length) this.#known.value = left;
  }

  /** What to answer first, or once `row` is done: the next whose job is there, if any is. */
  after(row?: Row): Row | undefined {
    const open = this.#known.value.filter((other) => isOpen(other) && other.id !== row?.id);
    const inTurn = [...open.filter(({ n }) => row && n > row.n), ...open];
    return inTurn.find(({ job }) => job === "here") ?? inTurn[0];
  }

  #change(rows: Row[]) {
    const known = new Set(this.#known.peek().map(({ id }) => id));
    const fetchedUpTo = this.#next ?? Infinity;
    this.#merge(rows.filter((row) => known.has(row.id) || (isOpen(row) && row.n <= fetchedUpTo)));
    this.#topUp();
  }

  #merge(rows: Row[], known = this.#known.peek()) {
    const byId = new Map([...known, ...rows].map((row) => [row.id, row]));
    this.#known.value = [...byId.values()].sort((one, other) => one.n - other.n);
  }

  #lacksRows(): boolean {
    const fetched = this.#known.peek().filter((row) => isOpen(row) && row.n <= this.#next!);
    return this.#next !== null && fetched.length < this.#wanted.peek();
  }

  #topUp() {
    if (!this.#fetching && this.#lacksRows()) this.#fetch(false);
  }

  #fetch(afresh: boolean) {
    const own = this.#fetching = this.#fetchFrom(afresh ? undefined : this.#next!).finally(() => {
      if (this.#fetching === own) this.#fetching = undefined;
    });
  }

  async #fetchFrom(after?: number): Promise<void> {
    const part = await this.connection.query({ type: "list", after });
    if (!part) return;
    const covers = ({ n }: Row) => n > (after ?? -1) && n <= (part.next ?? Infinity);
    // Those that the inbox still lists are put back by the merge.
    const known = this.#known.peek().map((row): Row =>
      isOpen(row) && covers(row) ? { ...row, status: "gone" } : row
    );
    this.#next = part.next;
    this.#merge(part.rows, known);
    this.loaded.value = true;
    if (this.#lacksRows()) return await this.#fetchFrom(part.next!);
    // From before a reconnect, so they may have ended. They are fetched again when wanted.
    this.#merge([], this.#known.peek().filter(({ n }) => n <= (part.next ?? Infinity)));
  }
}
