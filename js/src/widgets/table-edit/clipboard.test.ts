import { deepEqual, equal } from "node:assert/strict";
import { read, written } from "./clipboard.ts";

Deno.test("what Excel and Sheets copy is read cell for cell", () => {
  deepEqual(read("a\tb\r\nc\td\r\n"), [["a", "b"], ["c", "d"]]);
  deepEqual(read("a\t\n\td"), [["a", ""], ["", "d"]]);
  deepEqual(read('"two\nlines"\t"a ""tab""\t"\r\n'), [["two\nlines", 'a "tab"\t']]);
  deepEqual(read("a\r\n\r\n"), [["a"], [""]]);
  deepEqual(read("a\t"), [["a", ""]]);
});

Deno.test("quotes that hide no tab or line break are part of the text", () => {
  deepEqual(read('5" pipe\t"so" it is\t"word"\n"open\tb'), [
    ['5" pipe', '"so" it is', '"word"'],
    ['"open', "b"],
  ]);
});

Deno.test("what a spreadsheet would run is copied as text, and a number as a number", () => {
  const cells = ["=1+1", " @SUM(A1)", "+44 20", "-5", "-2+3", "'=1"];
  equal(written([cells], () => false), "'=1+1\t' @SUM(A1)\t'+44 20\t'-5\t'-2+3\t''=1");
  equal(written([["-5", "-1e-7", "=1", "-1+A1"]], () => true), "-5\t-1e-7\t'=1\t'-1+A1");
  equal(written([["a\n=1", "\t=1"]], () => false), '"a\n=1"\t"\'\t=1"');
});

Deno.test("any cells that are copied are pasted as they were", () => {
  const pieces = ["", '"', "'", "\t", "\n", "\r\n", "=", "-", "5", "a", " ", "😀"];
  let seed = 1;
  const below = (limit: number) => (seed = seed * 48271 % 2147483647) % limit;
  const some = <T>(count: number, make: () => T) => Array.from({ length: count }, make);
  for (let round = 0; round < 5000; round++) {
    const width = 1 + below(3);
    const cell = () => some(below(4), () => pieces[below(pieces.length)]).join("");
    const rows = some(1 + below(3), () => some(width, cell));
    deepEqual(read(written(rows, (column) => column === 1)), rows);
  }
});
