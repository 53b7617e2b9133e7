// Bundles each entry into src/askforms/static/.
import * as esbuild from "esbuild";
import { crossings, modules } from "./tools/modules.ts";
import { registry } from "./tools/registry.ts";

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

const { metafile } = await esbuild.build({
  entryPoints: {
    form: "src/hosts/anywidget/index.tsx",
    loader: "src/hosts/anywidget/loader.ts",
    playground: "src/hosts/anywidget/playground.ts",
    ...modules(),
  },
  outdir: "../src/askforms/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  jsx: "automatic",
  jsxImportSource: "preact",
  plugins: [styleText, registry],
  metafile: true,
  logLevel: "warning",
});
await esbuild.stop();
if (crossings(metafile).length) throw new Error(crossings(metafile).join("\n"));
