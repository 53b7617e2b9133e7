// The widgets that show rows: review-list, table-select, table and rank.
import type { WidgetTable } from "./widget.ts";

export const ROWS: WidgetTable = {};
