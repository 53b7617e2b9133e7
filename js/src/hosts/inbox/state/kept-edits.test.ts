import { deepStrictEqual as equal } from "node:assert";
import { Clock } from "../../../../tools/simulation/clock.ts";
import type { Unsent } from "../../../form/draft.ts";
import { KeptEdits, merged } from "./kept-edits.ts";

const edit = (field: string, value: string, at: number): Unsent => (
  { seen: at, changes: [{ path: [field], value, at }] }
);
const storage = () => sessionStorage;

Deno.test("the edits of several tabs are taken together, the latest of each path", () => {
  const [one, other, elsewhere] = ["/", "/", "/team/"].map((root) => new KeptEdits(root, storage));
  one.keep("a", edit("note", "new", 9));
  other.keep("a", merged([edit("note", "old", 5), edit("name", "Ada", 7)]));
  elsewhere.keep("a", edit("note", "of another inbox", 20));
  const { seen, changes } = merged(new KeptEdits("/", storage).take("a"));
  equal([seen, changes.map(({ value }) => value).sort()], [5, ["Ada", "new"]]);
  elsewhere.forget();
  equal(sessionStorage.length, 0);
});

Deno.test("edits are dropped after two weeks", async () => {
  using clock = new Clock(Math.random);
  new KeptEdits("/", storage).keep("a", edit("note", "x", 1));
  for (const [days, left] of [[13, 1], [2, 0]]) {
    await clock.pass(days * 86_400_000);
    new KeptEdits("/", storage);
    equal(sessionStorage.length, left);
  }
});

Deno.test("with no storage, edits are reported as not safe", () => {
  const kept = new KeptEdits("/", () => {
    throw new DOMException("Access is denied.");
  });
  equal([kept.keep("a", edit("note", "x", 1)), kept.take("a")], [false, []]);
  equal(kept.keep("a", { seen: 0, changes: [] }), true);
});
