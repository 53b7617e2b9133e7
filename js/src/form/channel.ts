// The messages between a page and Python's `PageSession`, and what carries them. docs/protocol.md
// explains them, and both languages run the cases in tests/cases/protocol.json.
import type { ChunkRequest } from "./files.ts";
import type { PackedView, Problem, Remark, Status } from "./protocol.ts";

/** A field's name, then for a field with rows the row's id and the part of the row. */
export type Path = [field: string, ...below: string[]];

/** One value of the draft. Of two changes to a path, the later `at` wins. `null` is no value. */
export interface Change {
  path: Path;
  value: unknown;
  at: number;
  /** The page that made it. Python adds this. */
  page?: number;
  /** For a live field, its `since` when the change was made. */
  of?: number;
}

/** Which page ends the ask, when, and which version of the draft it was showing. */
export interface Origin {
  page: number;
  at: number;
  seen: number;
}

export type Ending =
  | { kind: "submit"; answer: Record<string, unknown>; revision?: number }
  | { kind: "decline"; reason: string }
  | { kind: "dismiss" };

/** What a page may ask. Each gets an `id` as it is sent, and its answer carries the same one. */
export type ToPython =
  | { kind: "hello" }
  | { kind: "sync"; page: number; seen: number; changes: Change[] }
  | Ending & Origin
  | { kind: "revise"; revision: number; values: object; changes: Change[] } & Origin
  | { kind: "file" } & ChunkRequest
  | { kind: "module"; hash: string }
  | { kind: "widget"; item: string; name: string; arguments: Record<string, unknown> };

export interface State {
  status: Status;
  /** Seconds. */
  time_left: number | null;
  /** HTML, once the ask has ended. */
  receipt: string | null;
  /** Of the draft. */
  version: number;
  remark?: Remark;
}

/** The live parts of a form, for a page that has an earlier revision or none. */
export interface Revision {
  number: number;
  /** By slot: its items as JSON, or `null` if the page has them. Any other slot is empty. */
  parts: Record<string, string | null>;
  /** Of the fields in those items, and the version that it is of. */
  draft: Record<string, unknown>;
  version: number;
  /** For each of them, the latest `at` in the draft when its values got their meaning. */
  clocks: Record<string, number>;
  /** Those of them that lost something then. */
  lost: string[];
  /** The fields whose values a `revise` must carry. */
  reads: string[];
  modules?: Snapshot["modules"];
}

/** What Python says, to every page. With no `id`, nobody asked. */
export type ToPage =
  & { id?: number | null }
  & (
    | { kind: "state" } & State
    | { kind: "draft"; since: number; version: number; changes: Change[] }
    | { kind: "revision"; revision: Revision; behind: boolean }
    | { kind: "reply"; problems: Problem[] }
    | { kind: "response"; error?: string; bytes?: number }
  );

/** All that a page starts from. */
export interface Snapshot extends State {
  /** The same for every page, and every widget, that shows this ask. */
  session: string;
  view: PackedView;
  /** By field. */
  draft: Record<string, unknown>;
  /** The latest `at` in the draft. */
  clock: number;
  /** The secret fields that have been typed in. What was typed is in no draft. */
  withheld: string[];
  /** By name: the front-end modules that the form needs, with their code if it comes unasked. */
  modules: Record<string, { hash: string; packed?: string }>;
  /** If the form has live parts. `busy` says that a function has yet to return. */
  live?: Revision & { busy: boolean };
}

/** A way to Python, which may lose, repeat or delay any message, or lead nowhere. */
export interface Channel<Out = ToPython, In = ToPage> {
  send(message: (Out | { kind: "hello" }) & { id: number }): void;
  listen(listener: (message: In, buffers: DataView[]) => void): void;
  /** Call `listener` whenever messages may have been missed, as after a reconnect. */
  onGap(listener: () => void): void;
}
