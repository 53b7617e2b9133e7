// A widget whose view and styles are no part of the bundle that every form carries.
import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { useModule } from "../../form/module.tsx";
import type { Item } from "../../form/protocol.ts";
import { addStyles } from "../../form/sheet.ts";
import { shared } from "./shared.ts";

type View = ComponentType<{ item: Item }>;

/** What tools/views.ts makes of a `view.tsx`. */
interface ViewModule {
  mount(shared: unknown[], define: (view: View, css: string) => void): void;
}

/** Draws the default export of `widgets/NAME/view.tsx`, which is fetched when first needed. */
export function onDemand(name: string): View {
  let Loaded: View | undefined;

  function Loading({ item }: { item: Item }) {
    const [module, waiting] = useModule<ViewModule>(`${name}-view`);
    if (module && !Loaded) {
      module.mount(shared(), (view, css) => {
        Loaded = view;
        addStyles(css);
      });
    }
    return Loaded ? <Loaded item={item} /> : waiting;
  }

  return function OnDemand({ item }) {
    // The same one throughout, or a redraw would lose the view's state.
    const [Draw] = useState(() => Loaded ?? Loading);
    return <Draw item={item} />;
  };
}
