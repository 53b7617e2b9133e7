// Where the person is in a run, and what they do there. All views of one ask share it.
import { batch, computed, signal } from "@preact/signals";
import type { Problem } from "../form/protocol.ts";
import type { Store } from "../form/store.ts";
import type { Widgets } from "../form/widget.ts";
import { type Choice, type ChoiceItem, labelOf } from "../kit/choices/choices.tsx";
import { Card, UNMARKED, valuesFor } from "./card.ts";
import { Outbox } from "./outbox.ts";
import { afterPaint } from "./painted.ts";
import type { Act, CardView, Mark, Near, Reply, Result, RunItem, Summary } from "./protocol.ts";
import { jsonOf, type Values } from "./protocol.ts";

/** How many of the items just visited are held, and how many Back remembers. */
const HELD_BEHIND = 8;
const TRAIL = 200;

/** The item `at`, or with `past` the first after it that is not done, which Python must name. */
interface Place {
  at: number;
  past?: boolean;
  /** Whether there is none. */
  end?: boolean;
}

const secondsOn = ({ shownAt }: Card) => (performance.now() - shownAt) / 1000;

export class Run {
  readonly outbox = new Outbox();
  readonly place = signal<Place | null>(null);
  readonly summary = signal<Summary | null>(null);
  /** The labels that Python refused after the page had moved on, by position. */
  readonly refusals = signal(new Map<number, string>());
  /** The choices of the latest item that had any, which a bulk label offers. */
  readonly choosing = signal<ChoiceItem | undefined>(undefined);
  /** Counts the acts whose results have come. */
  readonly revision = signal(0);
  readonly card = computed(() => {
    const place = this.place.value;
    return place && !place.past ? this.#cards.value.get(place.at) : undefined;
  });

  #cards = signal(new Map<number, Card>());
  #trail: number[] = [];
  #ahead = { from: Infinity, queue: [] as number[], last: false };
  #flying = new Set<number>();
  #asked = 0;
  #heard = 0;
  /** Acts leave once the next item is painted, which the kernel's work would otherwise slow. */
  #due?: Promise<void>;

  constructor(readonly item: RunItem, readonly store: Store, private widgets: Widgets) {
    const forget = this.outbox.outlastReloads(item.run);
    const last = this.outbox.acts.peek().findLast((act) => "seconds" in act);
    if (last) this.place.value = { at: last.position, past: true };
    store.status.subscribe((status) => {
      if (status === "open") return;
      forget();
      for (const card of this.#cards.peek().values()) card.close();
    });
    this.exchange();
  }

  /** Where Back leads, or -1. */
  get behind(): number {
    const place = this.place.value;
    const last = place?.end ? this.summary.value!.total - 1 : place?.at;
    return this.#trail.at(-1) ?? (!place ? -1 : place.past ? last! : place.at - 1);
  }

  back() {
    const at = this.behind;
    if (at < 0) return;
    this.#trail.pop();
    this.#move({ at }, false);
    this.exchange();
  }

  jump(place: Place) {
    this.#move(place);
    this.exchange();
  }

  /** The page moves on at once. If Python refuses the label, that is shown wherever it is then. */
  async choose(card: Card, choice: Choice) {
    const wasDone = card.mark.peek().state === "done";
    const result = batch(() => {
      this.#refuse(card.position);
      this.#expect(card, { state: "done", labels: [labelOf(choice)], outdated: null });
      this.#moveOn(card, wasDone);
      return this.#answer(card, valuesFor(card.choosing!, choice));
    });
    this.#refuse(card.position, (await result).problems?.[0].message);
  }

  skip(card: Card) {
    const { state } = card.mark.peek();
    batch(() => {
      if (state === "new") this.#expect(card, { state: "skipped" });
      this.#moveOn(card, state === "done");
      if (state !== "new") this.exchange();
      else this.act({ kind: "skip", position: card.position, seconds: secondsOn(card) });
    });
  }

  flag(card: Card, note: string | null) {
    this.#expect(card, { flag: note });
    this.act({ kind: "flag", position: card.position, note });
  }

  async bulk(positions: number[], values: Values): Promise<Result> {
    const card = this.card.peek();
    const wasDone = card?.mark.peek().state === "done";
    const result = await this.act({ kind: "bulk", positions, values });
    const now = this.card.peek();
    const isDone = now?.position === card?.position && now?.mark.peek().state === "done";
    if (isDone && !wasDone) this.jump({ at: now.position, past: true });
    return result;
  }

  act(act: Act): Promise<Result> {
    this.#due ??= afterPaint().then(() => {
      this.#due = undefined;
      this.exchange();
    });
    return this.outbox.add(act);
  }

  /** Send the acts and the place, and get what the page lacks. It also has Python try the disk. */
  async exchange() {
    const place = this.place.peek();
    const number = ++this.#asked;
    const request = {
      kind: "run",
      page: this.outbox.page,
      answer: this.outbox.acts.peek(),
      ...place,
      back: this.behind,
      have: [...this.#cards.peek().values()].map(({ view }) => [view.position, view.serial]),
      number,
      flying: [...this.#flying],
    };
    this.#flying.add(number);
    const reply = await this.store.send(request).then(jsonOf<Reply>, () => {});
    this.#flying.delete(number);
    if (!reply) return; // The run has ended.
    const isNewest = number > this.#heard;
    batch(() => {
      if (Object.keys(reply.results).length) this.revision.value++;
      this.outbox.settle(reply.results);
      if (isNewest) [this.#heard, this.summary.value] = [number, reply.summary];
      if (reply.near) this.#hear(reply, place, isNewest);
    });
    const now = this.place.peek();
    const lacks = reply.near && (reply.more || (!now?.end && !this.card.peek()));
    if (lacks && !this.#flying.size && !this.#due) this.exchange();
  }

  #hear(reply: Near, asked: Place | null, isNewest: boolean) {
    const cards = new Map(this.#cards.peek());
    const drop = (card?: Card) => card && cards.delete(card.position) && card.close();
    for (const card of cards.values()) if (reply.gone.includes(card.view.serial)) drop(card);
    for (const view of reply.cards.map((text): CardView => JSON.parse(text))) {
      if (view.serial <= (cards.get(view.position)?.view.serial ?? 0)) continue;
      drop(cards.get(view.position));
      const card = new Card(view, this.store, this.widgets, this.#submit);
      card.mark.value = reply.marks[view.position] ?? UNMARKED;
      cards.set(view.position, card);
      if (card.choosing && !this.choosing.peek()) this.choosing.value = card.choosing;
    }
    if (asked === this.place.peek() && (!asked || asked.past)) {
      const { at, from } = reply;
      this.place.value = at === null ? { at: from, past: true, end: true } : { at };
    }
    if (isNewest) {
      this.#ahead = reply;
      const kept = [...reply.near, ...this.#trail.slice(-HELD_BEHIND), this.place.peek()?.at];
      for (const card of cards.values()) {
        const mark = reply.marks[card.position];
        if (this.outbox.concerns(card.position)) continue;
        if (!kept.includes(card.position) && !reply.more) drop(card);
        else if (mark !== undefined) setMark(card, mark ?? UNMARKED);
      }
    }
    this.#cards.value = cards;
  }

  /** A whole form is often refused, so the page stays until Python has judged it. */
  #submit = async (card: Card, values: Values): Promise<Problem[]> => {
    const wasDone = card.mark.peek().state === "done";
    const { problems = [] } = await this.#answer(card, values);
    if (problems[0]?.code === "gone") this.#refuse(card.position, problems[0].message);
    if (!problems.length) {
      this.#refuse(card.position);
      this.#moveOn(card, wasDone);
      this.exchange();
    }
    return problems;
  };

  #answer(card: Card, values: Values): Promise<Result> {
    const { position, serial } = card.view;
    return this.act({ kind: "answer", position, serial, values, seconds: secondsOn(card) });
  }

  #expect(card: Card, change: Partial<Mark>) {
    card.mark.value = { ...card.mark.peek(), ...change, saved: false };
  }

  #refuse(position: number, message?: string) {
    const refusals = new Map(this.refusals.peek());
    if (message) this.refusals.value = refusals.set(position, message);
    else if (refusals.delete(position)) this.refusals.value = refusals;
  }

  /** After an item that was done already, the person is looking through their work. */
  #moveOn({ position }: Card, wasDone: boolean) {
    const place = this.place.peek();
    if (place?.past || place?.at !== position) return;
    if (wasDone && position + 1 < this.summary.peek()!.total) {
      return this.#move({ at: position + 1 });
    }
    const { from, queue, last } = this.#ahead;
    const isDone = (at: number) => this.#cards.peek().get(at)?.mark.peek().state === "done";
    const isKnown = from <= position;
    const at = isKnown ? queue.find((at) => at > position && !isDone(at)) : undefined;
    this.#move(at === undefined ? { at: position, past: true, end: isKnown && last } : { at });
  }

  #move(to: Place, leavesTrail = true) {
    const from = this.place.peek();
    this.card.peek()?.store?.saveDraft();
    if (leavesTrail && from && !from.past && (to.past || to.at !== from.at)) {
      this.#trail = [...this.#trail.slice(-TRAIL), from.at];
    }
    this.place.value = to;
    this.choosing.value = this.card.peek()?.choosing ?? this.choosing.peek();
  }
}

function setMark({ mark }: Card, next: Mark) {
  if (JSON.stringify(mark.peek()) !== JSON.stringify(next)) mark.value = next;
}
