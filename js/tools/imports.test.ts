import { deepStrictEqual as equal, ok } from "node:assert";
import { graphOf, violations } from "./imports.ts";

const check = (graph: Record<string, string[]>) => violations(new Map(Object.entries(graph)));

Deno.test("imports run one way, and never in a circle", async () => {
  const graph = await graphOf(new URL("../src/", import.meta.url));
  ok(graph.get("widgets/registry.ts")!.includes("form/widget.ts"), "imports of types are seen");
  equal(violations(graph), []);
});

Deno.test("an import upwards, sideways or into a widget is reported", () => {
  for (
    const [file, imported] of [
      ["form/a.ts", "kit/b.ts"],
      ["widgets/tabs/tabs.tsx", "widgets/registry.ts"],
      ["widgets/json/json.tsx", "widgets/code/code.tsx"],
      ["hosts/a.ts", "widgets/code/code.tsx"],
      ["editor/a.ts", "hosts/b.ts"],
    ]
  ) equal(check({ [file]: [imported] }), [`${file} imports ${imported}`]);
});

Deno.test("a cycle is reported, and so is a file outside the layers", () => {
  equal(check({ "kit/a.ts": ["kit/b.ts"], "kit/b.ts": ["kit/a.ts"], "stray.ts": [] }), [
    "stray.ts is in no layer",
    "cycle: kit/a.ts > kit/b.ts > kit/a.ts",
  ]);
});
