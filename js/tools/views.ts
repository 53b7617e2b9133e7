// Builds each NAME/view.tsx under src/ as a module that loads on demand. Such a module can resolve
// no import, and a second Preact would break hooks. So whatever it needs of the form's bundle is
// left out, and handed to its `mount`.
import { existsSync, globSync } from "node:fs";
import { basename, dirname, relative, resolve } from "node:path";
import * as esbuild from "esbuild";

const SHARED = "shared:";
/** As esbuild writes an import of something external, once minified. */
const IMPORT = new RegExp(`import(?:\\{([^}]*)\\}from)?"${SHARED}([^"]+)";`, "g");

/** The exports that views take from the form's bundle. */
export class Shared {
  /** Each is handed over by its place here, since every form would carry its name. */
  #sources: { name: string; path: string }[] = [];

  /** Writes the contents of src/kit/on-demand/shared.ts, from what has been taken so far. */
  plugin: esbuild.Plugin = {
    name: "shared",
    setup: (build) =>
      build.onLoad({ filter: /on-demand[\\/]shared\.ts$/ }, () => {
        const imports = this.#sources.map(({ name, path }, at) =>
          `import { ${name} as s${at} } from ${JSON.stringify(resolve(path))};`
        );
        const names = this.#sources.map((_, at) => `s${at}`);
        return { contents: `${imports.join("")} export const shared = () => [${names}];` };
      }),
  };

  take(name: string, path: string): number {
    const at = this.#sources.findIndex((one) => one.name === name && one.path === path);
    return at < 0 ? this.#sources.push({ name, path }) - 1 : at;
  }
}

/** Leaves out the files among `inputs`, which are paths from the working directory. */
const leaving = (inputs: Set<string>): esbuild.Plugin => ({
  name: "leave-shared",
  setup: (build) =>
    build.onResolve({ filter: /./ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData) return; // the call below
      const found = await build.resolve(path, { kind, resolveDir, pluginData: true });
      const input = relative(".", found.path).replaceAll("\\", "/");
      if (inputs.has(input)) return { path: SHARED + input, external: true };
    }),
});

/** The code of each view, by the name of its module. `inputs` are those of the form's bundle. */
export async function views(options: esbuild.BuildOptions, inputs: Set<string>, shared: Shared) {
  const built = new Map<string, string>();
  for (
    const folder of globSync(["src/{widgets,kit}/*/view.tsx", "src/*/view.tsx"]).sort().map(dirname)
  ) {
    const name = basename(folder);
    const css = existsSync(`${folder}/${name}.css`)
      ? `import css from "./${name}.css";`
      : 'const css = "";';
    const { outputFiles } = await esbuild.build({
      ...options,
      stdin: {
        contents: `import View from "./view.tsx"; ${css} define(View, css);`,
        resolveDir: folder,
      },
      plugins: [leaving(inputs), ...options.plugins!],
      write: false,
    });
    const bindings: string[] = [];
    const body = outputFiles[0].text.replace(IMPORT, (_, names = "", path) => {
      for (
        const [exported, local = exported] of names.split(",").map((one: string) =>
          one.split(" as ")
        )
      ) {
        if (exported) bindings.push(`${shared.take(exported, path)}:${local}`);
      }
      return "";
    });
    if (body.includes(`"${SHARED}`)) {
      throw new Error(
        `${folder} must import the form's code by name, as in import { a } from "b".`,
      );
    }
    built.set(`${name}-view`, `export function mount({${bindings}},define){${body}}`);
  }
  return built;
}
