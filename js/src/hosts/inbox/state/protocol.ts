// The messages between this page and the inbox. docs/protocol.md explains them.
import type { Snapshot, ToPage } from "../../../form/channel.ts";
import type { Unsent } from "../../../form/draft.ts";

export type Outcome = "answered" | "declined" | "timed-out" | "closed" | "cleared";

/** What the lists show of an ask. Times are Unix seconds by the inbox's clock. */
export interface Row {
  id: string;
  /** Rises with each ask that is posted. */
  n: number;
  title: string;
  agent: string | null;
  program: string;
  host: string;
  asked_at: number;
  deadline: number | null;
  to: string[] | null;
  /** `gone` is the page's own word, for an ask that ended while it was cut off. */
  status: "open" | Outcome | "gone";
  job?: "here" | "away";
  away_since?: number | null;
  /** Whether a job that is away dropped its connection, and did not just go silent. */
  dead?: boolean;
  by?: string | null;
  /** `job` is its notebook or terminal. */
  where?: "inbox" | "job" | "auto" | null;
  ended_at?: number;
}

/** Part of a list. `next` asks for the part after it. */
export interface Rows {
  rows: Row[];
  next: number | null;
}

/** With no row, there is no such ask for this person. With no snapshot, it has ended. */
export interface Opened {
  ask: string;
  row: Row | null;
  snapshot?: Snapshot;
  /** What was typed, on any device, while the job was away. */
  held?: Unsent | null;
  receipt?: string | null;
}

export type Query =
  | { type: "list"; after?: number }
  | { type: "history"; query: string; before?: number };

export type ToInbox =
  | Query & { id: number }
  | { type: "ping" }
  | { type: "open" | "close" | "clear"; ask: string }
  | { type: "message"; ask: string; message: object };

export type FromInbox =
  | { type: "welcome"; name: string | null; now: number; build: string; total: number }
  | { type: "pong"; now: number }
  | { type: "list"; id: number; total: number } & Rows
  | { type: "history"; id: number } & Rows
  | { type: "changed"; rows: Row[]; total: number }
  | { type: "opened" } & Opened
  | { type: "message"; ask: string; message: ToPage }
  | { type: "error"; code: number; message: string };

/** A frame is JSON; or if binary, that, a line feed and a buffer. */
export function unpack(frame: string | ArrayBuffer): [FromInbox, DataView[]] {
  if (typeof frame === "string") return [JSON.parse(frame), []];
  const end = new Uint8Array(frame).indexOf(10);
  const head = new TextDecoder().decode(new Uint8Array(frame, 0, end));
  return [JSON.parse(head), [new DataView(frame, end + 1)]];
}
