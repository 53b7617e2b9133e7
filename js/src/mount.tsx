// Draws a form in a shadow root, which keeps the page's styles out and the form's keys in.
import { type ComponentChildren, render } from "preact";
import { StoreContext } from "./context.ts";
import { Form } from "./form.tsx";
import type { Model } from "./protocol.ts";
import { Store } from "./store.ts";
import styles from "./styles/index.css" with { type: "text" };
import { WIDGETS } from "./widgets/table.ts";

/** Parsed once, and shared by every form in the page. */
const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export function createStore(model: Model): Store {
  return new Store(model, (item) => WIDGETS[item.widget] ?? {});
}

/** Append a view of the store to `el`, with `above` over the form. Returns what removes it. */
export function mount(el: HTMLElement, store: Store, above?: ComponentChildren): () => void {
  const host = document.createElement("div");
  host.className = "askforms";
  // JupyterLab listens before the event gets here, and heeds only these attributes.
  host.setAttribute("data-lm-suppress-shortcuts", "true");
  host.setAttribute("data-jp-suppress-context-menu", "true");
  for (const type of ["keydown", "keypress", "keyup"]) {
    host.addEventListener(type, (event) => event.stopPropagation());
  }
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  render(
    <StoreContext.Provider value={store}>
      {above}
      <Form />
    </StoreContext.Provider>,
    root,
  );
  el.append(host);
  return () => {
    render(null, root);
    host.remove();
  };
}
