import type { Item } from "../../form/protocol.ts";
import type { WidgetDefinition } from "../../form/widget.ts";
import { onDemand } from "../../kit/on-demand/on-demand.tsx";

const View = onDemand("steps");

export default {
  // Until the last page, `.paged` hides the items that follow it.
  Draw: ({ item }: { item: Item }) => (
    <div class="paged">
      <View item={item} />
    </div>
  ),
  partTitle: (item, at) => item.labels[at],
} satisfies WidgetDefinition;
