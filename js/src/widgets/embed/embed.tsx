import type { WidgetDefinition } from "../../form/widget.ts";
import { onDemand } from "../../kit/on-demand/on-demand.tsx";

// Its value is Python's word on what the widget holds, which conditions read. It may be any JSON.
export default { Draw: onDemand("embed"), restore: (draft) => draft } satisfies WidgetDefinition;
