// Bundles each entry into src/askforms/static/.
import * as esbuild from "esbuild";

await esbuild.build({
  entryPoints: { form: "src/index.tsx" },
  outdir: "../src/askforms/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  jsx: "automatic",
  jsxImportSource: "preact",
  logLevel: "warning",
});
await esbuild.stop();
