// Boxes as `[x, y, width, height]`, in pixels of the upright image. An edge that the person moves
// lands on a whole pixel inside the image. One that they leave alone stays exactly where it is.
import type { Mark } from "../../kit/regions/packing.ts";

export type Box = number[];
export type Point = [x: number, y: number];
/** For each axis, the edge that a handle moves: -1 the first, 1 the last, 0 neither. */
export type Grip = [number, number];

export const GRIPS = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x): Grip => [x, y]))
  .filter(([x, y]) => x || y);

export const clamp = (value: number, low: number, high: number) =>
  Math.max(low, Math.min(value, high));

/** Without the noise that subtracting leaves in the last digits. */
const tidy = (value: number) => Math.round(value * 1e6) / 1e6;

type Side = [start: number, length: number];

/** Change each axis by itself. A prediction that overhangs the image is first cut to fit. */
function byAxis(box: Box, size: Point, change: (side: Side, axis: number) => Side): Box {
  const [[x, width], [y, height]] = size.map((limit, axis) => {
    const [start, length] = [box[axis], box[axis + 2]];
    const [low, high] = [Math.max(start, 0), Math.min(start + length, limit)];
    const fits = start >= 0 && start + length <= limit;
    return change(fits ? [start, length] : [low, tidy(high - low)], axis);
  });
  return [x, y, width, height];
}

export function moved(box: Box, by: Point, size: Point): Box {
  return byAxis(box, size, ([start, length], axis) => {
    if (!Math.round(by[axis])) return [start, length];
    return [clamp(Math.round(start + by[axis]), 0, Math.floor(size[axis] - length)), length];
  });
}

/** An edge that is dragged past the opposite one turns the box over. */
export function resized(box: Box, grip: Grip, by: Point, size: Point): Box {
  return byAxis(box, size, ([start, length], axis) => {
    if (!grip[axis] || !Math.round(by[axis])) return [start, length];
    const [edge, fixed] = grip[axis] < 0 ? [start, start + length] : [start + length, start];
    const to = clamp(Math.round(edge + by[axis]), 0, size[axis]);
    if (Math.abs(to - fixed) < 1) return [start, length];
    return [Math.min(to, fixed), tidy(Math.abs(to - fixed))];
  });
}

/** The box between two corners, unless it is too thin to be one. */
export function between(one: Point, other: Point, size: Point): Box | undefined {
  const [[x, right], [y, bottom]] = size.map((limit, axis) =>
    [one[axis], other[axis]].map((at) => clamp(Math.round(at), 0, limit)).sort((a, b) => a - b)
  );
  return right > x && bottom > y ? [x, y, right - x, bottom - y] : undefined;
}

/** The box with one of its four numbers set, as nearly as the image allows. */
export function adjusted(box: Box, index: number, value: number, size: Point): Box {
  return byAxis(box, size, ([start, length], axis) => {
    if (axis !== index % 2) return [start, length];
    return index < 2
      ? [tidy(clamp(value, 0, size[axis] - length)), length]
      : [start, tidy(Math.min(Math.max(value, 1), size[axis] - start))];
  });
}

/** The marks within `reach` of a point, the smallest first. */
export function under(marks: Mark[], point: Point, reach: number): Mark[] {
  const area = ({ at }: Mark) => at[2] * at[3];
  return marks.filter(({ at }) =>
    point.every((p, axis) => p >= at[axis] - reach && p <= at[axis] + at[axis + 2] + reach)
  ).sort((one, other) => area(one) - area(other));
}

/** The style that lays an element over a box, at any size of the picture. */
export const placing = (box: Box, size: Point) =>
  ["left", "top", "width", "height"].map((name, n) => `${name}:${box[n] / size[n % 2] * 100}%`)
    .join(";");
