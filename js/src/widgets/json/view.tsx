import { useMemo, useRef, useState } from "preact/hooks";
import { useWords } from "../../form/context.ts";
import { Icon } from "../../form/icon.tsx";
import type { Words } from "../../form/words.ts";
import { MAX_ROWS } from "../../kit/pane/lines.ts";
import { moved } from "../../kit/arrows.ts";
import { readTree, type TreeRow, unfolded } from "./tree.ts";
import { Windowed, type WindowHandle } from "../../kit/list/windowed.tsx";
import { Listing } from "../../kit/pane/listing.tsx";
import { nameOf, Pane, ROW_HEIGHT, type TextItem, WithText } from "../../kit/pane/pane.tsx";
import { hasCommandKey } from "../../form/intent.ts";

export default function Json({ item }: { item: TextItem }) {
  return <WithText item={item}>{(text) => <Parsed item={item} text={text} />}</WithText>;
}

function Parsed({ item, text }: { item: TextItem; text: string }) {
  const t = useWords();
  const rows = useMemo(() => {
    try {
      return readTree(text);
    } catch (error) {
      return t("This is not JSON, so it is shown as text. {reason}", {
        reason: (error as Error).message,
      });
    }
  }, [text]);
  return typeof rows === "string"
    ? <Listing item={item} text={text} remark={rows} />
    : <Tree item={item} text={text} rows={rows} />;
}

const sizeOf = (t: Words, { text, count = 0 }: TreeRow) =>
  t(text === "{}" ? "{count} key|{count} keys" : "{count} item|{count} items", { count });

function Tree({ item, text, rows }: { item: TextItem; text: string; rows: TreeRow[] }) {
  const t = useWords();
  const [folded, setFolded] = useState<ReadonlySet<number>>(new Set());
  const [active, setActive] = useState(0);
  const list = useRef<WindowHandle>(null);
  // The bar stands for the outermost container.
  const top = rows[0].count ? 1 : 0;
  const shown = useMemo(() => unfolded(rows, folded).slice(top, MAX_ROWS + top), [rows, folded]);

  function toggle(index: number) {
    const next = new Set(folded);
    if (!next.delete(index)) next.add(index);
    if (rows[index].count) setFolded(next);
  }

  function onKeyDown(event: KeyboardEvent) {
    const index = shown[active];
    const { count, depth } = rows[index];
    const { key } = event;
    let to = moved(event, active, shown.length);
    const folds = key === (folded.has(index) ? "ArrowRight" : "ArrowLeft") && to !== undefined;
    if (count && (folds || key === " " || (key === "Enter" && !hasCommandKey(event)))) {
      event.preventDefault();
      return toggle(index);
    }
    if (to === undefined) return;
    if (key === "ArrowLeft") {
      to = shown.findLastIndex((other, at) => at < active && rows[other].depth < depth);
    }
    if (to >= 0) list.current!.scrollTo(to, (row) => row.focus());
  }

  const about = <span class="hint">{top ? sizeOf(t, rows[0]) : "JSON"}</span>;
  return (
    <Pane item={item} text={text} count={rows.length - top} about={about}>
      <Windowed
        class="lines"
        dir="ltr"
        role="tree"
        aria-label={item.label ?? nameOf(item) ?? "JSON"}
        count={shown.length}
        estimate={ROW_HEIGHT}
        keep={active}
        handle={list}
        onKeyDown={onKeyDown}
      >
        {(at) => {
          const index = shown[at];
          const row = rows[index];
          return (
            <div
              key={index}
              class="node"
              role="treeitem"
              aria-level={row.depth - top + 1}
              aria-expanded={row.count ? !folded.has(index) : undefined}
              tabIndex={at === active ? 0 : -1}
              style={`--depth:${row.depth - top}`}
              onFocus={() => setActive(at)}
              onClick={() => toggle(index)}
            >
              {!!row.count && <Icon name={folded.has(index) ? "right" : "down"} />}
              {row.key && <Key written={row.key} />}
              <span class={`tok-${row.kind}`}>{row.text}</span>
              {!!row.count && [" ", <span key="size" class="hint">{sizeOf(t, row)}</span>]}
            </div>
          );
        }}
      </Windowed>
    </Pane>
  );
}

/** Quotes are kept only where the key would be unclear without them. */
function Key({ written }: { written: string }) {
  const name = written.replace(/^"([\p{L}_][\p{L}\d_.-]*)"$/u, "$1");
  return <span class={written[0] === '"' ? undefined : "tok-comment"}>{`${name}: `}</span>;
}
