import { useMemo } from "preact/hooks";

import { useWords } from "../../form/context.ts";
import { readPatch } from "./patch.ts";
import { LineParts, Tally, TONES } from "../../kit/patch/line.tsx";
import type { PatchRow } from "../../kit/patch/row.ts";
import { Lines, nameOf, Pane, type TextItem, WithText } from "../../kit/pane/pane.tsx";
import { revealed } from "../../form/invisible.ts";

export default function Diff({ item }: { item: TextItem }) {
  return <WithText item={item}>{(text) => <Patch item={item} text={text} />}</WithText>;
}

function Patch({ item, text }: { item: TextItem; text: string }) {
  const t = useWords();
  const { rows, last, files, ...counts } = useMemo(() => {
    const patch = readPatch(text, t);
    const last = patch.rows.reduce((n, row) => Math.max(n, row.before ?? 0, row.after ?? 0), 0);
    return { ...patch, last, files: patch.rows.filter((row) => row.counts).length };
  }, [text]);

  const about = (
    <>
      {files > 1 && <span class="hint">{t("{count} file|{count} files", { count: files })}</span>}
      {rows.length ? <Tally {...counts} /> : <span class="hint">{t("No changes")}</span>}
    </>
  );
  return (
    <Pane item={item} text={text} count={rows.length} about={about}>
      <Lines label={nameOf(item) ?? item.label ?? t("Changes")} count={rows.length} last={last}>
        {(at) => <Row key={at} row={rows[at]} numbered={last > 0} />}
      </Lines>
    </Pane>
  );
}

function Row({ row, numbered }: { row: PatchRow; numbered: boolean }) {
  const { kind, text, counts } = row;
  if (kind === "file" || kind === "hunk" || kind === "note") {
    return (
      <div class={`line patch-${kind}`}>
        <code>{`${revealed(text)}\n`}</code>
        {counts && <Tally {...counts} />}
      </div>
    );
  }
  return (
    <div class="line" data-tone={TONES[kind]}>
      <LineParts row={row} numbered={numbered} />
    </div>
  );
}
