// The chosen mark's place as numbers, to be typed or stepped with the arrow keys.
import { useSignal } from "@preact/signals";
import { hasCommandKey } from "../../form/intent.ts";
import { typedNumber, written } from "../../form/numbers.ts";
import type { Editor } from "./editor.ts";

/** The nearest allowed place in which number `index` has that value. */
export type Adjust = (at: number[], index: number, value: number) => number[];

export const rounded = (value: number) => `${Math.round(value * 10) / 10}`;

export function Place({ editor, adjust }: { editor: Editor; adjust: Adjust }) {
  const { chosen: mark, t } = editor;
  const typed = useSignal<{ id: number; index: number; text: string } | null>(null);

  function take() {
    const entry = typed.peek();
    typed.value = null;
    // By its id, since the press that takes the focus away may have chosen another.
    const meant = entry && editor.marks.find(({ id }) => id === entry.id);
    if (!meant) return;
    const value = typedNumber(entry.text, t);
    if (Number.isFinite(value)) editor.move(meant, adjust(meant.at, entry.index, value));
    else editor.announce(t("Enter a number"));
  }

  function onKeyDown(event: KeyboardEvent, index: number) {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === "Escape") typed.value = null;
    else if (event.key === "Enter" || step) take();
    else return;
    const now = editor.chosen;
    if (step && now) editor.move(now, adjust(now.at, index, now.at[index] + step), true);
    if (!hasCommandKey(event)) event.preventDefault();
  }

  return (
    <div class="regions-place" role="group" aria-label={t("Place of the chosen mark")}>
      {editor.shape.numbers.map((name, index) => (
        <label key={name} class="hint">
          {name}
          <input
            class="input"
            dir="ltr"
            inputMode="decimal"
            autocomplete="off"
            disabled={!mark}
            value={typed.value?.index === index && typed.value.id === mark?.id
              ? typed.value.text
              : mark
              ? written(rounded(mark.at[index]), t)
              : ""}
            onInput={(event) =>
              typed.value = { id: mark!.id, index, text: event.currentTarget.value }}
            onBlur={take}
            onKeyDown={(event) => onKeyDown(event, index)}
          />
        </label>
      ))}
    </div>
  );
}
