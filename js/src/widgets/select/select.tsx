import { useState } from "preact/hooks";
import { useField, useWords } from "../../form/context.ts";
import { Clear, Field, Fieldset } from "../../form/field.tsx";
import { Icon } from "../../form/icon.tsx";
import { typeset } from "../../form/maths.tsx";
import { type Choice, type ChoiceItem, Choices, FEW, labelOf } from "../../kit/choices/choices.tsx";
import { Combobox } from "./combobox.tsx";
import type { WidgetDefinition } from "../../form/widget.ts";
import { textBox } from "../../kit/inputs/text.ts";
import { fold } from "../../kit/search.tsx";

type Props = { item: ChoiceItem };

function restoreChoice(draft: unknown, { choices, style }: ChoiceItem): string | undefined {
  if (typeof draft !== "string") return undefined;
  return style === "suggest" || choices.some(({ value }) => value === draft) ? draft : undefined;
}

function Select({ item }: Props) {
  if (item.style === "suggest") return <Suggest item={item} />;
  if (item.style !== "dropdown") return <Radios item={item} />;
  // A box of text cannot show a formula.
  const holds = (choice: Choice) => item.maths!.some((m) => labelOf(choice).includes(m.source));
  if (item.maths && item.choices.some(holds)) return <Radios item={item} />;
  // Typing in the browser's own dropdown ignores case, so it would take "mW" for "MW".
  const plain = item.choices.length <= FEW &&
    new Set(item.choices.map((choice) => fold(labelOf(choice)))).size ===
      new Set(item.choices.map(labelOf)).size;
  return plain ? <Dropdown item={item} /> : <Combobox item={item} />;
}

function Radios({ item }: Props) {
  const field = useField<string>(item);
  const { value } = field.value;
  const chosen = item.choices.find((choice) => choice.value === value);
  const long = item.choices.length > FEW;
  return (
    <Fieldset
      item={item}
      radios
      aside={
        <>
          {long && chosen && <span class="reading">{typeset(labelOf(chosen), item)}</span>}
          <Clear item={item} />
        </>
      }
    >
      <Choices item={item} type="radio" chosen={new Set([value])} onChoose={(v) => field.set(v)} />
      {item.style === "segmented" && !long && chosen?.description && (
        <p class="hint">{typeset(chosen.description, item)}</p>
      )}
    </Fieldset>
  );
}

function Dropdown({ item }: Props) {
  const field = useField<string>(item);
  const chosen = item.choices.find(({ value }) => value === field.value.value);
  return (
    <Field item={item}>
      {(control) => (
        <>
          <div class="dropdown">
            <select
              {...control}
              class="input"
              value={chosen?.value ?? ""}
              onChange={({ currentTarget }) =>
                field.set(item.choices[currentTarget.selectedIndex - 1]?.value)}
            >
              <option value="" />
              {item.choices.map((choice) => (
                <option key={choice.value} dir="auto" value={choice.value}>
                  {labelOf(choice)}
                </option>
              ))}
            </select>
            <Icon name="down" />
          </div>
          {chosen?.description && <p class="hint">{typeset(chosen.description, item)}</p>}
        </>
      )}
    </Field>
  );
}

/** Suggestions and a box for anything else, each clearing the other. */
function Suggest({ item }: Props) {
  const t = useWords();
  const field = useField<string>(item);
  const { value } = field.value;
  // Remembered, since what is being typed may pass through a suggestion on its way.
  const [typed, setTyped] = useState<string>();
  const own = value === typed || !item.choices.some((choice) => choice.value === value);
  function enter(text: string, byTyping: boolean) {
    setTyped(byTyping ? text : undefined);
    field.set(text || undefined);
  }
  return (
    <Fieldset item={item} aside={<Clear item={item} />}>
      <Choices
        item={item}
        type="radio"
        chosen={new Set(own ? [] : [value])}
        onChoose={(choice) => enter(choice, false)}
      />
      <input
        type="text"
        class="input"
        dir="auto"
        aria-label={t("Something else")}
        placeholder={t("Something else")}
        autocomplete="off"
        {...textBox(own ? value ?? "" : "", (text) => enter(text, true))}
      />
    </Fieldset>
  );
}

export default {
  Draw: Select,
  restore: restoreChoice,
  unfinished: "(not chosen)",
} satisfies WidgetDefinition;
