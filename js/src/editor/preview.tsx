// Draws Python's AskWidget for the last form that worked.
import { useEffect, useRef } from "preact/hooks";
import type { Host } from "./protocol.ts";

export function Preview({ host, widget }: { host: Host; widget: string }) {
  const slot = useRef<HTMLDivElement>(null);
  const drawn = useRef<AbortController>(null);

  useEffect(() => {
    const view = new AbortController(), el = document.createElement("div");
    const draw = async () => {
      await (await host.getWidget(widget)).render({ el, signal: view.signal });
      if (view.signal.aborted) return;
      // The old form stays until the new one is complete, so nothing flickers or scrolls.
      slot.current!.replaceChildren(el);
      drawn.current?.abort();
      drawn.current = view;
    };
    draw().catch((error) => {
      if (!view.signal.aborted) slot.current!.textContent = `The form cannot be drawn: ${error}`;
    });
    return () => void (drawn.current !== view && view.abort());
  }, [widget]);
  useEffect(() => () => drawn.current?.abort(), []);

  return <div ref={slot} />;
}
