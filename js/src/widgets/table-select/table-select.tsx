import type { Keeping } from "../../form/keeping.ts";
import type { Input } from "../../form/protocol.ts";
import type { Tabular } from "../../kit/grid/grid.tsx";
import { blank, marked, type Marks } from "../../kit/list/marks.ts";
import { differing, placeOf, remark, restoreMarks, rowsWith } from "../../kit/list/marks.ts";
import type { WidgetDefinition } from "../../form/widget.ts";
import { onDemand } from "../../kit/on-demand/on-demand.tsx";

export const PICKED = 0;
export interface SelectItem extends Input, Tabular {
  ids: string[];
  /** What each row is called. Absent where that is its id. */
  titles?: string[];
}

/** One row is held as its id, which `when` can test, and several as marks. */
export type Picked = string | Marks;

const keepPicked: Keeping<SelectItem, Picked> = {
  restore: (draft, { type, ids }) =>
    type === "array" ? restoreMarks(draft, ids.length, 1) : ids.find((id) => id === draft),
  rows({ type, ids }) {
    if (type !== "array") return undefined;
    const marksOf = (picked?: Picked) => picked as Marks ?? blank(ids.length, 1);
    return {
      changes: (before, after) =>
        differing(marksOf(before), marksOf(after))
          .map(([row, choice]) => [[ids[row]], choice === PICKED || null]),
      merge: (picked, changes) =>
        remark(
          marksOf(picked),
          changes.map(([[id], on]) => [placeOf(ids, id), on ? PICKED : null]),
        ),
    };
  },
  answer: (picked, { ids }) =>
    typeof picked === "string" ? picked : rowsWith(picked, PICKED).map((row) => ids[row]),
  filled: (picked) => typeof picked === "string" || marked(picked) > 0,
};

export default {
  Draw: onDemand("table-select"),
  wide: true,
  ...keepPicked,
} satisfies WidgetDefinition;
