// Between a voter's page and the server. docs/inbox-protocol.md explains the messages.
import type { Snapshot, ToPage } from "../../form/channel.ts";
import type { HasMaths } from "../../form/protocol.ts";
import type { Locale } from "../../form/words.ts";

/** This browser's own vote, which the job has counted. */
export interface Vote {
  said: ({ label: string; text: string } & HasMaths)[];
  draft: Snapshot["draft"];
}

/** Why the link takes no vote. Only `closed` is for good. */
export type Refusal = "closed" | "unknown" | "busy";

export type ToVoter =
  | { type: "welcome"; snapshot: Snapshot; vote: Vote | null }
  | { type: "counted"; vote: Vote }
  | { type: "message"; message: ToPage }
  | { type: Refusal; locale?: Locale | null };
