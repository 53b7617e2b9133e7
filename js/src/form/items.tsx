// Draws a list of items, each by its widget.
import { useComputed } from "@preact/signals";
import { useContext, useEffect, useErrorBoundary, useState } from "preact/hooks";
import { useFields, useWords } from "./context.ts";
import type { Item } from "./protocol.ts";
import { WidgetsContext } from "./widget.ts";

/** More items than fill a tall screen. Of a long list, the rest are drawn a frame later. */
const FIRST = 30;

export function Items({ items }: { items: Item[] }) {
  const long = items.length > 2 * FIRST;
  const [whole, setWhole] = useState(!long);
  useEffect(() => setWhole(true), []); // which is after the first paint
  return (
    <div class={long ? "items long" : "items"}>
      {(whole ? items : items.slice(0, FIRST)).map((item) =>
        item.when
          ? <Conditional key={item.key ?? item.id} item={item} />
          : <Drawn key={item.key ?? item.id} item={item} />
      )}
    </div>
  );
}

function Conditional({ item }: { item: Item }) {
  const fields = useFields();
  return useComputed(() => fields.shows(item)).value ? <Drawn item={item} /> : null;
}

/** One item that fails to draw says so, and leaves the rest of the form usable. */
function Drawn({ item }: { item: Item & { absent?: true } }) {
  const t = useWords();
  const [error] = useErrorBoundary((error) => console.error(error));
  const Draw = useContext(WidgetsContext)[item.widget]?.Draw;
  // Not even the label, where the data has no value to show.
  if (item.absent) return null;
  if (Draw && !error) return <Draw item={item} />;
  return (
    <p class="notice" data-tone="bad">
      {t.rich("{label} could not be drawn.", { label: item.label ?? item.widget })}
    </p>
  );
}
