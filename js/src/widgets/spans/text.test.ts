import { deepStrictEqual as equal, ok } from "node:assert";
import { drawn, Source, undrawn } from "./text.ts";

const TEXT = "👩‍👩‍👧 cafe\u0301\r\n‹U+200B› a\u200bb\u{e0041}\r😀 end";

Deno.test("offsets are Python's, both ways", () => {
  const source = new Source(TEXT);
  const points = [...TEXT];
  for (let point = 0; point <= points.length; point++) {
    const unit = points.slice(0, point).join("").length;
    equal([source.fromPython(point), source.toPython(unit)], [unit, point]);
  }
});

Deno.test("a position in the drawn text leads back to the same character", () => {
  for (const word of ["cafe", "‹U+200B›", " a", "b", "😀", "end"]) {
    equal(undrawn(TEXT, drawn(TEXT).indexOf(word)), TEXT.indexOf(word), word);
  }
  equal(undrawn(TEXT, drawn(TEXT).length), TEXT.length);
});

Deno.test("a span has whole characters and no space at its ends", () => {
  const source = new Source(TEXT);
  const tidied = (from: number, to: number) => TEXT.slice(...source.tidy(from, to)!);
  equal(tidied(3, 2), "👩‍👩‍👧");
  equal(tidied(8, 13), "cafe\u0301");
  equal(tidied(9, 16), "cafe\u0301");
  equal(source.tidy(14, 16), undefined);
});

Deno.test("a step goes over a whole character, or to the edge of a word", () => {
  const source = new Source("😀e\u0301\r\nOne, two");
  equal([0, 2, 4].map((at) => source.step(at, true, "grapheme")), [2, 4, 6]);
  equal([source.step(9, true, "word"), source.step(11, false, "word")], [14, 6]);
  equal([source.step(0, false, "word"), source.step(14, true, "grapheme")], [0, 14]);
});

Deno.test("blocks are short, and none ends inside a character", () => {
  for (const piece of ["word ", "A line\r\n", "👩‍👩‍👧", "字。"]) {
    const { cuts, text } = new Source(piece.repeat(5000));
    equal(cuts.at(-1), text.length);
    ok(cuts.every((cut, n) => cut % piece.length === 0 && cut - (cuts[n - 1] ?? 0) <= 4500));
  }
});
