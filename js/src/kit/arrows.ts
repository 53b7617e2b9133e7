// Where the arrow keys lead in a list, a grid or a row of tabs.

/** How far each key moves. */
export type Steps = Record<string, number>;

const PAGE = 10;
const ENDS: Steps = { Home: -Infinity, End: Infinity };
export const VERTICAL: Steps = { ...ENDS, ArrowUp: -1, ArrowDown: 1 };
export const HORIZONTAL: Steps = { ...ENDS, ArrowLeft: -1, ArrowRight: 1 };

/** The steps from `at` among `count` cells that fill rows of `columns`. */
export function gridSteps(at: number, count: number, columns = 1): Steps {
  const inLastRow = Math.floor(at / columns) === Math.floor((count - 1) / columns);
  return {
    ...HORIZONTAL,
    ArrowUp: at < columns ? 0 : -columns,
    ArrowDown: inLastRow ? 0 : columns,
    PageUp: -PAGE * columns,
    PageDown: PAGE * columns,
  };
}

/** Where `key` leads from `at`, or `undefined` if it is not one of the steps. */
export function destination(key: string, at: number, count: number, steps: Steps, wrap = false) {
  const to = at + steps[key];
  if (Number.isNaN(to)) return;
  return wrap && Number.isFinite(to) ? (to + count) % count : Math.max(0, Math.min(count - 1, to));
}

/** The event's key, as if from left to right: "ArrowRight" leads onwards in every language. */
export function keyOf({ key, currentTarget }: KeyboardEvent): string {
  const mirrored = { ArrowLeft: "ArrowRight", ArrowRight: "ArrowLeft" }[key];
  return mirrored && (currentTarget as Element).matches(":dir(rtl)") ? mirrored : key;
}

/** `destination` for a key with no modifier, which then does nothing else. */
export function moved(
  event: KeyboardEvent,
  at: number,
  count: number,
  steps = gridSteps(at, count),
  wrap = false,
) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const to = destination(keyOf(event), at, count, steps, wrap);
  if (to !== undefined) event.preventDefault();
  return to;
}

/** Move the focus among the buttons within the element that listens. Returns where it went. */
export function moveFocus(event: KeyboardEvent, steps: Steps, wrap = false) {
  const buttons = [...(event.currentTarget as Element).querySelectorAll("button")];
  const at = buttons.indexOf(event.target as HTMLButtonElement);
  const to = moved(event, at, buttons.length, steps, wrap);
  if (to !== undefined) buttons[to]?.focus();
  return to;
}
