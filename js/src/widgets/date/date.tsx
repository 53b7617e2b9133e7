import { useField } from "../../form/context.ts";
import { Field } from "../../form/field.tsx";
import type { Input } from "../../form/protocol.ts";
import { offsetAt, toLocal, withOffset } from "./zone.ts";
import type { WidgetDefinition } from "../../form/widget.ts";

/** A half-typed date reads as empty. Sending this has Python refuse it rather than lose it. */
const UNFINISHED = "unfinished";

/** A date, or with `time` an instant, which is shown in the browser's time zone. */
function DateField({ item }: { item: Input & { time?: boolean } }) {
  const field = useField<string>(item);
  const value = field.value.value ?? "";
  const shown = value === UNFINISHED ? "" : item.time ? toLocal(value) : value;

  function take({ currentTarget }: Event) {
    const box = currentTarget as HTMLInputElement;
    if (box.value) return field.set(item.time ? withOffset(box.value) : box.value);
    field.set(box.validity.badInput ? UNFINISHED : undefined);
  }
  // No input event tells of a box going between empty and half typed.
  function takeUnfinished(event: Event) {
    const { badInput } = (event.currentTarget as HTMLInputElement).validity;
    if (badInput !== (field.value.peek() === UNFINISHED)) take(event);
  }

  return (
    <Field item={item}>
      {(control) => (
        <div class="measure">
          <input
            {...control}
            type={(item.time ? "datetime-local" : "date") as "date"}
            class="input date"
            max={item.time ? "9999-12-31T23:59" : "9999-12-31"}
            value={shown}
            onInput={take}
            onKeyDown={takeUnfinished}
            onKeyUp={takeUnfinished}
            onBlur={takeUnfinished}
          />
          {item.time && <span class="hint">{`UTC${offsetAt(shown)}`}</span>}
        </div>
      )}
    </Field>
  );
}

export default {
  Draw: DateField,
  filled: (value) => value !== UNFINISHED,
} satisfies WidgetDefinition;
