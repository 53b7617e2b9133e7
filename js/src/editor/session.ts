// One view's editor, kept in step with Python.
import { isolateHistory, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import type { Tone } from "../form/protocol.ts";
import { difference } from "./difference.ts";
import { createEditor } from "./editor.ts";
import { type Kernel, newId } from "./kernel.ts";
import type { Mark, Range, Report } from "./protocol.ts";

const TYPING_PAUSE = 200;

export interface Notice {
  tone: Tone;
  text: string;
  /** What is on offer. An `urgent` offer is a question, which takes the focus. */
  offer?: { label: string; urgent?: boolean; accept(): void };
}

export class Session {
  readonly editor: EditorView;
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

  constructor(readonly kernel: Kernel, root: ShadowRoot) {
    this.text.value = kernel.report.value.text;
    this.fileName.value = kernel.file.value.name;
    this.editor = createEditor(kernel, root, {
      onChange: () => this.#changed(),
      onBlur: () => this.#flush(),
    });
    const unsubscribe = kernel.report.subscribe((report) => this.#hear(report));
    const { earlier } = kernel.file.value;
    if (earlier !== null) {
      const offer = { label: "Restore", accept: () => this.#replace(earlier) };
      this.notice.value = { tone: "info", text: "An earlier run has unsaved edits.", offer };
    }
    this.stop = () => {
      this.#flush();
      unsubscribe();
      this.editor.destroy();
    };
  }

  undo = () => undo(this.editor);
  redo = () => redo(this.editor);

  /** Show another form of the set. */
  choose(member: string) {
    this.#member = member;
    this.#send();
  }

  /** Put the cursor at a place in the text, and scroll there. */
  reveal({ from }: Pick<Mark, "from">, y: "center" | "start" = "center") {
    const anchor = Math.min(from, this.editor.state.doc.length);
    this.editor.dispatch({ selection: { anchor } });
    this.editor.focus();
    this.#scrollTo(anchor, y);
  }

  /** Insert a widget or load a starter, as one step that can be undone. */
  async apply(kind: "insert" | "starter", name: string): Promise<void> {
    const { doc, selection } = this.editor.state;
    const cursor = [...doc.sliceString(0, selection.main.head)].length; // as Python counts
    const request = { kind, name, text: this.text.value, cursor };
    const response = await this.kernel.request<Range & { text: string }>(request);
    if (this.text.value !== request.text) {
      // The response is for a text that is gone. A starter would wipe out what was just typed.
      return kind === "insert" ? this.apply(kind, name) : undefined;
    }
    this.editor.focus();
    if (response.error) return void (this.notice.value = { tone: "bad", text: response.error });
    if (this.notice.value?.tone === "bad") this.notice.value = null;
    this.#replace(response.text);
    this.reveal(response);
    this.#flush();
  }

  async save(name = this.fileName.value, overwrite?: string) {
    this.#flush();
    const text = this.text.value;
    const { error, question, digest } = await this.kernel.request<Record<string, string>>(
      { kind: "save", name, text, overwrite },
    );
    const offer = { label: "Overwrite", urgent: true, accept: () => this.save(name, digest) };
    const broken = this.report.value?.marks.some(({ severity }) => severity === "error");
    this.notice.value = question
      ? { tone: "warn", text: question, offer }
      : error
      ? { tone: "bad", text: error }
      : broken
      ? { tone: "warn", text: `Saved ${name}. It cannot be asked until its problems are mended.` }
      : { tone: "ok", text: `Saved ${name}.` };
  }

  #changed() {
    const { state } = this.editor;
    this.text.value = state.doc.toString().toWellFormed();
    this.history.value = { undo: undoDepth(state) > 0, redo: redoDepth(state) > 0 };
    // A failure, or the offer of earlier edits, stays on show until it is dismissed.
    if (!["bad", "info"].includes(this.notice.value?.tone ?? "")) this.notice.value = null;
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
    this.#awaited = newId();
    this.kernel.request(
      { kind: "edit", text: this.text.value, member: this.#member },
      this.#awaited,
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
    this.editor.dispatch(setDiagnostics(this.editor.state, report.marks));
  }

  #replace(text: string) {
    const changes = difference(this.text.peek(), text);
    this.editor.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  /** Only the editor scrolls. CodeMirror's own way would move the notebook too. */
  #scrollTo(position: number, y: "center" | "start") {
    const { scrollDOM } = this.editor;
    this.editor.requestMeasure({
      read: (view) => view.lineBlockAt(position).top,
      write: (top) => scrollDOM.scrollTop = top - (y === "start" ? 0 : scrollDOM.clientHeight / 3),
    });
  }
}
