// Selecting in the text, by mouse, finger and keys, and what becomes of the selection.
import { batch, signal } from "@preact/signals";
import { hasCommandKey, latinKey } from "../../form/intent.ts";
import type { Editor } from "../../kit/regions/editor.ts";
import { DIGITS } from "../../kit/regions/labels.tsx";
import type { Mark } from "../../kit/regions/packing.ts";
import { shortest } from "./block.tsx";
import type { Positions } from "./positions.ts";
import type { Source, Stretch, Unit } from "./text.ts";

/** A finger that goes this far sideways selects. Up or down, it scrolls. */
const SWIPE = 12;

interface Drag {
  /** The position that stays. */
  anchor: number;
  unit: Unit;
  x: number;
  started: boolean;
  /** The span whose handle is dragged. */
  mark?: Mark;
  /** What a long press had selected before. */
  held?: Stretch;
}

export class Selecting {
  /** From the anchor to the caret. A mouse and a long press use the browser's own instead. */
  readonly selection = signal<Stretch>([0, 0]);
  /** What a long press or a screen reader has selected, which the person may still adjust. */
  readonly held = signal<Stretch | undefined>(undefined);
  #drag?: Drag;
  #isTouch = false;
  #isPressed = false;
  /** The span that a double click has just made, which a third click replaces. */
  #word?: Mark;

  constructor(private editor: Editor, private source: Source, private positions: Positions) {}

  /** What is selected and not yet marked. */
  get waiting(): Stretch | undefined {
    return this.held.value ?? this.source.tidy(...this.selection.value);
  }

  mark(stretch: Stretch | undefined): Mark | undefined {
    if (!stretch) return;
    getSelection()?.removeAllRanges();
    return batch(() => {
      this.collapse(stretch[1]);
      return this.editor.add(this.source.placeOf(stretch));
    });
  }

  collapse(at: number) {
    this.held.value = undefined;
    this.selection.value = [at, at];
  }

  /** The place with one edge moved, to a whole character in the direction in which it goes. */
  adjust = (at: number[], edge: number, value: number): number[] => {
    const { source } = this;
    const wanted = Math.max(0, Math.min(source.fromPython(Math.round(value)), source.text.length));
    const stretch = source.stretchOf(at);
    const [before, after] = source.around(wanted, "grapheme");
    stretch[edge] = before < wanted && wanted > stretch[edge] ? after : before;
    return stretch[0] < stretch[1] ? source.placeOf(stretch) : at;
  };

  onSelectionChange = () => {
    const selected = !this.#isPressed && this.positions.selected();
    // A selection elsewhere is none here: pressing the button that marks this one may make it.
    if (selected) this.held.value = this.source.tidy(...selected);
  };

  onPointerDown = (event: PointerEvent) => {
    this.#isTouch = event.pointerType === "touch";
    if (event.button || !event.isPrimary) return;
    const { edge } = (event.target as HTMLElement).dataset;
    const mark = edge ? this.editor.chosen : undefined;
    const anchor = mark
      ? this.source.stretchOf(mark.at)[1 - Number(edge)]
      : this.#isTouch
      ? this.positions.atPoint(event.clientX, event.clientY)
      : undefined;
    if (anchor === undefined) return;
    const unit = this.#isTouch && !mark ? "word" : "grapheme";
    this.#drag = { anchor, unit, x: event.clientX, started: false, mark, held: this.held.peek() };
    if (!mark) return;
    event.preventDefault(); // which spares the mouse events, and the browser's own selecting
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    (event.currentTarget as HTMLElement).focus({ preventScroll: true });
  };

  onPointerMove = (event: PointerEvent) => {
    const [drag, box] = [this.#drag, event.currentTarget as HTMLElement];
    if (!drag || !event.isPrimary) return;
    if (!drag.started && !drag.mark && Math.abs(event.clientX - drag.x) < SWIPE) return;
    box.setPointerCapture(event.pointerId); // The piece under the finger may be redrawn.
    const { top, bottom } = box.getBoundingClientRect();
    box.scrollTop += Math.min(0, event.clientY - top) + Math.max(0, event.clientY - bottom);
    const at = this.positions.atPoint(event.clientX, event.clientY);
    if (at === undefined) return;
    drag.started = true;
    this.selection.value = this.source.tidy(drag.anchor, at, drag.unit) ?? [at, at];
  };

  onPointerUp = ({ clientX, clientY }: PointerEvent) => {
    const drag = this.#drag;
    this.#drag = undefined;
    // A tap is read here, since one that closely follows a swipe brings no mouse events.
    if (drag && !drag.started && !drag.mark && drag.held === this.held.peek()) {
      return this.#point(drag.anchor, this.positions.elementAt(clientX, clientY));
    }
    const stretch = drag?.started && this.source.tidy(...this.selection.peek());
    if (!stretch) return;
    if (!drag.mark) return void this.mark(stretch);
    this.collapse(stretch[1]);
    this.editor.move(drag.mark, this.source.placeOf(stretch));
  };

  onPointerCancel = () => {
    if (this.#drag?.started) this.collapse(this.#drag.anchor);
    this.#drag = undefined;
  };

  /** Nothing is redrawn while the button is down, since that would break the selection. */
  onMouseDown = (event: MouseEvent) => {
    const box = event.currentTarget as HTMLElement;
    const isOnScrollbar = event.target === box && event.offsetX >= box.clientWidth;
    if (event.button || isOnScrollbar || this.#isTouch) return;
    const pressed = event.target as HTMLElement;
    if (pressed.dataset.mark) getSelection()?.removeAllRanges();
    const released = (up: MouseEvent) => {
      this.#isPressed = false;
      if (box.isConnected) this.#release(event, up, pressed);
    };
    this.#isPressed = true;
    addEventListener("mouseup", released, { once: true, capture: true });
  };

  /** For a selection that began beside the text. Any other has been marked by now. */
  onMouseUp = (event: MouseEvent) => {
    const selected = !event.button && !this.#isTouch && this.positions.selected();
    if (selected) this.mark(this.source.tidy(...selected));
  };

  #release(
    { detail, shiftKey }: MouseEvent,
    { clientX, clientY }: MouseEvent,
    pressed: HTMLElement,
  ) {
    const { editor, source, positions } = this;
    const pointed = positions.atPoint(clientX, clientY);
    const [anchor] = this.selection.peek();
    const selected = positions.selected() ?? [pointed ?? anchor];
    const ends = shiftKey ? [anchor, ...selected] : selected;
    const unit = detail === 2 ? "word" : "grapheme";
    const stretch = source.tidy(Math.min(...ends), Math.max(...ends), unit);
    if (!stretch) return this.#point(pointed ?? selected[0], pressed);
    if (detail === 3 && this.#word && editor.marks.includes(this.#word)) editor.undo();
    const count = editor.marks.length;
    const mark = this.mark(stretch);
    this.#word = detail === 2 && editor.marks.length > count ? mark : undefined;
  }

  /** A click or a tap moves the caret, and chooses the span or the tag that it is on. */
  #point(position: number, element: HTMLElement | null) {
    const [at] = this.source.around(position, "grapheme");
    const tagged = this.editor.marks.find(({ id }) => `${id}` === element?.dataset.mark);
    batch(() => {
      this.collapse(at);
      this.editor.choose(element?.matches("mark") ? this.#markAt(at) : tagged);
    });
  }

  /** Whether the key has moved the caret. */
  onKeyDown(event: KeyboardEvent): boolean {
    const { editor, source } = this;
    const [key, { shiftKey }] = [latinKey(event), event];
    const [anchor, caret] = this.selection.peek();
    const { chosen } = editor;
    const label = hasCommandKey(event) || event.altKey ? -1 : DIGITS.indexOf(key);
    const to = this.#destination(event, caret);

    if (to !== undefined && shiftKey && chosen && /Left|Right/.test(key)) {
      const [from, end] = source.stretchOf(chosen.at);
      const moved = this.#destination(event, end)!;
      if (moved > from) editor.move(chosen, source.placeOf([from, moved]), true);
      this.collapse(moved > from ? moved : end);
    } else if (to !== undefined) {
      editor.choose(undefined);
      this.held.value = undefined;
      this.selection.value = [shiftKey ? anchor : to, to];
      const [low, high] = [shiftKey ? anchor : caret, to].sort((a, b) => a - b);
      editor.announce(source.text.slice(Math.max(low, high - 200), high));
    } else if (key === "Enter" && !hasCommandKey(event) && !shiftKey) {
      const inside = !this.waiting && this.#markAt(caret);
      if (!inside) this.mark(this.waiting ?? this.#wordAt(caret));
      else editor.choose(inside), editor.announce(editor.nameOf(inside));
    } else if (this.waiting && !chosen && label >= 0 && label < editor.item.labels.length) {
      editor.pick(label);
      this.mark(this.waiting);
    } else if (key === "a" && hasCommandKey(event)) {
      editor.choose(undefined);
      this.selection.value = [0, source.text.length];
    } else if (key === "Escape" && (this.#drag || this.waiting)) {
      this.#drag = undefined;
      getSelection()?.removeAllRanges();
      this.collapse(caret);
    } else return false;
    event.preventDefault();
    return true;
  }

  #destination(event: KeyboardEvent, from: number): number | undefined {
    const { source, positions } = this;
    const far = hasCommandKey(event);
    switch (event.key) {
      case "ArrowLeft":
      case "ArrowRight": {
        const isReversed = !!positions.pieceAt(from)?.matches(":dir(rtl)");
        const forward = (event.key === "ArrowRight") !== isReversed;
        return source.step(from, forward, far || event.altKey ? "word" : "grapheme");
      }
      case "ArrowUp":
      case "ArrowDown":
        return positions.moved(from, event.key === "ArrowDown", "line");
      case "Home":
        return far ? 0 : positions.moved(from, false, "lineboundary");
      case "End":
        return far ? source.text.length : positions.moved(from, true, "lineboundary");
      case "PageUp":
      case "PageDown":
        return source.cuts[Math.max(0, source.blockAt(from) + (event.key === "PageUp" ? -1 : 1))];
    }
  }

  /** Of several, the shortest. Asked again, the next one. */
  #markAt(at: number): Mark | undefined {
    const point = this.source.toPython(at);
    const around = this.editor.marks
      .map((mark) => ({ mark, from: mark.at[0], to: mark.at[1] }))
      .filter(({ from, to }) => from <= point && point <= to);
    const current = around.findIndex(({ mark }) => mark === this.editor.chosen);
    return (current < 0 ? shortest(around) : around[(current + 1) % around.length])?.mark;
  }

  /** The word that the caret has just passed, is in, or stands before. */
  #wordAt(at: number): Stretch | undefined {
    const { source } = this;
    const from = /[\p{L}\p{N}\p{M}]$/u.test(source.text.slice(Math.max(0, at - 2), at))
      ? at - 1
      : at;
    return source.tidy(from, Math.min(from + 1, source.text.length), "word");
  }
}
