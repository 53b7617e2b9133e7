import { deepStrictEqual as equal } from "node:assert";
import { boxed, edited } from "./text.ts";

/** Select from `from` to `to` in the box, and type. */
function type(text: string, from: number, to: number, typed: string, multiline = true) {
  const box = boxed(text, multiline);
  return edited(text, box.slice(0, from) + typed + box.slice(to), from + typed.length, multiline);
}

Deno.test("any edit of a text with mixed line ends leaves the rest of it alone", () => {
  const parts = ["a", "\r\n", "\n", "a", "\r", "\r\n", "b", "\n"];
  for (const multiline of [true, false]) {
    for (let from = 0; from <= parts.length; from++) {
      for (let to = from; to <= parts.length; to++) {
        const wanted = parts.toSpliced(from, to - from, "é").join("");
        equal(type(parts.join(""), from, to, "é", multiline), wanted);
      }
    }
  }
});

Deno.test("the caret tells which of two line ends was deleted", () => {
  equal([type("a\r\n\nb", 1, 2, ""), type("a\r\n\nb", 2, 3, "")], ["a\nb", "a\r\nb"]);
});

Deno.test("a new line ends like the others, and a text typed afresh is as typed", () => {
  equal(type("a\r\nb", 3, 3, "\n"), "a\r\nb\r\n");
  equal(type("a\r\nb", 0, 3, "x\ny"), "x\ny");
  equal(boxed(type("a\rb\nc", 2, 3, ""), true), "a\n\nc");
});
