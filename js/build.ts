// Bundles each entry into src/askforms/static/.
import * as esbuild from "esbuild";
import { crossings, modules } from "./tools/modules.ts";
import { copyPdfjs } from "./tools/pdfjs.ts";
import { registry } from "./tools/registry.ts";
import { writeTables } from "./tools/translations.ts";
import { Shared, views } from "./tools/views.ts";

/** Styles go into a shadow root, so a stylesheet is imported as its minified text. */
const styleText: esbuild.Plugin = {
  name: "style-text",
  setup(build) {
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const sheet = await esbuild.build({
        entryPoints: [path],
        bundle: true,
        minify: true,
        write: false,
        plugins: [registry],
      });
      return { contents: sheet.outputFiles[0].text, loader: "text" };
    });
  },
};

const FORM = "src/hosts/anywidget/index.tsx";
const STATIC = "../src/askforms/static";

const shared = new Shared();
const options = {
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  jsx: "automatic",
  jsxImportSource: "preact",
  plugins: [styleText, registry, shared.plugin],
  metafile: true,
  logLevel: "warning",
} satisfies esbuild.BuildOptions;

// The views leave out what the form's bundle holds, and that bundle then hands it to them.
const trial = await esbuild.build({ ...options, entryPoints: [FORM], write: false });
const built = await views(options, new Set(Object.keys(trial.metafile.inputs)), shared);
const { metafile } = await esbuild.build({
  ...options,
  entryPoints: {
    form: FORM,
    inbox: "src/hosts/inbox/index.tsx",
    loader: "src/hosts/anywidget/loader.ts",
    playground: "src/hosts/anywidget/playground.ts",
    static: "src/hosts/static/index.tsx",
    vote: "src/hosts/vote/index.tsx",
    ...modules(),
  },
  outdir: STATIC,
});
await esbuild.stop();
for (const [name, code] of built) Deno.writeTextFileSync(`${STATIC}/modules/${name}.js`, code);
copyPdfjs(`${STATIC}/pdfjs`);
writeTables(`${STATIC}/words`);
if (crossings(metafile).length) throw new Error(crossings(metafile).join("\n"));
