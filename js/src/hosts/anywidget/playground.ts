// The entry of the playground's bundle.
import { draw } from "../../editor/index.tsx";
import { type Connection, Kernel } from "../../editor/kernel.ts";
import type { Host } from "../../editor/protocol.ts";
import { type Manager, saveAsText } from "./jupyterlab.ts";
import { type Model, ModelChannel } from "./model.ts";
import { fitVsCode } from "./vscode.ts";

interface Views {
  create_view(model: unknown): Promise<{ el: HTMLElement; remove(): void }>;
}

/** anywidget before 0.11 hands a view no host, so there the widget manager draws the preview. */
const hostFrom = (manager: Manager & Views): Host => ({
  async getWidget(reference) {
    const model = await manager.get_model!(reference.replace("anywidget:", ""));
    return {
      async render({ el, signal }) {
        const view = await manager.create_view(model);
        if (signal.aborted) return view.remove();
        el.append(view.el);
        signal.addEventListener("abort", () => view.remove());
      },
    };
  },
});

export default () => {
  let kernel: Kernel;
  return {
    initialize({ model }: { model: Model }) {
      const channel = new ModelChannel(model, ["_editor", "_tables", "_report", "_shown", "_file"]);
      kernel = new Kernel(channel as Connection);
      const stop = saveAsText(channel.manager, channel.get("_id_in_page"), () => ({}));
      return () => [{ stop }, kernel, channel].forEach((part) => part.stop());
    },
    render: ({ el, model, host }: { el: HTMLElement; model: Model; host?: Host }) =>
      fitVsCode(el, draw(el, kernel, host ?? hostFrom(model.widget_manager as Manager & Views))),
  };
};
