// The rules that imports under src/ follow. A graph gives each file's imports, by paths below src/.
import { globSync } from "node:fs";

export type Graph = Map<string, string[]>;

/** A folder may import from a lower layer. */
const LAYERS = [["hosts"], ["editor", "labelling", "poll"], ["widgets"], ["modules"], ["kit"], [
  "form",
]];
const REGISTRY = "widgets/registry.ts";

const layerOf = (file: string) => LAYERS.findIndex((layer) => layer.includes(file.split("/")[0]));

/** Each widget and module is a part of its own, and so is each of the other top folders. */
const partOf = (file: string) =>
  file.split("/", /^(widgets|modules)\//.test(file) ? 2 : 1).join("/");

function allowed(file: string, imported: string): boolean {
  if (partOf(file) === partOf(imported)) return true;
  // Nothing outside a widget's folder knows that widget.
  if (imported.startsWith("widgets/") && imported !== REGISTRY) return false;
  return layerOf(imported) > layerOf(file);
}

function cycles(graph: Graph): string[] {
  const found: string[] = [];
  const done = new Set<string>();
  function visit(file: string, trail: string[]) {
    if (trail.includes(file)) {
      found.push(`cycle: ${[...trail.slice(trail.indexOf(file)), file].join(" > ")}`);
    } else if (!done.has(file)) {
      for (const imported of graph.get(file) ?? []) visit(imported, [...trail, file]);
      done.add(file);
    }
  }
  for (const file of graph.keys()) visit(file, []);
  return found;
}

export function violations(graph: Graph): string[] {
  const misplaced = [...graph].flatMap(([file, imports]) =>
    layerOf(file) < 0
      ? `${file} is in no layer`
      : imports.filter((other) => !allowed(file, other)).map((other) => `${file} imports ${other}`)
  );
  return [...misplaced, ...cycles(graph)];
}

interface Module {
  specifier: string;
  dependencies?: { code?: { specifier: string }; type?: { specifier: string } }[];
}

/** Asks Deno, which unlike a bundler also sees the imports of types. */
export async function graphOf(root: URL): Promise<Graph> {
  const files = globSync("**/*.{ts,tsx}", { cwd: root });
  const entry = files.map((file) => `import "${new URL(file, root)}";`).join("");
  const args = ["info", "--json", `data:text/javascript,${encodeURIComponent(entry)}`];
  const { stdout } = await new Deno.Command(Deno.execPath(), { args, stderr: "inherit" }).output();
  const modules: Module[] = JSON.parse(new TextDecoder().decode(stdout)).modules;
  const below = (url?: string) => url?.startsWith(root.href) ? [url.slice(root.href.length)] : [];
  return new Map(
    modules.flatMap(({ specifier, dependencies = [] }) =>
      below(specifier).map((file) =>
        [
          file,
          dependencies.flatMap(({ code, type }) => below((code ?? type)?.specifier)),
        ] as [string, string[]]
      )
    ),
  );
}
