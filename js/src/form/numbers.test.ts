import { deepStrictEqual as equal } from "node:assert";
import cases from "../../../tests/cases/numbers.json" with { type: "json" };
import { Fields } from "./fields.ts";
import { canonical, typedNumber, written } from "./numbers.ts";
import type { Input, When } from "./protocol.ts";
import { wordsOf } from "./words.ts";

const localeOf = (tag: string, decimal: string) =>
  wordsOf({ tag, decimal, plainThousands: /^(ja|zh)/.test(tag), dir: "ltr", words: {} });

Deno.test("typed numbers are read as Python reads them", () => {
  for (const [tag, decimal, text, wanted] of cases as string[][]) {
    const t = localeOf(tag, decimal);
    const read = Number.isNaN(typedNumber(text, t)) ? null : canonical(text, t);
    equal([tag, text, read], [tag, text, wanted]);
  }
});

Deno.test("what is written reads back in every notation", () => {
  for (const [tag, decimal] of cases as string[][]) {
    const t = localeOf(tag, decimal);
    for (const number of [1.5, 1234, 1.234, -12.345, 1234.567, 0.001, 1.234e-7, 1e21]) {
      equal(typedNumber(written(number, t), t), number);
    }
  }
});

Deno.test("a condition reads typed text by the locale, and an option's value as it is", () => {
  const input = { widget: "number", label: "", required: true, type: "number" } as const;
  const shows = (text: string, own = {}) => {
    const when: When = [["a", ["1.2"], "above"], ["a", ["2"], "below"]];
    const items: Input[] = [{ ...input, ...own, id: "a", field: "a" }, {
      ...input,
      id: "b",
      field: "b",
      when,
    }];
    const start = { draft: { a: text }, withheld: [], t: localeOf("de", ",") };
    return new Fields(items, start, () => ({}), () => {}).shows(items[1]);
  };
  equal(["1,234", "1,5", "1.5", "1.234", "15"].map((text) => shows(text)), [
    true,
    true,
    true,
    false,
    false,
  ]);
  equal(shows("1.234", { canonical: true }), true);
});
