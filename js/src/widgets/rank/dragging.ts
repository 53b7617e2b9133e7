// Drag a row of a windowed list to a new place, scrolling the list at its edges.
import { useSignal } from "@preact/signals";
import type { WindowHandle } from "../../kit/list/windowed.tsx";

/** Pixels that the pointer must travel before a press counts as a drag. */
const SLACK = 4;
/** Pixels from the list's edge within which it scrolls. */
const EDGE = 28;

interface Drag {
  from: number;
  to: number;
  /** How far the dragged row has moved, and its height. */
  offset: number;
  height: number;
}

export function useDragging(
  list: { current: WindowHandle | null },
  onDrop: (from: number, to: number) => void,
) {
  const drag = useSignal<Drag | null>(null);

  function start(press: PointerEvent, from: number) {
    const row = press.currentTarget as HTMLElement;
    const view = row.parentElement!;
    const { top, height } = row.getBoundingClientRect();
    const grip = press.clientY - top;
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    let y = press.clientY;

    function follow() {
      if (!drag.peek() && Math.abs(y - press.clientY) < SLACK) return;
      const box = view.getBoundingClientRect();
      const home = box.top + row.offsetTop - view.scrollTop;
      const offset = Math.max(box.top, Math.min(y - grip, box.bottom - height)) - home;
      const to = list.current!.indexAt(Math.max(box.top, Math.min(y, box.bottom - 1)));
      drag.value = { from, to, offset, height };
    }

    function eachFrame() {
      if (listening.signal.aborted || !row.isConnected) return end();
      const { top, bottom } = view.getBoundingClientRect();
      const beyond = Math.min(0, y - top - EDGE) + Math.max(0, y - bottom + EDGE);
      if (drag.peek()) view.scrollTop += beyond / 3;
      follow();
      requestAnimationFrame(eachFrame);
    }

    function end() {
      if (!listening.signal.aborted) drag.value = null;
      listening.abort();
    }

    addEventListener("pointermove", (event) => y = event.clientY, options);
    addEventListener("pointerup", () => {
      follow();
      const dropped = drag.peek();
      end();
      if (dropped) onDrop(from, dropped.to);
    }, options);
    addEventListener("pointercancel", end, options);
    addEventListener("keydown", (event) => event.key === "Escape" && end(), options);
    eachFrame();
  }

  /** How far from its place the row at `place` is drawn. */
  function shiftOf(place: number): number {
    if (!drag.value) return 0;
    const { from, to, offset, height } = drag.value;
    if (place === from) return offset;
    return from < place && place <= to ? -height : to <= place && place < from ? height : 0;
  }

  return { drag: drag.value, start, shiftOf };
}
