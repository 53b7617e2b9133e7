import type { Cell } from "../../form/fields.ts";
import type { WidgetDefinition } from "../../form/widget.ts";
import { onDemand } from "../../kit/on-demand/on-demand.tsx";

/**
 * What the person has changed: by a column's number and a row's id, the text of a cell, or `false`
 * for none. Under `rows`: `false` if deleted, `true` if restored, and a place if added.
 */
export type Edits = Record<string, Record<string, string | number | boolean> | undefined>;

/** A copy with these changes, which shares the columns that they leave alone. */
export function merge(edits: Edits = {}, changes: Cell[]): Edits {
  const next = { ...edits };
  for (const [[group, row], value] of changes) {
    if (next[group] === edits[group]) next[group] = { ...edits[group] };
    if (value === null) delete next[group]![row];
    else next[group]![row] = value as string;
  }
  return next;
}

export function changes(before: Edits = {}, after: Edits = {}): Cell[] {
  return Object.keys({ ...before, ...after }).flatMap((group) => {
    const [old, now] = [before[group], after[group]];
    return Object.keys(old === now ? {} : { ...old, ...now })
      .filter((row) => old?.[row] !== now?.[row])
      .map((row): Cell => [[group, row], now?.[row] ?? null]);
  });
}

export default {
  Draw: onDemand("table-edit"),
  wide: true,
  restore: (draft) => draft,
  rows: () => ({ changes, merge }),
} satisfies WidgetDefinition;
