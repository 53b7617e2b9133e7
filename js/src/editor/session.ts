// One view's editor, kept in step with Python.
import { signal } from "@preact/signals";
import type { Tone } from "../form/protocol.ts";
import type { Module } from "../form/modules.ts";
import { newId } from "../form/requests.ts";
import type { Editor, Props } from "../modules/code-editor/types.ts";
import type { Kernel } from "./kernel.ts";
import type { Mark, Range, Report, Written } from "./protocol.ts";

const TYPING_PAUSE = 200;

export interface Notice {
  tone: Tone;
  text: string;
  /** What is on offer. An `urgent` offer is a question, which takes the focus. */
  offer?: { label: string; urgent?: boolean; accept(): void };
}

export class Session {
  /** Absent until its module has loaded. */
  readonly editor = signal<Editor | null>(null);
  readonly text = signal("");
  /** The latest report that was about the text in the editor when it came. */
  readonly report = signal<Report | null>(null);
  readonly history = signal({ undo: false, redo: false });
  readonly fileName = signal("");
  readonly notice = signal<Notice | null>(null);
  readonly stop: () => void;

  #timer?: ReturnType<typeof setTimeout>;
  #member: string | null = null;
  /** The last edit sent, until Python has reported on it. */
  #awaited: number | null = null;
  #adopting = false;
  #stopped = false;

  constructor(readonly kernel: Kernel) {
    this.text.value = kernel.report.value.text;
    this.fileName.value = kernel.file.value.name;
    const unsubscribe = kernel.report.subscribe((report) => this.#hear(report));
    this.stop = () => {
      this.#flush();
      unsubscribe();
      this.#stopped = true;
      this.editor.peek()?.destroy();
    };
  }

  /** Load the editor, and draw it in `el`. */
  async attach(el: HTMLElement) {
    const { kernel } = this;
    try {
      const module = await kernel.loadEditor<Module<Props, Editor>>();
      if (this.#stopped) return;
      const editor = this.editor.value = module.mount(el, {
        text: this.text.peek(),
        syntax: kernel.file.value.syntax,
        tables: kernel.tables,
        names: () => kernel.shown.value ?? {},
        onChange: (text, history) => {
          this.history.value = history;
          this.#changed(text);
        },
        onBlur: () => this.#flush(),
      });
      editor.mark(this.report.peek()?.marks ?? []);
    } catch (error) {
      const text = `The editor could not be loaded. ${(error as Error).message}`;
      const offer = { label: "Try again", accept: () => this.attach(el) };
      this.notice.value = { tone: "bad", text, offer };
    }
  }

  undo = () => this.editor.peek()?.undo();
  redo = () => this.editor.peek()?.redo();
  focus = () => this.editor.peek()?.focus();

  /** Take up another run's text. Python hears first of what it replaces, and so keeps that. */
  restore(text: string) {
    this.#flush();
    this.#replace(text);
    this.#flush();
    this.focus();
  }

  /** Show another form of the set. */
  choose(member: string) {
    this.#member = member;
    this.#send();
  }

  /** Put the cursor at a place in the text, and scroll there. */
  reveal({ from }: Pick<Mark, "from">, y: "center" | "start" = "center") {
    this.editor.peek()?.reveal(from, y);
  }

  /** Insert a widget or load a starter, as one step that can be undone. */
  async apply(kind: "insert" | "starter", name: string): Promise<void> {
    const cursor = [...this.editor.peek()?.beforeCursor() ?? ""].length; // as Python counts
    const request = { kind, name, text: this.text.value, cursor };
    const response = await this.kernel.request<Range & { text: string }>(request);
    if (this.text.value !== request.text) {
      // The response is for a text that is gone. A starter would wipe out what was just typed.
      return kind === "insert" ? this.apply(kind, name) : undefined;
    }
    this.focus();
    if (response.error) return void (this.notice.value = { tone: "bad", text: response.error });
    if (this.notice.value?.tone === "bad") this.notice.value = null;
    this.#replace(response.text);
    this.reveal(response);
    this.#flush();
  }

  save(name = this.fileName.value) {
    return this.#write(
      "save",
      name,
      () =>
        this.report.value?.marks.some(({ severity }) => severity === "error")
          ? {
            tone: "warn",
            text: `Saved ${name}. It cannot be asked until its problems are mended.`,
          }
          : { tone: "ok", text: `Saved ${name}.` },
    );
  }

  /** Write the form as one HTML file, beside the form's own. */
  savePage() {
    return this.#write("save-page", this.fileName.value, ({ path, lacking }) => ({
      tone: lacking ? "warn" : "info",
      text: `Saved the page as ${path}. ` +
        (lacking
          ? `It lacks ${lacking} of the example's files, which the notes name.`
          : "It opens in a browser, with no Python."),
    }));
  }

  async #write(kind: string, name: string, done: (file: Written) => Notice, overwrite?: string) {
    this.#flush();
    const file = await this.kernel.request<Written>(
      { kind, name, text: this.text.value, overwrite },
    );
    const accept = (): Promise<void> => this.#write(kind, name, done, file.digest);
    this.notice.value = file.question
      ? { tone: "warn", text: file.question, offer: { label: "Overwrite", urgent: true, accept } }
      : file.error
      ? { tone: "bad", text: file.error }
      : done(file);
  }

  #changed(text: string) {
    this.text.value = text;
    // A failure stays on show until it is dismissed.
    if (this.notice.value?.tone !== "bad") this.notice.value = null;
    if (this.#adopting) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#send(), TYPING_PAUSE);
  }

  #flush() {
    if (this.#timer !== undefined) this.#send();
  }

  #send() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const edit = this.#awaited = newId();
    this.kernel.request(
      { kind: "edit", edit, text: this.text.value, member: this.#member },
      () => this.#awaited === edit,
    );
  }

  #hear(report: Report) {
    if (report.edit === this.#awaited) this.#awaited = null;
    // Newer typing is on its way to Python, and a report on it will follow.
    if (this.#awaited !== null || this.#timer !== undefined) return;
    if (report.text !== this.text.peek()) {
      // Python, or another view, has changed the text.
      this.#adopting = true;
      this.#replace(report.text);
      this.#adopting = false;
    }
    this.#member = report.member;
    this.report.value = report;
    this.editor.peek()?.mark(report.marks);
  }

  #replace(text: string) {
    const editor = this.editor.peek();
    editor ? editor.replace(text) : this.#changed(text);
  }
}
