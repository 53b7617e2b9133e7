import { useComputed } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useStore } from "../../form/context.ts";
import { focusControl } from "../../form/field.tsx";
import { Items } from "../../form/items.tsx";
import { isInput, type Item, walk } from "../../form/protocol.ts";

export default function Live({ item }: { item: Item }) {
  const { live, view } = useStore();
  const box = useRef<HTMLDivElement>(null);
  const [items] = item.parts!;
  const busy = useComputed(() => {
    const cause = live!.busy.value, order = walk(view.items).map(({ id }) => id);
    return !!cause && order.indexOf((cause as Item).id) < order.indexOf(item.id);
  });

  // Read before the items are replaced.
  const root = box.current?.getRootNode() as ShadowRoot | undefined;
  const focused = box.current?.contains(root!.activeElement) && root!.activeElement as HTMLElement;
  const field = focused && focused.closest(".field")?.id;
  useLayoutEffect(() => {
    if (!focused || root!.activeElement) return;
    const heir = field && root!.getElementById(field);
    if (focused.isConnected) focused.focus({ preventScroll: true });
    else if (heir) focusControl(heir);
    // Or the next key would go to the notebook.
    if (!root!.activeElement) box.current!.focus({ preventScroll: true });
  }, [items]);

  return (
    <div
      ref={box}
      class="live"
      tabIndex={-1}
      aria-busy={busy}
      aria-live={walk(items).some(isInput) ? undefined : "polite"}
    >
      {useMemo(() => <Items items={items} />, [items])}
    </div>
  );
}
