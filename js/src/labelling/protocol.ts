// What a run and Python say to each other. askforms/annotating/page is the other side.
import type { Snapshot } from "../form/channel.ts";
import type { Item, Problem } from "../form/protocol.ts";

export interface RunItem extends Item {
  run: string;
  by: string;
  /** The most items in one bulk label, and the longest note. */
  bulk: number;
  note: number;
}

/** What the person has said about an item. */
export interface Mark {
  state: "new" | "done" | "skipped" | "outdated";
  labels: string[];
  flag: string | null;
  /** Why it is asked again. */
  outdated: string | null;
  saved: boolean;
}

export interface CardView {
  position: number;
  serial: number;
  /** In place of the rest, if the item's form could not be made. */
  error?: string;
  snapshot?: Snapshot;
  /** The field that digits and bulk labels fill, and whether it is the whole answer. */
  choosing?: string | null;
  quick?: boolean;
  suggested?: boolean;
}

export type Values = Record<string, unknown>;

export type Act =
  | { kind: "answer"; position: number; serial: number; values: Values; seconds: number }
  | { kind: "skip"; position: number; seconds: number }
  | { kind: "flag"; position: number; note: string | null }
  | { kind: "bulk"; positions: number[]; values: Values }
  | { kind: "undo" | "finish" };

export interface Result {
  problems?: Problem[];
  /** Of a bulk label or its undo. */
  changed?: number;
  refused?: number;
  reason?: string;
}

/** It counts only what is on the disk. */
export interface Summary {
  total: number;
  /** Whether there may be more items than `total`. */
  endless: boolean;
  done: number;
  skipped: number;
  flagged: number;
  outdated: number;
  counts: [label: string, count: number][];
  /** Seconds for an item. */
  pace: number | null;
  unsaved: number;
  fault: string | null;
  undoable: boolean;
}

export interface Near {
  /** The item to show, or `null` past the last. */
  at: number | null;
  /** The items after `from` that are not done, and whether no others follow them. */
  from: number;
  queue: number[];
  last: boolean;
  /** Whether cards were left for the next request. */
  more: boolean;
  near: number[];
  /** Each a `CardView`, as JSON. */
  cards: string[];
  /** The serials of cards that can no longer be answered. */
  gone: number[];
  marks: Record<number, Mark | null>;
}

export type Reply =
  & { results: Record<number, Result>; summary: Summary }
  & (Near | { near?: null });

export interface ListPage {
  total: number;
  start: number;
  size: number;
  rows: { position: number; text: string; mark: Mark | null }[];
}

export const jsonOf = <T>({ buffers }: { buffers: DataView[] }): T =>
  JSON.parse(new TextDecoder().decode(buffers[0]));
