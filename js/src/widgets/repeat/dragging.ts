// Drag an entry by its grip. A line shows where it will land.

/** Calls `onDrop` with the index of the entry that the dragged one is to take the place of. */
export function drag(press: PointerEvent, onDrop: (index: number) => void) {
  if (press.button) return;
  press.preventDefault();
  const grip = press.currentTarget as HTMLElement;
  const row = grip.closest<HTMLElement>(".repeat-entry")!;
  const rows = [...row.parentElement!.querySelectorAll<HTMLElement>(":scope > .repeat-entry")];
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let target = row;

  function aim(at: HTMLElement) {
    delete target.dataset.landing;
    target = at;
    if (at === row) return;
    at.dataset.landing = rows.indexOf(at) < rows.indexOf(row) ? "before" : "after";
  }

  function end() {
    listening.abort();
    aim(row);
    delete row.dataset.lifted;
  }

  grip.setPointerCapture(press.pointerId);
  grip.addEventListener("pointermove", ({ clientY }) => {
    row.dataset.lifted = "";
    aim(rows.find((one) => clientY < one.getBoundingClientRect().bottom) ?? rows.at(-1)!);
  }, options);
  grip.addEventListener("pointerup", () => {
    const dropped = target;
    end();
    if (dropped !== row) onDrop(+dropped.dataset.index!);
  }, options);
  grip.addEventListener("pointercancel", end, options);
  // The focus comes along, so that Escape is heard here.
  row.querySelector<HTMLElement>(".entry-up")?.focus({ preventScroll: true });
  row.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    end();
  }, options);
}
