// The bundle's entry: one store per model, and a mounted form per view.
import { createStore, mount } from "../mount.tsx";
import { Presence } from "./presence.ts";
import type { Widget } from "../../form/protocol.ts";
import { Queue } from "./queue.tsx";
import type { Store } from "../../form/store.ts";

export default function widget(): Widget {
  let store: Store;
  let presence: Presence;
  return {
    initialize({ model }) {
      store = createStore(model);
      presence = new Presence(model, store);
      store.send({ kind: "hello" });
      return () => {
        presence.stop();
        store.stop();
      };
    },
    render: ({ el }) => presence.track(el, mount(el, store, <Queue />)),
  };
}
