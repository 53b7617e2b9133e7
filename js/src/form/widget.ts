// What a widget's folder tells the form about it.
import { type ComponentType, createContext } from "preact";
import type { Keeping } from "./keeping.ts";

// Each widget has its own kind of item and of value, which one type cannot spell out.
// deno-lint-ignore no-explicit-any
type Own = any;

export interface WidgetDefinition extends Keeping<Own, Own> {
  Draw: ComponentType<{ item: Own }>;
  /** Whether the form should take the room of a wide page for it. */
  wide?: boolean;
  /** Whether its control is one line high, so that a few fit side by side as a row. */
  oneLine?: boolean;
  /** What heads one of the lists of items that it holds, if anything does. */
  partTitle?(item: Own, at: number): string | undefined;
}

/** By their names in the format. */
export type Widgets = Record<string, WidgetDefinition>;

/** The host hands the widgets down, so that those which hold other items need not import them. */
export const WidgetsContext = createContext<Widgets>({});
