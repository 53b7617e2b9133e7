// What the person has entered: a signal per field, so that an edit redraws that field alone.
import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Change, Path, Snapshot } from "./channel.ts";
import { type Input, isInput, isNumeric, type Item, type Problem } from "./protocol.ts";
import { type Conditions, holds, isMissing, numberIn, settle } from "./when.ts";

const SECRET_GONE = "What was typed here before a reload or in another tab is not kept. " +
  "Type it again";

/** A value of a field's rows, and its path below the field. */
export type Cell = [path: string[], value: unknown];

/** Text that is not yet a value of its field, such as half a date. */
export type Unfinished = { typed: string };

export const isUnfinished = (value: unknown): value is Unfinished =>
  typeof (value as Unfinished | null)?.typed === "string";

/** How an input's value is kept. A widget gives only what differs from a plain JSON value. */
export interface Keeping<I extends Input = Input, V = unknown> {
  /** The value for a draft, which may hold anything. `undefined` ignores the draft. */
  restore?(draft: unknown, item: I): V | undefined;
  /** What the draft holds for a value, if not the value itself. */
  draft?(value: V, item: I): unknown;
  /** For a value with rows, each of which is a value of its own in the draft. */
  rows?(item: I): Rows<V> | undefined;
  /** What is submitted for a value. `undefined` leaves the field out. */
  answer?(value: V, item: I): unknown;
  /** If the value can be `Unfinished`: what is submitted then, for Python to refuse. */
  unfinished?: string;
  /** Whether the value counts towards progress. */
  filled?(value: V, item: I): boolean;
}

export interface Rows<V> {
  /** What differs between two values. `undefined` counts as a value with nothing in any row. */
  changes(before: V | undefined, after: V | undefined): Cell[];
  /** A copy with these changes, less those that do not fit. */
  merge(value: V | undefined, changes: Cell[]): V;
}

export interface FieldState<V = unknown> {
  item: Input;
  /** `undefined` while unanswered. It is saved as the draft, so it is plain JSON. */
  value: ReadonlySignal<V | undefined>;
  problems: Signal<Problem[]>;
  /** Why the field does not hold, or will not keep, what was typed. An edit clears it. */
  warning: Signal<string>;
  /** Record an edit. That clears the field's problems, but for those that `stands` picks. */
  set(value: V | undefined, stands?: (problem: Problem) => boolean): void;
}

function restorePlain(draft: unknown, { type }: Input): unknown {
  if (type === "boolean") return typeof draft === "boolean" ? draft : undefined;
  if (type !== "array") return typeof draft === "string" ? draft : undefined;
  return Array.isArray(draft) && draft.every((one) => typeof one === "string") ? draft : undefined;
}

const filledPlain = (value: unknown) => !Array.isArray(value) || value.length > 0;

export class Fields {
  /** How many of the visible required fields are filled, and how many there are. */
  readonly progress = computed(() => {
    const required = this.visible.value.filter(({ item }) => item.required);
    return [required.filter(({ item }) => this.#filled.get(item)!.value).length, required.length];
  });
  readonly visible = computed(() => this.all.filter(({ item }) => this.shows(item)));
  readonly all: FieldState[] = [];
  /** Problems that belong to no visible field. */
  readonly problems = signal<Problem[]>([]);
  /** Counts the changes of any value, by this page or another. */
  edits = 0;

  #byName = new Map<string, FieldState>();
  #filled = new Map<Item, ReadonlySignal<boolean>>();
  /** An item's own conditions and those of its ancestors. */
  #conditions = new Map<Item, Conditions>();
  #deciding = new Set<string>();
  /** The secret fields that were typed in here. */
  #typed = new Set<FieldState>();
  /** The fields that the last refusal named. */
  #refused = new Set<string>();
  #counted = computed(() =>
    settle(
      new Map([...this.#deciding].map((name) => [name, this.#comparable(name, this.#value(name))])),
      (name) => this.#conditions.get(this.named(name)?.item as Item) ?? [],
    )
  );

  constructor(
    items: Item[],
    { draft, withheld }: Pick<Snapshot, "draft" | "withheld">,
    private keeping: (item: Input) => Keeping,
    private onEdit: (values: [Path, unknown][]) => void,
  ) {
    this.#add(items, [], new Map(Object.entries(draft)));
    this.apply(withheld.map((name) => ({ path: [name], value: true, at: 0 })));
    for (const [item, conditions] of this.#conditions) {
      this.#conditions.set(
        item,
        conditions.map(([name, wanted]) => [name, wanted.map((v) => this.#comparable(name, v))]),
      );
    }
  }

  named(name: string): FieldState | undefined {
    return this.#byName.get(name);
  }

  shows(item: Item): boolean {
    const conditions = this.#conditions.get(item)!;
    return !conditions.length || holds(conditions, this.#counted.value);
  }

  /** The visible fields that have a value, each with what is submitted for it. */
  answer(): [Input, unknown][] {
    return this.visible.value.flatMap(({ item, value: { value } }): [Input, unknown][] => {
      if (isMissing(value)) return [];
      const { answer, unfinished } = this.keeping(item);
      if (isUnfinished(value)) return [[item, unfinished]];
      const sent = answer ? answer(value, item) : isNumeric(item) ? { typed: value } : value;
      return sent === undefined ? [] : [[item, sent]];
    });
  }

  /** Show these problems in place of any before. */
  refuse(problems: Problem[]) {
    const visible = new Set(this.visible.value.map(({ item }) => item.field));
    this.#refused = new Set(problems.map(({ field }) => field));
    this.problems.value = problems.filter(({ field }) => !visible.has(field));
    for (const { item, problems: own } of this.all) {
      const found = problems.filter(({ field }) => field === item.field && visible.has(field));
      if (found.length || own.value.length) own.value = found;
    }
  }

  /** Show changes to the draft that were made elsewhere. */
  apply(changes: Change[]) {
    const byField = new Map<string, Cell[]>();
    for (const { path: [name, ...below], value } of changes) {
      (byField.get(name) ?? byField.set(name, []).get(name)!).push([below, value]);
    }
    batch(() => {
      for (const [name, cells] of byField) {
        const field = this.named(name);
        if (field) this.#applyTo(field, cells);
      }
    });
  }

  /** What was typed here in the secret fields, which no draft holds. */
  secrets(): [string, unknown][] {
    return [...this.#typed].map(({ item, value }) => [item.field, value.peek()]);
  }

  /** A problem for each secret that was typed and is gone. Each is reported once. */
  takeMissingSecrets(): Problem[] {
    return this.visible.value.filter(({ warning }) => warning.peek() === SECRET_GONE)
      .map(({ item: { field, label }, warning }) => {
        warning.value = "";
        const message = `${label}: ${SECRET_GONE}`;
        return { field, path: field, location: [field], code: "withheld", message };
      });
  }

  #applyTo(field: FieldState, cells: Cell[]) {
    const { item } = field;
    const whole = cells.find(([path]) => !path.length)?.[1];
    if (item.secret) {
      if (!this.#typed.has(field)) field.warning.value = whole ? SECRET_GONE : "";
      return;
    }
    const before = field.value.peek();
    const rows = this.keeping(item).rows?.(item);
    let next = rows
      ? rows.merge(before, cells.filter(([path]) => path.length))
      : this.#restored(item, whole, before);
    // The field as a whole is emptied only if no page has put anything in its rows since.
    if (rows && whole === null && !rows.changes(undefined, next).length) next = undefined;
    if (JSON.stringify(next) !== JSON.stringify(before)) this.#put(field, next, () => false);
  }

  #restored(item: Input, draft: unknown, otherwise: unknown): unknown {
    if (draft === null) return undefined;
    const { restore = restorePlain, unfinished } = this.keeping(item);
    if (unfinished && isUnfinished(draft)) return draft;
    return (draft === undefined ? undefined : restore(draft, item)) ?? otherwise;
  }

  #put(field: FieldState, next: unknown, stands: (problem: Problem) => boolean) {
    this.edits++;
    batch(() => {
      (field.value as Signal).value = next;
      field.warning.value = "";
      const problems = field.problems.peek();
      if (this.#refused.size) this.#dropChecks(field, problems);
      if (problems.length) field.problems.value = problems.filter(stands);
    });
  }

  /**
   * A check may weigh any fields against each other, so an edit may have mended what it said of
   * others. But while the person works through the fields that it named, the rest stay marked.
   */
  #dropChecks(edited: FieldState, own: Problem[]) {
    const named = this.#refused.has(edited.item.field);
    const stands = ({ code, field, message }: Problem) =>
      code !== "check" || (named && !!field && !own.some((one) => one.message === message));
    for (const { problems } of [this, ...this.all.filter((field) => field !== edited)]) {
      if (!problems.peek().every(stands)) problems.value = problems.peek().filter(stands);
    }
  }

  /** An edit as the draft holds it. Of a secret it holds only whether there is one. */
  #drafted(item: Input, before: unknown, after: unknown): Cell[] {
    if (item.secret) return [[[], !isMissing(after) || null]];
    const { draft, rows } = this.keeping(item);
    const changes = rows?.(item)?.changes(before, after);
    if (after === undefined) return [...changes ?? [], [[], null]];
    return changes ? [...changes, [[], true]] : [[[], draft ? draft(after, item) : after]];
  }

  #add(items: Item[], inherited: Conditions, draft: Map<string, unknown>) {
    for (const item of items) {
      const conditions = [...inherited, ...item.when ?? []];
      this.#conditions.set(item, conditions);
      for (const [name] of item.when ?? []) this.#deciding.add(name);
      if (isInput(item)) this.#addField(item, item.secret ? undefined : draft.get(item.field));
      for (const part of item.parts ?? []) this.#add(part, conditions, draft);
    }
  }

  #addField(item: Input, draft: unknown) {
    const { filled = filledPlain } = this.keeping(item);
    const value = signal(this.#restored(item, draft, item.start ?? undefined));
    const field: FieldState = {
      item,
      value,
      problems: signal([]),
      warning: signal(""),
      set: (next, stands = () => false) => {
        const before = value.peek();
        if (item.secret) this.#typed.add(field);
        this.#put(field, next, stands);
        this.onEdit(
          this.#drafted(item, before, next).map(([path, one]) => [[item.field, ...path], one]),
        );
      },
    };
    this.all.push(field);
    this.#byName.set(item.field, field);
    this.#filled.set(
      item,
      computed(() =>
        !isMissing(value.value) && !isUnfinished(value.value) && filled(value.value, item)
      ),
    );
  }

  #value(name: string): unknown {
    return this.named(name)?.value.value;
  }

  #comparable(name: string, value: unknown): unknown {
    const item = this.named(name)?.item;
    return item && isNumeric(item) && typeof value === "string" ? numberIn(value) : value;
  }
}
