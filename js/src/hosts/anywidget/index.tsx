// The bundle's entry: one store per model, and a mounted form per view.
import type { Channel } from "../../form/channel.ts";
import type { Store } from "../../form/store.ts";
import { createStore, mount } from "../mount.tsx";
import { FormChannel } from "./form-channel.ts";
import { inherit } from "./leftovers.ts";
import type { Widget } from "./model.ts";
import { Presence } from "./presence.ts";
import { Queue } from "./queue.tsx";
import { fitVsCode } from "./vscode.ts";

export default function widget(): Widget {
  let channel: FormChannel;
  let store: Store;
  let presence: Presence;
  return {
    initialize({ model }) {
      channel = new FormChannel(model);
      const snapshot = channel.snapshot();
      store = createStore(snapshot, channel as Channel);
      store.embedding = {
        manager: channel.manager,
        models: channel.trait("_embedded"),
        giveUp: () => channel.send({ kind: "cannot-embed" }),
      };
      presence = new Presence(channel, store);
      const leave = inherit(store, snapshot.session);
      return () => {
        leave();
        for (const part of [presence, store, channel]) part.stop();
      };
    },
    render: ({ el }) =>
      fitVsCode(el, presence.track(el, mount(el, store, <Queue channel={channel} />))),
  };
}
