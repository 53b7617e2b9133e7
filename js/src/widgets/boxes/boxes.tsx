import type { WidgetDefinition } from "../../form/widget.ts";
import { onDemand } from "../../kit/on-demand/on-demand.tsx";
import { keepRegions } from "../../kit/regions/keeping.ts";

export default { Draw: onDemand("boxes"), ...keepRegions } satisfies WidgetDefinition;
