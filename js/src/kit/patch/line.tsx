// The parts of a drawn diff.
import { useWords } from "../../form/context.ts";
import { revealed } from "../../form/invisible.ts";
import type { Counts, PatchRow } from "./row.ts";

export const TONES: Record<string, string> = { added: "ok", removed: "bad" };

export function Tally({ added, removed }: Counts) {
  const t = useWords();
  return (
    <span
      class="tally"
      dir="ltr"
      role="img"
      aria-label={t("{added} added, {removed} removed", { added, removed })}
    >
      <span data-tone="ok">+{t.number(added)}</span>
      <span data-tone="bad">−{t.number(removed)}</span>
    </span>
  );
}

/** What goes in the `.line` of a row that is added, removed or the same. */
export function LineParts({ row, numbered }: { row: PatchRow; numbered: boolean }) {
  const t = useWords();
  const { text, changed: [from, to] = [0, 0] } = row;
  return (
    <>
      {numbered && <span class="gutter" data-number={row.before} />}
      {numbered && <span class="gutter" data-number={row.after} />}
      <span class="sign">{row.sign}</span>
      <code>
        {text.slice(0, from)}
        {to > from && <mark>{text.slice(from, to)}</mark>}
        {`${revealed(text.slice(to))}\n`}
      </code>
      {row.ending && <span class="ending" title={t("How this line ends")}>{row.ending}</span>}
    </>
  );
}
