import { deepStrictEqual as equal } from "node:assert";
import cases from "../../../../tests/cases/cells.json" with { type: "json" };
import { type Cell, type Column, sorted, textOf } from "./cells.ts";

const inOrder = (cells: Cell[], direction: 1 | -1) =>
  sorted({ label: "", cells }, direction).map((row) => cells[row]);

Deno.test("numbers sort by value at any size, before text, with empty cells last", () => {
  const numbers = ["-9007199254740993", -2, 1e-7, "0.5", 10, 2 ** 53, "9007199254740993", 1e21];
  const words = ["run 9", "Run 10"];
  const mixed = [null, ...words.toReversed(), ...numbers.toReversed()];
  equal(inOrder(mixed, 1), [...numbers, ...words, null]);
  equal(inOrder(mixed, -1), [...numbers.toReversed(), ...words.toReversed(), null]);
});

Deno.test("equal cells keep their order in both directions", () => {
  equal(sorted({ label: "", cells: [1, 2, 1, 2] }, -1), [1, 3, 0, 2]);
});

Deno.test("a delta has one sign, and an empty cell has no unit", () => {
  const cells = [1.5, -2, 0, "+3", "n/a", null, false];
  const column: Column = { label: "", cells, format: "delta", unit: "%" };
  const texts = cells.map((_, row) => textOf(column, row));
  equal(texts, ["+1.5%", "-2%", "0%", "+3%", "n/a%", "—", "false%"]);
});

Deno.test("numbers read as they do in Python, with no binary noise", () => {
  for (const { cells, texts } of cases) {
    equal(cells.map((_, row) => textOf({ label: "", cells }, row)), texts);
  }
});
