// How a widget uses a module that is loaded on demand.
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useStore, useWords } from "./context.ts";

/** A module's exports once they are here, and what to draw until then. */
export function useModule<M>(name: string): [M | undefined, VNode] {
  const store = useStore();
  const [load, setLoad] = useState<{ module?: M; error?: string }>({});
  const { module, error } = load;

  useLayoutEffect(() => {
    if (module || error) return;
    store.module<M>(name)
      .then((module) => setLoad({ module }), (error) => setLoad({ error: error.message }));
  }, [load]);

  useLayoutEffect(() => {
    if (!error) return;
    store.failedParts++;
    return () => void store.failedParts--;
  }, [error]);

  return [module, <Waiting key="waiting" error={error} onRetry={() => setLoad({})} />];
}

function Waiting({ error, onRetry }: { error?: string; onRetry(): void }) {
  const t = useWords();
  const store = useStore();
  if (!error) {
    const text = t(store.late.value ? "Waiting for the kernel, which may be busy" : "Loading…");
    return <p class="hint" role="status" aria-busy>{text}</p>;
  }
  return (
    <p class="notice" role="alert" data-tone="bad">
      <span>
        {t("This part could not be loaded.")} <bdi>{error}</bdi>
      </span>
      <button type="button" class="link" onClick={onRetry}>{t("Try again")}</button>
    </p>
  );
}
