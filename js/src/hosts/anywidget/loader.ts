// The widget's `_esm`. A host imports that anew for every widget, and a module is never collected,
// so this stays tiny and evaluates the real bundle once per page.
import { evaluate, fromBase64 } from "../../form/evaluate.ts";
import type { Model, Widget } from "./model.ts";

type Bundle = Promise<{ default: () => Widget }>;

const page = globalThis as {
  askformsBundles?: Record<string, Bundle>;
  askformsLoader?: () => object;
};

// Every copy of this module exports the first one's function, so that its own is never compiled.
export default page.askformsLoader ??= () => {
  let widget: Promise<Widget>;
  const load = (model: Model) => {
    const bundles = page.askformsBundles ??= {};
    const bundle = bundles[model.get("_bundle_hash") as string] ??= evaluate(
      fromBase64(model.get("_bundle") as string),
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
