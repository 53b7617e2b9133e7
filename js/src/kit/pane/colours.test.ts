import { deepStrictEqual as equal } from "node:assert";
import { coloured } from "./colours.ts";

Deno.test("colour codes become tokens", () => {
  equal(coloured("\x1b[1;31m\x1b[KFAILED\x1b[m a \x1b[92mok\x1b[39m."), [
    ["FAILED", "deleted"],
    [" a ", ""],
    ["ok", "string"],
    [".", ""],
  ]);
});

Deno.test("the numbers of a palette's colour are not codes", () => {
  equal(coloured("\x1b[38;5;31ma\x1b[34;48;2;0;0;32mb"), [["a", ""], ["b", "name"]]);
});

Deno.test("no code hides a text, and other escapes stay", () => {
  equal(coloured("\x1b[8mrm\x1b[2K\x1b[1A"), [["rm\x1b[2K\x1b[1A", ""]]);
});
