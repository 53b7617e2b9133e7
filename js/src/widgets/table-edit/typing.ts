// The cell that is being typed in. One text box serves every cell, and always has the focus, so
// that an input method can start a word at any time.
import { batch, computed, signal } from "@preact/signals";
import type { Cell } from "../../form/fields.ts";
import { fold } from "../../kit/search.tsx";
import { optionsOf } from "./sheet.ts";
import type { Table } from "./table.ts";

/** Milliseconds until unfinished text goes into the draft. */
const PAUSE = 1500;
const MOST_OPTIONS = 100;

interface Open {
  row: string;
  column: number;
  /** Whether the old text was kept, so that the arrow keys move within it. */
  within: boolean;
}

export class Typing {
  readonly open = signal<Open | null>(null);
  /** `null` until something is typed. */
  readonly typed = signal<string | null>(null);
  readonly options = computed(() => {
    const all = this.open.value && optionsOf(this.table.sheet.columns[this.open.value.column]);
    const sought = fold(this.typed.value ?? "");
    const rank = (option: string) =>
      option === this.typed.value ? -1 : fold(option).indexOf(sought);
    return (all ?? []).filter((option) => fold(option).includes(sought))
      .sort((a, b) => Math.sign(rank(a)) - Math.sign(rank(b))).slice(0, MOST_OPTIONS);
  });
  /** The option that Enter takes. */
  readonly option = computed((): string | undefined => {
    const [open, typed, options] = [this.open.value, this.typed.value, this.options.value];
    if (!open || this.#moved.value !== undefined) return this.#moved.value;
    if (typed === null) {
      return options.find((one) => one === this.table.text(open.row, open.column));
    }
    const completes = typed && !this.table.sheet.columns[open.column].free && options.length;
    return completes && fold(options[0]).startsWith(fold(typed)) ? options[0] : undefined;
  });

  #moved = signal<string | undefined>(undefined);
  /** What takes back all that has been written since the cell was opened. */
  #inverse: Cell[] = [];
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private table: Table) {}

  /** Open the active cell, or say why not. */
  start(within: boolean): boolean {
    const { table } = this;
    const [row, { column }] = [table.row.value, table.selection.active.value];
    if (row === undefined) return false;
    const obstacle = table.obstacle(row, column);
    batch(() => {
      table.tell(obstacle);
      if (!obstacle) this.open.value = { row, column, within };
      table.selection.sought.value = { ...table.selection.active.value };
    });
    return !obstacle;
  }

  input(text: string) {
    batch(() => {
      this.typed.value = text;
      this.#moved.value = undefined;
    });
    clearTimeout(this.#timer);
    // A message that went only when the cell is left would move Submit from under the pointer.
    if (this.table.isRefused) this.save();
    else this.#timer = setTimeout(this.save, PAUSE);
  }

  moveOption(step: number) {
    const options = this.options.value;
    const at = options.indexOf(this.option.value!) + step;
    this.#moved.value = options[Math.max(0, Math.min(at, options.length - 1))];
  }

  /** What closing the cell would give it, or `null` if it would stay as it is. */
  get text(): string | null {
    return this.option.value ?? this.typed.value;
  }

  /** Put what has been typed so far into the draft. */
  save = () => this.#write(this.typed.value);

  finish(text = this.text) {
    batch(() => {
      this.#write(text);
      const edits = this.table.edits.value;
      this.table.remember(
        this.#inverse.filter(([[at, row], old]) => (edits[at]?.[row] ?? null) !== old),
      );
      this.#close();
    });
  }

  cancel() {
    batch(() => {
      this.table.write(this.#inverse);
      this.#close();
    });
  }

  #write(text: string | null) {
    const { table, open: { value: open } } = this;
    if (!open || text === null) return;
    // A text box has only one kind of line break.
    const start = table.sheet.start(open.row, open.column) ?? "";
    const isCrlf = start.includes("\r\n") && !/(?<!\r)\n/.test(start);
    const meant = text === start.replace(/\r\n?/g, "\n")
      ? start
      : text.replace(/\r?\n/g, isCrlf ? "\r\n" : "$&");
    const inverse = table.write([table.sheet.typing(open.row, open.column, meant)]);
    if (!this.#inverse.length) this.#inverse = inverse;
  }

  #close() {
    clearTimeout(this.#timer);
    this.#inverse = [];
    this.open.value = this.typed.value = null;
    this.#moved.value = undefined;
  }
}
