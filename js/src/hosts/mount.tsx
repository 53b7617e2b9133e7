// Draws a form in a shadow root, which keeps the page's styles out and the form's keys in.
import { type ComponentChildren, type ComponentType, Fragment, render } from "preact";
import type { Channel, Snapshot } from "../form/channel.ts";
import { StoreContext } from "../form/context.ts";
import { Form } from "../form/form.tsx";
import { shadowHost } from "../form/shadow.ts";
import { addStyles } from "../form/sheet.ts";
import { Store } from "../form/store.ts";
import type { Widgets } from "../form/widget.ts";
import { onDemand } from "../kit/on-demand/on-demand.tsx";
import styles from "./styles.css" with { type: "text" };
import { WIDGETS } from "../widgets/registry.ts";

export const DRAWN: Widgets = {
  ...WIDGETS,
  labelling: { Draw: onDemand("labelling") },
  poll: { Draw: onDemand("poll") },
};
const sheet = addStyles(styles);

export function createStore(snapshot: Snapshot, channel: Channel): Store {
  return new Store(snapshot, channel, (item) => WIDGETS[item.widget] ?? {});
}

/** Append a view of the store to `el`, with `above` over the form. Returns what removes it. */
export function mount(
  el: HTMLElement,
  store: Store,
  above?: ComponentChildren,
  Boundary: ComponentType<{ children: ComponentChildren }> = Fragment,
): () => void {
  const root = shadowHost("askforms", sheet);
  Object.assign(root.host, { lang: store.t.tag, dir: store.t.dir });
  render(
    <StoreContext.Provider value={store}>
      {above}
      <Boundary>
        <Form widgets={DRAWN} />
      </Boundary>
    </StoreContext.Provider>,
    root,
  );
  el.append(root.host);
  return () => {
    render(null, root);
    root.host.remove();
  };
}
