// The entry of the playground's bundle.
import { draw } from "../../editor/index.tsx";
import { type Connection, Kernel } from "../../editor/kernel.ts";
import type { Host } from "../../editor/protocol.ts";
import { saveAsText } from "./jupyterlab.ts";
import { type Model, ModelChannel } from "./model.ts";

export default () => {
  let kernel: Kernel;
  return {
    initialize({ model }: { model: Model }) {
      const channel = new ModelChannel(model, ["_editor", "_tables", "_report", "_shown", "_file"]);
      kernel = new Kernel(channel as Connection);
      const stop = saveAsText(channel.manager, channel.get("_id_in_page"), () => ({}));
      return () => [{ stop }, kernel, channel].forEach((part) => part.stop());
    },
    render: ({ el, host }: { el: HTMLElement; host: Host }) => draw(el, kernel, host),
  };
};
