import { useField, useWords } from "../../form/context.ts";
import { Clear, Field } from "../../form/field.tsx";
import type { Input } from "../../form/protocol.ts";
import type { WidgetDefinition } from "../../form/widget.ts";

function Toggle({ item }: { item: Input }) {
  const t = useWords();
  const field = useField<boolean>(item);
  const { value } = field.value;
  const unset = value === undefined;
  return (
    <Field
      item={item}
      aside={unset ? t("Not set") : item.start === undefined && <Clear item={item} />}
    >
      {(control) => (
        <input
          {...control}
          aria-required={undefined}
          type="checkbox"
          role="switch"
          class={unset ? "switch unset" : "switch"}
          checked={value === true}
          onChange={(event) => field.set(event.currentTarget.checked)}
        />
      )}
    </Field>
  );
}

export default { Draw: Toggle } satisfies WidgetDefinition;
