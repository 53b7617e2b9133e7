import { useEffect, useRef, useState } from "preact/hooks";
import { useFile, useNear } from "../../kit/display/loading.ts";
import { Listing } from "../code/code.tsx";
import { Display, FileBar } from "../../kit/display/display.tsx";
import { type TextItem, WithText } from "../../kit/pane/pane.tsx";

interface MarkdownItem extends TextItem {
  /** Made by Python, which escapes raw HTML. Left out where the text is too much to format. */
  html?: string;
}

export function Markdown({ item }: { item: MarkdownItem }) {
  if (item.html === undefined) {
    const remark = "Too long or too tangled to format, so it is shown as text.";
    return (
      <WithText item={item}>
        {(text) => <Listing item={item} text={text} remark={remark} />}
      </WithText>
    );
  }
  return item.file ? <FromFile item={item} /> : (
    <Display item={item}>
      <Prose item={item} />
    </Display>
  );
}

function FromFile({ item }: { item: MarkdownItem }) {
  const [box, near] = useNear();
  const { url } = useFile(item.file, near);
  return (
    <Display item={item} box={box}>
      <div class="frame">
        <Prose item={item} />
        <FileBar file={item.file!} url={url} />
      </div>
    </Display>
  );
}

function Prose({ item }: { item: MarkdownItem }) {
  return (
    // deno-lint-ignore react-no-danger
    <div
      class="prose"
      dir="auto"
      {...useScrolling(item)}
      dangerouslySetInnerHTML={{ __html: item.html! }}
    />
  );
}

/** Attributes that make a box a tab stop only while it has something to scroll to. */
export function useScrolling({ label }: { label?: string }) {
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
    ...scrolls && { tabIndex: 0, role: "group" as const, "aria-label": label ?? "Text" },
  };
}
