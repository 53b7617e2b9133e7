import { typeset } from "../../form/maths.tsx";
import { useField, useWords } from "../../form/context.ts";
import { Clear, Fieldset } from "../../form/field.tsx";
import { type Input, isInput } from "../../form/protocol.ts";
import { type Picking, Tiles } from "./tiles.tsx";
import type { GalleryItem } from "./gallery.tsx";

function Nothing() {
  const t = useWords();
  return <p class="hint">{t("There are no images.")}</p>;
}

export default function Gallery({ item }: { item: GalleryItem }) {
  const t = useWords();
  if (isInput(item)) return <Picker item={item} />;
  return (
    <div class="display" role="group" aria-label={item.label ?? t("Images")}>
      {item.label && <p class="label" dir="auto">{typeset(item.label, item)}</p>}
      {item.tiles.length ? <Tiles id={item.id} tiles={item.tiles} /> : <Nothing />}
    </div>
  );
}

function Picker({ item }: { item: GalleryItem & Input }) {
  const t = useWords();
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
  const count = t("{count} of {total} picked", { count: picked.size, total: item.tiles.length });
  return (
    <Fieldset
      item={item}
      radios={!several}
      aside={several ? count : <Clear item={item} />}
    >
      {item.tiles.length
        ? <Tiles id={item.id} tiles={item.tiles} picking={picking} />
        : <Nothing />}
    </Fieldset>
  );
}
