import { deepStrictEqual as equal } from "node:assert";
import { crossings } from "./modules.ts";

function bundling(entryPoint: string, input: string) {
  const inputs = { [entryPoint]: { bytesInOutput: 1 }, [input]: { bytesInOutput: 1 } };
  return crossings({
    outputs: { out: { entryPoint, inputs, bytes: 2, imports: [], exports: [] } },
  });
}

Deno.test("code may not cross a module's border in either direction", () => {
  const own = "src/modules/a/index.ts";
  equal(bundling(own, "src/modules/a/b.ts"), []);
  equal(bundling(own, "node_modules/b/index.js"), []);
  equal(bundling(own, "src/form/store.ts"), [`${own} bundles src/form/store.ts`]);
  equal(bundling("src/hosts/a.ts", own), [`src/hosts/a.ts bundles ${own}`]);
});
