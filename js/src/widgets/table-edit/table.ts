// One table in the page: its edits, how it is arranged, what is selected, and what can be undone.
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Cell, FieldState } from "../../form/fields.ts";
import type { Words } from "../../form/words.ts";
import { Arrangement } from "./arrangement.ts";
import { Marks } from "./marks.ts";
import { type Judge, Problems, type Spot } from "./problems.ts";
import { Selection } from "./selection.ts";
import { type EditItem, ROWS, Sheet, type Text } from "./sheet.ts";
import { type Edits, merge } from "./table-edit.tsx";
import { type GridWords, gridWords } from "./words.ts";

const MOST_UNDOS = 500;

export class Table {
  readonly words: GridWords;
  readonly sheet: Sheet;
  readonly edits: ReadonlySignal<Edits>;
  readonly marks: Marks;
  readonly arrangement: Arrangement;
  readonly selection: Selection;
  readonly problems: Problems;
  /** The active cell's row, unless that is the headings. */
  readonly row = computed((): string | undefined =>
    this.arrangement.shown.value[this.selection.active.value.row]
  );
  /** What the last act left undone. */
  readonly notice = signal("");
  /** The changes that take back each act. They leave alone what another tab has done since. */
  readonly undos = signal<Cell[][]>([]);
  readonly redos = signal<Cell[][]>([]);

  constructor(
    readonly item: EditItem,
    private field: FieldState<Edits>,
    judge: Judge,
    readonly announce: (text: string) => void,
    readonly t: Words,
  ) {
    this.words = gridWords(t);
    this.sheet = new Sheet(item);
    this.edits = computed(() => field.value.value ?? {});
    this.marks = new Marks(this.sheet, this.edits);
    this.arrangement = new Arrangement(this.sheet, this.marks, this.edits, t);
    this.selection = new Selection(this.arrangement.shown, item.columns.length);
    this.problems = new Problems(this.sheet, this.marks, this.arrangement, field.problems, judge);
  }

  text(row: string, column: number): Text {
    return this.sheet.text(this.edits.value, row, column);
  }

  /** Why the cell cannot be typed in, if it cannot. */
  obstacle(row: string, column: number): string {
    if (this.sheet.isLoading(row)) return this.words.loading;
    if (!this.marks.keeps(row)) return this.words.restoreFirst;
    return this.sheet.isLocked(row, column) ? this.words.readOnly : "";
  }

  /** Whether some of these rows have yet to arrive, which the person is then told. */
  awaits(rows: string[]): boolean {
    const isLoading = rows.some((row) => this.sheet.isLoading(row));
    if (isLoading) this.tell(this.words.loading);
    return isLoading;
  }

  get isRefused(): boolean {
    return this.field.problems.peek().length > 0;
  }

  /** Make changes that one Undo takes back. */
  act(changes: Cell[], notice = "") {
    batch(() => {
      this.remember(this.write(changes));
      this.tell(notice);
    });
  }

  remember(inverse: Cell[]) {
    if (!inverse.length) return;
    this.undos.value = [...this.undos.value.slice(1 - MOST_UNDOS), inverse];
    this.redos.value = [];
  }

  tell(notice: string) {
    this.notice.value = notice;
    if (notice) this.announce(notice);
  }

  /** Make the changes, and return those that take them back. */
  write(changes: Cell[]): Cell[] {
    const before = this.edits.value;
    const held = ([[group, row]]: Cell) => before[group]?.[row] ?? null;
    const real = changes.filter((change) => held(change) !== change[1]);
    if (!real.length) return [];
    const after = merge(before, real);
    const rows = new Set(real.map(([[, row]]) => row));
    this.field.set(after, (problem) => {
      const spot = this.problems.spotOf(problem);
      if (!spot) return false;
      const [row, column] = spot;
      if (!rows.has(row)) return true;
      return column >= 0 && this.sheet.keeps(after[ROWS], row) &&
        after[column]?.[row] === before[column]?.[row];
    });
    return real.map((change) => [change[0], held(change)]);
  }

  undo = () => this.#replay("undos", "redos", this.words.undone);
  redo = () => this.#replay("redos", "undos", this.words.redone);

  /** Make a cell the active one, even if the search hides it. */
  seek([row, column]: Spot) {
    const { arrangement, selection } = this;
    if (!arrangement.order.value.includes(row)) return;
    if (!arrangement.shown.value.includes(row)) arrangement.filter("", false);
    selection.go({
      row: arrangement.shown.value.indexOf(row),
      column: column < 0 ? selection.active.value.column : column,
    });
  }

  /** Go to the first problem after the active cell, or else the very first. */
  seekProblem() {
    const { arrangement, selection: { active, width } } = this;
    const rank = ([row, column]: Spot) => arrangement.number(row) * width + Math.max(0, column);
    const here = this.row.value === undefined ? -1 : rank([this.row.value, active.value.column]);
    const spots = [...this.problems.all.value]
      .flatMap(([row, own]) => [...own.keys()].map((column): Spot => [row, column]))
      .sort((a, b) => rank(a) - rank(b));
    const [row, column] = spots.find((spot) => rank(spot) > here) ?? spots[0] ?? [];
    if (row !== undefined) this.seek([row, Math.max(0, column)]);
  }

  #replay(from: "undos" | "redos", to: "undos" | "redos", said: string) {
    const changes = this[from].value.at(-1);
    if (!changes) return;
    batch(() => {
      this[from].value = this[from].value.slice(0, -1);
      this[to].value = [...this[to].value, this.write(changes)];
      this.notice.value = "";
      const [[group, row] = []] = changes[0] ?? [];
      if (row !== undefined) this.seek([row, group === ROWS ? -1 : +group!]);
    });
    this.announce(said);
  }
}
