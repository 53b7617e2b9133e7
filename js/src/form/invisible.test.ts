import { deepStrictEqual as equal } from "node:assert";
import { h } from "preact";
import cases from "../../../tests/cases/invisible.json" with { type: "json" };
import { revealDrawnText, revealed } from "./invisible.ts";

for (const { name, text, revealed: wanted } of cases) {
  Deno.test(`invisible: ${name}`, () => equal(revealed(text), wanted));
}

Deno.test("drawn text is revealed, and the value of a box is left alone", () => {
  revealDrawnText();
  const text = "a\u202eb\r\n";
  const shown = "a‹U+202E›b\n";
  equal(h("p", { title: text }, text, [text, 1]).props, {
    title: shown,
    children: [shown, [shown, 1]],
  });
  equal(h("input", { value: text }).props, { value: text });
});
