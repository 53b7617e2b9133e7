import { useField } from "../../form/context.ts";
import { Field } from "../../form/field.tsx";
import type { Input } from "../../form/protocol.ts";
import type { WidgetDefinition } from "../../form/widget.ts";

interface NumberItem extends Input {
  placeholder?: string;
  unit?: string;
  /** The bounds in words, such as "1 to 500". */
  range?: string;
  /** A phone's number pads have no minus sign, so they are offered only where none is needed. */
  mode?: "numeric" | "decimal";
}

/** A text box: a number box would round long integers, and scrolling would change it. */
function NumberField({ item }: { item: NumberItem }) {
  const field = useField<string>(item);
  return (
    <Field item={item}>
      {(control) => (
        <div class="measure">
          <div class="box">
            <input
              {...control}
              type="text"
              class="input"
              dir={field.value.value ? "ltr" : undefined}
              aria-describedby={`${item.id}-unit ${item.id}-range ${
                control["aria-describedby"] ?? ""
              }`}
              inputMode={item.mode}
              autocomplete="off"
              spellcheck={false}
              placeholder={item.placeholder}
              value={field.value.value ?? ""}
              onInput={(event) => field.set(event.currentTarget.value)}
            />
            <span class="unit" id={`${item.id}-unit`}>{item.unit}</span>
          </div>
          <span class="hint" id={`${item.id}-range`}>{item.range}</span>
        </div>
      )}
    </Field>
  );
}

export default { Draw: NumberField, oneLine: true } satisfies WidgetDefinition;
