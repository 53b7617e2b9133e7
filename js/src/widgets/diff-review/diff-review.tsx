import type { Cell } from "../../form/fields.ts";
import type { Keeping } from "../../form/keeping.ts";
import type { WidgetDefinition } from "../../form/widget.ts";
import { onDemand } from "../../kit/on-demand/on-demand.tsx";
import type { Held, ReviewItem } from "./review.ts";

const keepReview: Keeping<ReviewItem, Held> = {
  restore: (draft) => draft instanceof Object ? draft as Held : undefined,
  rows: () => ({
    changes: (before = {}, after = {}) =>
      Object.keys({ ...before, ...after }).filter((key) => before[key] !== after[key])
        .map((key): Cell => [[key], after[key] ?? null]),
    merge(value, changes) {
      const next = { ...value };
      for (const [[key], text] of changes) next[key] = typeof text === "string" ? text : undefined;
      return next;
    },
  }),
  answer: (held) => ({ held }),
  filled: (held, { count }) => Array.from({ length: count }).every((_, hunk) => held[hunk]),
};

export default {
  Draw: onDemand("diff-review"),
  wide: true,
  ...keepReview,
} satisfies WidgetDefinition;
