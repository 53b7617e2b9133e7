// What only this page knows of an open ask, handed to the next form that shows it: edits that
// Python has not confirmed, and secrets. A queue replaces its widget, and a reload the whole page.
import type { Unsent } from "../../form/draft.ts";
import type { Cell } from "../../form/entries.ts";
import type { Store } from "../../form/store.ts";

/** The page never hears that an ask in the back of a queue has ended. */
const KEPT_FOR = 3_600_000;

const left = new Map<string, { unsent: Unsent; secrets: Cell[] }>();

/** Take over what was left for this session. Returns what leaves the store's own in turn. */
export function inherit(store: Store, session: string): () => void {
  const key = `askforms:${session}`;
  const { unsent = withStorage((storage) => JSON.parse(storage.getItem(key)!)), secrets = [] } =
    left.get(key) ?? {};
  left.delete(key);
  withStorage((storage) => storage.removeItem(key));
  if (unsent) store.draft.adopt(unsent);
  for (const [path, value] of secrets) store.fields.at(path)?.set(value);

  // Never the secrets, since a browser may write its session storage to disk.
  const beforeReload = () => {
    const { unsent } = store.draft;
    if (store.status.peek() !== "open" || !unsent.changes.length) return;
    withStorage((storage) => storage.setItem(key, JSON.stringify(unsent)));
  };
  addEventListener("pagehide", beforeReload);
  return () => {
    removeEventListener("pagehide", beforeReload);
    const own = { unsent: store.draft.unsent, secrets: store.fields.secrets() };
    if (store.status.peek() !== "open" || !(own.unsent.changes.length + own.secrets.length)) return;
    left.set(key, own);
    setTimeout(forget, KEPT_FOR, key, new WeakRef(own));
  };
}

function forget(key: string, own: WeakRef<object>) {
  if (left.get(key) === own.deref()) left.delete(key);
}

/** A sandboxed frame has no storage, and any storage may be full. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
