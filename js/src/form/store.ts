// One open ask in the page, shared by all its views. The only file that touches the model.
import { batch, type ReadonlySignal, signal } from "@preact/signals";
import { Fields, type Keeping } from "./fields.ts";
import type { Input, Message, Model, PackedView, Problem, Reply } from "./protocol.ts";
import type { Status, View } from "./protocol.ts";

const DRAFT_DELAY = 250;
const REPLY_PATIENCE = 5000;
/** A draft may share a message with an answer of 8 MiB, and Jupyter drops one over 10 MiB. */
const DRAFT_BYTES = 1_800_000;

export interface Response<T> {
  content: T;
  buffers: DataView[];
}

/** Random, since every tab that shows the form hears every reply. */
const newId = () => 1 + Math.floor(Math.random() * 2 ** 48);
const bytesOf = (value: unknown) => new TextEncoder().encode(JSON.stringify(value)).length;
const byField = (entries: [Input, unknown][]) =>
  Object.fromEntries(entries.map(([item, value]) => [item.field, value]));
const largestFirst = (entries: [Input, unknown][]) =>
  entries.map((entry) => ({ entry, bytes: bytesOf(entry[1]) })).sort((a, b) => b.bytes - a.bytes);

/**
 * JupyterLab keeps every closed model for as long as its kernel, so a model gives up its listeners
 * and its large values. A small one is set last, since a model remembers its previous state.
 */
function empty(model: Model) {
  model.off();
  for (
    const name of ["_bundle", "view", "draft", "answer", "receipt", "reply", "queue", "attempt"]
  ) {
    model.set(name, null);
  }
}

export class Store {
  readonly view: View;
  readonly fields: Fields;
  readonly status: ReadonlySignal<Status>;
  /** Problems that belong to no visible field. */
  readonly problems = signal<Problem[]>([]);
  /** Whether Python has yet to respond to Submit, Decline or Cancel, and whether that is late. */
  readonly awaiting = signal<"no" | "yes" | "late">("no");
  /** Shown beside the buttons, for a reason why the form cannot be answered just now. */
  readonly notice = signal("");
  /** When time runs out, by `Date.now()`. */
  readonly deadline = signal<number | null>(null);
  readonly announcement = signal("");

  #model: Model;
  #attempt = 0;
  #onRefused?: () => void;
  #draftTimer?: ReturnType<typeof setTimeout>;
  #replyTimer?: ReturnType<typeof setTimeout>;
  #traits = new Map<string, ReadonlySignal<unknown>>();
  #requests = new Map<unknown, (message: Message, buffers: DataView[]) => void>();

  constructor(model: Model, keeping: (item: Input) => Keeping) {
    this.#model = model;
    const packed = model.get("view") as PackedView;
    this.view = { ...packed, items: JSON.parse(packed.items) };
    const draft = new Map(Object.entries(model.get("draft") ?? {}));
    this.fields = new Fields(this.view.items, draft, keeping, () => {
      this.#draftTimer ??= setTimeout(this.saveDraft, DRAFT_DELAY);
    });
    this.status = this.trait("status");
    this.status.subscribe((status) => status !== "open" && this.stop());
    this.trait<number | null>("time_left").subscribe((seconds) => {
      this.deadline.value = typeof seconds === "number" ? Date.now() + seconds * 1000 : null;
    });
    model.on("destroy", () => setTimeout(() => empty(model)));
    model.on("change:reply", () => this.#hear(model.get("reply") as Reply | null));
    model.on("msg:custom", (message, buffers) => {
      if (message?.kind === "response") this.#requests.get(message.id)?.(message, buffers ?? []);
    });
  }

  /** A synced trait, as Python last sent it. */
  trait<T>(name: string): ReadonlySignal<T> {
    if (!this.#traits.has(name)) {
      const trait = signal(this.#model.get(name));
      this.#model.on(`change:${name}`, () => trait.value = this.#model.get(name));
      this.#traits.set(name, trait);
    }
    return this.#traits.get(name) as ReadonlySignal<T>;
  }

  send(message: Message) {
    this.#transmit(() => this.#model.send(message));
  }

  /** Ask Python's handler for this `kind` of message. It rejects with the handler's error. */
  request<T>(message: Message): Promise<Response<T>> {
    const id = newId();
    return new Promise((resolve, reject) => {
      this.#requests.set(id, ({ content, error }, buffers) => {
        this.#requests.delete(id);
        if (typeof error === "string") reject(new Error(error));
        else resolve({ content: content as T, buffers });
      });
      this.send({ ...message, id });
    });
  }

  /** Have screen readers say `text`. */
  announce(text: string) {
    // A live region is silent unless its text changes.
    this.announcement.value = text === this.announcement.peek() ? `${text}\u00a0` : text;
  }

  /** Send the answer. `onRefused` runs once the problems are in place. */
  submit(onRefused: () => void) {
    if (this.status.value !== "open") return;
    const entries = this.fields.answer();
    const answer = byField(entries);
    this.#onRefused = onRefused;
    const attempt = this.#attempt = newId();
    if (bytesOf(answer) > this.view.limit.bytes) {
      const { field, label } = largestFirst(entries)[0].entry[0];
      return this.#refuse([this.#tooLong(field, label)]);
    }
    this.#await();
    // The model's state can be saved with the notebook, so a secret goes in a message instead.
    if (entries.some(([item]) => item.secret)) {
      return this.send({ kind: "submit", attempt, answer });
    }
    this.#model.set("answer", null); // or an answer equal to the last one would not be sent
    this.#update({ answer, attempt });
  }

  decline(reason: string, onRefused: () => void) {
    this.#onRefused = onRefused;
    if (bytesOf(reason) > this.view.limit.bytes) return this.#refuse([this.#tooLong("", "Reason")]);
    this.#await();
    this.send({ kind: "decline", reason });
  }

  dismiss() {
    this.#await();
    this.send({ kind: "dismiss" });
  }

  /** Send the draft now, if there are edits that Python has not seen. */
  saveDraft = () => {
    if (this.#draftTimer === undefined) return;
    clearTimeout(this.#draftTimer);
    this.#draftTimer = undefined;
    if (this.status.peek() !== "open") return;
    const sized = largestFirst(this.fields.draft());
    let total = sized.reduce((sum, { bytes }) => sum + bytes, 0);
    while (total > DRAFT_BYTES) total -= sized.shift()!.bytes;
    this.#update({ draft: byField(sized.map(({ entry }) => entry)) });
  };

  /** The ask is over, or its model is gone. */
  stop() {
    clearTimeout(this.#draftTimer);
    clearTimeout(this.#replyTimer);
    this.#requests.clear();
  }

  #update(state: Record<string, unknown>) {
    for (const [name, value] of Object.entries(state)) this.#model.set(name, value);
    this.#transmit(() => this.#model.save_changes());
  }

  #transmit(send: () => void) {
    try {
      send();
    } catch {
      // A host throws once its kernel is gone. To the person, that is a reply that never comes.
    }
  }

  #await() {
    clearTimeout(this.#replyTimer);
    if (this.awaiting.value === "no") this.awaiting.value = "yes";
    this.#replyTimer = setTimeout(() => this.awaiting.value = "late", REPLY_PATIENCE);
  }

  #hear(reply: Reply | null) {
    if (reply?.attempt !== this.#attempt) return;
    // marimo runs dependent cells after an update only, and a secret came as a message.
    if (this.#model.get("attempt") !== reply.attempt) this.#update({ attempt: reply.attempt });
    if (reply.problems.length) this.#refuse(reply.problems);
  }

  #refuse(problems: Problem[]) {
    clearTimeout(this.#replyTimer);
    const visible = new Set(this.fields.visible.value.map(({ item }) => item.field));
    batch(() => {
      this.awaiting.value = "no";
      this.problems.value = problems.filter(({ field }) => !visible.has(field));
      for (const { item, problems: own } of this.fields.all) {
        const found = problems.filter(({ field }) => field === item.field && visible.has(field));
        if (found.length || own.value.length) own.value = found;
      }
    });
    this.#onRefused?.();
  }

  #tooLong(field: string, label: string): Problem {
    const message = `${label} is too long to send. The whole answer must be ` +
      `${this.view.limit.text} or less`;
    return { field, path: field, message };
  }
}
