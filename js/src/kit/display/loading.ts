// Hooks that fetch a file when it is about to be seen, and let go of it with their component.
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useStore } from "../../form/context.ts";
import type { FileView, Progress } from "../../form/files.ts";
import { renditionFor, type Use, viewable } from "./viewable.ts";

export interface Loaded extends Progress {
  url?: string;
}

/** A ref, and whether its element is on screen or nearly so. */
export function useNear<E extends Element = HTMLDivElement>() {
  const ref = useRef<E>(null);
  const [near, setNear] = useState(false);
  useEffect(() => {
    const margins = { rootMargin: "300px", scrollMargin: "300px" };
    const observer = new IntersectionObserver(
      (entries) => setNear(entries.at(-1)!.isIntersecting),
      margins,
    );
    observer.observe(ref.current!);
    return () => observer.disconnect();
  }, []);
  return [ref, near] as const;
}

/** It lasts for as long as it is drawn, however the blob's arrival and a scroll interleave. */
export function useObjectURL(blob?: Blob): string | undefined {
  const url = useMemo(() => blob && URL.createObjectURL(blob), [blob]);
  useLayoutEffect(() => () => URL.revokeObjectURL(url ?? ""), [url]);
  return url;
}

/** Fetches while `wanted`, and keeps a finished file. A component must keep to one `use`. */
export function useFile(file: FileView | undefined, wanted: boolean, use: Use = "view"): Loaded {
  const store = useStore();
  const [loaded, setLoaded] = useState<Progress>({ done: 0 });
  const url = useObjectURL(loaded.blob);
  const active = (wanted || !!url) && file?.index !== undefined && !file.problem;

  useEffect(() => {
    if (!active) return;
    let gone = false;
    const unwatch = store.files.watch(file, async ({ blob: raw, ...progress }) => {
      if (!raw) return setLoaded(progress);
      try {
        const blob = use === "download" ? raw : await viewable(store.t, raw, file.mime!);
        if (!gone) setLoaded({ done: 1, blob });
      } catch (error) {
        setLoaded({ done: 1, error: (error as Error).message });
      }
    }, renditionFor(file.mime!, use));
    return () => {
      gone = true;
      unwatch();
    };
  }, [active, file?.index]);

  return file?.problem ? { done: 0, error: file.problem } : { ...loaded, url };
}
