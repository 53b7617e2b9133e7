import { useMemo } from "preact/hooks";
import { useWords } from "../../form/context.ts";
import { coloured } from "./colours.ts";
import { pieces, splitLines } from "./lines.ts";
import { Lines, nameOf, Pane, type TextItem } from "./pane.tsx";
import { revealed } from "../../form/invisible.ts";

export interface CodeItem extends TextItem {
  lang?: string;
  /** Each line as Python highlighted and escaped it. */
  lines?: string[];
}

/** Only for a file in no language: in source code, an escape is a part of what runs. */
const logLine = (row: string) =>
  coloured(row).map(([text, token], at) =>
    token ? <span key={at} class={`tok-${token}`}>{revealed(text)}</span> : revealed(text)
  );

/** Numbered lines. Other widgets fall back on it, with a `remark` that says why. */
export function Listing({ item, text, remark }: { item: CodeItem; text: string; remark?: string }) {
  const t = useWords();
  const { rows, numbers, last } = useMemo(() => {
    const lines = item.lines ?? splitLines(text);
    const rows: string[] = [];
    const numbers: (number | undefined)[] = [];
    lines.forEach((line, index) => {
      for (const [at, piece] of (item.lines ? [line] : pieces(line)).entries()) {
        rows.push(piece);
        numbers.push(at ? undefined : index + 1);
      }
    });
    return { rows, numbers, last: lines.length };
  }, [item, text]);

  const about = (
    <>
      {item.lang && <bdi class="hint">{item.lang}</bdi>}
      <span class="hint">{t("{count} line|{count} lines", { count: last })}</span>
      {remark && <span class="hint why">{remark}</span>}
    </>
  );
  return (
    <Pane item={item} text={text} count={rows.length} about={about}>
      <Lines label={nameOf(item) ?? item.label ?? t("Code")} count={rows.length} last={last}>
        {(at) => {
          // With its line end, so that a selection that is copied keeps its blank lines.
          const row = `${rows[at]}\n`;
          return (
            <div key={at} class="line">
              <span class="gutter" data-number={numbers[at]} />
              {item.lines
                // deno-lint-ignore react-no-danger
                ? <code dangerouslySetInnerHTML={{ __html: revealed(row) }} />
                : <code>{item.file && !item.lang ? logLine(row) : revealed(row)}</code>}
            </div>
          );
        }}
      </Lines>
    </Pane>
  );
}
