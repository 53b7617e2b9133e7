// The boxes that are not being edited. They are painted on one canvas, over the part of the picture
// that is in view: as elements, hundreds would slow every frame of a drag.
import { useLayoutEffect, useRef } from "preact/hooks";
import { revealed } from "../../form/invisible.ts";
import type { Editor } from "../../kit/regions/editor.ts";
import { hueOf } from "../../kit/regions/labels.tsx";
import type { Mark } from "../../kit/regions/packing.ts";
import { type Box, placing } from "./geometry.ts";
import type { Viewport } from "./viewport.ts";

/** With more in view, names would hide the picture, so each box has the number of its label. */
const MOST_NAMES = 30;
const LONGEST_NAME = 24;

export function Outlines({ editor, view }: { editor: Editor; view: Viewport }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { marks, chosen } = editor;
  const others = marks.filter((mark) => mark !== chosen);
  const painted = useRef<Mark[]>([]);
  const repaint = () => paint(canvas.current!, view, painted.current, editor.item.labels);

  useLayoutEffect(() => {
    const before = painted.current;
    if (others.length === before.length && others.every((mark, n) => mark === before[n])) return;
    painted.current = others;
    repaint();
  });

  useLayoutEffect(() => {
    const picture = canvas.current!.parentElement!;
    const frame = picture.parentElement!;
    const observer = new ResizeObserver(repaint);
    observer.observe(picture);
    observer.observe(frame);
    frame.addEventListener("scroll", repaint);
    return () => {
      observer.disconnect();
      frame.removeEventListener("scroll", repaint);
    };
  }, [editor, view]);

  return <canvas ref={canvas} aria-hidden="true" />;
}

function paint(canvas: HTMLCanvasElement, view: Viewport, marks: Mark[], labels: string[]) {
  if (!canvas.offsetParent) return;
  const { scale } = view;
  const [[left, top], [right, bottom]] = view.visible();
  canvas.style.cssText = placing([left, top, right - left, bottom - top], view.size);
  canvas.width = Math.round((right - left) * scale * devicePixelRatio);
  canvas.height = Math.round((bottom - top) * scale * devicePixelRatio);
  const pen = canvas.getContext("2d")!;
  pen.scale(canvas.width / (right - left) / scale, canvas.height / (bottom - top) / scale);

  const inView = marks
    .filter(({ at: [x, y, w, h] }) => x < right && y < bottom && x + w > left && y + h > top);
  const isCrowded = inView.length > MOST_NAMES;
  const onCanvas = ([x, y, w, h]: Box) =>
    [(x - left) * scale, (y - top) * scale, w * scale, h * scale] as const;
  const byLabel = Map.groupBy(inView, ({ label }) => label);
  const colourOf = (label: number) => `oklch(74% 0.17 ${hueOf(label)})`;

  // A dark rim first, so that a box shows on a ground of its own colour.
  [pen.lineWidth, pen.strokeStyle] = [3.5, "#0007"];
  for (const { at } of isCrowded ? [] : inView) pen.strokeRect(...onCanvas(at));
  pen.lineWidth = isCrowded ? 1.5 : 2;
  for (const [label, group] of byLabel) {
    pen.strokeStyle = colourOf(label);
    for (const { at } of group) pen.strokeRect(...onCanvas(at));
  }

  const [height, inset] = isCrowded ? [10, 2] : [16, 4];
  pen.font = `600 ${isCrowded ? 9 : 11}px ${getComputedStyle(canvas).fontFamily}`;
  pen.textBaseline = "middle";
  for (const [label, group] of labels.length ? byLabel : []) {
    const name = isCrowded ? `${label + 1}` : revealed(labels[label] ?? "?").slice(0, LONGEST_NAME);
    const width = pen.measureText(name).width + 2 * inset;
    const corners = group.map(({ at }) => onCanvas(at))
      .map(([x, y]) => [Math.max(x - 1, 0), y < height ? Math.max(y, 0) : y - height]);
    pen.fillStyle = colourOf(label);
    for (const [x, y] of corners) pen.fillRect(x, y, width, height);
    pen.fillStyle = "#000";
    for (const [x, y] of corners) pen.fillText(name, x + inset, y + height / 2 + 0.5);
  }
}
