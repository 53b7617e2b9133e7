// The bundle's entry: one store per model, and a mounted form per view.
import { createStore, mount } from "./mount.tsx";
import type { Widget } from "./protocol.ts";
import type { Store } from "./store.ts";

export { createStore, mount };

export default function widget(): Widget {
  let store: Store;
  return {
    initialize({ model }) {
      store = createStore(model);
      store.send({ kind: "hello" });
      return () => store.stop();
    },
    render: ({ el }) => mount(el, store),
  };
}
