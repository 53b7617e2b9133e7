import { typeset } from "../../form/maths.tsx";
import { useField } from "../../form/context.ts";
import { Clear, Fieldset } from "../../form/field.tsx";
import { type Input, isInput } from "../../form/protocol.ts";
import { type Picking, Tiles } from "./tiles.tsx";
import type { GalleryItem } from "./gallery.tsx";

const NOTHING = <p class="hint">There are no images.</p>;

export default function Gallery({ item }: { item: GalleryItem }) {
  if (isInput(item)) return <Picker item={item} />;
  return (
    <div class="display" role="group" aria-label={item.label ?? "Images"}>
      {item.label && <p class="label" dir="auto">{typeset(item.label, item)}</p>}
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
