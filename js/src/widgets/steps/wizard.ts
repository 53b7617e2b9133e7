// Which page of the steps is shown, and where Next and Back lead. It draws nothing.
import { batch, computed, effect, signal } from "@preact/signals";
import { type Input, isInput, type Item, walk } from "../../form/protocol.ts";
import type { Store } from "../../form/store.ts";
import { check, type Verdict } from "./checking.ts";

export interface StepsItem extends Item {
  labels: string[];
}

/** What outlasts a reload. A page is the index of a step, or their count for the last page. */
export interface Place {
  page: number;
  /** The furthest page that has been shown. */
  reached: number;
  /** Where the person was going, or came from to change an answer. Next skips ahead to it. */
  goal: number;
  /** For each step that has passed its check, the names of the items that it showed. */
  passed: (string[] | null)[];
}

export const START: Place = { page: 0, reached: 0, goal: 0, passed: [] };

const nameOf = (item: Item) => isInput(item) ? item.field : `#${item.id}`;
const fieldsOf = (items: Item[]) => walk(items).filter(isInput).map(({ field }) => field);

export class Wizard {
  readonly place = signal(START);
  /** The last page, with the answers. */
  readonly last: number;
  /** For each step, the visible items that hold no others. */
  readonly shown = computed(() => this.item.parts!.map((items) => this.#leaves(items)));
  /** The steps that have something to show, and the last page. */
  readonly pages = computed(() => [
    ...this.shown.value.flatMap((items, at) => items.length ? [at] : []),
    this.last,
  ]);
  readonly page = computed(() => this.pages.value.find((at) => at >= this.place.value.page)!);
  /** While Python checks a step: what goes on without it. */
  readonly checking = signal<{ entered: string; skip(): void } | null>(null);
  readonly words = signal<Verdict["words"]>(new Map());
  /** Set anew by each move that should take the focus, to the heading or else to a field. */
  readonly arrival = signal<{ field?: Input } | null>(null);

  /** Whether the person has chosen not to wait for a Python that is still silent. */
  #skipping = false;

  constructor(readonly store: Store, readonly item: StepsItem, place: Place) {
    this.last = item.labels.length;
    this.place.value = place;
    // Submit was refused. The summary takes the focus.
    effect(() => {
      const refused = this.#refused();
      if (!refused.length || this.page.peek() !== this.last) return;
      this.#update({ page: refused[0], goal: this.last });
    });
  }

  /** Check this step, and go towards `goal`. `onRefused` runs once the problems are in place. */
  async advance(onRefused: () => void, goal = this.place.peek().goal) {
    const { store } = this, { fields } = store, from = this.page.peek();
    if (store.awaitWidgets?.(() => this.advance(onRefused, goal))) return;
    const entered = this.#enteredAt(from);
    if (this.checking.peek()?.entered === entered) return;
    // Not fixed yet, since a live part may still bring up the next step.
    const target = () => Math.max(goal, this.pages.peek().find((at) => at > from)!);
    const skip = () => {
      this.#skipping = true;
      this.#pass(from, target());
    };
    if ((this.#skipping &&= store.late.peek())) return skip();

    const mine = this.checking.value = { entered, skip };
    const { problems, words } = await check(store, this.item, () => target() === this.last);
    if (this.checking.peek() !== mine) return;
    this.checking.value = null;
    // Whoever has typed since, or has been given another field, is not done with this step.
    if (store.stopped || this.page.peek() !== from || this.#enteredAt(from) !== entered) return;

    const own = new Set(["", ...this.#fieldsAt(from)]);
    const found = problems.filter(({ field }) => own.has(field));
    if (found.length) {
      fields.refuse(found);
      return onRefused();
    }
    const faulty = new Set(problems.map(({ field }) => field));
    const passed = this.place.peek().passed.map((names, at) =>
      fieldsOf(this.item.parts![at]).some((field) => faulty.has(field)) ? null : names
    );
    batch(() => {
      this.words.value = words;
      this.#update({ passed });
      this.#pass(from, target());
    });
  }

  /** Show an earlier page, from which Next takes one step at a time. */
  back(page = this.pages.peek().findLast((at) => at < this.page.peek())!) {
    batch(() => {
      this.#clearProblems(this.page.peek());
      this.show(page, 0, {});
    });
  }

  /** Show a page as it is. Only with an `arrival` does the focus move. */
  show(page: number, goal = this.place.peek().goal, arrival?: { field?: Input }) {
    batch(() => {
      this.checking.value = null;
      this.#update({ page, goal, reached: Math.max(page, this.place.peek().reached) });
      if (arrival) this.arrival.value = arrival;
    });
  }

  /** Whether a step has passed its check, and has shown nothing new and had no problem since. */
  isDone(at: number): boolean {
    const names = this.place.value.passed[at];
    if (!names || this.#refused().includes(at)) return false;
    const seen = new Set(names);
    return this.shown.value[at].every((item) => seen.has(nameOf(item)));
  }

  /** On the way to `goal`, stop at any step that is not done, such as one that was just revealed. */
  #pass(from: number, goal: number) {
    const passed = this.item.labels.map((_, at) =>
      at === from ? this.shown.peek()[at].map(nameOf) : this.place.peek().passed[at] ?? null
    );
    batch(() => {
      this.#clearProblems(from);
      this.#update({ passed });
      this.show(this.pages.peek().find((at) => at >= goal || !this.isDone(at))!, goal, {});
    });
  }

  #update(changes: Partial<Place>) {
    this.place.value = { ...this.place.peek(), ...changes };
  }

  /** The fields on a page: those above the steps, and its own. */
  #fieldsAt(page: number): string[] {
    const { items } = this.store.view;
    const above = items.slice(0, items.findIndex(({ id }) => id === this.item.id));
    return fieldsOf([...above, ...this.item.parts![page] ?? []]);
  }

  /** The fields on a page and their values, as text to compare. */
  #enteredAt(page: number): string {
    const names = new Set(this.#fieldsAt(page));
    const values = this.store.fields.answer(names).map(([{ field }, value]) => [field, value]);
    return JSON.stringify([[...names], values]);
  }

  #clearProblems(page: number) {
    const { fields } = this.store;
    fields.problems.value = [];
    for (const name of this.#fieldsAt(page)) {
      const { problems, entries } = fields.named(name)!;
      entries?.refuse([]);
      if (problems.peek().length) problems.value = [];
    }
  }

  /** The steps that show a problem. */
  #refused(): number[] {
    const refused = this.store.fields.refused.value;
    const names = new Set(refused.map(({ item, within }) => (within[0]?.[0] ?? item)!.field));
    if (!names.size) return [];
    return this.item.parts!.flatMap((items, at) =>
      fieldsOf(items).some((field) => names.has(field)) ? [at] : []
    );
  }

  #leaves(items: (Item & { absent?: true })[]): Item[] {
    return items.filter((item) => !item.absent && this.store.fields.shows(item))
      .flatMap((item) => item.parts ? this.#leaves(item.parts.flat()) : [item]);
  }
}
