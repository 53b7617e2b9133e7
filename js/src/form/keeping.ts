// How a widget keeps its value: in the page, in the draft and in the answer.
import type { Cell } from "./entries.ts";
import type { Input } from "./protocol.ts";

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

export function restorePlain(draft: unknown, { type }: Input): unknown {
  if (type === "boolean") return typeof draft === "boolean" ? draft : undefined;
  if (type !== "array") return typeof draft === "string" ? draft : undefined;
  return Array.isArray(draft) && draft.every((one) => typeof one === "string") ? draft : undefined;
}

export const filledPlain = (value: unknown) => !Array.isArray(value) || value.length > 0;
