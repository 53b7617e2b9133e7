// Edits that the inbox has not confirmed, in storage that outlasts the browser. No secret is among
// them: of a secret, a draft holds only that one was typed.
import type { Change } from "../../../form/channel.ts";
import type { Unsent } from "../../../form/draft.ts";
import { newId } from "../../../form/requests.ts";

/** The page never hears that an ask has ended, unless it is opened again. */
const KEPT_FOR = 14 * 86_400_000;

/** All of these as one, with the latest change of each path. */
export function merged(all: Unsent[]): Unsent {
  const some = all.filter(({ changes }) => changes.length);
  const inOrder = some.flatMap(({ changes }) => changes).sort((one, other) => one.at - other.at);
  const byPath = new Map<string, Change>(inOrder.map((one) => [JSON.stringify(one.path), one]));
  return { seen: Math.min(...some.map(({ seen }) => seen)), changes: [...byPath.values()] };
}

export class KeptEdits {
  #prefix: string;
  /** Each tab has keys of its own, so that none writes over another's edits. */
  #tab = newId();

  /** Several inboxes may share an origin, each under its own `root`. */
  constructor(root: string, private storage: () => Storage = () => localStorage) {
    this.#prefix = `askforms:inbox:${root}:`;
    for (const key of this.#keys("")) {
      this.#attempt((storage) => {
        if (JSON.parse(storage.getItem(key)!).saved < Date.now() - KEPT_FOR) {
          storage.removeItem(key);
        }
      });
    }
  }

  /** Whether they are safe. Storage may be full, or switched off. */
  keep(ask: string, unsent: Unsent): boolean {
    const key = `${this.#prefix}${ask}:${this.#tab}`;
    // First, so that older edits do not stand in for those that there is no room for.
    this.#attempt((storage) => storage.removeItem(key));
    return !unsent.changes.length || !!this.#attempt((storage) => {
      storage.setItem(key, JSON.stringify({ ...unsent, saved: Date.now() }));
      return true;
    });
  }

  /** What any tab has kept for the ask. Whoever takes it must `keep` it in turn. */
  take(ask: string): Unsent[] {
    const read = (key: string): Unsent | undefined =>
      this.#attempt((storage) => JSON.parse(storage.getItem(key)!));
    const found = this.#keys(`${ask}:`).map(read).filter((one) => Array.isArray(one?.changes));
    this.forget(ask);
    return found as Unsent[];
  }

  /** Those of one ask, or of all. */
  forget(ask?: string) {
    for (const key of this.#keys(ask ? `${ask}:` : "")) {
      this.#attempt((storage) => storage.removeItem(key));
    }
  }

  #keys(start: string): string[] {
    return this.#attempt(Object.keys)?.filter((key) => key.startsWith(this.#prefix + start)) ?? [];
  }

  #attempt<T>(use: (storage: Storage) => T): T | undefined {
    try {
      return use(this.storage());
    } catch {
      return undefined;
    }
  }
}
