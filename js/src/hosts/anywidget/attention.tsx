// Keeps the person's eye and the keyboard with the form that Python is waiting for.
import { render } from "preact";
import { Icon } from "../../form/icon.tsx";
import { shadowHost } from "../../form/shadow.ts";
import type { Store } from "../../form/store.ts";

/** How long a form may be out of sight before it is pointed to. */
const PATIENCE = 600;

const formIn = (el: HTMLElement) => el.lastElementChild?.shadowRoot;

/** Whether the person left off in a form that has gone, and has turned to nothing else since. */
let handingOver = false;

function turnAway(event: UIEvent) {
  if (event.detail < 2) handingOver = false;
}

/** Give the focus to the next waiting form that appears. */
export function passFocusOn() {
  handingOver = true;
  // Which adds each once, however often it is called.
  addEventListener("mousedown", turnAway, true);
  addEventListener("wheel", turnAway, { capture: true, passive: true });
}

/** Take the focus that another form has passed on, unless the person is at work elsewhere. */
export function takeFocus(root: ShadowRoot) {
  const active = document.activeElement;
  const inner = active?.shadowRoot?.activeElement ?? active;
  if (handingOver && !inner?.matches(":read-write, .jupyter-widgets *")) focusTitle(root);
  handingOver = false;
}

/** The title and not a control, so that keys meant for something else cannot answer the form. */
function focusTitle(root: ShadowRoot) {
  const title = root.getElementById("title");
  title?.setAttribute("tabindex", "-1");
  title?.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
  title?.focus();
}

/** Call just before a form gives way to its receipt, which is short and takes the place of its top. */
export function leave(root: ShadowRoot) {
  passFocusOn();
  root.getElementById("title")?.scrollIntoView({ block: "nearest" });
}

const unseen = new Map<HTMLElement, { store: Store; float(): void }>();
let pointer: ShadowRoot | undefined;

/** Point to the view in `el` while it is out of sight. Returns what stops that. */
export function pointTo(el: HTMLElement, store: Store, float: () => void): () => void {
  let timer: ReturnType<typeof setTimeout>;
  function note(hidden: boolean) {
    clearTimeout(timer);
    if (hidden) timer = setTimeout(() => drawPointer(unseen.set(el, { store, float })), PATIENCE);
    else if (unseen.delete(el)) drawPointer();
  }
  // A sliver at the edge of the window does not count as seen.
  const observer = new IntersectionObserver(
    (entries) => note(!entries.at(-1)!.isIntersecting),
    { rootMargin: "-60px 0px" },
  );
  observer.observe(el);
  return () => {
    observer.disconnect();
    note(false);
  };
}

function drawPointer([first] = unseen) {
  if (!first) {
    if (pointer) render(null, pointer);
    pointer?.host.remove();
    return pointer = undefined;
  }
  const [el, { store: { t, view }, float }] = first;
  function show() {
    // Its notebook is behind another document, or has taken the cell out of the page.
    if (!el.offsetHeight) return float();
    focusTitle(formIn(el)!);
    formIn(el)!.getElementById("title")?.scrollIntoView({ block: "start" });
  }
  if (!pointer) {
    pointer = shadowHost("askforms-pointer", formIn(el)!.adoptedStyleSheets[0]);
    document.body.append(pointer.host);
  }
  render(
    <div class="pointer" role="status" lang={t.tag} dir={t.dir}>
      <button type="button" class="button primary" onClick={show}>
        <Icon name={el.getBoundingClientRect().top < innerHeight / 2 ? "up" : "down"} />
        <span>
          {t.rich("Python is waiting for “{title}”", { title: view.title })}
        </span>
      </button>
    </div>,
    pointer,
  );
}
