import { deepStrictEqual as equal, throws } from "node:assert";
import { readTree, unfolded } from "./tree.ts";

Deno.test("numbers and the order of keys stay as written", () => {
  const rows = readTree('{"b": 18446744073709551557, "2": -1.10e+3, "": "a\\"]", "1": null}');
  equal(rows.slice(1).map((row) => [row.key, row.text, row.kind]), [
    ['"b"', "18446744073709551557", "number"],
    ['"2"', "-1.10e+3", "number"],
    ['""', '"a\\"]"', "string"],
    ['"1"', "null", "keyword"],
  ]);
});

Deno.test("containers count their children, and folding one hides them", () => {
  const rows = readTree("[[1, 2], {}, [[]]]");
  equal(rows.map((row) => row.text), ["[]", "[]", "1", "2", "{}", "[]", "[]"]);
  equal([rows[0].count, rows[1].count, rows[5].count], [3, 2, 1]);
  equal(unfolded(rows, new Set([1, 5])), [0, 1, 4, 5]);
});

Deno.test("what is not JSON is refused", () => {
  for (const text of ["", "{a: 1}", "[NaN]", '"open']) throws(() => readTree(text), SyntaxError);
});

Deno.test("escaped letters are shown as letters, in keys too", () => {
  const [, row] = readTree(String.raw`{"Zo\u00eb": "\ud83d\ude00 a\/b \\u00eb \n \ud800"}`);
  equal([row.key, row.text], ['"Zoë"', String.raw`"😀 a/b \\u00eb \n \ud800"`]);
});
