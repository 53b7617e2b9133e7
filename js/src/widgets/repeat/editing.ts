// Adding, moving and copying entries, and what a closed entry says of itself.
import { batch } from "@preact/signals";
import type { Entries, Entry as AnyEntry } from "../../form/entries.ts";
import type { Fields } from "../../form/fields.ts";

export type List = Entries<Fields>;
export type Entry = AnyEntry<Fields>;

/** An id that no other page chooses too. It keeps the starting entry of what it is a copy of. */
function newId(of = "n"): string {
  const [random] = crypto.getRandomValues(new BigUint64Array(1));
  return `${of.split("-")[0]}-${random.toString(36)}`;
}

/** Put an entry at an index of the list. Only its own place changes, while there is room. */
export function put(list: List, entry: Entry, index: number) {
  const others = list.list.peek().filter((other) => other !== entry);
  const low = others[index - 1]?.place ?? (others[0]?.place ?? 1) - 2;
  const high = others[index]?.place ?? low + 2;
  const place = (low + high) / 2;
  if (low < place && place < high) list.place([[entry, place]]);
  else list.place(others.toSpliced(index, 0, entry).map((one, at) => [one, at]));
}

export function add(list: List): Entry {
  const entry = list.entry(newId());
  put(list, entry, list.list.peek().length);
  return entry;
}

export function duplicate(list: List, entry: Entry): Entry {
  const copy = list.entry(newId(entry.id));
  batch(() => {
    copyValues(entry.fields, copy.fields);
    put(list, copy, list.list.peek().indexOf(entry) + 1);
  });
  return copy;
}

/** Both start from the same values, so only what the person has changed is copied. */
function copyValues(from: Fields, to: Fields) {
  for (const { item, value, warning, entries } of from.all) {
    const field = to.named(item.field)!;
    if (!entries) {
      if (value.peek() !== field.value.peek()) field.set(structuredClone(value.peek()));
      field.warning.value = warning.peek();
      continue;
    }
    for (const { id, place, fields } of entries.all.values()) {
      const inner = field.entries!.entry(id);
      copyValues(fields, inner.fields);
      if (inner.place !== place) field.entries!.place([[inner, place]]);
    }
  }
}

type Choice = { value: string; label?: string };

/** An entry's first values, on one line. It never has a secret. */
export function digest({ fields }: Entry): string {
  const texts = fields.visible.value.map(({ item, value: { value }, entries }) => {
    const named = (value: string | number) =>
      fields.t("{name}: {value}", { name: item.label, value });
    if (entries) return entries.list.value.length && named(entries.list.value.length);
    if (value === true) return item.label;
    if (item.secret || typeof value !== "string" || !value) return "";
    const { choices } = item as { choices?: Choice[] };
    const text = choices?.find((choice) => choice.value === value)?.label ?? value.slice(0, 80);
    return item.type === "string" ? text : named(text);
  });
  return texts.filter(Boolean).slice(0, 5).join(" · ");
}
