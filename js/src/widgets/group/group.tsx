import { Items } from "../../form/items.tsx";
import { typeset } from "../../form/maths.tsx";
import type { Item } from "../../form/protocol.ts";
import type { WidgetDefinition } from "../../form/widget.ts";

function Group({ item }: { item: Item & { title?: string } }) {
  return (
    <div
      class="group"
      role={item.title ? "group" : undefined}
      aria-labelledby={item.title && item.id}
    >
      {item.title && <h3 id={item.id} dir="auto">{typeset(item.title, item)}</h3>}
      <Items items={item.parts![0]} />
    </div>
  );
}

export default { Draw: Group, partTitle: (item) => item.title } satisfies WidgetDefinition;
