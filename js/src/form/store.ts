// One open ask in the page, shared by all its views. It reaches Python through a `Channel` alone.
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { ComponentChild } from "preact";
import type { Channel, Ending, Snapshot, State, ToPython } from "./channel.ts";
import { bytesOf, Draft } from "./draft.ts";
import type { Embedding } from "./embedding.ts";
import { Fields } from "./fields.ts";
import { type Keeping } from "./keeping.ts";
import { Files } from "./files.ts";
import { Live } from "./live.ts";
import { code, loadModule } from "./modules.ts";
import type { Input, Item, Problem, Remark, Status, View } from "./protocol.ts";
import { Requests } from "./requests.ts";
import { type Words, wordsOf } from "./words.ts";

const problemOf = (field: string, code: string, message: string): Problem => (
  { field, path: field, location: [field], code, message }
);

/** What a widget with pages tells the frame, once it is loaded. */
export interface Pager {
  isLast: ReadonlySignal<boolean>;
  /** What Submit does on any other page. */
  next(onRefused: () => void): void;
  /** In place of Submit. `amongItems` is for a foot whose own Back and Next change the item. */
  buttons(amongItems?: boolean): ComponentChild;
}

export class Store {
  readonly session: string;
  readonly view: View;
  readonly t: Words;
  readonly fields: Fields;
  readonly draft: Draft;
  readonly files: Files;
  readonly live?: Live;
  readonly modules: Snapshot["modules"];
  readonly status = signal<Status>("open");
  /** HTML by Python, once the ask has ended. */
  readonly receipt = signal<string | null>(null);
  /** Whether Python has left any request unanswered for a while. */
  readonly late = computed(() => this.#requests.late.value);
  /** Whether Python has yet to respond to Submit, Decline or Cancel, and whether that is late. */
  readonly awaiting = computed(() => !this.#ending.value ? "no" : this.late.value ? "late" : "yes");
  /** Shown beside the buttons, for a reason why the form cannot be answered just now. */
  readonly notice = signal("");
  /** When time runs out, by `Date.now()`. */
  readonly deadline = signal<number | null>(null);
  readonly remark = signal<Remark | undefined>(undefined);
  readonly announcement = signal("");
  /** How many parts say, in place of what they should show, that they could not be loaded. */
  failedParts = 0;
  /** Set by a widget that has work in hand. It takes over Submit, and may go on with it later. */
  holdSubmit?: (submit: () => void) => void;
  /** Whether the form has pages, of which only the last can be submitted. */
  readonly isPaged = computed(() =>
    this.view.items.some((one) => one.paged && this.fields.shows(one))
  );
  readonly pager = signal<Pager | null>(null);
  /** Set once a widget of the program's is drawn. If it returns true, it calls `go` later. */
  awaitWidgets?: (go: () => void) => boolean;
  /** Set by a host that has ipywidgets. */
  embedding?: Embedding;
  stopped = false;

  #requests: Requests<ToPython>;
  /** What was last sent to end the ask, and how many edits it includes. */
  #ending = signal<{ kind: string; edits: number } | null>(null);

  constructor(snapshot: Snapshot, readonly channel: Channel, keeping: (item: Input) => Keeping) {
    // Before `Requests` listens, so that a response is acted on only once its news is in.
    channel.listen((message) => {
      if (this.status.peek() !== "open") return;
      if (message.kind === "state") this.#hear(message);
      if (message.kind === "draft") this.draft.hear(message);
    });
    this.#requests = new Requests(channel);
    this.modules = { ...snapshot.modules };
    this.session = snapshot.session;
    this.view = { ...snapshot.view, items: JSON.parse(snapshot.view.items) };
    const t = this.t = wordsOf(this.view.locale);
    this.live = snapshot.live && new Live(this, this.#requests, snapshot.live);
    this.fields = new Fields(
      this.view.items,
      { ...snapshot, draft: { ...snapshot.draft, ...snapshot.live?.draft }, t },
      keeping,
      (edit) => this.draft.record(edit),
      () => this.live?.follow(),
    );
    this.draft = new Draft(snapshot, this.#requests, this.fields);
    this.files = new Files(async (request) => {
      const response = await this.#requests.request<{ bytes?: number }>({
        kind: "file",
        ...request,
      });
      return { chunk: response.buffers[0] as BlobPart, bytes: response.bytes };
    });
    this.late.subscribe((late) => late && this.files.stall());
    this.remark.value = this.view.remark;
    this.#hear(snapshot);
    channel.onGap(() => this.#greet());
    this.#greet();
    this.live?.follow();
  }

  /** What one of the `requests` in Python's definition of the item's widget returns. */
  request({ id }: Item, name: string, given: Record<string, unknown>): Promise<BlobPart> {
    return this.#fetch({ kind: "widget", item: id, name, arguments: given });
  }

  /** Python's response to a message that only this kind of ask has. */
  send(message: { kind: string; [key: string]: unknown }) {
    return this.#requests.request(message as ToPython);
  }

  /** The exports of src/modules/NAME/, which the widget's definition in Python must name. */
  async module<M>(name: string): Promise<M> {
    if (code.served) return await code.served.load<M>(`modules/${name}.js`);
    const source = this.modules[name];
    if (!source) throw new Error(`This form has no module "${name}".`);
    return await loadModule<M>(source, (hash) => this.#fetch({ kind: "module", hash }));
  }

  /** Have screen readers say `text`. */
  announce(text: string) {
    // A live region is silent unless its text changes.
    this.announcement.value = text === this.announcement.peek() ? `${text}\u00a0` : text;
  }

  /** Send the answer. `onRefused` runs once the problems are in place. */
  submit(onRefused: () => void) {
    if (this.holdSubmit) return this.holdSubmit(() => this.submit(onRefused));
    if (this.awaitWidgets?.(() => this.submit(onRefused))) return;
    if (this.failedParts) {
      const message = this.t(
        "Part of this form could not be loaded. Press Try again there, then submit",
      );
      return this.#refuse([problemOf("", "unseen", message)], onRefused);
    }
    const pager = this.pager.peek();
    if (this.isPaged.peek() && !pager?.isLast.peek()) return pager?.next(onRefused);
    const entries = this.fields.answer();
    const answer = Object.fromEntries(entries.map(([item, value]) => [item.field, value]));
    const missing = this.fields.takeMissingSecrets();
    if (missing.length) return this.#refuse(missing, onRefused);
    if (bytesOf(answer) > this.view.limit.bytes) {
      const sizes = entries.map(([, value]) => bytesOf(value));
      const [{ field, label }] = entries[sizes.indexOf(Math.max(...sizes))];
      return this.#refuse([this.#tooLong(field, label)], onRefused);
    }
    this.#end({ kind: "submit", answer, revision: this.live?.number }, onRefused);
  }

  decline(reason: string, onRefused: () => void) {
    if (bytesOf(reason) <= this.view.limit.bytes) this.#end({ kind: "decline", reason }, onRefused);
    else this.#refuse([this.#tooLong("", this.t("Reason"))], onRefused);
  }

  dismiss() {
    this.#end({ kind: "dismiss" }, () => {});
  }

  /** Send the draft now, if there are edits that Python has not seen. */
  saveDraft = () => this.draft.sync();

  /** The ask is over, or its channel is gone. */
  stop() {
    this.stopped = true;
    this.draft.stop();
    this.#requests.stop();
    this.files.clear();
  }

  async #fetch(message: ToPython): Promise<BlobPart> {
    return (await this.#requests.request(message)).buffers[0] as BlobPart;
  }

  /** Python answers with its state. */
  #greet() {
    return this.#requests.request({ kind: "hello" }).catch(() => {});
  }

  #hear({ status, time_left, receipt, version, remark }: State) {
    if (status !== "open") {
      batch(() => [this.receipt.value, this.status.value] = [receipt, status]);
      return this.stop();
    }
    if (remark && remark.tries >= (this.remark.peek()?.tries ?? 0)) this.remark.value = remark;
    // The earliest, since a message that comes late tells of more time than is left.
    const deadline = Date.now() + (time_left ?? Infinity) * 1000;
    if (deadline < (this.deadline.peek() ?? Infinity)) this.deadline.value = deadline;
    this.draft.catchUp(version);
  }

  async #end(message: Ending, onRefused: () => void) {
    const ending = { kind: message.kind, edits: this.fields.edits };
    const before = this.#ending.peek();
    if (before?.kind === "submit" && ending.kind === "submit" && before.edits === ending.edits) {
      return this.#requests.probe();
    }
    this.#ending.value = ending;
    const current = () => this.#ending.peek() === ending && this.status.peek() === "open";
    // An answer is sent again only while it is still what the page shows.
    const wanted = () => current() && this.fields.edits === ending.edits;
    const changed = this.t(
      "The form changed before Python had your answer, here or in another tab. " +
        "Check it, and try again",
    );
    let problems = [problemOf("", "behind", changed)];
    do {
      const reply = await this.#requests
        .request<{ problems: Problem[] }>({ ...message, ...this.draft.origin() }, wanted)
        .catch(() => {});
      if (!reply) break;
      if (reply.problems[0]?.code === "behind") {
        await this.draft.catchUp();
        await this.live?.follow(true);
      } else problems = reply.problems;
    } while (problems[0]?.code === "behind" && wanted());
    if (!current()) return;
    if (problems[0]?.code === "try-again" && (this.view.remark || this.view.preview)) {
      await this.#greet(); // for the remark
      return this.#refuse([], () => {});
    }
    // The ask has ended, and the word of it was lost.
    if (!problems.length || problems[0].code === "closed") this.#greet();
    if (problems.length) this.#refuse(problems, onRefused);
  }

  #refuse(problems: Problem[], onRefused: () => void) {
    batch(() => {
      this.#ending.value = null;
      this.fields.refuse(problems);
    });
    onRefused();
  }

  #tooLong(field: string, label: string): Problem {
    const message = this.t("{label} is too long to send. The whole answer must be {size} or less", {
      label,
      size: this.view.limit.text,
    });
    return problemOf(field, "too-large", message);
  }
}
