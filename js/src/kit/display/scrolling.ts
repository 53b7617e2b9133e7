import { useEffect, useRef, useState } from "preact/hooks";
import { useWords } from "../../form/context.ts";

/** Attributes that make a box a tab stop only while it has something to scroll to. */
export function useScrolling({ label }: { label?: string }) {
  const t = useWords();
  const ref = useRef<HTMLDivElement>(null);
  const [scrolls, setScrolls] = useState(false);
  useEffect(() => {
    const box = ref.current!;
    const observer = new ResizeObserver(() =>
      setScrolls(box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
    );
    observer.observe(box);
    return () => observer.disconnect();
  }, []);
  return {
    ref,
    ...scrolls && { tabIndex: 0, role: "group" as const, "aria-label": label ?? t("Text") },
  };
}
