// The picture at some zoom, in a frame that scrolls. Every position is measured against the picture
// as it lies on the screen, so no zoom of ours, of the browser or of the page can skew it.
import { signal } from "@preact/signals";
import { type Box, clamp, type Point } from "./geometry.ts";

export class Viewport {
  /** 1 fits the whole picture. */
  readonly zoom = signal(1);
  readonly frame: { current: HTMLDivElement | null } = { current: null };

  constructor(readonly size: Point) {}

  /** Enough to see single pixels. */
  get mostZoom(): number {
    return Math.max(4, Math.max(...this.size) / 50);
  }

  /** Pixels of the window to one of the image. */
  get scale(): number {
    return this.#picture().width / this.size[0];
  }

  toImage([x, y]: Point): Point {
    const { left, top, width, height } = this.#picture();
    return [(x - left) / width * this.size[0], (y - top) / height * this.size[1]];
  }

  /** The corners of what is in view. */
  visible(): [Point, Point] {
    const { left, top, right, bottom } = this.frame.current!.getBoundingClientRect();
    const within = (corner: Point) =>
      this.toImage(corner).map((at, axis) => clamp(at, 0, this.size[axis])) as Point;
    return [within([left, top]), within([right, bottom])];
  }

  /** Zoom, and bring a point of the image to a point of the window. */
  hold(zoom: number, point: Point, at: Point) {
    const frame = this.frame.current!;
    this.zoom.value = clamp(zoom, 1, this.mostZoom);
    // Not by a redraw, since the frame can be scrolled only once the picture has grown.
    frame.style.setProperty("--zoom", `${this.zoom.peek()}`);
    frame.style.overflow = this.zoom.peek() > 1 ? "scroll" : "";
    const there = this.toImage(at);
    // A page that is scaled has other pixels inside than in the window.
    const scale = this.scale * frame.offsetWidth / frame.getBoundingClientRect().width;
    frame.scrollBy((point[0] - there[0]) * scale, (point[1] - there[1]) * scale);
  }

  /** Zoom around a box, or around the middle of the view. */
  zoomBy(factor: number, box?: Box) {
    const { left, top, width, height } = this.frame.current!.getBoundingClientRect();
    const middle: Point = [left + width / 2, top + height / 2];
    const point: Point = box ? [box[0] + box[2] / 2, box[1] + box[3] / 2] : this.toImage(middle);
    this.hold(this.zoom.peek() * factor, point, middle);
  }

  reveal(box: Box) {
    if (this.zoom.peek() === 1 || !this.frame.current) return;
    const [from, to] = this.visible();
    const isOut = (axis: number) =>
      box[axis] + 1 < from[axis] || box[axis] + box[axis + 2] - 1 > to[axis];
    if (isOut(0) || isOut(1)) this.zoomBy(1, box);
  }

  #picture(): DOMRect {
    return this.frame.current!.firstElementChild!.getBoundingClientRect();
  }
}
