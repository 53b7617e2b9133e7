// The frame of code, diffs and JSON: a bar with Copy, over rows that scroll.
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useStore, useWords } from "../../form/context.ts";
import type { FileView } from "../../form/files.ts";
import { Icon } from "../../form/icon.tsx";
import { copy } from "../copy.ts";
import { MAX_ROWS } from "./lines.ts";
import { useFile, useNear } from "../display/loading.ts";
import type { Item } from "../../form/protocol.ts";
import { Windowed } from "../list/windowed.tsx";
import { Display, Download, FileBar, Placeholder } from "../display/display.tsx";

export const ROW_HEIGHT = 20;
/** This many rows fit without scrolling. */
const FITTING = 20;
/** This many are drawn whole, so that the browser can search and select them all. */
const WHOLE = 400;

export interface TextItem extends Item {
  /** Left out for a large file, which is fetched, and for a file with no snapshot. */
  text?: string;
  file?: FileView;
  name?: string;
}

/** Draws an item's text, once that is here. */
export function WithText(
  { item, children }: { item: TextItem; children: (text: string) => ComponentChildren },
) {
  const [box, near] = useNear();
  const [text, setText] = useState(item.text);
  const loaded = useFile(item.file, near && text === undefined);
  useEffect(() => void loaded.blob?.text().then(setText), [loaded.blob]);
  return (
    <Display item={item} box={box}>
      {text !== undefined ? children(text) : (
        <div class="frame">
          <Placeholder file={item.file} loaded={loaded} />
          {item.file?.size && <FileBar file={item.file} />}
        </div>
      )}
    </Display>
  );
}

export const nameOf = (item: TextItem) => item.name ?? item.file?.name;

interface Props {
  item: TextItem;
  text: string;
  count: number;
  /** Follows the name in the bar. */
  about?: ComponentChildren;
  children: ComponentChildren;
}

export function Pane({ item, text, count, about, children }: Props) {
  const t = useWords();
  const [tall, setTall] = useState(false);
  return (
    <div class={tall ? "frame tall" : "frame"}>
      <div class="bar">
        <span class="bar-text">
          {nameOf(item) && <bdi class="bar-name">{nameOf(item)}</bdi>}
          {about}
        </span>
        <Copy text={text} />
        {item.file && <Download file={item.file} />}
        {count > FITTING && (
          <button
            type="button"
            class="button quiet small"
            title={t("Taller")}
            aria-label={t("Taller")}
            aria-pressed={tall}
            onClick={() => setTall(!tall)}
          >
            <Icon name="enlarge" />
          </button>
        )}
      </div>
      {children}
      {count > MAX_ROWS && (
        <p class="bar why">
          {t("Only the first {count} lines are shown. Copy takes them all.", { count: MAX_ROWS })}
        </p>
      )}
    </div>
  );
}

interface LinesProps {
  label: string;
  count: number;
  /** The largest line number, which sets the width of the gutter. */
  last: number;
  children: (index: number) => VNode;
}

export function Lines({ label, count, last, children }: LinesProps) {
  const attributes = {
    class: "lines",
    dir: "ltr" as const,
    role: "group" as const,
    "aria-label": label,
    tabIndex: 0,
    style: `--digits:${String(last).length}`,
  };
  return count > WHOLE
    ? (
      <Windowed {...attributes} count={Math.min(count, MAX_ROWS)} estimate={ROW_HEIGHT}>
        {children}
      </Windowed>
    )
    : <div {...attributes}>{Array.from({ length: count }, (_, at) => children(at))}</div>;
}

function Copy({ text }: { text: string }) {
  const t = useWords();
  const store = useStore();
  const [outcome, setOutcome] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(""), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function onClick() {
    const said = t(await copy(text) ? "Copied" : "Could not copy");
    setOutcome(said);
    store.announce(said);
  }
  return (
    <button type="button" class="button quiet small" onClick={onClick}>
      <Icon name={outcome === t("Copied") ? "check" : "copy"} /> {outcome || t("Copy")}
    </button>
  );
}
