// The widgets that show rows: review-list, table-select, table and rank.
import { keepOrder, Rank } from "./rank/rank.tsx";
import { ReviewList } from "./review-list/review-list.tsx";
import { keepReview } from "./review-list/review.ts";
import { Table } from "./table/table.tsx";
import { keepPicked, TableSelect } from "./table-select/table-select.tsx";
import type { WidgetTable } from "../form/widget.ts";

export const ROWS: WidgetTable = {
  "review-list": { Draw: ReviewList, wide: true, ...keepReview },
  "table-select": { Draw: TableSelect, wide: true, ...keepPicked },
  table: { Draw: Table, wide: true },
  rank: { Draw: Rank, ...keepOrder },
};
