// The parts that load on demand: each folder under src/modules/ is a bundle of its own.
import { globSync } from "node:fs";
import type { Metafile } from "esbuild";

/** By the name of its output. */
export const modules = () =>
  Object.fromEntries(
    globSync("src/modules/*/index.{ts,tsx}")
      .map((path) => [`modules/${path.split(/[\\/]/)[2]}`, path]),
  );

const moduleOf = (path: string) => /^src\/modules\/([^/]+)/.exec(path)?.[1];

/** A module is handed what it needs of the form, and only types may cross its border. Or it would
 * carry a second copy of the form's code, or be carried by every form. */
export function crossings({ outputs }: Pick<Metafile, "outputs">): string[] {
  return Object.values(outputs).flatMap(({ entryPoint = "", inputs }) =>
    Object.keys(inputs)
      .filter((input) => input.startsWith("src/") && moduleOf(input) !== moduleOf(entryPoint))
      .map((input) => `${entryPoint} bundles ${input}`)
  );
}
