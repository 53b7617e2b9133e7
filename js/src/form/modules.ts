// Heavy parts of the front end, which are fetched from Python when needed, once per page.
import type { Snapshot } from "./channel.ts";
import { evaluate, fromBase64 } from "./evaluate.ts";

/** What a folder under src/modules/ exports. It is bundled alone, and handed all that it needs. */
export interface Module<Props, Result> {
  mount(el: HTMLElement, props: Props): Result;
}

export type Source = Snapshot["modules"][string];
type Fetch = (hash: string) => Promise<BlobPart>;

/** The built front end, by paths below `static/`, where a host serves it from its own address. */
export interface Served {
  url(path: string): string;
  load<M>(path: string): Promise<M>;
}

/** Once a host has set `served`, no code is taken from whoever asks. */
export const code: { served?: Served } = {};

/** How long to wait for another form's download, whose kernel may be busy or gone. */
const PATIENCE = 2000;

/** By hash, and shared by every bundle in the page, since a browser never frees a module. */
const page = globalThis as { askformsModules?: Record<string, Promise<unknown> | undefined> };
const downloads = new Map<string, Promise<BlobPart>>();

export async function loadModule<M>({ hash, packed }: Source, fetch: Fetch): Promise<M> {
  const modules = page.askformsModules ??= {};
  const bytes = modules[hash] ? "" : packed ? fromBase64(packed) : await download(hash, fetch);
  return await (modules[hash] ??= evaluate(bytes).catch((error) => {
    delete modules[hash];
    throw error;
  })) as M;
}

async function download(hash: string, fetch: Fetch): Promise<BlobPart> {
  const other = downloads.get(hash);
  const shared = other && await new Promise<BlobPart | void>((resolve) => {
    const timer = setTimeout(resolve, PATIENCE);
    other.then(resolve, () => resolve()).then(() => clearTimeout(timer));
  });
  if (shared) return shared;
  const own = fetch(hash);
  downloads.set(hash, own);
  return own.finally(() => downloads.delete(hash));
}
