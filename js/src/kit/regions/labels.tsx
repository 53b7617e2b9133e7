// Labels: how each looks, and picking one. A label has a name and a number as well as a colour.
import { useId } from "preact/hooks";
import type { Editor } from "./editor.ts";

/** Neighbours differ most. page/receipt/regions.py has the same order. */
const HUES = [255, 50, 150, 330, 95, 200, 20, 295];
const MOST_BUTTONS = 12;
export const DIGITS = [..."1234567890"];

export const hueOf = (label: number) =>
  HUES[label % HUES.length] + 17 * Math.floor(label / HUES.length);

/** The attributes that give an element a label's colours. */
export const coloured = (label: number) => ({ "data-hue": "", style: `--hue:${hueOf(label)}` });

export function LabelPicker({ editor }: { editor: Editor }) {
  const { item: { labels }, chosen, t } = editor;
  const current = chosen?.label ?? editor.label.value;
  const name = useId();
  if (!labels.length) return null;
  const title = t(chosen ? "Label of the chosen mark" : "Label for new marks");
  if (labels.length > MOST_BUTTONS) {
    return (
      <select
        class="input regions-menu"
        aria-label={title}
        value={current}
        onChange={(event) => editor.pick(Number(event.currentTarget.value))}
      >
        {labels.map((label, at) => <option key={at} value={at}>{`${at + 1} · ${label}`}</option>)}
      </select>
    );
  }
  return (
    <div class="regions-labels" role="radiogroup" aria-label={title}>
      {labels.map((label, at) => (
        <label key={at} class="regions-label" {...coloured(at)}>
          <input
            type="radio"
            name={`${editor.item.id}-${name}`}
            checked={at === current}
            aria-keyshortcuts={DIGITS[at]}
            onClick={() => editor.pick(at)}
          />
          <kbd aria-hidden="true">{at + 1}</kbd>
          <bdi>{label}</bdi>
        </label>
      ))}
    </div>
  );
}
