// Submit, pressed while files are on their way, waits for them.
import type { Store } from "../../form/store.ts";

/** Whoever does any of these in a form is not done with it. Pressing Submit again waits again. */
const ACTS = ["click", "input", "drop", "paste"];

interface Held {
  /** Make a change that does not call the submit off. */
  through(change: () => void): void;
  /** Hold no longer, and submit if that was asked for and nothing has changed since. */
  release(): void;
}

const held = new WeakMap<Store, Held>();

/** Hold back the store's submits from now on. */
export function heldSubmit(store: Store): Held {
  if (held.has(store)) return held.get(store)!;
  let asked: { submit(): void; edits: number } | undefined;
  let waiting = "";

  function callOff() {
    asked = undefined;
    if (store.notice.peek() === waiting) store.notice.value = "";
    for (const type of ACTS) removeEventListener(type, onAct, true);
  }
  function onAct(event: Event) {
    if (event.composedPath().some((node) => node instanceof HTMLFormElement)) callOff();
  }

  store.holdSubmit = (submit) => {
    asked = { submit, edits: store.fields.edits };
    const isNext = store.isPaged.peek() && !store.pager.peek()?.isLast.peek();
    waiting = store.t(
      isNext
        ? "The next step will open as soon as the files have arrived."
        : "The form will be submitted as soon as its files have arrived.",
    );
    store.notice.value ||= waiting;
    for (const type of ACTS) addEventListener(type, onAct, true);
  };
  held.set(store, {
    through(change) {
      if (asked?.edits !== store.fields.edits) callOff();
      change();
      if (asked) asked.edits = store.fields.edits;
    },
    release() {
      const submit = asked?.edits === store.fields.edits && !store.stopped && asked.submit;
      callOff();
      held.delete(store);
      store.holdSubmit = undefined;
      if (submit) submit();
    },
  });
  return held.get(store)!;
}
