// Copies what the `pdf` widget asks Python for: pdf.js, and the data that some documents need.
import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";

const PACKAGE = "node_modules/pdfjs-dist";
const PARTS = [
  // The build for older browsers, such as the one inside an editor that was not updated.
  "legacy/build/pdf{,.worker}.min.mjs",
  // Scans, Chinese, Japanese and Korean fonts that are not embedded, and symbols.
  "wasm/{jbig2,openjpeg}.wasm",
  "cmaps/*.bcmap",
  "standard_fonts/Foxit{Symbol,Dingbats}.pfb",
];
const LICENSES = ["LICENSE", "cmaps/LICENSE", "wasm/*{JBIG2,OPENJPEG}", "standard_fonts/*_FOXIT"];

const find = (patterns: string[]) => globSync(patterns.map((one) => `${PACKAGE}/${one}`)).sort();

export function copyPdfjs(folder: string) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const path of find(PARTS)) {
    writeFileSync(`${folder}/${basename(path)}.gz`, gzipSync(readFileSync(path)));
  }
  const licenses = find(LICENSES).map((path) => readFileSync(path, "utf8"));
  writeFileSync(`${folder}/LICENSES`, licenses.join("\n\n"));
}
