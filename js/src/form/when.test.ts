import { deepStrictEqual as equal } from "node:assert";
import cases from "../../../tests/cases/when.json" with { type: "json" };
import { Fields } from "./fields.ts";
import type { Input, Item, When } from "./protocol.ts";
import { type Conditions, holds } from "./when.ts";

for (const example of cases) {
  Deno.test(`when: ${example.name}`, () => {
    const conditions: Conditions = Object.entries(example.when ?? {})
      .map(([field, wanted]) => [field, [wanted].flat()]);
    equal(holds(conditions, new Map(Object.entries(example.values))), example.holds);
  });
}

function input(field: string, when?: When, type: Input["type"] = "string"): Input {
  return { widget: "text", id: field, field, label: field, required: true, type, when };
}

function fieldsOf(items: Item[], values: [string, unknown][]) {
  return new Fields(
    items,
    { draft: Object.fromEntries(values), withheld: [] },
    () => ({}),
    () => {},
  );
}

const answered = (fields: Fields) => fields.answer().map(([item]) => item.field);

Deno.test("a hidden field's value stops counting, and counts again when it is shown", () => {
  const items = [input("c", [["b", ["y"]]]), input("b", [["a", ["x"]]]), input("a")];
  const fields = fieldsOf(items, [["a", "x"], ["b", "y"], ["c", "z"]]);
  equal(answered(fields), ["c", "b", "a"]);
  fields.named("a")!.set("other");
  equal(answered(fields), ["a"]);
  equal(fields.progress.value, [1, 1]);
  fields.named("a")!.set("x");
  equal(answered(fields), ["c", "b", "a"]);
});

Deno.test("a field is hidden with the group around it", () => {
  const group: Item = { widget: "group", id: "g", when: [["a", ["x"]]], parts: [[input("b")]] };
  const items = [input("a"), group, input("c", [["b", ["y"]]])];
  equal(answered(fieldsOf(items, [["a", "w"], ["b", "y"], ["c", "z"]])), ["a"]);
});

for (const name of ["constructor", "__proto__", "toString"]) {
  Deno.test(`a field may be named ${name}`, () => {
    const fields = fieldsOf([input(name), input("b", [[name, ["x"]]])], [["b", "y"]]);
    equal(answered(fields), []);
    fields.named(name)!.set("x");
    equal(answered(fields), [name, "b"]);
  });
}

Deno.test("typed numbers are compared by value, exactly at any size", () => {
  const shows = (typed: string, wanted: string) =>
    fieldsOf([input("n", undefined, "number"), input("b", [["n", [wanted]]])], [["n", typed]])
      .visible.value.length === 2;
  for (const typed of ["3", "3.0", " +3 ", "003", "0.3e1", "0x3"]) equal(shows(typed, "3"), true);
  for (const typed of ["", " ", "abc", "0,0"]) equal(shows(typed, "0"), false);
  equal(shows("9007199254740993", "9007199254740993"), true);
  equal(shows("9007199254740992", "9007199254740993"), false);
});
