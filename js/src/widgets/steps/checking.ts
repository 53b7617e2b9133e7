// Has Python check an answer that is not yet sent, and put it in words. See page/steps.py.
import { bytesOf } from "../../form/draft.ts";
import type { HasMaths, Item, Problem } from "../../form/protocol.ts";
import type { Store } from "../../form/store.ts";

/** One answer as a receipt would have it. */
export interface Worded extends HasMaths {
  text: string;
  /** What opens on a click, and what to call that. */
  rest?: string;
  more?: string;
  faint?: boolean;
  mono?: boolean;
  /** Each is a name and a `data:` address. */
  pictures?: [string, string][];
}

export interface Verdict {
  problems: Problem[];
  /** By field, the words for a value, after the version that they are for. */
  words: Map<string, [version: string, Worded]>;
}

/** For each visible field, text that changes with its value, or with its item if that is live. */
export function versionsOf({ fields }: Store): Map<string, string> {
  const values = new Map(fields.answer().map(([{ field }, value]) => [field, value]));
  return new Map(
    fields.visible.value.map((
      { item: { field, stamp } },
    ) => [field, JSON.stringify([stamp, values.get(field)])]),
  );
}

/** It never rejects. What cannot be checked has no problems here, and is checked at Submit. */
export async function check(store: Store, item: Item, wantsWords: () => boolean): Promise<Verdict> {
  if (store.live) await store.live.follow();
  const answer = Object.fromEntries(store.fields.answer().map(([{ field }, one]) => [field, one]));
  const versions = versionsOf(store), words = wantsWords();
  let said: { problems?: Problem[]; words?: Record<string, Worded> } = {};
  try {
    if (bytesOf(answer) <= store.view.limit.bytes) {
      said = await new Response(await store.request(item, "check", { answer, words })).json();
    }
  } catch {
    // The form has ended, or its host has no Python.
  }
  return {
    problems: said.problems ?? [],
    words: new Map(
      Object.entries(said.words ?? {})
        .map(([field, worded]) => [field, [versions.get(field)!, worded]]),
    ),
  };
}
