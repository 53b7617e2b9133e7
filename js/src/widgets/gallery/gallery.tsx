import { useField } from "../../form/context.ts";
import { Clear, Fieldset } from "../../form/field.tsx";
import { type Input, isInput, type Item } from "../../form/protocol.ts";
import { type Picking, type Tile, Tiles } from "./tiles.tsx";
import type { WidgetDefinition } from "../../form/widget.ts";

interface GalleryItem extends Item {
  tiles: Tile[];
}

const NOTHING = <p class="hint">There are no images.</p>;

function Gallery({ item }: { item: GalleryItem }) {
  if (isInput(item)) return <Picker item={item} />;
  return (
    <div class="display" role="group" aria-label={item.label ?? "Images"}>
      {item.label && <p class="label" dir="auto">{item.label}</p>}
      {item.tiles.length ? <Tiles id={item.id} tiles={item.tiles} /> : NOTHING}
    </div>
  );
}

function Picker({ item }: { item: GalleryItem & Input }) {
  const field = useField<string | string[]>(item);
  const several = item.type === "array";
  const picked = new Set([field.value.value ?? []].flat());

  const picking: Picking = {
    type: several ? "checkbox" : "radio",
    picked,
    undoable: several || !item.required,
    set(id, on) {
      if (!several) return field.set(on ? id : undefined);
      const ids = item.tiles.flatMap((tile) => tile.id ?? []);
      field.set(ids.filter((other) => other === id ? on : picked.has(other)));
    },
  };
  const count = `${picked.size.toLocaleString("en")} of ${item.tiles.length.toLocaleString("en")}`;
  return (
    <Fieldset
      item={item}
      radios={!several}
      aside={several ? `${count} picked` : <Clear item={item} />}
    >
      {item.tiles.length ? <Tiles id={item.id} tiles={item.tiles} picking={picking} /> : NOTHING}
    </Fieldset>
  );
}

/** A draft's ids, less any that the gallery does not have. */
function restorePicks(draft: unknown, item: GalleryItem & Input) {
  const drafted = new Set([draft].flat());
  const ids = item.tiles.flatMap(({ id }) => id && drafted.has(id) ? id : []);
  return item.type === "array" ? ids : ids[0];
}

export default { Draw: Gallery, restore: restorePicks, wide: true } satisfies WidgetDefinition;
