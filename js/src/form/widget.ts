// What a row of the widget table holds.
import type { ComponentType } from "preact";
import type { Keeping } from "./fields.ts";

// Each widget has its own kind of item and of value, which one table cannot spell out.
// deno-lint-ignore no-explicit-any
type Own = any;

export interface WidgetRow extends Keeping<Own, Own> {
  Draw: ComponentType<{ item: Own }>;
  /** Whether the form should take the room of a wide page for it. */
  wide?: boolean;
}

export type WidgetTable = Record<string, WidgetRow>;
