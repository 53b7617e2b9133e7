// What a view needs in VS Code, which handles keys, the wheel and scrolling outside the page.
import { hasCommandKey, letOut } from "../../form/intent.ts";
import { visiblePart } from "../../form/screen.ts";
import styles from "./vscode.css" with { type: "text" };

export const inVsCode = () => "vscodeThemeKind" in document.body.dataset;

/** With Ctrl or Cmd, these act on the window and its panels. None of them changes a cell. */
const WINDOW_KEYS = /^(Key[BFHJMNOPQSW]|Digit\d|Backquote|Comma|Tab|PageUp|PageDown)$/;
const EDITS: Record<string, string> = {
  a: "selectAll",
  c: "copy",
  v: "paste",
  x: "cut",
  z: "undo",
};
/** Pixels kept between the focus and the edge of the notebook. */
const MARGIN = 48;
/** Milliseconds from the drawing of a view until it is in the page. */
const ATTACHED_WITHIN = 3000;

let sheet: CSSStyleSheet | undefined;

/** Fit the view in `el` to VS Code. Returns `dispose`, which is also called once `el` has gone. */
export function fitVsCode(el: HTMLElement, dispose: () => void): () => void {
  if (!inVsCode()) return dispose;
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    document.adoptedStyleSheets.push(sheet);
  }
  const host = el.lastElementChild as HTMLElement;
  letOut(isForEditor);
  host.addEventListener("wheel", keepWheel, { passive: true });
  if (navigator.userAgent.includes("Electron/")) host.addEventListener("keydown", edit);
  for (const type of ["focusin", "toggle"]) {
    host.shadowRoot!.addEventListener(type, (event) => reveal(event.target as Element, el), true);
  }

  // VS Code takes a cleared output out of the page, but never disposes of its view.
  let due = false;
  let disposed = false;
  function check() {
    if (el.isConnected) due = true;
    else if (due) end();
  }
  const observer = new MutationObserver(check);
  observer.observe(document.body, { childList: true, subtree: true });
  // The output may have gone even before its view was drawn.
  setTimeout(() => (due = true, check()), ATTACHED_WITHIN);
  check();
  function end() {
    observer.disconnect();
    if (!disposed) dispose();
    disposed = true;
  }
  return end;
}

function isForEditor(event: KeyboardEvent): boolean {
  if (event.type === "keyup") return true; // which ends Ctrl+Tab
  if (event.defaultPrevented || event.altKey) return false;
  return event.key === "F1" || (hasCommandKey(event) && WINDOW_KEYS.test(event.code));
}

/** On macOS these keys belong to a menu that VS Code turns off. Passing them on would risk that
 * it cuts a cell or undoes one, so they are carried out here, unless a widget has used them. */
function edit(event: KeyboardEvent) {
  const command = EDITS[event.key.toLowerCase()];
  if (!command || !event.metaKey || event.ctrlKey || event.altKey || event.defaultPrevented) return;
  const target = event.composedPath()[0] as Element;
  if (command === "selectAll" && !target.matches("input, :read-write")) return;
  event.preventDefault();
  document.execCommand(command === "undo" && event.shiftKey ? "redo" : command);
}

/** VS Code scrolls the notebook unless it sees a list that can, and it sees into no shadow root. */
function keepWheel(event: WheelEvent) {
  const path = event.composedPath() as Element[];
  const scrolls = (box: Element) =>
    box instanceof Element &&
    (event.deltaY < 0 ? box.scrollTop : box.scrollHeight - box.clientHeight - box.scrollTop) > 1 &&
    /auto|scroll/.test(getComputedStyle(box).overflowY);
  if (path.slice(0, path.indexOf(event.currentTarget as Element)).some(scrolls)) {
    event.stopPropagation();
  }
}

/** The notebook does not follow the focus, nor `scrollIntoView`. It follows a link to a place. */
async function reveal(part: Element, el: HTMLElement) {
  // What is being pressed must not move from under the pointer.
  if (el.matches(":active") && !part.hasAttribute("popover")) return;
  const seen = await visiblePart();
  const { top, bottom, height } = part.getBoundingClientRect();
  const shown = Math.min(bottom, seen.bottom) - Math.max(top, seen.top);
  if (!seen.height || shown >= Math.min(height, seen.height) - 1) return;
  if (!part.matches(":focus, :popover-open")) return;
  const margin = Math.max(0, Math.min(MARGIN, (seen.height - height) / 2));
  const place = Math.min(top - margin, Math.max(seen.top, bottom + margin - seen.height));
  const link = el.appendChild(document.createElement("a"));
  link.href = `#${link.id = "askforms-place"}`;
  link.style.cssText = `position:fixed;top:${place}px`;
  link.click();
  link.remove();
}
