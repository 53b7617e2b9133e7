// The keys of a spreadsheet.
import { batch } from "@preact/signals";
import { hasCommandKey, latinKey } from "../../form/intent.ts";
import { fillDown, typeInAll } from "./actions.ts";
import { PAGE_ROWS } from "./geometry.ts";
import { HEADING, type Position } from "./selection.ts";
import type { Table } from "./table.ts";
import type { Typing } from "./typing.ts";

const ARROWS: Record<string, [down: number, across: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export function sortBy(table: Table, column: number) {
  table.arrangement.sortBy(column);
  const direction = table.arrangement.sort.value?.direction;
  const { label } = table.sheet.columns[column];
  table.announce(direction ? table.words.sorted(label, direction) : table.words.unsorted);
}

/** Tick the selected cells, or clear their ticks, if the active one is a box to tick. */
export function toggle(table: Table): boolean {
  const { sheet, selection, row: { value: row } } = table;
  if (row === undefined || selection.columns().some((at) => sheet.columns[at].type !== "boolean")) {
    return false;
  }
  const ticked = /^(true|yes|1)$/i.test(table.text(row, selection.active.value.column) ?? "");
  typeInAll(table, `${!ticked}`);
  return true;
}

export class Keys {
  /** Whether Tab goes from cell to cell. For someone who is only passing through, it does not. */
  engaged = false;
  /** Where a run of Tabs began, which is the column that Enter returns to. */
  home: number | undefined;

  constructor(private table: Table, private typing: Typing, private onSearch: () => void) {}

  /** Whether the key was used. */
  press(event: KeyboardEvent): boolean {
    if (/^(Shift|Control|Meta|Alt)$/.test(event.key)) return false;
    if (event.key !== "Tab") this.engaged = event.key !== "Escape" || !!this.typing.open.value;
    return batch(() => this.typing.open.value ? this.#whileTyping(event) : this.#atRest(event));
  }

  #whileTyping(event: KeyboardEvent): boolean {
    const { typing, table } = this;
    const { key, shiftKey, altKey } = event;
    const open = typing.open.value!;
    if (key === "Escape") typing.cancel();
    else if (key === "F2") typing.open.value = { ...open, within: !open.within };
    else if (key === "Enter" && altKey) {
      const box = event.currentTarget as HTMLTextAreaElement;
      box.setRangeText("\n", box.selectionStart, box.selectionEnd, "end");
      typing.input(box.value);
    } else if (key === "Enter" && hasCommandKey(event)) {
      const text = typing.text ?? table.text(open.row, open.column) ?? "";
      typing.cancel();
      typeInAll(table, text);
    } else if (key === "Enter") {
      typing.finish();
      const { row, column } = table.selection.active.value;
      this.#go({ row: Math.max(0, row + (shiftKey ? -1 : 1)), column: this.home ?? column });
    } else if (key === "Tab") {
      typing.finish();
      return this.#tab(shiftKey);
    } else if (ARROWS[key]?.[0] && typing.options.value.length) typing.moveOption(ARROWS[key][0]);
    else if (key in ARROWS && !open.within && !shiftKey && !altKey && !hasCommandKey(event)) {
      typing.finish();
      return this.#atRest(event);
    } else return false;
    return true;
  }

  #atRest(event: KeyboardEvent): boolean {
    const { typing, table, table: { selection } } = this;
    const { key, shiftKey, altKey } = event;
    const { row, column } = selection.active.value;
    const to = altKey ? undefined : this.#destination(event);
    if (to) shiftKey ? selection.extend(to) : this.#go(to);
    else if (key === "Tab") return this.engaged && this.#tab(shiftKey);
    else if (hasCommandKey(event) && !altKey) return this.#command(event);
    else if (key === "Escape") this.#go({ row, column });
    else if (key === " " && shiftKey) selection.widen({ rows: true });
    else if (key === "Enter" && shiftKey) this.#go({ row: Math.max(0, row - 1), column });
    else if (row === HEADING && (key === "Enter" || key === " ")) sortBy(table, column);
    else if (key === "Enter" || key === "F2" || (key === "ArrowDown" && altKey)) typing.start(true);
    else if (key === "Delete" || key === "Backspace") typeInAll(table, "");
    else if (key === " " && toggle(table)) return true;
    else if (key.length === 1 && row !== HEADING && table.obstacle(table.row.value!, column)) {
      typing.start(false);
    } else return false;
    return true;
  }

  #command(event: KeyboardEvent): boolean {
    const { table, table: { selection } } = this;
    const commands: Record<string, () => void> = {
      a: () => selection.widen({ rows: true, columns: true }),
      " ": () => selection.widen({ columns: true }),
      d: () => fillDown(table),
      f: this.onSearch,
      y: table.redo,
      z: event.shiftKey ? table.redo : table.undo,
    };
    const key = latinKey(event);
    const command = key.length === 1 ? commands[key.toLowerCase()] : undefined;
    command?.();
    return !!command;
  }

  #destination(event: KeyboardEvent): Position | undefined {
    const { key, shiftKey } = event;
    const { active, head } = this.table.selection;
    const { row, column } = (shiftKey ? head : active).value;
    const far = hasCommandKey(event);
    if (key in ARROWS) {
      const [down, right] = ARROWS[key];
      const across = this.table.t.dir === "rtl" ? -right : right;
      return far
        ? this.#edge({ row, column }, down, across)
        : { row: row + down, column: column + across };
    }
    return {
      Home: { row: far ? 0 : row, column: 0 },
      End: { row: far ? Infinity : row, column: Infinity },
      PageUp: { row: Math.max(0, row - PAGE_ROWS), column },
      PageDown: { row: row + PAGE_ROWS, column },
    }[key];
  }

  /** The last filled cell before a gap, or else the first one after it. */
  #edge(from: Position, down: number, across: number): Position {
    const { table, table: { selection } } = this;
    const shown = table.arrangement.shown.value;
    const next = ({ row, column }: Position) =>
      selection.within({ row: row + down, column: column + across });
    const isFilled = ({ row, column }: Position) => row >= 0 && !!table.text(shown[row], column);
    const inBlock = isFilled(from) && isFilled(next(from));
    for (let at = next(from);; at = next(at)) {
      const { row, column } = next(at);
      if (row === at.row && column === at.column) return at;
      if (inBlock ? !isFilled({ row, column }) : isFilled(at)) return at;
    }
  }

  /** Go to the next cell. Past the last one, the key is left to leave the table. */
  #tab(back: boolean): boolean {
    const { selection } = this.table;
    const { row, column } = selection.active.value;
    const at = row * selection.width + column + (back ? -1 : 1);
    if (at < 0 || at >= selection.height * selection.width) return false;
    const to = { row: Math.floor(at / selection.width), column: at % selection.width };
    const home = to.row === row ? this.home ?? column : undefined;
    this.#go(to);
    this.home = home;
    return true;
  }

  #go(to: Position) {
    this.home = undefined;
    this.table.notice.value = "";
    this.table.selection.go(to);
  }
}
