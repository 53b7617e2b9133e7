import { deepStrictEqual as equal } from "node:assert";
import { destination, gridSteps, HORIZONTAL, VERTICAL } from "./arrows.ts";

Deno.test("a list stops at its ends, and tabs go round", () => {
  const keys = ["ArrowLeft", "ArrowRight", "Home", "End", "ArrowUp", "a"];
  const from = (at: number, wrap: boolean) =>
    keys.map((key) => destination(key, at, 3, HORIZONTAL, wrap));
  equal(from(0, false), [0, 1, 0, 2, undefined, undefined]);
  equal(from(0, true), [2, 1, 0, 2, undefined, undefined]);
  equal(from(2, true), [1, 0, 0, 2, undefined, undefined]);
  equal(destination("ArrowDown", 2, 3, VERTICAL), 2);
});

Deno.test("a grid keeps its column, but for a last row that is short", () => {
  const from = (at: number, key: string) => destination(key, at, 7, gridSteps(at, 7, 3));
  equal([from(1, "ArrowUp"), from(1, "ArrowDown"), from(5, "ArrowDown")], [1, 4, 6]);
});
