// Which item was on screen when a key was pressed. A busy page hears of a key late.
import { isFramed } from "../form/screen.ts";
import type { Card } from "./card.ts";

const LOADING = ".placeholder:not(:has(.why)), [aria-busy], img";

export class Painted {
  #history: { since: number; card?: Card }[] = [];

  /** Call once `card` is in `stage`. */
  note(card: Card | undefined, stage: HTMLElement) {
    stage.offsetHeight; // Layout is the slow part of painting, so that is done first.
    const since = performance.now();
    if (card) card.shownAt = since;
    this.#history = [...this.#history.slice(-7), { since, card }];
  }

  /** Nothing, if no item was there or if a picture in view was still on its way. */
  at({ timeStamp }: Event, stage: HTMLElement): Card | undefined {
    const found = this.#history.findLast(({ since }) => since <= timeStamp);
    return found === this.#history.at(-1) && isLoading(stage) ? undefined : found?.card;
  }
}

/** Or soon anyway, since a page that is hidden paints nothing. */
export function afterPaint(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 40);
  });
}

function isLoading(stage: HTMLElement): boolean {
  // A frame is as tall as the notebook, and pictures below the screen load only once scrolled to.
  const end = isFramed() ? stage.getBoundingClientRect().top + screen.availHeight / 2 : innerHeight;
  return [...stage.querySelectorAll(LOADING)].some((part) => {
    if ((part as HTMLImageElement).complete) return false;
    const { top, bottom } = part.getBoundingClientRect();
    return bottom > 0 && top < end;
  });
}
