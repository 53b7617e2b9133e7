// The entries of a list, each of which is a scope with fields of its own.
// askforms/core/widgets/scopes/drafts.py describes their ids and their draft.
import { batch, type Signal, signal } from "@preact/signals";
import type { Input, Item, Problem } from "./protocol.ts";

/** A value, and its path below the field. */
export type Cell = [path: string[], value: unknown];

/** An item whose field is a list of entries. */
export interface ListItem extends Input {
  /** For each starting entry, by item: what differs from a new entry's, or else all of it. */
  entries: Record<string, Partial<Item>>[];
  /** The items of a new entry. A list that is `like` another is given that one's. */
  layout: Item[];
  entryLabel: string;
  answersEmpty: boolean;
  fewest?: number;
  most?: number;
  anchor?: string;
  like?: string;
  /** The lists around it, the nearest first. */
  around?: ListItem[];
}

export const isList = (item: Item): item is ListItem => "entries" in item && "entryLabel" in item;

/** What is needed here of an entry's fields. */
interface Scope {
  answer(): [Input, unknown][];
  apply(changes: { path: string[]; value: unknown }[]): void;
  refuse(problems: Problem[]): void;
}

export interface Entry<S> {
  id: string;
  /** What the ids of its elements start with. */
  key: string;
  /** Entries are sorted by this. `null` if it is not in the list, as once it is removed. */
  place: number | null;
  items: Item[];
  fields: S;
  /** Whether its fields are drawn. `undefined` leaves that to its list. */
  open: Signal<boolean | undefined>;
}

export class Entries<S extends Scope> {
  /** Those that are in the list, in order. */
  readonly list = signal<Entry<S>[]>([]);
  /** By id. One that is removed stays, so that it can come back with all that was typed. */
  readonly all = new Map<string, Entry<S>>();
  /** The list as it was last submitted, in which a problem's index counts. */
  submitted: Entry<S>[] = [];

  constructor(
    readonly item: ListItem,
    private makeScope: (items: Item[], id: string) => S,
    /** Told of each change to the list, with the cells to send if this page made it. */
    private onChange: (cells?: Cell[]) => void,
  ) {
    this.list.value = item.entries.map((_, at) => this.entry(`${at}`));
  }

  /** The entry with that id, which is made if need be. It is not put in the list. */
  entry(id: string): Entry<S> {
    let entry = this.all.get(id);
    if (!entry) {
      const key = `${this.item.id}_${id}`;
      const items = this.#bound(this.item.layout, key, this.item.entries[parseInt(id)] ?? {});
      const place = id.includes("-") ? null : +id;
      entry = { id, key, place, items, fields: this.makeScope(items, id), open: signal() };
      this.all.set(id, entry);
    }
    return entry;
  }

  /** Record an edit that adds, moves or removes entries. */
  place(places: [Entry<S>, number | null][]) {
    for (const [entry, place] of places) entry.place = place;
    this.#sort(places.map(([{ id }, place]) => [[id], place]));
  }

  /** Show changes to the draft that were made elsewhere. */
  apply(cells: Cell[]) {
    batch(() => {
      let moved = false;
      for (const [id, own] of Map.groupBy(cells, ([[id]]) => id)) {
        const entry = this.entry(id);
        const changes = own.map(([[, ...path], value]) => ({ path, value }));
        entry.fields.apply(changes.filter(({ path }) => path.length));
        for (const { path, value } of changes) {
          if (path.length || value === entry.place) continue;
          entry.place = value as number | null;
          moved = true;
        }
      }
      if (moved) this.#sort();
    });
  }

  /** What is submitted. `undefined` leaves the field out. */
  answer(): unknown {
    this.submitted = this.list.peek();
    const entries = this.submitted.map(({ id, fields }) => [
      id,
      Object.fromEntries(fields.answer().map(([{ field }, value]) => [field, value])),
    ]);
    return entries.length || this.item.answersEmpty ? { entries } : undefined;
  }

  /** Hand each entry its problems, as if it were the form. Returns those of the list itself. */
  refuse(problems: Problem[]): Problem[] {
    const byEntry = Map.groupBy(problems, ({ location }) => {
      const entry = this.submitted[location[1] as number];
      return entry?.place === null ? undefined : entry;
    });
    for (const entry of this.all.values()) {
      const own = (byEntry.get(entry) ?? []).map((problem) => {
        const [field, index, ...location] = problem.location;
        const path = problem.path.slice(`${field}[${index}].`.length);
        return { ...problem, field: `${location[0] ?? ""}`, path, location };
      });
      entry.fields.refuse(own);
    }
    return byEntry.get(undefined) ?? [];
  }

  #sort(cells?: Cell[]) {
    batch(() => {
      // Two pages may choose the same place, and must then agree on the order.
      this.list.value = [...this.all.values()].filter(({ place }) => place !== null)
        .sort((a, b) => a.place! - b.place! || (a.id < b.id ? -1 : 1));
      this.onChange(cells);
    });
  }

  /** Copies of the items for one entry, so that no widget need know that it is in one. */
  #bound(items: Item[], key: string, starts: ListItem["entries"][0]): Item[] {
    return items.map((usual) => {
      const own = starts[usual.id];
      const item = { ...own?.widget ? {} : usual, ...own, id: `${key}_${usual.id}` } as Item;
      item.parts &&= item.parts.map((part) => this.#bound(part, key, starts));
      if (isList(item)) {
        item.around = [this.item, ...this.item.around ?? []];
        item.layout ??= item.around.find(({ anchor }) => anchor === item.like)!.layout;
      }
      return item;
    });
  }
}
