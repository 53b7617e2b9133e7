// All that the page knows of the inbox.
import { signal } from "@preact/signals";
import type { Connection } from "./connection.ts";
import { History } from "./history.ts";
import { KeptEdits } from "./kept-edits.ts";
import { OpenAsk } from "./open-ask.ts";
import type { FromInbox } from "./protocol.ts";
import { Waiting } from "./waiting.ts";

export class Inbox {
  readonly waiting: Waiting;
  readonly history: History;
  /** Who is signed in. The link that the inbox prints has no name. */
  readonly name = signal<string | null>(null);
  /** Whether the inbox has been upgraded since this page was loaded. */
  readonly upgraded = signal(false);
  /** By id: the ask that is shown, and any that are still busy. */
  readonly asks = signal(new Map<string, OpenAsk>());

  #kept: KeptEdits;
  /** Tells the other tabs of a sign-out, since their sockets would stay open. */
  #tabs: BroadcastChannel;

  constructor(readonly root: string, readonly connection: Connection) {
    this.waiting = new Waiting(connection);
    this.history = new History(connection);
    this.#kept = new KeptEdits(root);
    this.#tabs = new BroadcastChannel(`askforms:inbox:${root}`);
    this.#tabs.onmessage = () => this.#leave();
    connection.listen((message, buffers) => this.#hear(message, buffers));
    connection.state.subscribe((state) => state === "revoked" && this.#forget());
  }

  /** Have that ask open, or none, and close the others that can be. */
  turnTo(id: string | null) {
    const asks = new Map(this.asks.peek());
    for (const ask of asks.values()) {
      if (ask.id === id || ask.busy) continue;
      ask.close();
      asks.delete(ask.id);
    }
    if (id && !asks.has(id)) asks.set(id, new OpenAsk(id, this.connection, this.#kept));
    this.asks.value = asks;
  }

  /** Store all that is not confirmed. Whether the page could now close with no loss. */
  keep(): boolean {
    return [...this.asks.peek().values()].map((ask) => ask.keep()).every(Boolean);
  }

  /** Whether it worked. If so the page loads anew, which leaves nothing in its memory. */
  async signOut(): Promise<boolean> {
    const response = await fetch(`${this.root}signout`, { method: "POST" }).catch(() => {});
    if (!response?.ok) return false;
    this.#tabs.postMessage("signed-out");
    this.#leave();
    return true;
  }

  #leave() {
    this.#forget();
    location.replace(this.root);
  }

  #forget() {
    for (const ask of this.asks.peek().values()) ask.close();
    this.#kept.forget();
  }

  #hear(message: FromInbox, buffers: DataView[]) {
    const asks = this.asks.peek();
    if (message.type === "message") asks.get(message.ask)?.hear(message.message, buffers);
    if (message.type === "opened") asks.get(message.ask)?.opened(message);
    if (message.type === "changed") {
      for (const row of message.rows) {
        asks.get(row.id)?.changed(row);
      }
    }
    if (message.type === "welcome") {
      // Somebody else has signed in, from another tab.
      if (this.waiting.loaded.peek() && message.name !== this.name.peek()) return location.reload();
      this.name.value = message.name;
      this.upgraded.value = !import.meta.url.includes(`/${message.build}/`);
      for (const ask of asks.values()) ask.request();
    }
  }
}
