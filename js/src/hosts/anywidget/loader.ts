// The widget's `_esm`. A host imports that anew for every widget, and a module is never collected,
// so this stays tiny and evaluates the real bundle once per page.
import type { Model, Widget } from "../../form/protocol.ts";

type Bundle = Promise<{ default: () => Widget }>;

const page = globalThis as { askformsBundles?: Record<string, Bundle> };

async function evaluate(packed: string): Bundle {
  const bytes = Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const source = await new Response(stream).arrayBuffer();
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return import(url).finally(() => URL.revokeObjectURL(url));
}

export default () => {
  let widget: Promise<Widget>;
  const load = (model: Model) => {
    const bundles = page.askformsBundles ??= {};
    const bundle = bundles[model.get("_bundle_hash") as string] ??= evaluate(
      model.get("_bundle") as string,
    );
    return widget ??= bundle.then((module) => module.default());
  };
  return {
    // Not awaited: anywidget drops all messages for a model that takes over 2 s to initialize.
    initialize({ model }: { model: Model }) {
      const started = load(model).then((widget) => widget.initialize({ model }));
      return () => started.then((stop) => stop());
    },
    render: async (view: { model: Model; el: HTMLElement }) =>
      (await load(view.model)).render(view),
  };
};
