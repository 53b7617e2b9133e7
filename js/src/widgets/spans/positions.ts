// From places in the page to positions in the text. Each piece of the text is drawn in an element
// that says which stretch it is, since what is drawn need not be what Python has.
import { countWhile, type Source, type Stretch, undrawn } from "./text.ts";

const PIECE = "[data-from]";

const stretchOf = ({ dataset }: HTMLElement): Stretch => [+dataset.from!, +dataset.to!];

export class Positions {
  constructor(private source: Source, private box: { current: HTMLElement | null }) {}

  get #root() {
    return this.box.current!.getRootNode() as ShadowRoot;
  }

  /** What the browser has selected, as far as it lies in the text. */
  selected(): Stretch | undefined {
    const selection = getSelection();
    if (!selection?.rangeCount || !this.box.current) return;
    // Firefox before 142 has no composed ranges, and its plain ones reach into a shadow root.
    const range = selection.getComposedRanges?.({ shadowRoots: [this.#root] })[0] ??
      selection.getRangeAt(0);
    const ends = [range.startContainer, range.endContainer];
    if (!ends.some((node) => this.box.current!.contains(node))) return;
    return [this.#at(ends[0], range.startOffset), this.#at(ends[1], range.endOffset)];
  }

  /** The position nearest to a point of the window. */
  atPoint(x: number, y: number): number | undefined {
    const box = this.box.current!;
    const { left, right, top, bottom } = box.getBoundingClientRect();
    const found = document.caretPositionFromPoint(
      Math.max(left + 2, Math.min(x, right - 20)),
      Math.max(top + 2, Math.min(y, bottom - 2)),
      { shadowRoots: [this.#root] },
    );
    if (found && box.contains(found.offsetNode)) return this.#at(found.offsetNode, found.offset);
  }

  elementAt(x: number, y: number) {
    return this.#root.elementFromPoint(x, y) as HTMLElement | null;
  }

  /** Where the browser would take a caret. `at` must be at the edge of a piece. */
  moved(at: number, forward: boolean, unit: "line" | "lineboundary"): number {
    const piece = this.pieceAt(at);
    const node = piece?.firstChild as Text | undefined;
    if (!node) return at;
    const selection = getSelection()!;
    selection.collapse(node, stretchOf(piece!)[0] < at ? node.length : 0);
    selection.modify("move", forward ? "forward" : "backward", unit);
    const [reached] = this.selected() ?? [forward ? this.source.text.length : 0];
    selection.removeAllRanges();
    return this.source.around(reached, "grapheme")[0];
  }

  pieceAt(at: number): HTMLElement | undefined {
    const block = this.box.current!.children[this.source.blockAt(at)];
    const pieces = [...block?.querySelectorAll<HTMLElement>(PIECE) ?? []];
    return pieces.findLast((piece) => stretchOf(piece)[0] <= at);
  }

  #at(node: Node, offset: number): number {
    if (node instanceof Text && node.parentElement!.matches(PIECE)) {
      const [from, to] = stretchOf(node.parentElement!);
      return from + undrawn(this.source.text.slice(from, to), offset);
    }
    // Between elements, or outside the text: the end of the last piece before it.
    const point = new Range();
    point.setStart(node, offset);
    const pieces = this.box.current!.querySelectorAll<HTMLElement>(PIECE);
    if (node.getRootNode() !== this.#root) {
      return point.comparePoint(this.#root.host, 0) < 0 ? this.source.text.length : 0;
    }
    const before = countWhile(
      pieces.length,
      (n) => point.comparePoint(pieces[n].firstChild!, 0) < 0,
    );
    return before && stretchOf(pieces[before - 1])[1];
  }
}
