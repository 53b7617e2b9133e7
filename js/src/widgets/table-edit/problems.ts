// What is wrong with which cell: from the start, as it is typed, and on Submit. Python judges all.
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Problem } from "../../form/protocol.ts";
import type { Arrangement } from "./arrangement.ts";
import type { Marks } from "./marks.ts";
import { isGone, type Sheet, type Text } from "./sheet.ts";

/** The column is -1 where the whole row is meant. */
export type Spot = [row: string, column: number];
/** Asks Python why a column cannot hold each text. */
export type Judge = (column: number, texts: Text[]) => Promise<string[]>;

const BATCH_CHARS = 200_000;

export class Problems {
  /** By row and then column. */
  readonly all = computed(() => {
    const found = new Map<string, Map<number, string>>();
    const note = ([row, column]: Spot, message: string) => {
      if (!this.marks.keeps(row)) return;
      (found.get(row) ?? found.set(row, new Map()).get(row)!).set(column, message);
    };
    for (const [row, column, message] of this.sheet.item.flags) {
      const groups = column < 0 ? this.marks.groups : [this.marks.groups[column]];
      if (groups.every(({ value }) => value?.[row] === undefined)) note([row, column], message);
    }
    for (const problem of this.refused.value) {
      const spot = this.spotOf(problem);
      if (spot) note(spot, problem.message);
    }
    this.#unfit.forEach(({ value }, column) => {
      for (const [row, message] of value) note([row, column], message);
    });
    return found;
  });
  readonly count = computed(() => [...this.all.value.values()].reduce((n, of) => n + of.size, 0));

  /** By column, what Python has said of each text. */
  #verdicts: Map<Text, string>[];
  #unfit: ReadonlySignal<[row: string, message: string][]>[];
  #refusals = signal(0);
  #spots = new WeakMap<Problem, Spot | undefined>();
  #kept = computed(() => this.arrangement.order.value.filter((row) => this.marks.keeps(row)));
  #waiting = new Set<number>();
  #asking = false;

  constructor(
    private sheet: Sheet,
    private marks: Marks,
    private arrangement: Arrangement,
    private refused: ReadonlySignal<Problem[]>,
    private judge: Judge,
  ) {
    this.#verdicts = sheet.columns.map(() => new Map());
    this.#unfit = sheet.columns.map((_, column) =>
      computed(() =>
        !this.#refusals.value ? [] : this.#typed(column).flatMap(([row, text]) => {
          const message = this.#verdicts[column].get(text);
          return message ? [[row, message] as [string, string]] : [];
        })
      )
    );
  }

  at(row: string, column: number): string | undefined {
    return this.all.value.get(row)?.get(column);
  }

  /** Python counts the rows that were submitted, so this is settled before any comes or goes. */
  spotOf(problem: Problem): Spot | undefined {
    if (!this.#spots.has(problem)) {
      const [, position, ...keys] = problem.location ?? [];
      const row = typeof position === "number" ? this.#kept.peek()[position] : undefined;
      const named = (name: unknown) => this.sheet.columns.findIndex(({ key }) => key === name);
      // A path that a check wrote falls apart at any dot in a column's name.
      const column = Math.max(named(keys[0]), keys.length ? named(keys.join(".")) : -1);
      this.#spots.set(problem, row === undefined ? undefined : [row, column]);
    }
    return this.#spots.get(problem);
  }

  /** Have Python judge what is new in these columns. Submit does so too, should this fail. */
  async check(columns: Iterable<number>) {
    for (const column of columns) this.#waiting.add(column);
    if (this.#asking) return;
    this.#asking = true;
    try {
      for (const column of this.#waiting) {
        this.#waiting.delete(column);
        const texts = this.#unjudged(column);
        if (!texts.length) continue;
        const messages = await this.judge(column, texts);
        texts.forEach((text, at) => this.#verdicts[column].set(text, messages[at] ?? ""));
        if (messages.some(Boolean)) this.#refusals.value++;
        this.#waiting.add(column);
      }
    } catch {
      // The form has ended.
    }
    this.#asking = false;
  }

  #unjudged(column: number): Text[] {
    const texts = new Set<Text>();
    let size = 0;
    for (const [, text] of this.#typed(column)) {
      if (this.#verdicts[column].has(text) || texts.has(text)) continue;
      if ((text?.length ?? 0) > BATCH_CHARS) continue;
      if ((size += (text?.length ?? 0) + 4) > BATCH_CHARS && texts.size) break;
      texts.add(text);
    }
    return [...texts];
  }

  /** The cells of a column whose values Python will have to read from their text. */
  #typed(column: number): [row: string, text: Text][] {
    const { sheet } = this;
    const { strict, restores } = sheet.columns[column];
    if (!strict) return [];
    const own = { [column]: this.marks.groups[column].value };
    const restored = restores ? [] : Object.keys(this.marks.states.value ?? {}).filter(isGone);
    return [...Object.keys(own[column] ?? {}), ...restored]
      .map((row): [string, Text] => [row, sheet.text(own, row, column)])
      .filter(([row, text]) => !restores || text !== sheet.was(row, column));
  }
}
