// The inbox's own copy of the front end, which lies beside this bundle.
import type { Served } from "../../form/modules.ts";

/** A job chooses some of these names. */
const PATH = /^(modules|pdfjs)\/\w[\w.-]*$/;

/** By path. A browser remembers that an import failed, so the next try needs another address. */
const failures = new Map<string, number>();

function url(path: string): string {
  if (!PATH.test(path)) throw new Error("The inbox has no such file.");
  return new URL(path, import.meta.url).href;
}

async function load<M>(path: string): Promise<M> {
  const failed = failures.get(path) ?? 0;
  try {
    return await import(url(path) + (failed ? `?try=${failed}` : ""));
  } catch (cause) {
    failures.set(path, failed + 1);
    throw new Error("The inbox did not send it.", { cause });
  }
}

export const served: Served = { url, load };
