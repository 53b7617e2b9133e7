import type { Input, Item } from "../../form/protocol.ts";
import type { Tile } from "./tiles.tsx";
import type { WidgetDefinition } from "../../form/widget.ts";
import { onDemand } from "../../kit/on-demand/on-demand.tsx";

export interface GalleryItem extends Item {
  tiles: Tile[];
}

/** A draft's ids, less any that the gallery does not have. */
function restorePicks(draft: unknown, item: GalleryItem & Input) {
  const drafted = new Set([draft].flat());
  const ids = item.tiles.flatMap(({ id }) => id && drafted.has(id) ? id : []);
  return item.type === "array" ? ids : ids[0];
}

export default {
  Draw: onDemand("gallery"),
  restore: restorePicks,
  wide: true,
} satisfies WidgetDefinition;
