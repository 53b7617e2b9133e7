import { deepStrictEqual as equal } from "node:assert";
import cases from "../../../tests/cases/scopes.json" with { type: "json" };
import type { Cell, ListItem } from "./entries.ts";
import { Fields } from "./fields.ts";
import type { Input, When } from "./protocol.ts";

type Written = { field: string; when?: object; children?: Written[]; like?: string };
type Values = Record<string, unknown>;

/** The view that Python makes of a case's item. */
function view({ field, when = {}, children, like }: Written): Input {
  const conditions = Object.entries(when).map(([name, wanted]) => [name, [wanted]]) as When;
  const item = { id: field, field, label: field, required: true, when: conditions };
  if (!children && !like) return { ...item, widget: "text", type: "string" } as Input;
  const list = { entries: [], entryLabel: "Entry", answersEmpty: true, like };
  return {
    ...item,
    ...list,
    widget: "repeat",
    type: "array",
    layout: children?.map(view),
  } as Input;
}

const starts = (entries: Values[]): ListItem["entries"] =>
  entries.map((values) =>
    Object.fromEntries(
      Object.entries(values).map((
        [id, start],
      ) => [id, Array.isArray(start) ? { entries: starts(start) } : { start }]),
    )
  ) as never;

function plain(sent: unknown): unknown {
  const { entries } = sent as { entries?: [string, Values][] };
  return entries?.map(([, values]) =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, plain(value)]))
  ) ?? sent;
}

function formOf(layout: Written[], start: Values[], changes: unknown[], sent: Cell[] = []) {
  const list = { ...view({ field: "list", children: layout }), anchor: "top" };
  const items = [{ ...view({ field: "a" }), start: "x" }, { ...list, entries: starts(start) }];
  const snapshot = { draft: { list: { changes } }, withheld: [] };
  return new Fields(items, snapshot, () => ({}), (cells) => sent.push(...cells));
}

for (const { name, layout, start, changes, answer } of cases) {
  Deno.test(`scopes: ${name}`, () => {
    equal(plain(formOf(layout as Written[], start, changes).answer()[1][1]), answer);
  });
}

Deno.test("a problem goes to the entry that was submitted, wherever that is by now", () => {
  const fields = formOf([{ field: "a" }], [{ a: "p" }, { a: "q" }], []);
  const entries = fields.named("list")!.entries!;
  fields.answer();
  entries.place([[entries.entry("1"), -1]]);
  const problem = { field: "list", code: "check", message: "No" };
  fields.refuse([{ ...problem, path: "list[1].a[2]", location: ["list", 1, "a", 2] }]);
  const [{ within: [[, { id }, index]], problems }] = fields.refused.value;
  equal([id, index], ["1", 0]);
  equal(problems, [{ ...problem, field: "a", path: "a[2]", location: ["a", 2] }]);
});

Deno.test("an edit in an entry sends that value alone, and counts as an edit of the form", () => {
  const sent: Cell[] = [];
  const fields = formOf([{ field: "a" }], [{ a: "p" }, {}], [], sent);
  const before = fields.edits;
  equal(fields.progress.value, [2, 3]);
  fields.at(["list", "1", "a"])!.set("q");
  equal(sent, [[["list", "1", "a"], "q"]]);
  equal([fields.edits, fields.progress.value], [before + 1, [3, 3]]);
});
