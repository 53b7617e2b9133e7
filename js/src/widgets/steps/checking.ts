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
  /** By field, the words for a value, with that value as JSON. */
  words: Map<string, [json: string | undefined, Worded]>;
}

/** It never rejects. What cannot be checked has no problems here, and is checked at Submit. */
export async function check(store: Store, item: Item, words: boolean): Promise<Verdict> {
  const values = new Map(store.fields.answer().map(([{ field }, value]) => [field, value]));
  const answer = Object.fromEntries(values);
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
        .map(([field, worded]) => [field, [JSON.stringify(values.get(field)), worded]]),
    ),
  };
}
