import { deepStrictEqual as equal } from "node:assert";
import cases from "../../../tests/cases/when.json" with { type: "json" };
import { Fields } from "./fields.ts";
import type { Input, Item, When } from "./protocol.ts";
import { holds } from "./when.ts";

/** As Python's view has them. */
function conditionsOf(when: object | null): When {
  return Object.entries(when ?? {}).flatMap(([field, condition]): When =>
    typeof condition === "object" && !Array.isArray(condition)
      ? Object.entries(condition).map(([operator, one]) => [field, [one].flat() as [], operator])
      : [[field, [condition].flat()]]
  );
}

for (const { name, when, values, typed, holds: wanted } of cases) {
  Deno.test(`when: ${name}`, () => {
    const conditions = conditionsOf(when);
    if (values) return equal(holds(conditions, new Map(Object.entries(values))), wanted);
    // The text of a number field. Such a case has its bounds as text too, which keeps them exact.
    const items = [input("a", undefined, "number"), input("b", conditions)];
    equal(fieldsOf(items, Object.entries(typed!)).visible.value.length === 2, wanted);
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

Deno.test("a hidden field meets no bound, and a hidden list contains nothing", () => {
  const items = [
    input("on"),
    input("n", [["on", ["yes"]]], "number"),
    input("picks", [["on", ["yes"]]], "array"),
    input("few", [["n", ["3"], "maximum"]]),
    input("other", [["picks", ["x"], "contains"]]),
  ];
  const fields = fieldsOf(items, [["on", "yes"], ["n", "2"], ["picks", ["x"]]]);
  equal(fields.visible.value.length, 5);
  fields.named("on")!.set("no");
  equal(fields.visible.value.length, 1);
});
