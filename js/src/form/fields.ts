// What the person has entered: a signal per field, so that an edit redraws that field alone.
import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Path, Revision, Snapshot } from "./channel.ts";
import { type Cell, Entries, type Entry, isList, type ListItem } from "./entries.ts";
import { filledPlain, isUnfinished, type Keeping, restorePlain } from "./keeping.ts";
import { canonical } from "./numbers.ts";
import { type Input, isInput, isNumeric, type Item, type Problem } from "./protocol.ts";
import { type Conditions, exact, holds, isMissing, numberIn, settle } from "./when.ts";
import { ENGLISH, type Words } from "./words.ts";

const secretGone = (t: Words) =>
  t("What was typed here before a reload or in another tab is not kept. Type it again");

export type { Cell };

export interface FieldState<V = unknown> {
  item: Input;
  /** `undefined` while unanswered. It is saved as the draft, so it is plain JSON. */
  value: ReadonlySignal<V | undefined>;
  problems: Signal<Problem[]>;
  /** Why the field does not hold, or will not keep, what was typed. An edit clears it. */
  warning: Signal<string>;
  /** Record an edit. That clears the field's problems, but for those that `stands` picks. */
  set(value: V | undefined, stands?: (problem: Problem) => boolean): void;
  /** For a list of entries, which has these in place of a value. */
  entries?: Entries<Fields>;
}

/** A field that has problems, in this scope or in an entry. For an entry's own there is no item. */
export interface Refused {
  item?: Input;
  problems: Problem[];
  /** The entries that it lies in, the outermost first, each with its list and its index. */
  within: [ListItem, Entry<Fields>, number][];
}

const NO_DRAFT = { draft: {}, withheld: [] };

/** For a reviewer of a preview, who may see each item whatever its conditions. */
export const everyBranch = signal(false);

export class Fields {
  /** How many of the visible required fields are filled, and how many there are. */
  readonly progress: ReadonlySignal<number[]> = computed(() => {
    const counts = this.visible.value.flatMap(({ item, entries }) => {
      if (!entries) return item.required ? [[+this.#filled.get(item.field)!.value, 1]] : [];
      const list = entries.list.value;
      const short = item.required && list.length < (entries.item.fewest ?? 0);
      return [[0, +short], ...list.map(({ fields }) => fields.progress.value)];
    });
    return counts.reduce(([filled, all], [some, of]) => [filled + some, all + of], [0, 0]);
  });
  /** The visible fields that have problems, at any depth. */
  readonly refused: ReadonlySignal<Refused[]> = computed(() =>
    this.visible.value.flatMap(({ item, problems, entries }): Refused[] => [
      { item, problems: problems.value, within: [] },
      ...entries?.list.value.flatMap((entry, at) =>
        [{ problems: entry.fields.problems.value, within: [] }, ...entry.fields.refused.value]
          .filter(({ problems }) => problems.length)
          .map((one): Refused => ({ ...one, within: [[entries.item, entry, at], ...one.within] }))
      ) ?? [],
    ]).filter(({ problems }) => problems.length)
  );
  readonly visible = computed(() => this.all.filter(({ item }) => this.shows(item)));
  /** Problems that belong to no visible field. */
  readonly problems = signal<Problem[]>([]);
  /** Counts the changes of any value, by this page or another. */
  edits = 0;
  readonly t: Words;

  #all = signal<FieldState[]>([]);
  /** With the live fields that are absent, which may come back. */
  #byName = new Map<string, FieldState>();
  #filled = new Map<string, ReadonlySignal<boolean>>();
  /** The fields that no longer hold just their start. */
  #touched = new WeakSet<FieldState>();
  /** An item's own conditions and those of its ancestors. A live item is known by its key. */
  #conditions = new Map<Item | string, Conditions>();
  #deciding = new Set<string>();
  /** The secret fields that were typed in here. */
  #typed = new Set<FieldState>();
  /** The fields that the last refusal named. */
  #refused = new Set<string>();
  #counted = computed(() =>
    settle(
      new Map(
        this.all.map(({ item }) => item.field).filter((name) => this.#deciding.has(name))
          .map((name) => [name, this.#comparable(name)]),
      ),
      (name) => this.#conditionsOf(this.named(name)!.item),
    )
  );

  constructor(
    items: Item[],
    { draft, withheld, t = ENGLISH }: Pick<Snapshot, "draft" | "withheld"> & { t?: Words },
    private keeping: (item: Input) => Keeping,
    private onEdit: (values: [Path, unknown][]) => void,
    /** Told of any change. For an entry's fields, it tells the scope around them. */
    private onChange?: () => void,
  ) {
    this.t = t;
    this.#arrange(items, draft);
    this.apply(withheld.map((name) => ({ path: [name], value: true })));
  }

  get all(): FieldState[] {
    return this.#all.value;
  }

  /** Take the items of a new revision. `isLate` tells a field that was edited since it was made. */
  revise(items: Item[], { draft, lost }: Revision, isLate: (name: string) => boolean) {
    const before = new Map(this.#byName);
    this.edits++;
    this.#arrange(items, draft);
    this.problems.value = this.problems.peek().filter(({ code }) => code !== "live");
    for (const field of this.all) {
      const { field: name, type } = field.item, old = before.get(name);
      if (!old || old === field) continue;
      const value = old.value.peek(), late = isLate(name);
      if (isUnfinished(value) && old.item.widget === field.item.widget) field.set(value);
      else if (late || lost.includes(name)) {
        if (late && type !== "array" && type !== "object") field.set(undefined);
        field.warning.value = this.t("What was entered here is no longer offered");
      }
    }
  }

  #arrange(items: Item[], draft: Snapshot["draft"]) {
    this.#conditions = new Map();
    const all = this.#add(items, [], new Map(Object.entries(draft)));
    for (const [item, conditions] of this.#conditions) {
      this.#conditions.set(
        item,
        conditions.map(([name, wanted, operator]) => {
          const source = this.named(name)?.item;
          return [
            name,
            source && isNumeric(source) ? wanted.map(String).map(exact) : wanted,
            operator,
          ];
        }),
      );
    }
    this.#all.value = all;
  }

  #conditionsOf(item: Item): Conditions {
    return this.#conditions.get(item.key ?? item) ?? [];
  }

  named(name: string): FieldState | undefined {
    return this.#byName.get(name);
  }

  /** The field at a path of the draft: a name, then for a list an entry's id and so on. */
  at([name, id, ...below]: string[]): FieldState | undefined {
    const field = this.named(name);
    return id ? field?.entries?.entry(id).fields.at(below) : field;
  }

  shows(item: Item): boolean {
    const conditions = this.#conditionsOf(item);
    return !conditions.length || everyBranch.value || holds(conditions, this.#counted.value);
  }

  /** The visible fields that have a value, or `only` some, each with what is submitted for it. */
  answer(only?: Set<string>): [Input, unknown][] {
    return this.visible.value.flatMap(({ item, entries, value: { value } }): [Input, unknown][] => {
      if (only && !only.has(item.field)) return [];
      if (entries) value = entries.answer();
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
    const general = problems.filter(({ field }) => !visible.has(field));
    if (general.length || this.problems.peek().length) this.problems.value = general;
    for (const { item, entries, problems: own } of this.all) {
      let found = problems.filter(({ field }) => field === item.field && visible.has(field));
      if (entries) found = entries.refuse(found);
      if (found.length || own.value.length) own.value = found;
    }
  }

  /** Show changes to the draft that were made elsewhere. */
  apply(changes: { path: string[]; value: unknown }[]) {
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
  secrets(): Cell[] {
    return this.all.flatMap((field): Cell[] => {
      const { item: { field: name }, value, entries } = field;
      if (this.#typed.has(field)) return [[[name], value.peek()]];
      return [...entries?.all.values() ?? []].flatMap(({ id, fields }) =>
        fields.secrets().map(([path, text]): Cell => [[name, id, ...path], text])
      );
    });
  }

  /** A problem for each secret that was typed and is gone. Each is reported once. */
  takeMissingSecrets(): Problem[] {
    return this.visible.value.flatMap(({ item: { field, label }, warning, entries }) => {
      if (entries) {
        return entries.submitted.flatMap(({ fields }, at) =>
          fields.takeMissingSecrets()
            .map((problem) => ({ ...problem, field, location: [field, at, ...problem.location] }))
        );
      }
      if (warning.peek() !== secretGone(this.t)) return [];
      warning.value = "";
      const message = this.t("{place}: {message}", { place: label, message: secretGone(this.t) });
      return { field, path: field, location: [field], code: "withheld", message };
    });
  }

  #applyTo(field: FieldState, cells: Cell[]) {
    const { item, entries } = field;
    if (entries) return entries.apply(cells);
    const whole = cells.find(([path]) => !path.length)?.[1];
    if (item.secret) {
      if (!this.#typed.has(field)) field.warning.value = whole ? secretGone(this.t) : "";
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
    this.#touched.add(field);
    batch(() => {
      this.onChange?.();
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

  #add(items: Item[], inherited: Conditions, draft: Map<string, unknown>): FieldState[] {
    return items.flatMap((item) => {
      const conditions = [...inherited, ...item.when ?? []];
      this.#conditions.set(item.key ?? item, conditions);
      for (const [name] of item.when ?? []) this.#deciding.add(name);
      return isInput(item)
        ? this.#kept(item) ?? this.#addField(item, item.secret ? undefined : draft.get(item.field))
        : this.#add(item.parts?.flat() ?? [], conditions, draft);
    });
  }

  /** The field that `item` stands for anew, if its values still mean the same. */
  #kept(item: Input): FieldState | undefined {
    const field = this.named(item.field);
    if (!field || field.item.since !== item.since) return;
    if (field.item !== item) {
      field.item = item;
      field.problems.value = [];
      if (!this.#touched.has(field)) (field.value as Signal).value = item.start ?? undefined;
    }
    return field;
  }

  #addField(item: Input, draft: unknown): FieldState {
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
    if (isList(item)) field.entries = this.#entriesOf(field, item, draft);
    if (draft !== undefined) this.#touched.add(field);
    this.#byName.set(item.field, field);
    this.#filled.set(
      item.field,
      computed(() =>
        !isMissing(value.value) && !isUnfinished(value.value) && filled(value.value, item)
      ),
    );
    return field;
  }

  #entriesOf(field: FieldState, item: ListItem, draft: unknown): Entries<Fields> {
    const send = (cells: Cell[], ...above: string[]) =>
      this.onEdit(cells.map(([path, value]) => [[item.field, ...above, ...path], value]));
    // What was said of the list's length stands until that changes.
    const onEntryChange = () => this.#put(field, undefined, ({ code }) => code.endsWith("Items"));
    const entries = new Entries(
      item,
      (items, id) =>
        new Fields(
          items,
          { ...NO_DRAFT, t: this.t },
          this.keeping,
          (cells) => send(cells, id),
          onEntryChange,
        ),
      (cells) => {
        this.#put(field, undefined, () => false);
        if (cells) send(cells);
      },
    );
    entries.apply((draft as { changes?: Cell[] } | null)?.changes ?? []);
    return entries;
  }

  /** A field's value as conditions see it. */
  #comparable(name: string): unknown {
    const field = this.named(name);
    if (!field) return undefined;
    const { item, value: { value } } = field;
    if (item.type === "array" && value) return this.keeping(item).answer?.(value, item) ?? value;
    if (!isNumeric(item) || typeof value !== "string") return value;
    return numberIn(item.canonical ? value : canonical(value, this.t));
  }
}
