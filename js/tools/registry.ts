// Finds the widgets by their folders, so that adding one touches no list.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Plugin } from "esbuild";

const folders = (parent: string) =>
  [...Deno.readDirSync(parent)].filter((entry) => entry.isDirectory).map(({ name }) => name).sort();

/** Writes the contents of src/widgets/registry.ts and registry.css. */
export const registry: Plugin = {
  name: "registry",
  setup(build) {
    build.onLoad({ filter: /widgets[\\/]registry\.ts$/ }, ({ path }) => {
      const names = folders(dirname(path));
      const imports = names.map((name, at) => `import w${at} from "./${name}/${name}.tsx";`);
      const entries = names.map((name, at) => `"${name}": w${at}`);
      return { contents: `${imports.join("")} export const WIDGETS = {${entries}};` };
    });
    build.onLoad({ filter: /widgets[\\/]registry\.css$/ }, ({ path }) => {
      const has = (file: string) => existsSync(join(dirname(path), file));
      const sheets = folders(dirname(path)).filter((name) => !has(`${name}/view.tsx`))
        .map((name) => `./${name}/${name}.css`).filter(has);
      return { contents: sheets.map((sheet) => `@import "${sheet}";`).join(""), loader: "css" };
    });
  },
};
