import type { Widgets } from "../form/widget.ts";

/** The default export of each `NAME/NAME.tsx` beside this file, by NAME. The build fills it in. */
export declare const WIDGETS: Widgets;
