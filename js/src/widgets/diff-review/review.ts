// What the person can do in a review, whether by mouse or by key.
import { computed, signal } from "@preact/signals";
import type { FieldState } from "../../form/fields.ts";
import type { Input } from "../../form/protocol.ts";
import type { Words } from "../../form/words.ts";
import type { WindowHandle } from "../../kit/list/windowed.tsx";
import { type FileView, layOut, type Row } from "./rows.ts";

export interface ReviewItem extends Input {
  files: FileView[];
  count: number;
}

export type Verdict = "accept" | "reject";

/** Each verdict under its hunk's place, and each comment under its line's `spot`. */
export type Held = Record<string, string | undefined>;

export class Review {
  readonly patch: ReturnType<typeof layOut>;
  readonly all: number[];
  readonly list: { current: WindowHandle | null } = { current: null };
  /** The row that holds the list's tab stop. */
  readonly current = signal(1);
  /** The line whose comment box is open, though it may be empty. */
  readonly writing = signal<string | undefined>(undefined);
  /** For each step, the verdicts that it replaced. */
  readonly steps = signal<Held[]>([]);
  readonly undecided = computed(() => this.all.filter((hunk) => !this.held(hunk)));

  constructor(
    readonly item: ReviewItem,
    private field: FieldState<Held>,
    private announce: (text: string) => void,
    readonly t: Words,
  ) {
    this.patch = layOut(item.files);
    this.all = this.patch.heads.map((_, hunk) => hunk);
  }

  held(key: number | string): string | undefined {
    return this.field.value.value?.[key];
  }

  /** The hunks of a row's file. */
  siblings({ file, hunk }: Row): number[] {
    const { rows, heads } = this.patch;
    while (rows[heads[hunk - 1]]?.file === file) hunk--;
    return file.hunks.map((_, at) => hunk + at);
  }

  /** With no `name`, they are all that were left. */
  decide(hunks: number[], verdict: Verdict, name?: string) {
    const changed = hunks.filter((hunk) => this.held(hunk) !== verdict);
    const [{ t }, accepts] = [this, verdict === "accept"];
    if (name !== undefined) {
      this.announce(t(accepts ? "Accepted {name}" : "Rejected {name}", { name }));
    } else if (hunks === this.all) this.announce(t(accepts ? "Accepted all" : "Rejected all"));
    else this.announce(t(accepts ? "Accepted the rest" : "Rejected the rest"));
    if (!changed.length) return;
    const before = Object.fromEntries(changed.map((hunk) => [hunk, this.held(hunk)]));
    this.steps.value = [...this.steps.value, before];
    this.#put(Object.fromEntries(changed.map((hunk) => [hunk, verdict])));
  }

  /** Take back the last step, and return the first hunk that it changed. */
  undo(): number | undefined {
    const last = this.steps.value.at(-1);
    if (!last) return;
    this.steps.value = this.steps.value.slice(0, -1);
    this.#put(last);
    this.announce(this.t("Undone"));
    return Number(Object.keys(last)[0]);
  }

  write(spot: string, text: string) {
    this.writing.value = spot;
    this.#put({ [spot]: text || undefined });
  }

  /** Open the comment box of a row, if it is a line. */
  comment(at: number) {
    if (!(this.writing.value = this.patch.rows[at].spot)) return;
    this.current.value = at;
    this.list.current!.scrollTo(
      at,
      // The row is drawn again apart from the list.
      (row) => queueMicrotask(() => row.querySelector("textarea")?.focus()),
    );
  }

  /** Focus a row. `ahead` rows after it are brought into view too, as far as they fit. */
  goTo(at: number, ahead = 0) {
    const list = this.list.current!, last = this.patch.rows.length - 1;
    const row = this.current.value = Math.max(0, Math.min(at, last));
    const focus = () => list.scrollTo(row, (element) => element.focus());
    if (ahead) list.scrollTo(Math.min(row + ahead, last), focus);
    else focus();
  }

  goToHunk(hunk: number) {
    const { heads, rows } = this.patch, at = heads[hunk];
    if (at !== undefined) this.goTo(at, Math.min(30, (heads[hunk + 1] ?? rows.length) - 1 - at));
  }

  #put(changes: Held) {
    const next = { ...this.field.value.peek(), ...changes };
    const isBlank = !this.item.required && !Object.values(next).some(Boolean);
    this.field.set(isBlank ? undefined : next);
  }
}
