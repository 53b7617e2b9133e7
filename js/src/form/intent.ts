// Keeps each key and click to what the person meant by it, for every widget at once.

const CONTROL = "button, a, label, input, select, dialog, tr, [role=option], [role=treeitem]";

export const hasCommandKey = (event: KeyboardEvent | MouseEvent) => event.ctrlKey || event.metaKey;

/** The key for a shortcut. On a keyboard with no Latin letters, its place tells. */
export const latinKey = ({ key, code }: KeyboardEvent) =>
  key > "\u024f" && /^(Key|Digit)/.test(code) ? code.at(-1)!.toLowerCase() : key;

/** No widget hears the keys that steer an input method, such as the Enter that picks a word. */
export function dropComposition(root: ShadowRoot) {
  root.addEventListener("keydown", (event) => {
    const { isComposing, keyCode, key } = event as KeyboardEvent;
    // Safari ends the composition first, and only the key's code tells.
    if (!isComposing && keyCode !== 229) return;
    event.stopPropagation();
    if (key === "Enter") event.preventDefault();
  }, true);
}

/** Shared by all forms, since a first click may bring up the next form. */
let firstPressed: WeakRef<Element> | null = null;

/** The second half of a double click acts on no control that the first half moved into its way. */
export function dropStrayClicks(root: ShadowRoot) {
  let stray = false;
  function drop(event: Event) {
    if (!stray || !(event as MouseEvent).detail) return;
    event.preventDefault();
    event.stopPropagation();
  }
  root.addEventListener("mousedown", (event) => {
    const control = (event.composedPath()[0] as Element).closest(CONTROL);
    if ((event as MouseEvent).detail < 2) firstPressed = control && new WeakRef(control);
    stray = !!control && control !== firstPressed?.deref();
    drop(event);
  }, true);
  root.addEventListener("click", drop, true);
}

let isForPage: (event: KeyboardEvent) => boolean = () => false;

/** Name the keys that the page around the forms is to hear. */
export function letOut(keys: typeof isForPage) {
  isForPage = keys;
}

/** The page hears no other key but Ctrl+S, so that `d d` cannot delete the cell. */
export function keepKeys(host: HTMLElement) {
  for (const type of ["keydown", "keypress", "keyup"] as const) {
    host.addEventListener(type, (event) => {
      if (isForPage(event)) return;
      event.stopPropagation();
      const saves = type === "keydown" && hasCommandKey(event) && event.key === "s";
      if (!saves || event.defaultPrevented) return;
      // As if from outside the form, since JupyterLab heeds no key from within.
      const unheeded = host.parentElement?.dispatchEvent(new KeyboardEvent("keydown", event));
      if (unheeded === false) event.preventDefault();
    });
  }
}

const hosts = new WeakSet<Element>();

/** A press on what surrounds the form, such as its cell's prompt, takes the keys there. */
export function yieldFocus(host: HTMLElement) {
  hosts.add(host);
  addEventListener("mousedown", followPress, true); // which adds it once, however often called
}

function followPress(event: MouseEvent) {
  const host = document.activeElement!;
  const pressed = event.target as Element;
  if (!hosts.has(host) || host.contains(pressed)) return;
  // The browser would move the focus, but a notebook stops it where a cell can be dragged.
  setTimeout(() => {
    const around = pressed.closest<HTMLElement>("[tabindex]");
    if (event.defaultPrevented && document.activeElement === host && around?.contains(host)) {
      around.focus({ preventScroll: true });
    }
  });
}

/** Enter in a form. Only in a one-line text box is it left to submit, as browsers have it do. */
export function confineEnter(event: KeyboardEvent) {
  const control = event.target as HTMLInputElement;
  if (control.form !== event.currentTarget || control.type === "textarea") return;
  const ticks = /^(checkbox|radio)$/.test(control.type);
  // Shift+Enter is how people step through a notebook, so it must not answer by habit.
  const unmeant = event.shiftKey || (event.repeat && control.type !== "button");
  if (unmeant || ticks || /^(range|search|select)/.test(control.type)) event.preventDefault();
  if (ticks && !unmeant) control.click();
}

/** Outside a text box, the browser's Undo would take back typing in some other, unseen. */
export function confineUndo(event: KeyboardEvent) {
  const undoes = hasCommandKey(event) && /^[yz]$/i.test(latinKey(event));
  if (undoes && !(event.composedPath()[0] as Element).matches(":read-write")) {
    event.preventDefault();
  }
}
