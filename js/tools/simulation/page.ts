// A page with the real store and the widgets' real values, and a person's hands in place of a DOM.
import type { Snapshot } from "../../src/form/channel.ts";
import type { Keeping } from "../../src/form/keeping.ts";
import { Store } from "../../src/form/store.ts";
import { blank, mark, markOf, type Marks } from "../../src/kit/list/marks.ts";
import date from "../../src/widgets/date/date.tsx";
import rank from "../../src/widgets/rank/rank.tsx";
import { keepReview, type Review } from "../../src/widgets/review-list/review.ts";
import tableSelect from "../../src/widgets/table-select/table-select.tsx";
import { Link, type Network } from "./network.ts";

export const ROWS = ["r0", "r1", "r2", "r3"];
export const VERDICTS = ["keep", "drop", "ask"];

const KEEPING: Record<string, Keeping> = {
  "review-list": keepReview,
  "table-select": tableSelect,
  date,
  rank,
} as never;

export const keeping = ({ widget }: { widget: string }) => KEEPING[widget] ?? {};

/** A form's content, flat: `name`, `note r1`, `pick r3`. What has no value is left out. */
export type Content = Record<string, unknown>;

export class Page {
  readonly link: Link;
  readonly store: Store;

  constructor(network: Network, snapshot: Snapshot) {
    this.link = new Link(network);
    this.store = new Store(snapshot, this.link, keeping);
  }

  shown(): Content {
    const review = this.#review(), picks = this.#picks();
    const content: Content = {
      ...Object.fromEntries(["name", "why", "rate", "day"].map((name) => [name, this.#get(name)])),
      order: this.#get<number[]>("order").map((row) => ROWS[row]),
    };
    for (const [row, id] of ROWS.entries()) {
      content[`verdict ${id}`] = VERDICTS[markOf(review, row)];
      content[`note ${id}`] = review.notes[row];
      content[`pick ${id}`] = markOf(picks, row) === 0 || undefined;
    }
    return JSON.parse(JSON.stringify(content));
  }

  enter(place: string, value: unknown) {
    const [name, id] = place.split(" "), row = ROWS.indexOf(id), review = this.#review();
    if (name === "verdict") {
      this.#set("calls", { ...review, ...mark(review, [row], VERDICTS.indexOf(value as string)) });
    } else if (name === "note") {
      this.#set("calls", { ...review, notes: { ...review.notes, [row]: value } });
    } else if (name === "pick") this.#set("picks", mark(this.#picks(), [row], value ? 0 : -1));
    else if (name === "order") this.#set(name, (value as string[]).map((id) => ROWS.indexOf(id)));
    else this.#set(name, value);
  }

  #review = () => this.#get<Review>("calls") ?? { ...blank(ROWS.length, 3), notes: {} };
  #picks = () => this.#get<Marks>("picks") ?? blank(ROWS.length, 1);
  #get = <V>(name: string) => this.store.fields.named(name)!.value.peek() as V;
  #set = (name: string, value: unknown) => this.store.fields.named(name)!.set(value);
}

/** The content of a draft or an answer, as Python holds it. */
export function contentOf({ calls, picks, rate, token: _, ...rest }: Content): Content {
  const content: Content = { ...rest, rate: typeof rate === "number" ? `${rate}` : rate };
  for (const { id, verdict, note } of calls as Record<string, string>[] ?? []) {
    Object.assign(content, { [`verdict ${id}`]: verdict, [`note ${id}`]: note });
  }
  for (const id of picks as string[] ?? []) content[`pick ${id}`] = true;
  return JSON.parse(JSON.stringify(content, (_, value) => value ?? undefined));
}
