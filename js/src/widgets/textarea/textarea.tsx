import { useField } from "../../form/context.ts";
import { Field } from "../../form/field.tsx";
import { Length } from "../../kit/inputs/length.tsx";
import { textBox, type TextItem } from "../../kit/inputs/text.ts";
import type { WidgetDefinition } from "../../form/widget.ts";

function Textarea({ item }: { item: TextItem & { rows: number } }) {
  const field = useField<string>(item);
  const text = field.value.value ?? "";
  return (
    <Field item={item} aside={item.maxLength && <Length text={text} most={item.maxLength} />}>
      {(control) => (
        <textarea
          {...control}
          class={item.mono ? "input mono" : "input"}
          dir={!text ? undefined : item.mono ? "ltr" : "auto"}
          rows={item.rows}
          placeholder={item.placeholder}
          {...textBox(text, field.set, true)}
        />
      )}
    </Field>
  );
}

export default { Draw: Textarea } satisfies WidgetDefinition;
