// The box that is chosen, with its handles, or the one that is being drawn.
import type { Editor } from "../../kit/regions/editor.ts";
import { hueOf } from "../../kit/regions/labels.tsx";
import { GRIPS, placing, type Point } from "./geometry.ts";
import type { Gestures } from "./gestures.ts";

const CURSORS = ["nwse", "ns", "nesw", "ew", "ew", "nesw", "ns", "nwse"];

export function Active(
  { editor, gestures, size }: { editor: Editor; gestures: Gestures; size: Point },
) {
  const { chosen, item: { labels } } = editor;
  const box = gestures.dragged.value ?? chosen?.at;
  const label = chosen?.label ?? editor.label.value;
  if (!box) return null;
  return (
    <div
      class={box[1] < size[1] * 0.06 ? "boxes-box at-top" : "boxes-box"}
      style={`--hue:${hueOf(label)};${placing(box, size)}`}
      aria-hidden="true"
    >
      {labels.length > 0 && <bdi>{labels[label]}</bdi>}
      {chosen &&
        GRIPS.map(([x, y], n) => (
          <i key={n} data-grip={n} style={`--x:${x};--y:${y};cursor:${CURSORS[n]}-resize`} />
        ))}
    </div>
  );
}
