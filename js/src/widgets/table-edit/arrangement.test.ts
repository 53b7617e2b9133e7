import { deepEqual } from "node:assert/strict";
import { wordsOf } from "../../form/words.ts";
import { sorted } from "./arrangement.ts";
import type { Text } from "./sheet.ts";

function inOrder(type: string, cells: Text[], options?: string[]) {
  const column = { key: "x", label: "x", type, cells, options };
  const reversed = cells.toReversed();
  deepEqual(sorted(column, reversed, 1).map((at) => reversed[at]), cells);
}

Deno.test("numbers sort as the locale writes them, and an ambiguous one is no value", () => {
  const t = wordsOf({ tag: "de", dir: "ltr", decimal: ",", words: {} });
  const cells = ["1.234", "10", "1.000,5", "-2,5", "1,234", "9,75"];
  const order = sorted({ key: "x", label: "x", type: "number", cells }, cells, 1, t);
  deepEqual(order.map((at) => cells[at]), ["-2,5", "1,234", "9,75", "10", "1.000,5", "1.234"]);
});

Deno.test("each type sorts by its values, then what is no value, then empty cells", () => {
  inOrder("number", ["-inf", "-2.5", "1e-7", "9", "10", "inf", "ten", null]);
  inOrder("integer", [
    "-9007199254740993",
    "-9007199254740992",
    "9007199254740992",
    "9007199254740993",
  ]);
  inOrder("duration", ["-1 day 00:00:00", "-00:01:00", "23:00:00", "2 days 00:00:00", null]);
  inOrder("datetime", ["2027-10-31 02:30:00+02:00", "2027-10-31 02:10:00+01:00"]);
  inOrder("choice", ["low", "medium", "high"], ["low", "medium", "high"]);
  inOrder("text", ["a2", "a10", "B", null]);
});
