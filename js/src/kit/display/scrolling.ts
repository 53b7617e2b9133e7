import { useEffect, useRef, useState } from "preact/hooks";
import { useWords } from "../../form/context.ts";

/** Attributes that make a box a tab stop only while it has something to scroll to. */
export function useScrolling({ label }: { label?: string }) {
  const t = useWords();
  const ref = useRef<HTMLDivElement>(null);
  const [scrolls, setScrolls] = useState(false);
  useEffect(() => {
    const box = ref.current!;
    let widthThen: number | undefined;
    const observer = new ResizeObserver(() => {
      const { scrollHeight, clientHeight, scrollWidth, clientWidth, offsetWidth } = box;
      if (scrollHeight > clientHeight + 1 || scrollWidth > clientWidth + 1) widthThen = offsetWidth;
      // The padding of a box that scrolls may make its contents fit, and it must not then flicker.
      setScrolls(widthThen === offsetWidth);
    });
    observer.observe(box);
    return () => observer.disconnect();
  }, []);
  return {
    ref,
    ...scrolls && { tabIndex: 0, role: "group" as const, "aria-label": label ?? t("Text") },
  };
}
