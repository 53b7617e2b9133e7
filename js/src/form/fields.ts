// What the person has entered: a signal per field, so that an edit redraws that field alone.
import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { type Input, isInput, isNumeric, type Item, type Problem } from "./protocol.ts";
import { type Conditions, holds, isMissing, numberIn, settle } from "./when.ts";

/** How an input's value is kept. A widget gives only what differs from a plain JSON value. */
export interface Keeping<I extends Input = Input, V = unknown> {
  /** The value for a draft, which may hold anything. `undefined` ignores the draft. */
  restore?(draft: unknown, item: I): V | undefined;
  /** What is submitted for a value. `undefined` leaves the field out. */
  answer?(value: V, item: I): unknown;
  /** Whether the value counts towards progress. */
  filled?(value: V, item: I): boolean;
}

export interface FieldState<V = unknown> {
  item: Input;
  /** `undefined` while unanswered. It is saved as the draft, so it is plain JSON. */
  value: ReadonlySignal<V | undefined>;
  problems: Signal<Problem[]>;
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

  #byName = new Map<string, FieldState>();
  #filled = new Map<Item, ReadonlySignal<boolean>>();
  /** An item's own conditions and those of its ancestors. */
  #conditions = new Map<Item, Conditions>();
  #deciding = new Set<string>();
  #edited = new Set<FieldState>();
  #counted = computed(() =>
    settle(
      new Map([...this.#deciding].map((name) => [name, this.#comparable(name, this.#value(name))])),
      (name) => this.#conditions.get(this.named(name)?.item as Item) ?? [],
    )
  );

  constructor(
    items: Item[],
    draft: Map<string, unknown>,
    private keeping: (item: Input) => Keeping,
    private onEdit: () => void,
  ) {
    this.#add(items, [], draft);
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
    return this.visible.value.flatMap(({ item, value: { value } }) => {
      if (isMissing(value)) return [];
      const { answer } = this.keeping(item);
      const sent = answer ? answer(value, item) : isNumeric(item) ? { typed: value } : value;
      return sent === undefined ? [] : [[item, sent]];
    });
  }

  /** The edited fields but for secrets. `null` is a field that was emptied. */
  draft(): [Input, unknown][] {
    return [...this.#edited]
      .filter(({ item }) => !item.secret)
      .map(({ item, value }) => [item, value.value ?? null]);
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
    const { restore = restorePlain, filled = filledPlain } = this.keeping(item);
    const restored = draft === undefined || draft === null ? draft : restore(draft, item);
    const value = signal(restored === undefined ? item.start : restored ?? undefined);
    const field: FieldState = {
      item,
      value,
      problems: signal([]),
      set: (next, stands = () => false) => {
        batch(() => {
          value.value = next;
          const problems = field.problems.peek();
          if (problems.length) field.problems.value = problems.filter(stands);
        });
        this.#edited.add(field);
        this.onEdit();
      },
    };
    if (restored !== undefined) this.#edited.add(field);
    this.all.push(field);
    this.#byName.set(item.field, field);
    this.#filled.set(item, computed(() => !isMissing(value.value) && filled(value.value, item)));
  }

  #value(name: string): unknown {
    return this.named(name)?.value.value;
  }

  #comparable(name: string, value: unknown): unknown {
    const item = this.named(name)?.item;
    return item && isNumeric(item) && typeof value === "string" ? numberIn(value) : value;
  }
}
