import { deepStrictEqual as equal, ok } from "node:assert";
import { pieces, splitLines } from "./lines.ts";

Deno.test("lines end at LF or CRLF, and blank ones are kept", () => {
  equal(splitLines("\na\r\nb\rc\n\n"), ["", "a", "b\rc", ""]);
});

Deno.test("a long line is cut into whole characters", () => {
  const line = "a" + "😀".repeat(3000);
  equal(pieces(line).join(""), line);
  ok(pieces(line).length > 1 && pieces(line).every((piece) => piece.isWellFormed()));
  equal(pieces(""), [""]);
});
