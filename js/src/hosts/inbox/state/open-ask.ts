// One ask that this page has opened: its row, and its form or its receipt. It is the form's channel.
import { batch, computed, effect, signal } from "@preact/signals";
import type { Channel, Snapshot, ToPage } from "../../../form/channel.ts";
import type { Store } from "../../../form/store.ts";
import { ENGLISH } from "../../../form/words.ts";
import { createStore } from "../../mount.tsx";
import { noticesIn, rewordings } from "../wording.ts";
import type { Connection } from "./connection.ts";
import { type KeptEdits, merged } from "./kept-edits.ts";
import type { Opened, Row } from "./protocol.ts";
import { isOpen } from "./waiting.ts";

export type Content =
  | { kind: "loading" | "unknown" | "broken" }
  | { kind: "form"; store: Store }
  | { kind: "ended"; receipt: string | null };

/** How soon after an edit it is written to storage. */
const KEEP_PAUSE = 200;

export class OpenAsk {
  readonly row = signal<Row | null>(null);
  readonly content = signal<Content>({ kind: "loading" });
  /** What became of a submit, for the list to show once the person has turned to another ask. */
  readonly progress = computed(() => {
    const content = this.content.value;
    if (content.kind !== "form") return null;
    const { awaiting, fields } = content.store;
    if (awaiting.value !== "no") return "sending";
    try {
      return fields.problems.value.length || fields.refused.value.length ? "refused" : null;
    } catch {
      return null; // a malformed form, which must not take the list with it
    }
  });
  /** The form's language, once there has been a form. */
  t = ENGLISH;
  /** Whether the person had pressed Submit or Decline, with no reply yet, when the ask ended. */
  wasSending = false;

  #store?: Store;
  #session?: string;
  #listeners: ((message: ToPage, buffers: DataView[]) => void)[] = [];
  #gapListeners: (() => void)[] = [];
  #stops: (() => void)[] = [];
  /** The count of the form's edits when they were last stored, unless some were since confirmed. */
  #keptEdits?: number;

  constructor(readonly id: string, private connection: Connection, private kept: KeptEdits) {
    this.request();
  }

  get hadForm(): boolean {
    return this.#session !== undefined;
  }

  /** Whether closing it would lose something, or hide that an answer was refused. */
  get busy(): boolean {
    const store = this.#store;
    if (!store) return false;
    const held = store.draft.unsent.changes.length + store.fields.secrets().length;
    return held > 0 || !!store.holdSubmit || !!this.progress.peek();
  }

  /** Ask the inbox for it, as each new socket must. */
  request() {
    this.connection.send({ type: "open", ask: this.id });
  }

  /** Take it off the list, since its job has gone. */
  clear() {
    this.connection.send({ type: "clear", ask: this.id });
  }

  close() {
    this.keep();
    this.#show({ kind: "loading" });
    this.connection.send({ type: "close", ask: this.id });
  }

  /** Store the edits that are not confirmed. Whether the page could now close with no loss. */
  keep(): boolean {
    const store = this.#store;
    this.#keptEdits = store?.fields.edits;
    return !store ||
      (this.kept.keep(this.id, store.draft.unsent) && store.awaiting.peek() === "no");
  }

  opened({ row, snapshot, held, receipt }: Opened) {
    batch(() => {
      this.row.value = row;
      if (!row) this.#show({ kind: "unknown" });
      else if (!snapshot) this.#end(receipt ?? null);
      else if (this.#store && snapshot.session === this.#session) this.#gap();
      else this.#guard(() => this.#start(row, snapshot, held));
    });
  }

  changed(row: Row) {
    const before = this.row.peek();
    this.row.value = row;
    // For its receipt; or for its form, if it was cleared and its job has come back.
    if (!before || isOpen(row) !== isOpen(before)) this.request();
    else if (row.job === "here") this.#gap();
  }

  hear(message: ToPage, buffers: DataView[]) {
    this.#guard(() => {
      for (const listener of this.#listeners) listener(message, buffers);
      if (message.kind === "draft") this.#keptEdits = undefined;
    });
  }

  /** The job sent what cannot be drawn. Other asks go on. */
  fail(error: unknown) {
    console.warn("This ask cannot be shown.", error);
    this.keep();
    this.#show({ kind: "broken" });
  }

  #start(row: Row, snapshot: Snapshot, held: Opened["held"]) {
    const { id: ask, connection } = this;
    this.#show({ kind: "loading" });
    const channel: Channel = {
      send: (message) => connection.send({ type: "message", ask, message }),
      listen: (listener) => void this.#listeners.push(listener),
      onGap: (listener) => void this.#gapListeners.push(listener),
    };
    // The snapshot is as old as the job's connection.
    const time_left = row.deadline === null ? null : row.deadline - connection.now();
    const store = createStore({ ...snapshot, time_left }, channel);
    Object.assign(store.t.words, rewordings(store.t));
    [this.#store, this.#session, this.t] = [store, snapshot.session, store.t];
    // Now, so that malformed words fail here, and not when the connection changes.
    const notices = noticesIn(store.t);
    store.draft.adopt(merged([...this.kept.take(ask), ...held ? [held] : []]));
    this.keep();
    this.content.value = { kind: "form", store };
    const timer = setInterval(
      () => store.fields.edits === this.#keptEdits || this.keep(),
      KEEP_PAUSE,
    );
    this.#stops = [
      () => clearInterval(timer),
      effect(() => this.#tell(store, notices)),
      effect(() => {
        if (store.status.value !== "open") queueMicrotask(() => this.#end(store.receipt.peek()));
      }),
    ];
  }

  /** Say beside the buttons what stands in the way. Returns what takes that back. */
  #tell(store: Store, notices: ReturnType<typeof noticesIn>): () => void {
    const row = this.row.value;
    const [cause, meanwhile] = this.connection.state.value !== "online"
      ? [notices.offline, notices.typing]
      : row?.dead
      ? [notices.dead, notices.restarting]
      : [row?.job === "away" && notices.away, notices.typing];
    const advice = store.awaiting.value === "no" ? meanwhile : notices.sending;
    const notice = cause ? `${cause} ${advice}` : "";
    if (notice) store.notice.value = notice;
    return () => {
      if (store.notice.peek() === notice) store.notice.value = "";
    };
  }

  #end(receipt: string | null) {
    if (this.#store) this.wasSending = this.#store.awaiting.peek() !== "no";
    const row = this.row.peek()!;
    this.keep();
    this.#show({ kind: "ended", receipt });
    if (!isOpen(row) && row.status !== "cleared") this.kept.forget(this.id);
  }

  /** In place of the form, if there is one. */
  #show(content: Content) {
    for (const stop of this.#stops.splice(0)) stop();
    this.#store?.stop();
    [this.#store, this.#listeners, this.#gapListeners] = [undefined, [], []];
    this.content.value = content;
  }

  #gap() {
    for (const listener of this.#gapListeners) listener();
  }

  #guard(act: () => void) {
    try {
      act();
    } catch (error) {
      this.fail(error);
    }
  }
}
