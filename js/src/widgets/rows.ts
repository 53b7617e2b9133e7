// The widgets that show rows: review-list, table-select, table and rank.
import { keepOrder, Rank } from "./rank.tsx";
import { ReviewList } from "./review-list.tsx";
import { keepReview } from "./review.ts";
import { Table } from "./table-display.tsx";
import { keepPicked, TableSelect } from "./table-select.tsx";
import type { WidgetTable } from "./widget.ts";

export const ROWS: WidgetTable = {
  "review-list": { Draw: ReviewList, wide: true, ...keepReview },
  "table-select": { Draw: TableSelect, wide: true, ...keepPicked },
  table: { Draw: Table, wide: true },
  rank: { Draw: Rank, ...keepOrder },
};
