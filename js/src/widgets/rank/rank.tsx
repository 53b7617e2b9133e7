import type { Keeping } from "../../form/keeping.ts";
import type { Input } from "../../form/protocol.ts";
import { placeOf } from "../../kit/list/marks.ts";
import type { WidgetDefinition } from "../../form/widget.ts";
import { onDemand } from "../../kit/on-demand/on-demand.tsx";

export interface RankItem extends Input {
  ids: string[];
  /** Absent where they are the ids. */
  titles?: string[];
  metas?: string[];
}

const idsOf = (order: number[], { ids }: RankItem) => order.map((row) => ids[row]);

/** The value is the rows' indexes in the data, best first. */
const keepOrder: Keeping<RankItem, number[]> = {
  // A draft lists ids, but Python sends the order to start from as positions, which is shorter.
  restore(draft, { ids }) {
    if (!Array.isArray(draft)) return undefined;
    const order = draft.map((row) => typeof row === "string" ? placeOf(ids, row) : row);
    const rows = new Set(order.filter((row) => Number.isInteger(row) && row in ids));
    return order.length === ids.length && rows.size === ids.length ? order : undefined;
  },
  draft: idsOf,
  answer: idsOf,
  filled: () => true,
};

export default { Draw: onDemand("rank"), ...keepOrder } satisfies WidgetDefinition;
