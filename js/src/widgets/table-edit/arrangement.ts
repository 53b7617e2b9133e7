// Which rows are shown, and in which order. Both are settled when the person sorts or searches, so
// no row moves or vanishes while it is being edited. The answer depends on neither.
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { canonical } from "../../form/numbers.ts";
import { ENGLISH, type Words } from "../../form/words.ts";
import { fold, matcher } from "../../kit/search.tsx";
import type { Marks } from "./marks.ts";
import { type Column, isNumeric, type Sheet, type Text } from "./sheet.ts";
import type { Edits } from "./table-edit.tsx";

interface Sort {
  column: number;
  direction: 1 | -1;
}

export class Arrangement {
  readonly query = signal("");
  readonly onlyChanges = signal(false);
  readonly sort = signal<Sort | null>(null);
  readonly order = computed(() => this.sheet.order(this.marks.states.value));
  readonly shown = computed(() => {
    const [hidden, ranks] = [this.#hidden.value, this.#ranks.value];
    const rows = hidden.size
      ? this.order.value.filter((row) => !hidden.has(row))
      : this.order.value;
    const rank = (row: string) => ranks?.get(row) ?? Number.MAX_VALUE;
    return ranks ? rows.toSorted((a, b) => rank(a) - rank(b)) : rows;
  });

  #hidden = signal(new Set<string>());
  #ranks = signal<Map<string, number> | null>(null);
  #numbers = computed(() => new Map(this.order.value.map((row, at) => [row, at + 1])));
  #folded = new Map<string, string>();

  constructor(
    private sheet: Sheet,
    private marks: Marks,
    private edits: ReadonlySignal<Edits>,
    private t: Words,
  ) {}

  /** A row's number on screen, which sorting and deleting leave as it is. */
  number(row: string): number {
    const isPlain = this.order.value.length === this.sheet.item.count;
    return isPlain ? +row + 1 : this.#numbers.value.get(row) ?? 0;
  }

  filter(query: string, onlyChanges: boolean) {
    const [matches, touched] = [matcher(query), this.marks.touched()];
    const hides = (row: string) =>
      (onlyChanges && !touched.has(row)) ||
      (query.trim() && !matches(this.#searched(row, touched.has(row))));
    batch(() => {
      this.query.value = query;
      this.onlyChanges.value = onlyChanges;
      this.#hidden.value = new Set(this.order.value.filter(hides));
    });
  }

  /** Ascending, then descending, then as it was. */
  sortBy(column: number) {
    const last = this.sort.value;
    const direction = last?.column !== column ? 1 : last.direction > 0 ? -1 : 0;
    this.#sortBy(direction ? { column, direction } : null);
  }

  /** Search and sort again, since more rows have arrived. */
  refresh() {
    this.#folded.clear();
    if (this.query.value) this.filter(this.query.value, this.onlyChanges.value);
    if (this.sort.value) this.#sortBy(this.sort.value);
  }

  #sortBy(sort: Sort | null) {
    const [{ sheet }, rows] = [this, this.order.value];
    const texts = sort ? rows.map((row) => sheet.text(this.edits.value, row, sort.column)) : [];
    const places = sort && sorted(sheet.columns[sort.column], texts, sort.direction, this.t);
    batch(() => {
      this.sort.value = sort;
      this.#ranks.value = places && new Map(places.map((n, at) => [rows[n], at]));
    });
  }

  /** Have rows that are about to be added show below `row`, however the table is sorted. */
  follow(row: string, added: string[]) {
    const ranks = this.#ranks.value;
    if (ranks?.has(row)) { for (const one of added) ranks.set(one, ranks.get(row)!); }
  }

  #searched(row: string, mayDiffer: boolean): string {
    const { sheet } = this;
    let text = mayDiffer ? undefined : this.#folded.get(row);
    text ??= fold(sheet.columns.map((_, at) => sheet.text(this.edits.value, row, at)).join("\n"));
    if (!mayDiffer) this.#folded.set(row, text);
    return text;
  }
}

/** The positions of `texts` in order: values, then text that is none, and empty cells last. */
export function sorted(column: Column, texts: Text[], direction: number, t = ENGLISH): number[] {
  const { compare } = new Intl.Collator(t.collation, { numeric: true });
  const valueOf = valuer(column, t);
  const values = texts.map((text) => text ? valueOf(text) : NaN);
  const kinds = texts.map((text, at) => !text ? 2 : Number.isNaN(values[at]) ? 1 : 0);
  // Where numbers have more digits than a double, their text tells them apart.
  const byText = (a: number, b: number) =>
    texts[a] === texts[b] ? 0 : (values[a] < 0 ? -1 : 1) * compare(texts[a] ?? "", texts[b] ?? "");
  return [...texts.keys()].sort((a, b) =>
    kinds[a] - kinds[b] || direction * (values[a] - values[b] || byText(a, b))
  );
}

function valuer(column: Column, t: Words): (text: string) => number {
  const { type, options = [] } = column;
  const numberIn = (text: string) => +(text.replace(/inf$/, "Infinity") || NaN);
  if (isNumeric(column)) return (text) => numberIn(canonical(text, t));
  if (type === "any") return numberIn;
  if (type === "choice") {
    const places = new Map(options.map((option, at) => [option, at]));
    return (text) => places.get(text) ?? NaN;
  }
  if (type === "datetime") return (text) => Date.parse(inUtc(text));
  return type === "duration" || type === "time" ? seconds : () => NaN;
}

const inUtc = (text: string) => text.replace(/ ([\d:.]+)$/, " $1Z").replace(" ", "T");

function seconds(text: string): number {
  const found = /^(-?)(?:(\d+) days?,? ?)?(?:(\d+):(\d+)(?::([\d.]+))?)?$/.exec(text);
  if (!found) return NaN;
  const [days, hours, minutes, rest] = found.slice(2).map((part) => +(part ?? 0));
  return (found[1] ? -1 : 1) * (((days * 24 + hours) * 60 + minutes) * 60 + rest);
}
