// The asks that have ended and fit a search, newest first.
import { batch, signal } from "@preact/signals";
import type { Connection } from "./connection.ts";
import type { Row } from "./protocol.ts";
import { isOpen } from "./waiting.ts";

export class History {
  /** With the query that found them. */
  readonly found = signal<{ query: string; rows: Row[]; next: number | null } | null>(null);
  /** Whether more may have ended since. They wait to be asked for, as they would move the rest. */
  readonly outdated = signal(false);

  #wanted: string | null = null;
  /** Counts the searches, so that only the latest is shown. */
  #turn = 0;

  constructor(private connection: Pick<Connection, "listen" | "query">) {
    connection.listen((message) => {
      if (message.type === "changed" && !message.rows.every(isOpen)) this.outdated.value = true;
      if (message.type !== "welcome" || this.#wanted === null) return;
      if (this.found.peek()?.query === this.#wanted) this.outdated.value = true;
      else this.search(this.#wanted);
    });
  }

  async search(query: string) {
    const turn = ++this.#turn;
    this.#wanted = query;
    const part = await this.connection.query({ type: "history", query });
    if (!part || turn !== this.#turn) return;
    batch(() => {
      this.found.value = { query, rows: part.rows, next: part.next };
      this.outdated.value = false;
    });
  }

  async showMore() {
    const found = this.found.peek();
    if (!found || found.next === null) return;
    const { query, rows, next: before } = found;
    const part = await this.connection.query({ type: "history", query, before });
    if (!part || this.found.peek() !== found) return;
    this.found.value = { query, rows: [...rows, ...part.rows], next: part.next };
  }
}
