import type { WidgetDefinition } from "../../form/widget.ts";
import { onDemand } from "../../kit/on-demand/on-demand.tsx";

export default { Draw: onDemand("live") } satisfies WidgetDefinition;
