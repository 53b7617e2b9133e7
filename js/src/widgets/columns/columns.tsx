import { Items } from "../../form/items.tsx";
import type { Item } from "../../form/protocol.ts";
import type { WidgetDefinition } from "../../form/widget.ts";

function Columns({ item }: { item: Item }) {
  return (
    <div class="columns">
      {item.parts!.map((items, index) => <Items key={index} items={items} />)}
    </div>
  );
}

export default { Draw: Columns, wide: true } satisfies WidgetDefinition;
