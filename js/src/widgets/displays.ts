// The widgets that show text, code and files.
import type { WidgetTable } from "./widget.ts";

export const DISPLAYS: WidgetTable = {};
