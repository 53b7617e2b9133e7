// A form over the page, for when its output is gone: after a reload, or once it has been cleared.
import type { ComponentChild } from "preact";
import { useState } from "preact/hooks";
import { useStore, useWords } from "../../form/context.ts";
import { Icon } from "../../form/icon.tsx";
import { passFocusOn, takeFocus } from "./attention.tsx";
import { mount } from "../mount.tsx";
import type { Store } from "../../form/store.ts";

/** How long the outcome stays in view, unless another form needs the place. */
const LINGER = 6000;
const DOCK = `position: fixed; z-index: 1000; right: 0; bottom: 20px; box-sizing: border-box;
  display: flex; flex-direction: column; gap: 12px; width: min(600px, 100vw); padding: 16px;
  max-height: calc(100vh - 80px); overflow: auto; pointer-events: none`;

let dock: HTMLElement | undefined;
const lingering = new Set<() => void>();

/** Float the form, under its `queue`. Returns what takes it away. */
export function float(store: Store, queue: ComponentChild): () => void {
  for (const remove of lingering) remove();
  if (!dock) {
    dock = document.body.appendChild(document.createElement("aside"));
    dock.ariaLabel = store.t("Forms that Python is waiting for");
    dock.lang = store.t.tag;
    dock.style.cssText = DOCK;
  }
  const unmount = mount(dock, store, [<Bar key="bar" />, queue]);
  const host = dock.lastElementChild!;
  host.classList.add("floating");
  takeFocus(host.shadowRoot!);

  let timer: ReturnType<typeof setTimeout>;
  const remove = () => {
    clearTimeout(timer);
    lingering.delete(remove);
    unmount();
    if (dock?.childElementCount) return;
    dock?.remove();
    dock = undefined;
  };
  return () => {
    if (store.status.peek() === "open" && !store.notice.peek()) return remove();
    if (document.activeElement === host) passFocusOn();
    lingering.add(remove);
    timer = setTimeout(remove, LINGER);
  };
}

function Bar() {
  const t = useWords();
  const store = useStore();
  const [folded, setFolded] = useState(false);
  if (store.status.value !== "open") return null;
  return (
    <div class="floating-bar" data-folded={folded || undefined}>
      <p>
        <b>{t("Python is waiting for this form.")}</b>{" "}
        {folded ? <bdi>{store.view.title}</bdi> : t("No cell in sight shows it.")}
      </p>
      <button
        type="button"
        class="button quiet small"
        aria-expanded={!folded}
        onClick={() => setFolded(!folded)}
      >
        <Icon name={folded ? "up" : "down"} />
        {t(folded ? "Show" : "Hide")}
      </button>
    </div>
  );
}
