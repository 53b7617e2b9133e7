// What the mouse, fingers and keys do on the picture.
import { batch, signal } from "@preact/signals";
import { hasCommandKey } from "../../form/intent.ts";
import type { Editor } from "../../kit/regions/editor.ts";
import { type Mark, samePlace } from "../../kit/regions/packing.ts";
import { between, type Box, type Grip, GRIPS, moved, type Point } from "./geometry.ts";
import { resized, under } from "./geometry.ts";
import type { Viewport } from "./viewport.ts";

/** In pixels of the window: how far a press may stray and be a click, and miss a box and hit it. */
const STRAY = 4;
const REACH = 3;
export const ZOOM_STEP = 1.5;
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Drag {
  /** Where it began, in the window and in the image. */
  pressed: Point;
  from: Point;
  started: boolean;
  /** With none, a new box is drawn. */
  mark?: Mark;
  grip?: Grip;
}

/** Two fingers, or the middle button, keep a point of the image under them. */
interface Pan {
  point: Point;
  zoom: number;
  spread: number;
}

const pointOf = (event: MouseEvent): Point => [event.clientX, event.clientY];

export class Gestures {
  /** The box under the pointer, which is a mark's only once that is let go. */
  readonly dragged = signal<Box | undefined>(undefined);
  #pointers = new Map<number, Point>();
  #drag?: Drag;
  #pan?: Pan;
  #wheel?: { at: Point; point: Point };

  constructor(private editor: Editor, private view: Viewport) {}

  /** A box in the middle of the view, chosen so that it can be moved into place. */
  addBox() {
    const [from, to] = this.view.visible();
    const corner = (share: number) => from.map((at, n) => at + (to[n] - at) * share) as Point;
    const { size } = this.view;
    this.editor.choose(this.editor.add(between(corner(0.4), corner(0.6), size) ?? [0, 0, ...size]));
  }

  onPointerDown = (event: PointerEvent) => {
    if (event.button > 1) return;
    const { editor, view } = this;
    event.preventDefault();
    view.frame.current!.focus({ preventScroll: true });
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    if (event.isPrimary) this.#pointers.clear();
    this.#pointers.set(event.pointerId, pointOf(event));
    if (this.#pointers.size > 1 || event.button) {
      this.#cancel();
      const [middle, spread] = this.#fingers();
      this.#pan = { point: view.toImage(middle), zoom: view.zoom.peek(), spread };
      return;
    }
    const from = view.toImage(pointOf(event));
    const grip = GRIPS[Number((event.target as HTMLElement).dataset.grip)];
    const hit = event.shiftKey ? [] : this.#under(from);
    const mark = grip || hit.includes(editor.chosen!) ? editor.chosen : hit[0];
    this.#drag = { pressed: pointOf(event), from, started: false, mark, grip };
  };

  onPointerMove = (event: PointerEvent) => {
    if (!this.#pointers.has(event.pointerId)) return this.#hover(event);
    this.#pointers.set(event.pointerId, pointOf(event));
    const [drag, pan, { size }] = [this.#drag, this.#pan, this.view];
    if (pan) {
      const [middle, spread] = this.#fingers();
      return this.view.hold(pan.zoom * (pan.spread ? spread / pan.spread : 1), pan.point, middle);
    }
    if (!drag) return;
    const { mark, grip, from, pressed } = drag;
    drag.started ||= Math.hypot(event.clientX - pressed[0], event.clientY - pressed[1]) >= STRAY;
    if (!drag.started) return;
    const to = this.view.toImage(pointOf(event));
    const by: Point = [to[0] - from[0], to[1] - from[1]];
    batch(() => {
      this.editor.choose(mark);
      this.dragged.value = !mark
        ? between(from, to, size)
        : grip
        ? resized(mark.at, grip, by, size)
        : moved(mark.at, by, size);
    });
  };

  onPointerUp = (event: PointerEvent) => {
    const [drag, box, { editor }] = [this.#drag, this.dragged.peek(), this];
    batch(() => {
      this.onPointerCancel(event);
      if (drag && box) drag.mark ? editor.move(drag.mark, box) : editor.add(box);
      else if (drag && !drag.started && !drag.grip) {
        // The smallest box there. A further click reaches the next.
        const hit = this.#under(drag.from);
        editor.choose(hit[(hit.indexOf(editor.chosen!) + 1) % hit.length]);
      }
    });
  };

  onPointerCancel = (event: PointerEvent) => {
    this.#pointers.delete(event.pointerId);
    this.#pan = undefined;
    this.#cancel();
  };

  /** A pinch on a touchpad comes as this too. */
  onWheel = (event: WheelEvent) => {
    if (!hasCommandKey(event)) return void (this.#wheel = undefined);
    event.preventDefault();
    const { view } = this;
    const factor = ZOOM_STEP ** -Math.max(-1, Math.min(event.deltaY / 40, 1));
    const at = pointOf(event);
    // The same point throughout, since a picture that is narrower than its frame cannot follow yet.
    const isSame = this.#wheel && samePlace(this.#wheel.at, at);
    const point = isSame ? this.#wheel!.point : view.toImage(at);
    this.#wheel = { at, point };
    view.hold(view.zoom.peek() * factor, point, at);
  };

  onKeyDown = (event: KeyboardEvent) => {
    const { editor, view } = this;
    const { chosen } = editor;
    const { key } = event;
    if (this.#drag) {
      if (key === "Escape") this.#cancel();
    } else if (key in ARROWS && chosen) {
      const isFine = hasCommandKey(event) || event.altKey;
      const step = isFine ? 1 : Math.max(1, Math.round(6 / view.scale));
      const by = ARROWS[key].map((way) => way * step) as Point;
      const box = event.shiftKey
        ? resized(chosen.at, [1, 1], by, view.size)
        : moved(chosen.at, by, view.size);
      editor.move(chosen, box, true);
      view.reveal(box);
    } else if (hasCommandKey(event) || event.altKey) return;
    else if (key === "Enter" && !event.shiftKey) event.repeat || this.addBox();
    else if (key === "+" || key === "=") view.zoomBy(ZOOM_STEP, chosen?.at);
    else if (key === "-") view.zoomBy(1 / ZOOM_STEP, chosen?.at);
    else return;
    event.preventDefault();
  };

  #under(point: Point) {
    return under(this.editor.marks, point, REACH / this.view.scale);
  }

  #hover(event: PointerEvent) {
    const moves = !event.shiftKey && this.#under(this.view.toImage(pointOf(event))).length;
    (event.currentTarget as HTMLElement).style.cursor = moves ? "move" : "";
  }

  #cancel() {
    this.#drag = this.dragged.value = undefined;
  }

  #fingers(): [middle: Point, spread: number] {
    const [one, other = one] = this.#pointers.values();
    const middle: Point = [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2];
    return [middle, Math.hypot(one[0] - other[0], one[1] - other[1])];
  }
}
