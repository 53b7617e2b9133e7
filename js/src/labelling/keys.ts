// What a key means in a run.
import { hasCommandKey, latinKey } from "../form/intent.ts";
import { keyOf } from "../kit/arrows.ts";
import type { Card } from "./card.ts";

export const DIGITS = [..."1234567890"];

export type Meaning = number | "confirm" | "back" | "skip" | "flag";

const LETTERS: Record<string, Meaning> = { b: "back", s: "skip", f: "flag" };
const ARROWS: Record<string, Meaning> = { ArrowLeft: "back", ArrowRight: "skip" };
/** Where Enter and the arrows have no meaning of their own. */
const NEUTRAL = "form, #title, .labelling-stage, h3";

/** A number is the index of a choice. */
export function meaningOf(event: KeyboardEvent): Meaning | undefined {
  const { key, code, shiftKey } = event;
  const target = event.composedPath()[0] as Element;
  if (event.altKey || hasCommandKey(event) || target.matches(":read-write, select")) return;
  // Some layouts have other signs on those keys, and the digits under Shift.
  const digit = DIGITS.indexOf(shiftKey || /^\d$/.test(key) ? key : code.replace("Digit", ""));
  if (digit >= 0) return digit;
  if (target.closest("dialog") || shiftKey) return;
  if (key === "Enter") return target.matches(NEUTRAL) ? "confirm" : undefined;
  if (key in ARROWS) {
    return target.matches(`${NEUTRAL}, .labelling-own`) ? ARROWS[keyOf(event)] : undefined;
  }
  return LETTERS[latinKey(event).toLowerCase()];
}

/** In a form with several fields, a digit picks in the one that has the focus, or else the first. */
export function pick({ store, choosing }: Card, index: number, stage: HTMLElement) {
  const ticks = "input[type=radio], .choice input";
  const focused = stage.querySelector(`.field:focus-within:has(${ticks})`);
  // Of a form with steps, only the fields on the page that is shown.
  if (choosing && !focused && !store!.isPaged.peek()) {
    const choice = choosing.choices[index];
    return choice && store!.fields.named(choosing.field)!.set(choice.value);
  }
  const field = focused ??
    [...stage.querySelectorAll<HTMLElement>(`.field:has(${ticks})`)].find((one) =>
      one.offsetParent
    );
  field?.querySelectorAll<HTMLElement>(ticks)[index]?.click();
}
