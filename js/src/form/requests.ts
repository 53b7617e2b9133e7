// Request and response, over a channel that may lose either.
//
// Silence usually means a busy kernel, and a request may be megabytes long. So a request is not
// repeated on a timer. A small `hello` is sent after it instead: if Python answers that and not
// the request, the request or its response was lost.
import { computed, signal } from "@preact/signals";
import type { Channel } from "./channel.ts";

const FIRST_PROBE = 1000;
const PATIENCE = 4000;

/** Random, since every page that shows the widget hears every response. */
export const newId = () => 1 + Math.floor(Math.random() * 2 ** 48);

interface Open {
  message: object;
  /** The last id that had been given out when it was last sent. */
  sent: number;
  wanted(): boolean;
  end(response: object | Error): void;
}

export class Requests<Out extends object> {
  /** Whether a request has gone unanswered for a while. */
  readonly late = computed(() => this.#overdue.value > 0);

  #id = newId();
  #open = new Map<number, Open>();
  #probes = new Set<number>();
  #overdue = signal(0);
  #timer?: ReturnType<typeof setTimeout>;
  #since = 0;
  #stopped = false;

  constructor(private channel: Channel<Out, { id?: number | null }>) {
    channel.listen((message, buffers) => {
      const id = message.id!;
      this.#open.get(id)?.end({ ...message, buffers });
      if (!this.#probes.delete(id)) return;
      for (const [own, open] of this.#open) {
        if (open.sent >= id) continue;
        if (open.wanted()) this.#send(own, open);
        else open.end(new Error("The request was withdrawn."));
      }
    });
    channel.onGap(() => this.probe());
  }

  /** Ask until Python answers. It rejects with Python's `error`, or if the request turns out to be
   * lost and is no longer `wanted`. */
  request<T>(message: Out, wanted = () => true): Promise<T & { buffers: DataView[] }> {
    return new Promise((resolve, reject) => {
      if (this.#stopped) throw new Error("The form has ended.");
      const id = ++this.#id;
      let overdue = 0;
      const timer = setTimeout(() => this.#overdue.value += overdue = 1, PATIENCE);
      const end = (response: object) => {
        clearTimeout(timer);
        this.#open.delete(id);
        this.#overdue.value -= overdue;
        if (!this.#open.size) this.#rest();
        if (response instanceof Error) reject(response);
        else if ("error" in response) reject(new Error(`${response.error}`));
        else resolve(response as T & { buffers: DataView[] });
      };
      const open = { message, sent: id, wanted, end };
      this.#open.set(id, open);
      // A request that follows a long silence must not inherit its long pauses.
      if (!this.#timer || Date.now() - this.#since > PATIENCE) this.#probeLater(true);
      this.#send(id, open);
    });
  }

  /** Find out now whether anything was lost. */
  probe() {
    if (this.#open.size) this.#probe(true);
  }

  stop() {
    this.#stopped = true;
    for (const open of this.#open.values()) open.end(new Error("The form has ended."));
  }

  #send(id: number, open: Open) {
    open.sent = this.#id;
    this.channel.send({ ...open.message as Out, id });
  }

  #probe(afresh: boolean) {
    const id = ++this.#id;
    this.#probes.add(id);
    this.#probeLater(afresh);
    this.channel.send({ kind: "hello", id });
  }

  /** The pauses grow with the silence, so that a day of it takes about fifty probes. */
  #probeLater(afresh: boolean) {
    if (afresh) this.#since = Date.now();
    clearTimeout(this.#timer);
    const pause = Math.max(FIRST_PROBE, (Date.now() - this.#since) / 4);
    this.#timer = setTimeout(() => this.#probe(false), pause);
  }

  #rest() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#probes.clear();
  }
}
