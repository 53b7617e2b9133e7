// A text and the positions in it. Python counts code points, and everything here UTF-16 units.
import { revealed } from "../../form/invisible.ts";

/** Each block is drawn by itself, so an edit costs the same in a text of any length. */
const BLOCK = 1500;
const SPACE = /\s/;

export type Unit = "grapheme" | "word";
export type Stretch = [from: number, to: number];

/** How many of the first `count` numbers pass a test that holds up to some point. */
export function countWhile(count: number, test: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Source {
  /** Where each block starts, and then the text's length. */
  readonly cuts = [0];
  /** Where the characters start that take two units. */
  #wide: number[];
  #segments: Partial<Record<Unit, Intl.Segments>> = {};

  constructor(readonly text: string) {
    this.#wide = [...text.matchAll(/[\u{10000}-\u{10ffff}]/gu)].map(({ index }) => index);
    while (this.cuts.at(-1)! < text.length) this.cuts.push(this.#cutAfter(this.cuts.at(-1)!));
  }

  toPython(unit: number): number {
    return unit - countWhile(this.#wide.length, (n) => this.#wide[n] < unit);
  }

  fromPython(point: number): number {
    return point + countWhile(this.#wide.length, (n) => this.#wide[n] - n < point);
  }

  stretchOf([start, end]: number[]): Stretch {
    return [this.fromPython(start), this.fromPython(end)];
  }

  placeOf([from, to]: Stretch): number[] {
    return [this.toPython(from), this.toPython(to)];
  }

  blockAt(unit: number): number {
    return countWhile(this.cuts.length - 1, (n) => this.cuts[n] <= unit) - 1;
  }

  /** The character, as a reader sees one, or the word that holds a position. */
  around(at: number, unit: Unit): Stretch {
    const found = this.#segment(at, unit);
    return found ? [found.index, found.index + found.segment.length] : [at, at];
  }

  /** The next edge of a character or of a word. Spaces and punctuation are no words. */
  step(at: number, forward: boolean, unit: Unit): number {
    for (let found; (found = this.#segment(forward ? at : at - 1, unit));) {
      at = found.index + (forward ? found.segment.length : 0);
      if (found.isWordLike !== false) break;
    }
    return at;
  }

  /** Two positions as a span: whole characters or words, and no space at either end. */
  tidy(one: number, other: number, unit: Unit = "grapheme"): Stretch | undefined {
    let [from, to] = [Math.min(one, other), Math.max(one, other)];
    while (from < to && SPACE.test(this.text[from])) from++;
    while (from < to && SPACE.test(this.text[to - 1])) to--;
    return from < to ? [this.around(from, unit)[0], this.around(to - 1, unit)[1]] : undefined;
  }

  #segment(at: number, granularity: Unit) {
    this.#segments[granularity] ??= new Intl.Segmenter(undefined, { granularity })
      .segment(this.text);
    return this.#segments[granularity].containing(at);
  }

  /** At a line's end if there is one within reach, or else at a sentence's or a word's. */
  #cutAfter(from: number): number {
    const ahead = this.text.slice(from + BLOCK, from + 3 * BLOCK);
    const isLast = ahead.length < 2 * BLOCK;
    const found = /\n/.exec(ahead) ?? (isLast ? null : /[.!?] |。/.exec(ahead) ?? / /.exec(ahead));
    if (found) return from + BLOCK + found.index + found[0].length;
    return isLast ? this.text.length : this.around(from + BLOCK, "grapheme")[1];
  }
}

/** A piece of the text as it is drawn, with what cannot be seen spelt out. */
export const drawn = (piece: string) => revealed(piece.replaceAll("\r\n", "\n"));

/** The position in `piece` that a position in its drawn form stands for. */
export function undrawn(piece: string, offset: number): number {
  const shown = drawn(piece);
  if (shown === piece) return Math.min(offset, piece.length);
  let [at, seen] = [0, 0];
  while (seen < offset && at < piece.length) {
    const character = String.fromCodePoint(piece.codePointAt(at)!);
    if (piece.startsWith("\r\n", at)) [at, seen] = [at + 2, seen + 1];
    else {
      at += character.length;
      const isKept = shown.startsWith(character, seen);
      seen = isKept ? seen + character.length : shown.indexOf("›", seen) + 1;
    }
  }
  return at;
}
