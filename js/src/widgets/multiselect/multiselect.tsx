import { useField, useWords } from "../../form/context.ts";
import { Fieldset } from "../../form/field.tsx";
import { type ChoiceItem, Choices, FEW, labelOf } from "../../kit/choices/choices.tsx";
import { Entries, Tags } from "./entries.tsx";
import type { WidgetDefinition } from "../../form/widget.ts";

/** The most ticked choices that are repeated under a long list. */
const MOST_TAGS = 30;

function restoreChoices(draft: unknown, item: ChoiceItem): string[] | undefined {
  if (!Array.isArray(draft)) return undefined;
  if (item.style === "free") return draft.filter((entry) => typeof entry === "string");
  const known = new Set(item.choices.map(({ value }) => value));
  return [...new Set(draft)].filter((value) => known.has(value));
}

function Multiselect({ item }: { item: ChoiceItem }) {
  return item.style === "free" ? <Entries item={item} /> : <Ticks item={item} />;
}

function Ticks({ item }: { item: ChoiceItem }) {
  const t = useWords();
  const field = useField<string[]>(item);
  const ticked = field.value.value ?? [];
  function tick(value: string, on: boolean) {
    const others = (field.value.peek() ?? []).filter((other) => other !== value);
    field.set(on ? [...others, value] : others);
  }
  // A search or a scroll can hide what is ticked, so a long list repeats it.
  const repeated = item.choices.length > FEW ? ticked.slice(-MOST_TAGS) : [];
  const labels = repeated.map((value) =>
    labelOf(item.choices.find((choice) => choice.value === value) ?? { value })
  );
  return (
    <Fieldset
      item={item}
      aside={repeated.length > 0 && t("{count} selected", { count: ticked.length })}
    >
      <Choices item={item} type="checkbox" chosen={new Set(ticked)} onChoose={tick} />
      <Tags labels={labels} onRemove={(at) => tick(repeated[at], false)} />
    </Fieldset>
  );
}

export default { Draw: Multiselect, restore: restoreChoices } satisfies WidgetDefinition;
