import type { WidgetDefinition } from "../../form/widget.ts";
import { onDemand } from "../../kit/on-demand/on-demand.tsx";

/** To a form `""` is no answer, so emptied text is held as an object. */
export type Held = string | { empty: true };

export default {
  Draw: onDemand("code-edit"),
  wide: true,
  restore: (draft) => typeof draft === "string" || "empty" in Object(draft) ? draft : undefined,
} satisfies WidgetDefinition;
