import { hostOf, makeRoom, visiblePart } from "../../form/screen.ts";

/** Pixels. Where less of the frame is in view, the person scrolls to the rest. */
const LEAST = 420;
const MARGIN = 8;

/**
 * Open a dialog within a frame: over the part of its form that is in view, which grows to hold it.
 * Returns what gives that room back.
 */
export function openInForm(dialog: HTMLDialogElement): () => void {
  const host = hostOf(dialog);
  let frame = 0;
  let gone = false;
  visiblePart().then((seen) => {
    if (gone) return;
    const box = host.getBoundingClientRect();
    const offset = Math.max(0, seen.top + MARGIN - box.top);
    const height = Math.max(LEAST, Math.min(seen.height - 2 * MARGIN, box.width + 120));
    makeRoom(host, offset + height);
    // An output above may grow meanwhile.
    (function follow() {
      const { left, top, width } = host.getBoundingClientRect();
      dialog.style.cssText = `margin:0;left:${left}px;top:${
        top + offset
      }px;width:${width}px;height:${height}px`;
      frame = requestAnimationFrame(follow);
    })();
    dialog.dataset.inForm = "";
    dialog.showModal();
    dialog.focus();
  });
  return () => {
    gone = true;
    cancelAnimationFrame(frame);
    makeRoom(host);
  };
}
