// Time and chance under a test's control, in place of the real ones.
import { setImmediate } from "node:timers";

interface Timer {
  at: number;
  run(): void;
}

/** Let every promise that can go on do so. */
export const settle = () => new Promise((resolve) => setImmediate(resolve));

export class Clock {
  now = 1_800_000_000_000;
  #timers = new Map<number, Timer>();
  #count = 0;
  #real = { setTimeout, clearTimeout, now: Date.now, random: Math.random };

  constructor(random: () => number) {
    Object.assign(globalThis, {
      setTimeout: (run: () => void, delay = 0) => {
        this.#timers.set(++this.#count, { at: this.now + Math.ceil(delay), run });
        return this.#count;
      },
      clearTimeout: (id: number) => this.#timers.delete(id),
    });
    Date.now = () => this.now;
    Math.random = random;
  }

  async pass(milliseconds: number) {
    const end = this.now + milliseconds;
    for (await settle();; await settle()) {
      let next: [number, Timer] | undefined;
      for (const timer of this.#timers) if (timer[1].at < (next?.[1].at ?? end + 1)) next = timer;
      if (!next) break;
      this.#timers.delete(next[0]);
      this.now = next[1].at;
      next[1].run();
    }
    this.now = end;
  }

  [Symbol.dispose]() {
    const { now, random, ...timers } = this.#real;
    Object.assign(globalThis, timers);
    [Date.now, Math.random] = [now, random];
  }
}

/** A linear congruential generator, of which only the high bits are used. */
export function seeded(seed: number): () => number {
  let state = BigInt(seed);
  const next = () => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 16n) / 2 ** 48;
  };
  next();
  return next;
}
