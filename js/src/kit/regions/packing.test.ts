import { deepStrictEqual as equal } from "node:assert";
import { newMark, pack, unpack } from "./packing.ts";

const predicted = [[0, 2, 0], [3, 5, 1], [6, 8, 0], [9, 11, 1]];

Deno.test("untouched predictions travel as runs, around the edits", () => {
  const [a, b, , d] = unpack([[0, 4]], predicted, 2);
  const packed = pack([a, b, newMark([6, 7], 1), d]);
  equal(packed, [[0, 2], [6, 7, 1], [3, 4]]);
  equal(unpack(packed, predicted, 2).map(({ at, label }) => [...at, label]), [
    [0, 2, 0],
    [3, 5, 1],
    [6, 7, 1],
    [9, 11, 1],
  ]);
});

Deno.test("what is no mark is left out of a draft", () => {
  equal(unpack([null, "x", [1], [1, "2", 0], [1, 2, 3, 4], [9, 99]], predicted, 2), []);
});
