// How a widget uses a module that is loaded on demand.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useStore } from "./context.ts";
import type { Handle, Module } from "./modules.ts";

/** Hands an element to the module's `mount`, and new `props` to its `update`. */
export function Mounted<Props>({ name, props }: { name: string; props: Props }) {
  const store = useStore();
  const el = useRef<HTMLDivElement>(null);
  const handle = useRef<Handle<Props>>(null);
  const [load, setLoad] = useState<{ module?: Module<Props>; error?: string }>({});
  const { module, error } = load;

  useLayoutEffect(() => {
    if (module || error) return;
    store.module<Module<Props>>(name)
      .then((module) => setLoad({ module }), (error) => setLoad({ error: error.message }));
  }, [load]);
  useLayoutEffect(() => handle.current?.update?.(props), [props]);
  useLayoutEffect(() => {
    handle.current = module?.mount(el.current!, props) ?? null;
    return () => handle.current?.destroy();
  }, [module]);

  if (module) return <div key="module" ref={el} />;
  if (!error) {
    const text = store.late.value ? "Waiting for the kernel, which may be busy" : "Loading…";
    return <p class="hint" role="status" aria-busy>{text}</p>;
  }
  return (
    <p class="notice" role="alert" data-tone="bad">
      This part could not be loaded. {error}
      <button type="button" class="link" onClick={() => setLoad({})}>Try again</button>
    </p>
  );
}
