// pdf.js, which comes from Python when a PDF is first about to be seen. It is no module of ours,
// since those are sent ahead with an `AskWidget`, and this one is large.
import type * as Pdfjs from "pdfjs-dist";
import { evaluate } from "../../form/evaluate.ts";
import { code } from "../../form/modules.ts";

export type Library = typeof Pdfjs;
export type Document = Pdfjs.PDFDocumentProxy;
/** Gets a file of pdf.js by its name, compressed. */
export type Fetch = (name: string) => Promise<BlobPart>;

let library: Library | undefined;
/** By form, since another form's kernel may be busy or gone. */
const loads = new WeakMap<object, Promise<Library>>();

export async function loadLibrary(form: object, fetch: Fetch): Promise<Library> {
  if (library) return library;
  if (!loads.has(form)) loads.set(form, download(fetch).finally(() => loads.delete(form)));
  return library = await loads.get(form)!;
}

async function download(fetch: Fetch): Promise<Library> {
  if (code.served) {
    const pdfjs = await code.served.load<Library>("pdfjs/pdf.min.mjs");
    pdfjs.GlobalWorkerOptions.workerSrc = code.served.url("pdfjs/pdf.worker.min.mjs");
    return pdfjs;
  }
  const [pdfjs, worker] = await Promise.all([
    fetch("pdf.min.mjs").then(evaluate<Library>),
    fetch("pdf.worker.min.mjs").then(unpack),
  ]);
  const script = new Blob([worker], { type: "text/javascript" });
  pdfjs.GlobalWorkerOptions.workerSrc = URL.createObjectURL(script);
  return pdfjs;
}

function unpack(gzipped: BlobPart): Promise<ArrayBuffer> {
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/** A font, a table of characters or a decoder. */
async function part(name: string, fetch: Fetch): Promise<ArrayBuffer> {
  if (!code.served) return await unpack(await fetch(name));
  const response = await globalThis.fetch(code.served.url(`pdfjs/${name}`));
  if (!response.ok) throw new Error(`${name} could not be loaded.`);
  return await response.arrayBuffer();
}

/** Start to read a document. It runs none of its scripts, and fetches no address. */
export function read(pdfjs: Library, data: ArrayBuffer, fetch: Fetch, onMissing: () => void) {
  class BinaryDataFactory {
    fetch = async ({ filename }: { filename: string }) =>
      new Uint8Array(
        await part(filename, fetch).catch((error) => {
          onMissing();
          throw error;
        }),
      );
  }
  return pdfjs.getDocument({ data, BinaryDataFactory, verbosity: pdfjs.VerbosityLevel.ERRORS });
}
