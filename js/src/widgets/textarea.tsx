import { useField } from "../context.ts";
import { Field } from "../field.tsx";
import { Length } from "./length.tsx";
import type { TextItem } from "./text.tsx";

export function Textarea({ item }: { item: TextItem & { rows: number } }) {
  const field = useField<string>(item);
  const text = field.value.value ?? "";
  return (
    <Field item={item} aside={item.maxLength && <Length text={text} most={item.maxLength} />}>
      {(control) => (
        <textarea
          {...control}
          class={item.mono ? "input mono" : "input"}
          dir="auto"
          rows={item.rows}
          placeholder={item.placeholder}
          value={text}
          onInput={(event) => field.set(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}
