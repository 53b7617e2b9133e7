// The acts whose results have not come. Every request carries them all, in order, so that none is
// lost or overtaken, and none waits for a round trip before it leaves.
import { signal } from "@preact/signals";
import { newId } from "../form/requests.ts";
import type { Act, Result } from "./protocol.ts";

type Numbered = Act & { number: number };

export class Outbox {
  readonly acts = signal<Numbered[]>([]);
  page = newId();

  #count = 0;
  #waiting = new Map<number, (result: Result) => void>();

  add(act: Act): Promise<Result> {
    const number = ++this.#count;
    this.acts.value = [...this.acts.peek(), { ...act, number }];
    return new Promise((resolve) => this.#waiting.set(number, resolve));
  }

  settle(results: Record<number, Result>) {
    for (const [number, result] of Object.entries(results)) {
      this.#waiting.get(+number)?.(result);
      this.#waiting.delete(+number);
    }
    const left = this.acts.peek().filter(({ number }) => !results[number]);
    if (left.length < this.acts.peek().length) this.acts.value = left;
  }

  concerns(position: number): boolean {
    return this.acts.peek().some((act) => "position" in act && act.position === position);
  }

  /** Take over what was unsent at a reload. Returns what stops keeping it for the next. */
  outlastReloads(run: string): () => void {
    const key = `askforms:run:${run}`;
    attempt(() => {
      const { page, acts } = JSON.parse(sessionStorage.getItem(key)!);
      sessionStorage.removeItem(key);
      [this.page, this.acts.value, this.#count] = [page, acts, acts.at(-1).number];
    });
    const keep = () =>
      attempt(() => {
        const acts = this.acts.peek();
        if (acts.length) sessionStorage.setItem(key, JSON.stringify({ page: this.page, acts }));
      });
    addEventListener("pagehide", keep);
    return () => removeEventListener("pagehide", keep);
  }
}

function attempt(use: () => void) {
  try {
    use();
  } catch {
    // Nothing was kept, or a sandboxed frame has no storage.
  }
}
